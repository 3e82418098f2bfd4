"""Reads a JSON list of source texts, and prints what profiles/inspection.ts describes. The code is only parsed."""

from __future__ import annotations

import ast
import builtins
import json
import os
import re
import sys
import sysconfig
import warnings
from collections.abc import Iterator

Row = dict[str, object]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPURE_CALLS = {"print", "open", "input", "eval", "exec", "__import__"}
IMPURE_STATEMENTS = {"Global": "global", "Nonlocal": "nonlocal", "Import": "import", "ImportFrom": "import"}
MUTABLE_CALLS = {"list", "dict", "set", "bytearray", "defaultdict", "OrderedDict", "Counter", "deque"}
MUTABLE_DISPLAYS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
LOGIC = {"FunctionDef", "AsyncFunctionDef", "Lambda", "For", "AsyncFor", "While", "With", "Match", "If", "Try"}
ASSERTING = re.compile(r"(^|\.)assert\w*$|^self\.fail$|^(pytest\.)?(raises|warns)$|^pytest\.fail$|^doctest\.test")
MOCKING = re.compile(r"(^|\.)(Async|Magic|NonCallable)?Mock$|^((unittest\.)?mock\.)?patch\b|^mocker\.|monkeypatch\.setattr")


def standard_modules() -> set[str]:
    names = getattr(sys, "stdlib_module_names", None)
    if names is not None:
        return set(names)
    # Python 3.9 keeps no list.
    home = sysconfig.get_paths()["stdlib"]
    folders = [each for each in (home, os.path.join(home, "lib-dynload")) if os.path.isdir(each)]
    return {name.split(".")[0] for each in folders for name in os.listdir(each)} | set(sys.builtin_module_names)


STANDARD = standard_modules()


def dotted(node: ast.AST) -> str:
    """`a.b.c`, or `.c` when something other than a name is at its root."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def is_none(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def is_mutable(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Call):
        return re.sub(r"^collections\.", "", dotted(node.func)) in MUTABLE_CALLS
    return isinstance(node, MUTABLE_DISPLAYS)


def mutable_defaults(arguments: ast.arguments) -> list[ast.arg]:
    positional = arguments.posonlyargs + arguments.args
    pairs = [*zip(reversed(positional), reversed(arguments.defaults))][::-1]
    return [each for each, default in [*pairs, *zip(arguments.kwonlyargs, arguments.kw_defaults)] if is_mutable(default)]


def marks_of(node: ast.AST) -> Iterator[tuple[str, str]]:
    """The check and detail of what this node does by itself."""
    if isinstance(node, ast.Assert):
        yield "assert", "assert"
    if isinstance(node, ast.ExceptHandler) and node.type is None:
        yield "bare_except", "except:"
    if isinstance(node, ast.Compare):
        for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators):
            if isinstance(operator, (ast.Eq, ast.NotEq)) and (is_none(left) or is_none(right)):
                yield "none_eq", "== None" if isinstance(operator, ast.Eq) else "!= None"
    if isinstance(node, ast.Call):
        name = re.sub(r"^builtins\.", "", dotted(node.func))
        if name in IMPURE_CALLS:
            yield "purity", name
    if type(node).__name__ in IMPURE_STATEMENTS:
        yield "purity", IMPURE_STATEMENTS[type(node).__name__]


def functions_and_marks(tree: ast.Module) -> tuple[list[Row], list[Row]]:
    functions: list[Row] = []
    marks: list[Row] = []
    # Each node, with the name and marks of the functions around it.
    pending: list[tuple[ast.AST, list[tuple[str, list[Row]]]]] = [(tree, [])]
    while pending:
        node, around = pending.pop()
        inside, own = around, list[Row]()
        if isinstance(node, FUNCTIONS):
            inside = [*around, (node.name, own)]
            functions.append({"name": node.name, "line": node.lineno, "marks": own})
        name = inside[-1][0] if inside else ""
        for each in mutable_defaults(node.args) if isinstance(node, (*FUNCTIONS, ast.Lambda)) else []:
            own.append({"check": "mutable_defaults", "line": each.lineno, "detail": each.arg, "function": name})
        marks.extend(own)
        for check, detail in marks_of(node):
            if around or check != "purity":
                marks.append({"check": check, "line": getattr(node, "lineno", 1), "detail": detail, "function": name})
                for _, theirs in around:
                    theirs.append(marks[-1])
        # Decorators and defaults run where the function is defined.
        children = [(each, inside if isinstance(each, ast.stmt) else around) for each in ast.iter_child_nodes(node)]
        pending.extend(reversed(children))
    return functions, marks


def import_row(specifier: str, names: list[str], line: int, is_type_only: bool) -> Row:
    package = specifier.split(".")[0]
    origin = "relative" if not package else "standard" if package in STANDARD else "third_party"
    row: Row = {"specifier": specifier, "names": names, "line": line, "package": package, "origin": origin}
    return {**row, "isTypeOnly": is_type_only}


def is_type_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and dotted(node.test).split(".")[-1] == "TYPE_CHECKING"


def imports_of(nodes: list[ast.AST]) -> Iterator[Row]:
    guarded = [each for node in nodes if isinstance(node, ast.If) and is_type_guard(node) for each in node.body]
    for_types = {each for statement in guarded for each in ast.walk(statement)}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (import_row(each.name, [], node.lineno, node in for_types) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            specifier = "." * node.level + (node.module or "")
            yield import_row(specifier, [each.name for each in node.names], node.lineno, node in for_types)
        elif isinstance(node, ast.Call) and dotted(node.func).split(".")[-1] in ("__import__", "import_module"):
            yield from dynamic_import(node)


def dynamic_import(call: ast.Call) -> Iterator[Row]:
    for name in [*call.args, *(each.value for each in call.keywords if each.arg == "name")][:1]:
        if isinstance(name, ast.Constant) and isinstance(name.value, str):
            yield import_row(name.value, [], call.lineno, False)
        else:
            yield {**import_row(ast.unparse(name), [], call.lineno, False), "package": "", "origin": "computed"}


def names_in(annotation: ast.AST, line: int) -> Iterator[tuple[str, int]]:
    if isinstance(annotation, ast.Name):
        yield annotation.id, line
        return
    parts = list(ast.iter_child_nodes(annotation))
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        try:
            parts = [ast.parse(annotation.value.strip(), mode="eval").body]
        except (SyntaxError, ValueError):
            return
    if isinstance(annotation, ast.Call):
        parts = [annotation.func]
    if isinstance(annotation, ast.Subscript):
        # The strings in these two are values, and name no type.
        head = dotted(annotation.value).split(".")[-1]
        if head == "Literal":
            parts = [annotation.value]
        elif head == "Annotated" and isinstance(annotation.slice, ast.Tuple):
            parts = [annotation.value, *annotation.slice.elts[:1]]
    for part in parts:
        yield from names_in(part, line)


def bound_name(node: ast.AST) -> object:
    if isinstance(node, ast.alias):
        return node.asname or node.name.split(".")[0]
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else None
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)


def undefined_annotations(nodes: list[ast.AST]) -> list[Row]:
    # A parameter's name is in scope for its function's body, and never for the signature.
    bound = {bound_name(node) for node in nodes if not isinstance(node, ast.arg)} | set(dir(builtins))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if "*" in bound:
        return []
    found: dict[tuple[str, int], None] = {}
    for node in nodes:
        annotation = getattr(node, "returns", None) or getattr(node, "annotation", None)
        for name, line in names_in(annotation, annotation.lineno) if annotation else []:
            if name not in bound and not (isinstance(node, ast.AnnAssign) and name in parameters):
                found[name, line] = None
    return [{"name": name, "line": line} for name, line in found]


def is_logic(node: ast.AST) -> bool:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return is_call or (type(node).__name__ in LOGIC and not is_type_guard(node))


def inspect(text: str) -> Row:
    try:
        tree = ast.parse(text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or type(error).__name__
        return {"error": {"message": message, "line": getattr(error, "lineno", None) or 1}}
    nodes = sorted(ast.walk(tree), key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)))
    functions, marks = functions_and_marks(tree)
    calls = [(dotted(node.func), node.lineno) for node in nodes if isinstance(node, ast.Call)]
    asserts = [("assert", node.lineno) for node in nodes if isinstance(node, ast.Assert)]
    assertions = sorted(asserts + [call for call in calls if ASSERTING.search(call[0])], key=lambda each: each[1])
    return {
        "functions": functions,
        "marks": marks,
        "imports": list(imports_of(nodes)),
        "undefinedAnnotations": undefined_annotations(nodes),
        "isPureData": not any(map(is_logic, nodes)),
        "assertions": [{"name": name, "line": line} for name, line in assertions],
        "mocks": [{"name": name, "line": line} for name, line in calls if MOCKING.search(name)],
        "calls": [{"name": name, "line": line} for name, line in calls if name],
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    print(json.dumps([inspect(text) for text in json.load(sys.stdin)]))
