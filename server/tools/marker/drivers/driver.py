"""Does the steps "build FILE..." and "call N" for Python. languages.h describes them.

The file with LeetCode's function is run one statement at a time, so that its own demonstration
can be left out.
"""
import __future__
import ast
import contextlib
import io
import json
import numbers
import os
import sys
import types
from typing import Any, Callable, Dict, Iterable, List, Optional, Set

SOURCES = os.environ["SOURCES"]
FUNCTION = os.environ["FUNCTION"]
# LeetCode imports these modules for its users.
SUPPLIED = ("string", "re", "collections", "heapq", "bisect", "copy", "math", "random", "itertools",
            "functools", "operator", "typing", "sys")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def answer(text: str) -> None:
    with open(3, "w", encoding="utf-8", errors="surrogateescape", closefd=False) as channel:
        channel.write(text + "\n")


def parse(file: str) -> ast.Module:
    with open(os.path.join(SOURCES, file), "rb") as source:
        return ast.parse(source.read(), source.name)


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


def new_module(file: str) -> Dict[str, Any]:
    """Makes a real module for the file, since dataclasses and pickle look classes up in one."""
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = os.path.join(SOURCES, file)
    module.__package__ = os.path.dirname(file).replace("/", ".")
    sys.path[:0] = [os.path.dirname(module.__file__), SOURCES]
    return vars(module)


def load(file: str, n: int) -> Callable[[int], Any]:
    """Runs the file without its demonstration, and returns the function, ready to call."""
    body = parse(file).body
    path = find_path(body, FUNCTION) or [FUNCTION]
    scope = new_module(file)
    for module in SUPPLIED:
        exec(f"from {module} import *", scope)
    exec(f"from builtins import *; import {', '.join(SUPPLIED)}", scope)
    own = {getattr(s, "name", "") for s in body if isinstance(s, DEFINITIONS)} - {""}
    future_flags = 0  # "from __future__ import annotations" holds for the statements after it.
    for statement in body:
        code = compile(ast.Module([statement], []), scope["__file__"], "exec", future_flags)
        future_flags |= code.co_flags & __future__.annotations.compiler_flag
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


def imported_names(tree: ast.Module) -> Set[str]:
    """Returns each word of the file's imports: "from a.b import c" gives a, b and c."""
    names = [alias.name for alias in ast.walk(tree) if isinstance(alias, ast.alias)]
    names += [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return {word for name in names for word in name.split(".")}


def stem(file: str) -> str:
    return os.path.splitext(os.path.basename(file))[0]


def is_called_main(file: str) -> bool:
    return stem(file).strip("_").lower() == "main"


def is_a_test(file: str) -> bool:
    return bool({"test", "tests", "conftest"} & set(stem(file).lower().split("_")))


def find_programs(trees: Dict[str, ast.Module]) -> List[str]:
    """Returns the files that look most like the program. Each sign narrows the choice, unless no
    file that is left has it."""
    def acts(file: str) -> bool:
        statements = [s for s in trees[file].body if not isinstance(s, DEFINITIONS)]
        return any(isinstance(node, ast.Call) for s in statements for node in ast.walk(s))

    def reads_n(file: str) -> bool:
        names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(trees[file])}
        return bool(names & {"input", "stdin", "argv", "parse_args"})

    def is_no_module(file: str) -> bool:
        is_imported = any(stem(file) in imported_names(trees[other]) for other in trees if other != file)
        return not is_imported or (reads_n(file) and "'__main__'" in ast.dump(trees[file]))

    files = list(trees)
    for sign in (acts, is_called_main, is_no_module, reads_n):
        if len(files) > 1:
            files = list(filter(sign, files)) or files
    return files


def only(files: List[str], what: str) -> str:
    """Returns the only file, or else answers that the choice is unclear."""
    if len(files) > 1:
        answer(f"unclear {files[0]} and {files[1]} both {what}")
        sys.exit()
    return files[0]


def build(files: List[str]) -> None:
    answer("error")  # This answer stands if a file cannot be parsed.
    trees = {file: parse(file) for file in [f for f in files if not is_a_test(f)] or files}
    with_function = [file for file, tree in trees.items() if find_path(tree.body, FUNCTION)]
    if with_function:
        entry = only(list(filter(is_called_main, with_function)) or with_function, f"define {FUNCTION}")
        answer(f"function {entry}")
        if returns_its_answer(load(entry, 4)):
            return
    answer(f"program {only(find_programs(trees), 'look like the program')}")


if sys.argv[1] == "build":
    build(sys.argv[2:])
else:
    size = int(sys.argv.pop())
    sys.argv[1:] = [str(size)]
    answer(json.dumps(to_json_value(load(os.environ["ENTRY"], size)(size))))
