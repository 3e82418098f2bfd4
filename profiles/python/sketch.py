"""Reads a JSON list of source texts, and prints each as the tree of shortcuts/sketch.ts. It never runs them."""

from __future__ import annotations

import ast
import gc
import json
import re
import sys
import warnings
from typing import Any, Callable

Tree = list[Any]

OPERATORS = {"Eq": "==", "Is": "==", "NotEq": "!=", "IsNot": "!=", "In": "in", "And": "and", "Or": "or", "Not": "not"}
WORDS = {True: "true", False: "false", None: "null", ...: "null"}
# In a file that parses, a `#` outside a string starts a comment. `tokenize` takes longer than all the rest.
STRING_OR_COMMENT = re.compile(
    "|".join([q * 3 + r"(?:\\.|[^\\])*?" + q * 3 for q in "'\""] + [rf"{q}(?:\\.|[^\\\n{q}])*{q}" for q in "'\""])
    + r"|#([^\n]*)",
    re.DOTALL,
)


def tree(kind: str, text: str, at: Any, *parts: Tree) -> Tree:
    return [kind, text, getattr(at, "lineno", 0), getattr(at, "end_lineno", 0), *parts]


def convert(node: Any) -> Tree:
    return ["block", "", 0, 0] if node is None else CONVERTERS.get(type(node).__name__, other)(node)


def group(kind: str, text: str, at: Any, nodes: Any) -> Tree:
    return tree(kind, text, at, *map(convert, nodes))


def other(node: Any, kind: str = "other") -> Tree:
    children = [child for child in ast.iter_child_nodes(node) if child._fields]
    return group(kind, type(node).__name__, node, children)


def block(at: Any, statements: list[Any]) -> Tree:
    def is_idle(node: Any) -> bool:
        return type(node) is ast.Pass or (type(node) is ast.Expr and type(node.value) is ast.Constant)

    return group("block", "", at, [each for each in statements if not is_idle(each)])


def constant(node: Any) -> Tree:
    value = node.value
    if isinstance(value, (str, bytes)):
        return tree("string", value if isinstance(value, str) else value.decode("latin-1"), node)
    if type(value) in (int, float, complex):
        return tree("number", hex(value) if type(value) is int else repr(value), node)
    return tree("word", WORDS[value], node)


def operator(op: Any, node: Any, operands: list[Any]) -> Tree:
    name = type(op).__name__
    return group("operator", OPERATORS.get(name, name), node, operands)


def unary(node: Any) -> Tree:
    value = getattr(node.operand, "value", None)
    if type(node.op) is ast.USub and isinstance(value, (int, float)):
        return tree("number", repr(-value), node)
    return operator(node.op, node, [node.operand])


def compare(node: Any) -> Tree:
    operands = [node.left, *node.comparators]
    steps = [operator(op, node, operands[i : i + 2]) for i, op in enumerate(node.ops)]
    return steps[0] if len(steps) == 1 else tree("operator", "and", node, *steps)


def function(node: Any, name: str = "") -> Tree:
    args = node.args
    every = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
    parameters = tree("list", "", node, *[tree("name", each.arg, each) for each in every if each])
    decorators = group("list", "", node, getattr(node, "decorator_list", []))
    defaults = group("list", "", node, [each for each in (*args.defaults, *args.kw_defaults) if each])
    if type(node) is ast.Lambda:
        body = tree("block", "", node, group("return", "", node, [node.body]))
        return tree("function", name, node, parameters, decorators, body, tree("string", "", node), defaults)
    doc = tree("string", ast.get_docstring(node, clean=False) or "", node)
    return tree("function", node.name, node, parameters, decorators, block(node, node.body), doc, defaults)


def bound(kind: str, at: Any, target: Tree, value: Any) -> Tree:
    return tree(kind, "", at, target, function(value, target[1]) if type(value) is ast.Lambda else convert(value))


def mapping(node: Any) -> Tree:
    return tree("map", "", node, *[bound("pair", v, convert(k), v) for k, v in zip(node.keys, node.values)])


def attempt(node: Any) -> Tree:
    blocks = [block(node, each) for each in (node.body, node.orelse, node.finalbody)]
    return tree("try", "", node, *blocks, *map(convert, node.handlers))


def handler(node: Any) -> Tree:
    types = getattr(node.type, "elts", [node.type] if node.type else [])
    return tree("handler", node.name or "", node, group("list", "", node, types), block(node, node.body))


def loop(node: Any) -> Tree:
    head = [node.test] if type(node) is ast.While else [node.target, node.iter]
    return tree("loop", "", node, *map(convert, head), block(node, node.body), block(node, node.orelse))


def managed(node: Any) -> Tree:
    return tree("with", "", node, block(node, node.body), *[convert(item.context_expr) for item in node.items])


def import_from(node: Any) -> Tree:
    names = [tree("name", alias.name, node) for alias in node.names]
    return tree("import", "." * node.level + (node.module or ""), node, *names)


CONVERTERS: dict[str, Callable[[Any], Tree]] = {
    "Module": lambda n: block(n, n.body),
    "Constant": constant,
    "Name": lambda n: ["name", n.id, n.lineno, n.lineno],
    "Attribute": lambda n: tree("member", n.attr, n, convert(n.value)),
    "Subscript": lambda n: group("index", "", n, [n.value, n.slice]),
    "Call": lambda n: group("call", "", n, [n.func, *n.args, *n.keywords]),
    "keyword": lambda n: bound("pair", n, tree("string", n.arg or "", n), n.value),
    "Dict": mapping,
    "JoinedStr": lambda n: group("template", "", n, n.values),
    "BoolOp": lambda n: operator(n.op, n, n.values),
    "BinOp": lambda n: operator(n.op, n, [n.left, n.right]),
    "UnaryOp": unary,
    "Compare": compare,
    "Assign": lambda n: bound("assign", n, convert(n.targets[0]), n.value),
    "If": lambda n: tree("if", "", n, convert(n.test), block(n, n.body), block(n, n.orelse)),
    "IfExp": lambda n: group("choice", "", n, [n.test, n.body, n.orelse]),
    "Match": lambda n: group("switch", "", n, [n.subject, *n.cases]),
    "match_case": lambda n: tree("case", "", n.pattern, convert(n.pattern), convert(n.guard), block(n.pattern, n.body)),
    "MatchSingleton": constant,
    "MatchSequence": lambda n: group("list", "", n, n.patterns),
    "MatchOr": lambda n: group("operator", "or", n, n.patterns),
    "Return": lambda n: group("return", "", n, [n.value]),
    "Raise": lambda n: other(n, "throw"),
    "ExceptHandler": handler,
    "ClassDef": lambda n: tree("class", n.name, n, group("list", "", n, n.bases), block(n, n.body)),
    "Import": lambda n: tree("other", "Import", n, *[tree("import", alias.name, n) for alias in n.names]),
    "ImportFrom": import_from,
    **dict.fromkeys(["Expr", "Await", "FormattedValue", "MatchValue"], lambda n: convert(n.value)),
    **dict.fromkeys(["List", "Tuple", "Set"], lambda n: group("list", "", n, n.elts)),
    **dict.fromkeys(["AnnAssign", "NamedExpr"], lambda n: bound("assign", n, convert(n.target), n.value)),
    **dict.fromkeys(["FunctionDef", "AsyncFunctionDef", "Lambda"], function),
    **dict.fromkeys(["For", "AsyncFor", "While"], loop),
    **dict.fromkeys(["Try", "TryStar"], attempt),
    **dict.fromkeys(["With", "AsyncWith"], managed),
}


def comments_in(text: str) -> list[dict[str, Any]]:
    comments = []
    line = 1
    counted = 0
    for match in STRING_OR_COMMENT.finditer(text):
        if match[1] is not None:
            line += text.count("\n", counted, match.start())
            counted = match.start()
            comments.append({"line": line, "text": match[1]})
    return comments


def sketch(text: str) -> dict[str, Any]:
    try:
        return {"root": convert(ast.parse(text)), "comments": comments_in(text)}
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or type(error).__name__
        return {"error": {"message": message, "line": getattr(error, "lineno", None) or 1}, "comments": []}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(3_000)
    gc.disable()  # Trees hold no cycles.
    replies = [sketch(text) for text in json.load(sys.stdin)]
    sys.stdout.write(json.dumps(replies, separators=(",", ":"), check_circular=False))
