"""Hashes the parts of Python files, whatever their comments and layout. `parts.ts` types the reply."""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ENCODING = re.compile(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
MAIN_GUARD = ast.dump(ast.parse("__name__ == '__main__'", mode="eval").body)


def digest(*texts: str) -> str:
    return sha256(json.dumps(texts).encode()).hexdigest()


def functions_in(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, Function, ast.AST]]:
    """Those that are in no other function, each with its name and what holds it."""
    for child in list(ast.iter_child_nodes(node)):
        if isinstance(child, FUNCTIONS):
            yield prefix + child.name, child, node
        elif not isinstance(child, ast.expr):
            yield from functions_in(child, f"{prefix}{child.name}." if isinstance(child, ast.ClassDef) else prefix)


def is_test(function: Function) -> bool:
    return function.name.startswith("test") and not any("fixture" in ast.dump(each) for each in function.decorator_list)


def only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        return all(map(only_defines, node.body))
    if isinstance(node, (ast.Assign, ast.AnnAssign)):
        return all(isinstance(each, ast.Name) for each in (node.targets if isinstance(node, ast.Assign) else [node.target]))
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.If):
        return ast.dump(node.test) == MAIN_GUARD and not node.orelse
    return isinstance(node, (*FUNCTIONS, ast.Import, ast.ImportFrom, ast.Pass))


def parts(text: str, holds_tests: bool) -> dict[str, Any]:
    tree = ast.parse(text)
    encoding = str(ENCODING.findall(text))
    code = digest(encoding, ast.dump(tree))
    effects = [ast.dump(each) for each in tree.body if not only_defines(each)]
    functions = []
    for name, node, holder in functions_in(tree):
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        functions.append({"name": name, "first": first, "last": node.end_lineno, "hash": digest(ast.dump(node))})
        body = getattr(holder, "body", [])
        if holds_tests and is_test(node) and node in body:
            body.remove(node)
            continue
        # Both show without the body ever running.
        yields = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in ast.walk(node))
        node.body = [ast.Expr(ast.Constant(repr((ast.get_docstring(node, clean=False), yields))))]
    outline = digest(encoding, ast.dump(tree))
    return {"code": code, "outline": outline, "effects": digest(*effects) if effects else "", "functions": functions}


def parts_if_any(text: str, holds_tests: bool) -> dict[str, Any] | None:
    try:
        return parts(text, holds_tests)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(json.dumps([parts_if_any(text, holds_tests) for text, holds_tests in json.load(sys.stdin)]))
