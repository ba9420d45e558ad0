"""driver.py FUNCTION [N]: writes what submission.py's function returns for N to descriptor 3.

Without N, writes "function" there if the file has such a function, and it is LeetCode's.
"""
import ast
import contextlib
import io
import json
import numbers
import sys
from typing import Any, Callable, Dict, Iterable, List, Optional, Set

# What LeetCode imports for its users.
SUPPLIED = ("string", "re", "collections", "heapq", "bisect", "copy", "math", "random", "itertools",
            "functools", "operator", "typing", "sys")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def takes_only_n(node: ast.AST) -> bool:
    if not isinstance(node, (ast.FunctionDef, ast.Lambda)):
        return False
    names = [a.arg for a in node.args.posonlyargs + node.args.args if a.arg not in ("self", "cls")]
    return len(names) >= 1 and len(names) - len(node.args.defaults) <= 1


def defines(statement: ast.AST, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        return getattr(statement.targets[0], "id", "") == name and takes_only_n(statement.value)
    return getattr(statement, "name", "") == name and takes_only_n(statement)


def find_path(body: List[ast.stmt], name: str) -> Optional[List[str]]:
    """The classes around the function, and then its name. The last definition wins."""
    for statement in reversed(body):
        if defines(statement, name):
            return [name]
        if isinstance(statement, ast.ClassDef) and (inner := find_path(statement.body, name)):
            return [statement.name] + inner
    return None


def is_a_demo(statement: ast.stmt, name: str, own: Set[str]) -> bool:
    """Such a call could take long, or leave boards in a global list."""
    called = {getattr(node.func, "id", getattr(node.func, "attr", ""))
              for node in ast.walk(statement) if isinstance(node, ast.Call)}
    return name in called or (not isinstance(statement, ast.Assign) and bool(called & own))


def load(body: List[ast.stmt], path: List[str], n: int) -> Callable[[int], Any]:
    scope: Dict[str, Any] = {"__name__": "submission", "__file__": "submission.py"}
    for module in SUPPLIED:
        exec(f"from {module} import *", scope)
    exec(f"from builtins import *; import {', '.join(SUPPLIED)}", scope)
    own = {getattr(s, "name", "") for s in body if isinstance(s, DEFINITIONS)} - {""}
    for statement in body:
        code = compile(ast.Module([statement], []), "submission.py", "exec")
        if isinstance(statement, DEFINITIONS) or defines(statement, path[-1]):
            exec(code, scope)
        elif not is_a_demo(statement, path[-1], own):
            with contextlib.suppress(Exception, SystemExit):
                exec(code, scope)
    found = scope[path[0]]
    for name in path[1:]:
        try:
            found = getattr(found(), name)
        except TypeError:
            found = getattr(found(n), name)
    return found


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, dict):
        return [plain(pair) for pair in value.items()]
    return [plain(item) for item in value] if isinstance(value, Iterable) else repr(value)


def answers(function: Callable[[int], Any]) -> bool:
    """One that prints its boards, or says only whether there are any, is part of a program."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        value = function(4)
    return not isinstance(value, bool) and (value is not None or not printed.getvalue())


def main(name: str, size: Optional[str] = None) -> None:
    with open("submission.py", "rb") as source:
        body = ast.parse(source.read(), "submission.py").body
    path = find_path(body, name)
    with open(3, "w", encoding="ascii") as channel:
        if size and path:
            channel.write(json.dumps(plain(load(body, path, int(size))(int(size)))))
        elif path:
            with contextlib.suppress(Exception, SystemExit):  # Each size will report it.
                if not answers(load(body, path, 4)):
                    return
            channel.write("function")


main(*sys.argv[1:])
