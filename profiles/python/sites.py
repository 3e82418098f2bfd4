"""Reads a JSON list of Python sources, and prints the `MutableFile` of each, as profiles/site.ts types it."""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterator

STARTED, LOADED = 0, 1
COMPARATORS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==",
    "is": "is not", "is not": "is", "in": "not in", "not in": "in",
}  # fmt: skip
ARITHMETIC = {"+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "**": "*"}
NEVER_RUNS = ("annotation", "returns", "type_params")
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")

# The operator, the offsets that may name the site (the first that is free), what is replaced, by what, and in words.
Change = tuple[str, list[int], int, int, str, str]


class Source:
    """Offsets count UTF-16 units, so `units` has two characters for each one that takes two."""

    def __init__(self, text: str) -> None:
        self.encoded = text.encode("utf-16-le")
        self.units = re.sub("[\U00010000-\U0010ffff]", "__", text)
        self.lines = text.encode().splitlines()
        self.starts = [0, *(match.end() for match in re.finditer("\r\n|\r|\n", self.units))]

    def offset(self, line: int, column: int) -> int:
        before = self.lines[line - 1][:column].decode(errors="ignore")
        return self.starts[line - 1] + len(before.encode("utf-16-le")) // 2

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return self.offset(node.lineno, node.col_offset), self.offset(node.end_lineno or 0, node.end_col_offset or 0)

    def text(self, start: int, end: int) -> str:
        return self.encoded[2 * start : 2 * end].decode("utf-16-le", errors="ignore")

    def token_between(self, left: ast.expr, right: ast.expr) -> tuple[int, int, str]:
        """The operator between two operands, among their parentheses and comments."""
        start, end = self.span(left)[1], self.span(right)[0]
        gap = re.sub(r"#[^\r\n]*|[()\\]", lambda match: " " * len(match[0]), self.units[start:end])
        return start + len(gap) - len(gap.lstrip()), start + len(gap.rstrip()), " ".join(gap.split())

    def statement_start(self, node: ast.stmt) -> int:
        decorators = getattr(node, "decorator_list", [])
        return self.units.rindex("@", 0, self.span(decorators[0])[0]) if decorators else self.span(node)[0]


class Finder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.sites: dict[tuple[str, int], dict[str, object]] = {}
        self.probes: list[dict[str, object]] = []
        self.latest = LOADED

    def module(self, tree: ast.Module) -> dict[str, object]:
        body = [node for node in tree.body if not is_inert(node) and getattr(node, "module", "") != "__future__"]
        first = self.source.statement_start(body[0]) if body else 0
        guard = next(filter(is_main_guard, body), None)
        self.insert(first, f"_oracle_probe({STARTED})\n", STARTED)
        if guard:
            self.insert(self.source.span(guard)[0], f"_oracle_probe({LOADED})\n", LOADED)
        else:
            self.insert(len(self.source.units), f"\n_oracle_probe({LOADED})\n", LOADED)
        for node in body:
            self.visit(node, STARTED, False)
        return {"sites": list(self.sites.values()), "probes": self.probes, "definitionAt": first}

    def insert(self, at: int, text: str, number: int) -> None:
        self.probes.append({"start": at, "end": at, "text": text, "number": number})

    def visit(self, node: ast.AST, probe: int, in_text: bool) -> None:
        if isinstance(node, ast.stmt):
            probe = self.probe_before(node) or probe
        if isinstance(node, (ast.expr, ast.stmt)) and (not in_text or self.is_where_it_says(node)):
            for operator, anchors, start, end, text, change in self.changes(node):
                anchor = next(at for at in anchors if (operator, at) not in self.sites)
                self.sites[operator, anchor] = {
                    "operator": operator, "anchor": anchor, "start": start, "end": end,
                    "text": text, "change": change, "probe": probe,
                }  # fmt: skip
        for child in running_children(node):
            self.visit(child, probe, in_text or isinstance(node, ast.JoinedStr))

    def is_where_it_says(self, node: ast.expr | ast.stmt) -> bool:
        """Before Python 3.12, the places of what is inside an f-string may be wrong."""
        try:
            written = ast.parse(f"({self.source.text(*self.source.span(node))})", mode="eval")
        except (SyntaxError, IndexError):
            return False
        return ast.dump(written.body) == ast.dump(node)

    def probe_before(self, node: ast.stmt) -> int | None:
        start = self.source.statement_start(node)
        if isinstance(node, ast.If) and self.source.units.startswith("elif", start):
            return None
        self.latest += 1
        margin = self.source.units[max(self.source.units.rfind(end, 0, start) for end in "\r\n") + 1 : start]
        is_compound = hasattr(node, "body") or hasattr(node, "cases")
        self.insert(start, f"_oracle_probe({self.latest})" + (f"\n{margin}" if is_compound else "; "), self.latest)
        return self.latest

    def changes(self, node: ast.expr | ast.stmt) -> Iterator[Change]:
        start, end = self.source.span(node)
        if isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators):
                at, until, token = self.source.token_between(left, right)
                yield "comparador", [start, at], at, until, COMPARATORS[token], f"{token} → {COMPARATORS[token]}"
        if isinstance(node, ast.BoolOp):
            yield self.boolean(node)
        if isinstance(node, (ast.BinOp, ast.AugAssign)):
            yield from self.arithmetic(node)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield "negacion", [start], start, end - len(self.source.units[start + 3 : end].lstrip(" \t")), "", "not … → …"
        if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)) and node.value + 1 != node.value:
            text = str(not node.value if isinstance(node.value, bool) else node.value + 1)
            yield "constante", [start], start, end, text, f"{self.source.text(start, end)} → {text}"
        if isinstance(node, ast.Return) and node.value and ast.unparse(node.value) != "None":
            yield "retorno", [start], start, end, "return None", "return … → return None"
        if is_removable(node):
            yield "sentencia", [start], start, end, "pass", f"{self.source.text(start, end)} → ∅"

    def boolean(self, node: ast.BoolOp) -> Change:
        tokens = [self.source.token_between(left, right) for left, right in zip(node.values, node.values[1:])]
        was, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
        operands = [self.source.text(tokens[i - 1][1], tokens[i][0]) for i in range(1, len(tokens))]
        start, end = tokens[0][0], tokens[-1][1]
        return "booleano", [self.source.span(node)[0], start], start, end, other.join(["", *operands, ""]), f"{was} → {other}"

    def arithmetic(self, node: ast.BinOp | ast.AugAssign) -> Iterator[Change]:
        left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        start, end, token = self.source.token_between(left, right)
        sign = token.rstrip("=")
        if sign in ARITHMETIC and not is_text(left) and not is_text(right):
            text = token.replace(sign, ARITHMETIC[sign])
            yield "aritmetica", [start], start, end, text, f"{token} → {text}"


def running_children(node: ast.AST) -> Iterator[ast.AST]:
    for field, value in ast.iter_fields(node):
        if field in NEVER_RUNS or (field == "test" and is_main_guard(node)):
            continue
        yield from (
            child for child in (value if isinstance(value, list) else [value])
            if isinstance(child, ast.AST) and not is_inert(child)
        )  # fmt: skip


def is_inert(node: ast.AST) -> bool:
    """A docstring, or `...`."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and node.col_offset == 0 and ast.unparse(node.test) in MAIN_GUARDS


def is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)))


def is_removable(node: ast.AST) -> bool:
    """Not what binds a name: any test that passes by would see the NameError."""
    if isinstance(node, ast.Assign):
        return all(isinstance(target, (ast.Attribute, ast.Subscript)) for target in node.targets)
    return isinstance(node, (ast.Expr, ast.AugAssign, ast.Raise, ast.Delete))


def mutable_file(text: str) -> dict[str, object]:
    try:
        compile(text, "<source>", "exec", dont_inherit=True)
        return Finder(Source(text)).module(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError) as error:
        reason = {"message": getattr(error, "msg", str(error)), "line": getattr(error, "lineno", None) or 1}
        return {"error": reason, "sites": [], "probes": [], "definitionAt": 0}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(5000)
    json.dump([mutable_file(text) for text in json.load(sys.stdin)], sys.stdout)
