"""Reads a JSON list of source texts, and prints what each holds. It parses them and never runs them."""

from __future__ import annotations

import ast
import gc
import json
import sys
import warnings
from typing import Any

BRANCHES = {"If", "For", "AsyncFor", "While", "ExceptHandler", "IfExp", "match_case"}
BLOCKS = {"If", "For", "AsyncFor", "While", "With", "AsyncWith", "Try"}
FUNCTIONS = {"FunctionDef", "AsyncFunctionDef"}
LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store}
LOADERS = {"import_module", "__import__"}


class Sensor:
    def __init__(self) -> None:
        self.functions: list[dict[str, Any]] = []
        self.imports: list[dict[str, Any]] = []
        self.branches = 0
        self.open_functions = 0
        self.bound_names: dict[ast.AST, str] = {}

    def visit(self, node: Any) -> int:
        """Counts the branches in `node`, and returns how deep its blocks go."""
        kind = type(node).__name__
        before = self.branches
        self.observe(node, kind)
        depth = 0
        self.open_functions += kind in FUNCTIONS
        for value in node.__dict__.values():
            for child in value if type(value) is list else (value,):
                if isinstance(child, ast.AST) and type(child) not in LEAVES:
                    depth = max(depth, self.visit(child))
        if kind in FUNCTIONS:
            self.open_functions -= 1
            self.functions.append(function_row(node, node.name, self.branches - before, depth))
        # Inside a function, a lambda's branches are that function's.
        if kind == "Lambda" and not self.open_functions:
            name = self.bound_names.get(node, "<anonymous>")
            self.functions.append({**function_row(node, name, self.branches - before, depth), "edition": 2})
        return depth + (kind in BLOCKS)

    def observe(self, node: Any, kind: str) -> None:
        if kind in BRANCHES:
            self.branches += 1
        if kind == "BoolOp":
            self.branches += len(node.values) - 1
        if kind == "comprehension":
            self.branches += 1 + len(node.ifs)
        if kind in {"Assign", "AnnAssign"} and isinstance(node.value, ast.Lambda):
            target = node.targets[0] if kind == "Assign" else node.target
            self.bound_names[node.value] = getattr(target, "id", getattr(target, "attr", "<anonymous>"))
        if kind == "Import":
            self.imports += [import_row(node, alias.name, []) for alias in node.names]
        if kind == "ImportFrom":
            module = "." * node.level + (node.module or "")
            self.imports.append(import_row(node, module, [alias.name for alias in node.names]))
        if kind == "Call" and node.args and getattr(node.func, "attr", getattr(node.func, "id", "")) in LOADERS:
            module = getattr(node.args[0], "value", None)
            self.imports += [import_row(node, module, [])] if isinstance(module, str) else []


def import_row(node: Any, specifier: str, names: list[str]) -> dict[str, Any]:
    return {"specifier": specifier, "names": names, "line": node.lineno}


def signature_of(node: Any) -> str:
    if isinstance(node, ast.Lambda):
        return f"lambda {ast.unparse(node.args)}".strip()
    keyword = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
    returns = " -> " + ast.unparse(node.returns) if node.returns else ""
    return f"{keyword} {node.name}({ast.unparse(node.args)}){returns}"


def function_row(node: Any, name: str, branches: int, depth: int) -> dict[str, Any]:
    args = node.args
    parameters = [each.arg for each in args.posonlyargs + args.args]
    parameters += ["*" + args.vararg.arg] if args.vararg else []
    parameters += [each.arg for each in args.kwonlyargs]
    parameters += ["**" + args.kwarg.arg] if args.kwarg else []
    return {
        "name": name,
        "line": node.lineno,
        "parameters": parameters,
        "signature": signature_of(node),
        "cyclomatic": 1 + branches,
        "nesting_depth": depth,
        "parameter_count": len(parameters),
        "function_length": node.end_lineno - node.lineno + 1,
    }


def is_main_guard(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If):
        return False
    test = ast.unparse(node.test)
    return "__name__ == '__main__'" in test or "'__main__' == __name__" in test


def sense(text: str) -> dict[str, Any]:
    sensor = Sensor()
    try:
        tree = ast.parse(text)
        sensor.visit(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or type(error).__name__
        fault = {"message": message, "line": getattr(error, "lineno", None) or 1}
        return {"error": fault, "functions": [], "imports": [], "isScript": text.startswith("#!"), "isEmpty": False}
    return {
        "functions": sorted(sensor.functions, key=lambda row: row["line"]),
        "imports": sensor.imports,
        "isScript": text.startswith("#!") or any(is_main_guard(node) for node in tree.body),
        "isEmpty": len(tree.body) == (ast.get_docstring(tree) is not None),
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    gc.disable()  # Trees hold no cycles, and collecting would take a third of the time.
    sys.stdout.write(json.dumps([sense(text) for text in json.load(sys.stdin)]))
