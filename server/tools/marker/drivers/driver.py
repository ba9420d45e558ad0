"""driver.py FUNCTION [N]: writes what submission.py's function returns for N to descriptor 3.

Without N, it writes "function" there if the file has that function in the form that LeetCode
asks for. The file is run one statement at a time, so that its own demonstration can be left out.
"""
import ast
import contextlib
import io
import json
import numbers
import sys
from typing import Any, Callable, Dict, Iterable, List, Optional, Set

# LeetCode imports these modules for its users.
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
    """Returns the way to the function, such as ["Solution", name]. The last definition wins."""
    for statement in reversed(body):
        if defines(statement, name):
            return [name]
        if isinstance(statement, ast.ClassDef) and (inner := find_path(statement.body, name)):
            return [statement.name] + inner
    return None


def is_a_demo(statement: ast.stmt, name: str, own: Set[str]) -> bool:
    """Says whether a top-level statement tries out the file's own code, as print(solve(8)) does.

    Running it could take long, or leave boards in a global list.
    """
    called = {getattr(node.func, "id", getattr(node.func, "attr", ""))
              for node in ast.walk(statement) if isinstance(node, ast.Call)}
    return name in called or (not isinstance(statement, ast.Assign) and bool(called & own))


def load(body: List[ast.stmt], path: List[str], n: int) -> Callable[[int], Any]:
    """Runs the file without its demonstration, and returns the function, ready to call."""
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


def to_json_value(value: Any) -> Any:
    """Turns tuples, sets, generators and NumPy's numbers into values that JSON can hold."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, dict):
        return [to_json_value(pair) for pair in value.items()]
    return [to_json_value(item) for item in value] if isinstance(value, Iterable) else repr(value)


def returns_its_answer(function: Callable[[int], Any]) -> bool:
    """A function that prints its boards, or only says whether any exist, belongs to a program."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        value = function(4)
    return not isinstance(value, bool) and (value is not None or not printed.getvalue())


def main(name: str, size: Optional[str] = None) -> None:
    with open("submission.py", "rb") as source:
        body = ast.parse(source.read(), "submission.py").body
    path = find_path(body, name)
    with open(3, "w", encoding="ascii") as channel:
        if size and path:
            channel.write(json.dumps(to_json_value(load(body, path, int(size))(int(size)))))
        elif path:
            with contextlib.suppress(Exception, SystemExit):  # Each size will report the error.
                if not returns_its_answer(load(body, path, 4)):
                    return
            channel.write("function")


main(*sys.argv[1:])
