"""Reads a JSON list of source texts, and prints the trees that profiles/tests/outline.ts describes."""

from __future__ import annotations

import ast
import gc
import json
import sys
import warnings
from collections.abc import Sequence
from typing import Union, cast

Node = dict[str, object]
Parts = Sequence[Union[ast.AST, Node, None]]

OPERATORS = {
    "Eq": "==", "NotEq": "!=", "Is": "===", "IsNot": "!==", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=",
    "In": "in", "NotIn": "not in", "And": "&&", "Or": "||", "Add": "+", "Sub": "-", "Mult": "*", "Div": "/",
}  # fmt: skip
WORDS = {"True": "true", "False": "false", "None": "null"}


def width(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def operator(node: ast.AST) -> str:
    return OPERATORS.get(type(node).__name__, type(node).__name__)


class Outliner:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.starts = [0]
        for line in self.lines:
            self.starts.append(self.starts[-1] + width(line) + 1)

    def visit(self, node: ast.AST) -> Node:
        method = getattr(self, f"visit_{type(node).__name__}", self.generic_visit)
        return method(node)

    def offset(self, number: int, column: int) -> int:
        line = self.lines[number - 1]
        before = column if line.isascii() else width(line.encode()[:column].decode(errors="ignore"))
        return self.starts[number - 1] + before

    def make(self, kind: str, node: ast.AST, text: str = "", parts: Parts = ()) -> Node:
        start = end = 0
        if hasattr(node, "lineno"):
            placed = cast(ast.stmt, node)
            start = self.offset(placed.lineno, placed.col_offset)
            end = self.offset(placed.end_lineno or placed.lineno, placed.end_col_offset or 0)
        made = parts and [part if isinstance(part, dict) else self.visit(part) for part in parts if part is not None]
        return {"kind": kind, "text": text, "start": start, "end": end, "parts": made}

    def block(self, node: ast.AST, parts: Parts) -> Node:
        return self.make("block", node, "", parts)

    def definition(self, kind: str, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, heading: Parts) -> Node:
        parts = [self.block(node, each) for each in (node.decorator_list, heading, node.body)]
        made = self.make(kind, node, node.name, parts)
        if node.decorator_list:
            made["start"] = self.offset(node.decorator_list[0].lineno, node.col_offset)
        return made

    def parameters(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[Node]:
        named = node.args.posonlyargs + node.args.args + node.args.kwonlyargs
        return [self.make("name", each, each.arg) for each in named]

    def imported(self, node: ast.AST, name: str, module: str, taken: str) -> Node:
        return self.make("import", node, name, [self.make("string", node, module), self.make("string", node, taken)])

    def generic_visit(self, node: ast.AST) -> Node:
        parts = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr_context)]
        return self.make("other", node, type(node).__name__, parts)

    def visit_Module(self, node: ast.Module) -> Node:
        return self.block(node, node.body)

    def visit_Expr(self, node: ast.Expr) -> Node:
        return self.visit(node.value)

    def visit_Pass(self, node: ast.Pass) -> Node:
        return self.block(node, [])

    def visit_Name(self, node: ast.Name) -> Node:
        return self.make("name", node, node.id)

    def visit_Constant(self, node: ast.Constant) -> Node:
        if isinstance(node.value, str):
            return self.make("string", node, node.value)
        # Python refuses to print a very long integer in decimal.
        written = hex(node.value) if isinstance(node.value, int) and node.value > 1e100 else repr(node.value)
        return self.make("literal", node, WORDS.get(written, written))

    def visit_Attribute(self, node: ast.Attribute) -> Node:
        return self.make("member", node, node.attr, [node.value])

    def visit_Call(self, node: ast.Call) -> Node:
        return self.make("call", node, "", [node.func, *node.args, *node.keywords])

    def visit_keyword(self, node: ast.keyword) -> Node:
        return self.make("keyword", node, node.arg or "**", [node.value])

    def visit_List(self, node: ast.List | ast.Tuple | ast.Set) -> Node:
        return self.make("list", node, "tuple" if isinstance(node, ast.Tuple) else "", node.elts)

    visit_Tuple = visit_Set = visit_List

    def visit_Dict(self, node: ast.Dict) -> Node:
        pairs = [
            self.make("keyword", value, key.value, [value])
            if isinstance(key, ast.Constant) and isinstance(key.value, str)
            else self.make("other", value, "pair" if key else "Starred", [key, value])
            for key, value in zip(node.keys, node.values)
        ]
        return self.make("object", node, "", pairs)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Node:
        if isinstance(node.op, ast.Not):
            return self.make("not", node, "", [node.operand])
        if isinstance(node.op, ast.USub) and isinstance(node.operand, ast.Constant):
            return self.make("literal", node, f"-{self.visit(node.operand)['text']}")
        return self.make("operator", node, operator(node.op), [node.operand])

    def visit_BinOp(self, node: ast.BinOp) -> Node:
        return self.make("operator", node, operator(node.op), [node.left, node.right])

    def visit_BoolOp(self, node: ast.BoolOp) -> Node:
        return self.make("operator", node, operator(node.op), node.values)

    def visit_Compare(self, node: ast.Compare) -> Node:
        return self.make("operator", node, " ".join(map(operator, node.ops)), [node.left, *node.comparators])

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Node:
        return self.definition("function", node, self.parameters(node))

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> Node:
        body = [self.make("return", node.body, "", [node.body])]
        return self.make("function", node, "", [self.block(node, each) for each in ([], self.parameters(node), body)])

    def visit_ClassDef(self, node: ast.ClassDef) -> Node:
        return self.definition("class", node, node.bases)

    def visit_If(self, node: ast.If) -> Node:
        return self.make("if", node, "", [node.test, self.block(node, node.body), self.block(node, node.orelse)])

    def visit_IfExp(self, node: ast.IfExp) -> Node:
        return self.make("if", node, "", [node.test, node.body, node.orelse])

    def visit_For(self, node: ast.For | ast.AsyncFor) -> Node:
        return self.make("for", node, "", [node.target, node.iter, self.block(node, node.body), *node.orelse])

    visit_AsyncFor = visit_For

    def visit_While(self, node: ast.While) -> Node:
        return self.make("while", node, "", [node.test, self.block(node, node.body), *node.orelse])

    def visit_Try(self, node: ast.Try) -> Node:
        blocks = [self.block(node, each) for each in (node.body, node.orelse, node.finalbody)]
        return self.make("try", node, "", [*blocks, *node.handlers])

    visit_TryStar = visit_Try

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Node:
        types = getattr(node.type, "elts", [node.type])
        return self.make("catch", node, node.name or "", [self.block(node, types), self.block(node, node.body)])

    def visit_With(self, node: ast.With | ast.AsyncWith) -> Node:
        managers = [
            self.make("assign", item.context_expr, "=", [item.optional_vars, item.context_expr])
            if item.optional_vars
            else item.context_expr
            for item in node.items
        ]
        return self.make("with", node, "", [self.block(node, managers), self.block(node, node.body)])

    visit_AsyncWith = visit_With

    def visit_Assign(self, node: ast.Assign) -> Node:
        each = [self.make("assign", node, "=", [target, node.value]) for target in node.targets]
        return each[0] if len(each) == 1 else self.block(node, each)

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.NamedExpr) -> Node:
        return self.make("assign", node, "=", [node.target, node.value]) if node.value else self.block(node, [])

    visit_NamedExpr = visit_AnnAssign

    def visit_AugAssign(self, node: ast.AugAssign) -> Node:
        return self.make("assign", node, "+=", [node.target, node.value])

    def visit_Import(self, node: ast.Import) -> Node:
        modules = [(each.asname, each.name if each.asname else each.name.split(".")[0]) for each in node.names]
        return self.block(node, [self.imported(node, alias or module, module, "") for alias, module in modules])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Node:
        module = "." * node.level + (node.module or "")
        return self.block(node, [self.imported(node, each.asname or each.name, module, each.name) for each in node.names])

    def visit_Assert(self, node: ast.Assert) -> Node:
        return self.make("assert", node, "", [node.test])

    def visit_Await(self, node: ast.Await) -> Node:
        return self.make("await", node, "", [node.value])

    def visit_Return(self, node: ast.Return) -> Node:
        return self.make("return", node, "", [node.value])

    def visit_Raise(self, node: ast.Raise) -> Node:
        return self.make("throw", node, "", [node.exc])

    def visit_Break(self, node: ast.Break | ast.Continue) -> Node:
        return self.make("jump", node, type(node).__name__.lower())

    visit_Continue = visit_Break


def outline(text: str) -> Node:
    try:
        return {"root": Outliner(text).visit(ast.parse(text))}
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or type(error).__name__
        return {"error": {"message": message, "line": getattr(error, "lineno", None) or 1}}


if __name__ == "__main__":
    # The trees hold no cycles, and looking for some takes a third of the time.
    gc.disable()
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    print(json.dumps([outline(text) for text in json.load(sys.stdin)], separators=(",", ":"), check_circular=False))
