"""Reads a Python test file without running it. JSON in: its text. JSON out: see `main`."""

from __future__ import annotations

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def dump(value: object, minor: int) -> str:
    """What `ast.dump` prints on Python 3.`minor`, whichever Python runs this."""
    if isinstance(value, list):
        return "[" + ", ".join(dump(item, minor) for item in value) + "]"
    if not isinstance(value, ast.AST):
        return repr(value)
    fields = {name: getattr(value, name, None) for name in value._fields}
    if isinstance(value, DEFINITIONS) and not fields.get("type_params"):
        fields.pop("type_params", None)
        if minor >= 12:
            fields["type_params"] = []
    is_literal = type(value).__name__ in ("Constant", "MatchSingleton")
    shown = [
        f"{name}={dump(item, minor)}"
        for name, item in fields.items()
        if (is_literal and name == "value") or not (item is None or (minor >= 13 and item == []))
    ]
    return f"{type(value).__name__}({', '.join(shown)})"


def is_check(node: ast.AST) -> bool:
    """Handing over to a runner is none: a runner that ran prints a summary."""
    if isinstance(node, ast.Call) and re.search(r"assert|raises|check|exit$", ast.unparse(node.func)):
        return not re.search(r"(pytest|unittest)\.main", ast.unparse(node))
    return isinstance(node, (ast.Assert, ast.Raise))


def checks_reached(node: ast.AST, defined: dict[str, ast.AST]) -> Iterator[ast.AST]:
    """The assertions that running `node` can reach. Each definition is entered once, when its name is used."""
    if is_check(node):
        yield node
    if isinstance(node, ast.Name):
        for name in list(defined) if node.id in ("globals", "vars", "dir") else [node.id]:
            for statement in ast.walk(defined.pop(name)) if name in defined else []:
                if isinstance(statement, ast.stmt) and not isinstance(statement, DEFINITIONS):
                    yield from checks_reached(statement, defined)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, DEFINITIONS):
            yield from checks_reached(child, defined)


def main() -> None:
    try:
        tree = ast.parse(json.load(sys.stdin))
        dumps = {f"ast-3.{minor}": dump(tree, minor) for minor in (11, 12, 13)}
        defined: dict[str, ast.AST] = {node.name: node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
        reached = len(set(checks_reached(tree, defined)))
    except (SyntaxError, ValueError, RecursionError):
        dumps, reached = {}, 0
    hashes = {method: hashlib.sha256(text.encode()).hexdigest() for method, text in dumps.items()}
    json.dump({"hashes": hashes, "checksOnLoad": reached}, sys.stdout)


if __name__ == "__main__":
    main()
