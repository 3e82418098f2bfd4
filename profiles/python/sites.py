"""Reads a JSON list of Python sources, and prints the `MutableFile` of each, as profiles/site.ts types it."""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

STARTED, LOADED = 0, 1
COMPARATORS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==",
    "is": "is not", "is not": "is", "in": "not in", "not in": "in",
}  # fmt: skip
ARITHMETIC = {"+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "**": "*"}
NEVER_RUNS = ("annotation", "returns", "type_params")
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
BITS = {"&": "|", "|": "&", "^": "&", "<<": ">>", ">>": "<<"}
OPPOSITE_FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any", "floor": "ceil", "ceil": "floor"}
OPPOSITE_METHODS = {
    **OPPOSITE_FUNCTIONS,
    "startswith": "endswith", "endswith": "startswith", "lower": "upper", "upper": "lower",
    "lstrip": "rstrip", "rstrip": "lstrip", "ljust": "rjust", "rjust": "ljust", "find": "rfind", "rfind": "find",
    "partition": "rpartition", "rpartition": "partition", "removeprefix": "removesuffix", "removesuffix": "removeprefix",
    "union": "intersection", "intersection": "union", "issubset": "issuperset", "issuperset": "issubset",
}  # fmt: skip
# Without a limit on the number of splits these two do the same.
OPPOSITE_SPLITS = {"split": "rsplit", "rsplit": "split"}
# Calls whose result can stand in for what they are given.
SKIPPED_METHODS = {"strip", "copy", "casefold", "title", "capitalize", "replace", "resolve", "expanduser"}
SKIPPED_FUNCTIONS = {"abs", "sorted", "reversed", "deepcopy", "round"}
# These raise at once without their arguments, so any test that passes by would kill the mutant.
STRICT_CALLS = {
    "len", "isinstance", "issubclass", "hasattr", "setattr", "super", "iter", "int", "float", "list", "tuple", "set",
    "frozenset", "abs", "ord", "chr", "reversed", "zip", "map", "any", "all", "join", "cast",
}  # fmt: skip
LOG_CALL = re.compile(
    r"(?i)(^|[._])(log|logger|logging|warnings|getLogger\(.*\))\.(debug|info|warn|warning|error|exception|critical|log)$|^warn$"
)
ERROR_NAME = re.compile(r"(Error|Exception|Warning)$")
MESSAGE_NAME = re.compile(r"(?i)(^|_)(msg|message)$")
TYPE_GUARD = re.compile(r"(not )?(\w+\.)?TYPE_CHECKING")
TYPING_MODULE = re.compile(r"_?(t|tp|typing|typing_extensions|(collections\.)?abc)")
TYPE_CALLS = {"TypeVar", "ParamSpec", "TypeVarTuple", "NewType", "TypeAliasType", "assert_never", "reveal_type"}
TYPE_FORMS = {
    "Literal", "Optional", "Union", "Callable", "Generic", "Protocol", "Type", "List", "Dict", "Set", "Tuple",
    "Iterable", "Iterator", "Sequence", "Mapping", "list", "dict", "set", "frozenset", "tuple", "type",
}  # fmt: skip
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# The operator, the offsets that may name the site (the first that is free), what is replaced, by what, and in words.
Change = tuple[str, list[int], int, int, str, str]


class Place(NamedTuple):
    """What a node is inside of."""

    ancestors: tuple[ast.AST, ...] = ()
    in_text: bool = False
    in_types: bool = False
    in_message: bool = False

    def of_child(self, node: ast.AST, child: ast.AST) -> Place:
        return Place(
            (*self.ancestors, node),
            self.in_text or isinstance(node, ast.JoinedStr),
            self.in_types or is_for_types(child, node, (*self.ancestors, node)[0]),
            self.in_message or is_message(child, node, self.ancestors),
        )

    def nearest(self, *kinds: type[ast.AST]) -> ast.AST | None:
        return next((each for each in reversed(self.ancestors) if isinstance(each, kinds)), None)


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

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> tuple[int, int]:
        return self.offset(node.lineno, node.col_offset), self.offset(node.end_lineno or 0, node.end_col_offset or 0)

    def text(self, start: int, end: int) -> str:
        return self.encoded[2 * start : 2 * end].decode("utf-16-le", errors="ignore")

    def token_between(self, left: ast.expr, right: ast.expr) -> tuple[int, int, str]:
        """The operator between two operands, among their parentheses and comments."""
        start, end = self.span(left)[1], self.span(right)[0]
        gap = re.sub(r"#[^\r\n]*|[()\\]", lambda match: " " * len(match[0]), self.units[start:end])
        return start + len(gap) - len(gap.lstrip()), start + len(gap.rstrip()), " ".join(gap.split())

    def find(self, sign: str, start: int, end: int) -> int:
        """In a stretch that holds only punctuation and comments. Gives `end` if it is not there."""
        at = re.sub(r"#[^\r\n]*", lambda match: " " * len(match[0]), self.units[start:end]).find(sign)
        return end if at < 0 else start + at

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
            self.visit(node, STARTED, Place().of_child(tree, node))
        return {"sites": list(self.sites.values()), "probes": self.probes, "definitionAt": first}

    def insert(self, at: int, text: str, number: int) -> None:
        self.probes.append({"start": at, "end": at, "text": text, "number": number})

    def visit(self, node: ast.AST, probe: int, place: Place) -> None:
        if isinstance(node, ast.stmt):
            probe = self.probe_before(node) or probe
        if isinstance(node, (ast.expr, ast.stmt)) and (not place.in_text or self.is_where_it_says(node)):
            for change in self.changes(node):
                self.add(change, probe, "types" if place.in_types else None)
            for change, is_of_message in [] if place.in_types else Wider(self.source, node, place).changes():
                self.add(change, probe, "messages" if is_of_message else "all")
        for child in running_children(node):
            self.visit(child, probe, place.of_child(node, child))

    def add(self, found: Change, probe: int, smallest_set: str | None) -> None:
        operator, anchors, start, end, text, change = found
        anchor = next(at for at in anchors if (operator, at) not in self.sites)
        self.sites[operator, anchor] = {
            "operator": operator, "anchor": anchor, "start": start, "end": end,
            "text": text, "change": change, "probe": probe, **({"set": smallest_set} if smallest_set else {}),
        }  # fmt: skip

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


class Wider:
    """The changes that `--operators all` adds at one node."""

    def __init__(self, source: Source, node: ast.expr | ast.stmt, place: Place) -> None:
        self.source = source
        self.node = node
        self.place = place
        self.parent = place.ancestors[-1]

    def changes(self) -> Iterator[tuple[Change, bool]]:
        """Each with whether it only changes a message."""
        node = self.node
        if any(map(is_metadata, self.place.ancestors)):
            return
        own = self.of_statement(node) if isinstance(node, ast.stmt) else self.of_expression(node)
        yield from ((change, self.place.in_message) for change in own)
        if isinstance(node, ast.Call) and name_of(node.func) not in STRICT_CALLS:
            yield from self.arguments(node)

    def replaced(self, operator: str, text: str) -> Change:
        start, end = self.source.span(self.node)
        return self.edit(operator, start, start, end, text)

    def edit(self, operator: str, anchor: int, start: int, end: int, text: str) -> Change:
        units = self.source.units
        before = " " if re.fullmatch(r"\w\w", units[start - 1 : start] + text[:1]) else ""
        after = " " if re.fullmatch(r"\w\w", text[-1:] + units[end : end + 1]) else ""
        change = f"{self.source.text(start, end).strip(', ')} → {text or '∅'}"
        return operator, [anchor, end - 1, start + 1], start, end, before + text + after, change

    def of_statement(self, node: ast.stmt) -> Iterator[Change]:
        if isinstance(node, ast.Continue):
            yield self.replaced("bucle", "break")
        loop = self.place.nearest(ast.For, ast.AsyncFor, ast.While)
        # Only `break` ends a `while True`.
        if isinstance(node, ast.Break) and not (isinstance(loop, ast.While) and isinstance(loop.test, ast.Constant)):
            yield self.replaced("bucle", "continue")
        if isinstance(node, ast.Assign) and is_reassignment(node, self.place.nearest(*FUNCTIONS, ast.ClassDef)):
            yield self.replaced("asignacion", "pass")
        elif isinstance(self.place.nearest(*FUNCTIONS, ast.ClassDef), FUNCTIONS):
            yield from self.assignment(node)
        if isinstance(self.parent, FUNCTIONS):
            body = [each for each in self.parent.body if not is_inert(each)]
            if node is body[0] and can_be_emptied(body):
                start = self.source.statement_start(node)
                yield "cuerpo", [start], start, self.source.span(body[-1])[1], "pass", f"def {self.parent.name}: … → pass"

    def assignment(self, node: ast.stmt) -> Iterator[Change]:
        """A local that is computed is left empty, and one that accumulates starts over."""
        if isinstance(node, ast.AugAssign):
            start, end, _ = self.source.token_between(node.target, node.value)
            yield self.edit("asignacion", start, start, end, "=")
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and is_computed(node.value):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if all(isinstance(each, ast.Name) for each in targets):
                start, end = self.source.span(node.value)
                yield self.edit("asignacion", start, start, end, "None")

    def of_expression(self, node: ast.expr) -> Iterator[Change]:
        yield from self.forced(node)
        if is_text(node) and not isinstance(self.parent, ast.JoinedStr) and not self.place.in_text:
            value = node.value if isinstance(node, ast.Constant) else "f"
            yield self.replaced("texto", ("b" if isinstance(value, bytes) else "") + ('""' if value else '"oracle"'))
        if isinstance(self.parent, ast.Lambda) and node is self.parent.body and not isinstance(node, ast.Constant):
            yield self.replaced("cuerpo", "None")
        if isinstance(node, ast.BoolOp):
            yield from self.operands(node)
        if isinstance(node, ast.Call):
            yield from self.method(node)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.USub, ast.Invert)):
            start, end = self.source.span(node)
            yield self.edit("signo", start, start, end, self.source.text(start + 1, end))
        if isinstance(node, ast.BinOp) and not joins_types(node, self.place.ancestors[0]):
            start, end, token = self.source.token_between(node.left, node.right)
            if token in BITS:
                yield self.edit("bits", start, start, end, BITS[token])
        if self.is_collection(node):
            empty = {ast.List: "[]", ast.Tuple: "()", ast.Set: "set()", ast.Dict: "{}"}
            yield self.replaced("coleccion", next(text for kind, text in empty.items() if isinstance(node, kind)))

    def is_collection(self, node: ast.expr) -> bool:
        """One that holds something, and is not there to be unpacked."""
        if isinstance(node, ast.Tuple):
            return bool(node.elts) and isinstance(node.ctx, ast.Load) and isinstance(
                self.parent, (ast.Compare, ast.For, ast.comprehension, ast.Call, ast.keyword, ast.ExceptHandler)
            )
        if isinstance(node, ast.List):
            return bool(node.elts) and isinstance(node.ctx, ast.Load)
        return isinstance(node, ast.Set) or (isinstance(node, ast.Dict) and bool(node.keys))

    def forced(self, node: ast.expr) -> Iterator[Change]:
        parent = self.parent
        is_test = isinstance(parent, (ast.If, ast.IfExp, ast.While)) and node is parent.test
        is_filter = isinstance(parent, ast.comprehension) and node in parent.ifs
        if not (is_test or is_filter) or isinstance(node, ast.Constant) or binds_or_asks_the_platform(node):
            return
        # A loop that never ends only runs into the time limit.
        if not isinstance(parent, ast.While):
            yield self.replaced("condicion_verdadera", "True")
        # Skipping a lone statement is the same as removing it.
        if not (isinstance(parent, ast.If) and not parent.orelse and len(parent.body) == 1 and is_removable(parent.body[0])):
            yield self.replaced("condicion_falsa", "False")

    def operands(self, node: ast.BoolOp) -> Iterator[Change]:
        if binds_or_asks_the_platform(node):
            return
        start, end = self.source.span(node)
        tokens = [self.source.token_between(left, right) for left, right in zip(node.values, node.values[1:])]
        second = self.source.find("(", tokens[0][1], self.source.span(node.values[1])[0])
        yield self.edit("operando", tokens[0][0], start, second, "")
        for (at, _, _), value, until in zip(tokens, node.values[1:], [*(token[0] for token in tokens[1:]), end]):
            yield self.edit("operando", self.source.span(value)[0], at, until, "")

    def method(self, node: ast.Call) -> Iterator[Change]:
        function, name = node.func, name_of(node.func)
        start, end = self.source.span(node)
        name_end = self.source.span(function)[1]
        at = name_end - len(name)
        opposites = OPPOSITE_METHODS if isinstance(function, ast.Attribute) else OPPOSITE_FUNCTIONS
        if isinstance(function, ast.Attribute) and len(node.args) + len(node.keywords) == 2:
            opposites = {**opposites, **OPPOSITE_SPLITS}
        if isinstance(function, ast.Name) and name in ("floor", "ceil"):
            return  # The other one may not be imported.
        if name in opposites:
            yield self.edit("metodo", at, at, name_end, opposites[name])
        elif isinstance(self.parent, (ast.Expr, ast.Await)):
            return
        elif name in SKIPPED_FUNCTIONS and len(node.args) == 1 and not isinstance(node.args[0], ast.Starred):
            yield self.edit("metodo", at, start, end, f"({self.source.text(*self.source.span(node.args[0]))})")
        elif name in SKIPPED_METHODS and isinstance(function, ast.Attribute) and name_of(function.value) != "copy":
            yield self.edit("metodo", at, start, end, f"({self.source.text(*self.source.span(function.value))})")

    def arguments(self, call: ast.Call) -> Iterator[tuple[Change, bool]]:
        given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        # A lone generator shares the call's parentheses.
        if not given or self.place.in_text or isinstance(given[0], ast.GeneratorExp):
            return
        given.sort(key=self.source.span)
        spans = [self.source.span(each) for each in given]
        opening = self.source.find("(", self.source.span(call.func)[1], spans[0][0])
        closing = self.source.span(call)[1] - 1
        limits = [*(start for start, _ in spans[1:]), closing]
        commas = [self.source.find(",", end, limit) for (_, end), limit in zip(spans, limits)]
        for i, argument in enumerate(given):
            value = argument.value if isinstance(argument, ast.keyword) else argument
            is_of_message = self.place.of_child(call, argument).in_message
            is_spread = isinstance(argument, ast.Starred) or (isinstance(argument, ast.keyword) and not argument.arg)
            if is_usual_default(value) or isinstance(value, ast.NamedExpr):
                continue
            # Without any other, the call would only raise TypeError.
            if is_spread or isinstance(argument, ast.keyword) or (i > 0 and argument is call.args[-1]):
                start, end = (commas[i - 1], commas[i]) if i else (opening + 1, min(commas[0] + 1, closing))
                yield self.edit("argumento_omitido", spans[i][0], start, end, ""), is_of_message
            # Literals have operators of their own.
            if not is_spread and not isinstance(value, (ast.Constant, ast.JoinedStr, ast.List, ast.Dict, ast.Lambda)):
                start, end = self.source.span(value)
                yield self.edit("argumento_nulo", start, start, end, "None"), is_of_message


def name_of(node: ast.AST | None) -> str:
    """`c` for both `c` and `a.b.c`."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def is_signature(node: ast.FunctionDef | ast.AsyncFunctionDef, parent: ast.AST) -> bool:
    """An overload, or a stub in a protocol."""
    bases = [name_of(getattr(base, "value", None)) + name_of(base) for base in getattr(parent, "bases", [])]
    is_stub = all(is_inert(each) or isinstance(each, (ast.Pass, ast.Raise)) for each in node.body)
    is_in_protocol = any(base.endswith("Protocol") for base in bases)
    return is_stub and (is_in_protocol or "overload" in map(name_of, node.decorator_list))


def is_under_type_guard(node: ast.AST, parent: ast.If) -> bool:
    guard = TYPE_GUARD.fullmatch(ast.unparse(parent.test))
    return guard is not None and node in [parent.test, *(parent.orelse if guard[1] else parent.body)]


@lru_cache(maxsize=1)
def names_in(module: ast.AST) -> tuple[set[str], set[str]]:
    """The names that it imports from `typing` or for it, and those that it gives to values of its own."""
    imported, own = set(), set()
    for node in ast.walk(module):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            of_typing = (each for each in node.names if TYPING_MODULE.fullmatch(getattr(node, "module", "") or each.name))
            imported |= {each.asname or each.name for each in of_typing}
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
    return imported, own


def typing_name(node: ast.expr, module: ast.AST) -> str:
    """`List` for `List` and `t.List`. Nothing for `self.list`, a variable called `list`, or SQLAlchemy's `cast`."""
    imported, own = names_in(module)
    if isinstance(node, ast.Name):
        return node.id if node.id in imported or (node.id not in own and node.id != "cast") else ""
    if not isinstance(node, ast.Attribute) or node.attr not in TYPE_FORMS | TYPE_CALLS | {"cast"}:
        return ""
    holder = ast.unparse(node.value)
    return node.attr if holder in imported or (holder not in own and TYPING_MODULE.fullmatch(holder)) else ""


def is_for_types(node: ast.AST, parent: ast.AST, module: ast.AST) -> bool:
    """Whether only a type checker reads it."""
    if isinstance(parent, ast.If) and is_under_type_guard(node, parent):
        return True
    if isinstance(parent, ast.Call) and parent.args[:1] == [node] and typing_name(parent.func, module) == "cast":
        return True
    if isinstance(node, FUNCTIONS):
        return is_signature(node, parent)
    if isinstance(node, ast.keyword):
        return isinstance(parent, ast.ClassDef) and node.arg == "total"
    if isinstance(node, ast.Subscript):
        is_generic_base = isinstance(parent, ast.ClassDef) and not re.search(r"\b\d", ast.unparse(node.slice))
        return is_generic_base or typing_name(node.value, module) in TYPE_FORMS
    if isinstance(node, ast.AnnAssign):
        return name_of(node.annotation) == "TypeAlias" or name_of(node.target) == "TYPE_CHECKING"
    if isinstance(node, ast.Assign):
        return name_of(node.targets[0]) == "TYPE_CHECKING"
    call = node.value if isinstance(node, ast.Expr) else node
    is_type_call = isinstance(call, ast.Call) and typing_name(call.func, module) in TYPE_CALLS
    return is_type_call or type(node).__name__ == "TypeAlias"


def is_message(node: ast.AST, parent: ast.AST, above: tuple[ast.AST, ...]) -> bool:
    """Any argument of a log, and the wording of an error. What else an error carries is behaviour."""
    if isinstance(parent, ast.Assert):
        return node is parent.msg
    if isinstance(parent, (ast.Assign, ast.AugAssign)):
        target = parent.targets[0] if isinstance(parent, ast.Assign) else parent.target
        return is_wording(node) and bool(MESSAGE_NAME.search(name_of(target)))
    if not isinstance(parent, ast.Call) or node is parent.func:
        return False
    if isinstance(parent.func, (ast.Name, ast.Attribute)) and LOG_CALL.search(ast.unparse(parent.func)):
        return True
    is_in_error = any(isinstance(each, ast.ClassDef) and ERROR_NAME.search(each.name) for each in above)
    name = name_of(parent.func)
    is_error = isinstance(above[-1], ast.Raise) or ERROR_NAME.search(name) or (name == "__init__" and is_in_error)
    return bool(is_error) and is_wording(node.value if isinstance(node, ast.keyword) else node)


def is_wording(node: ast.AST) -> bool:
    """A text, however it is put together or translated."""
    if isinstance(node, ast.BinOp):
        return is_wording(node.left) or is_wording(node.right)
    if isinstance(node, ast.IfExp):
        return is_wording(node.body)
    if isinstance(node, ast.Call):
        is_translated = name_of(node.func) in ("_", "gettext", "ngettext", "str")
        return is_translated or (isinstance(node.func, ast.Attribute) and is_wording(node.func.value))
    return isinstance(node, ast.expr) and (is_text(node) or bool(MESSAGE_NAME.search(name_of(node))))


def is_metadata(node: ast.AST) -> bool:
    """`__all__`, `__slots__`, `__version__` and the like."""
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return isinstance(target, ast.Name) and target.id.startswith("__") and target.id.endswith("__")


def is_usual_default(node: ast.expr) -> bool:
    """Leaving it out would nearly always change nothing."""
    return isinstance(node, ast.Constant) and node.value in (None, "utf-8", "utf8")


def joins_types(node: ast.BinOp, module: ast.AST) -> bool:
    """As in `int | None`."""
    return looks_like_type(node.left, module) or looks_like_type(node.right, module)


def looks_like_type(node: ast.expr, module: ast.AST) -> bool:
    is_class = re.fullmatch(r"int|str|float|bytes|bool|[A-Z]\w*[a-z]\w*", name_of(node))
    is_form = isinstance(node, ast.Subscript) and typing_name(node.value, module) in TYPE_FORMS
    return bool(is_class) or is_form or ast.unparse(node) == "None"


def binds_or_asks_the_platform(condition: ast.expr) -> bool:
    """Without its `:=` a name is missing. And one machine only ever sees one answer about itself."""
    asks = re.search(r"\b(sys\.(version_info|platform)|os\.name|TYPE_CHECKING)\b", ast.unparse(condition))
    return bool(asks) or any(isinstance(each, ast.NamedExpr) for each in ast.walk(condition))


def is_reassignment(node: ast.Assign, scope: ast.AST | None) -> bool:
    """Of a parameter, or of a name that the function has already set whichever way it went."""
    if not isinstance(scope, FUNCTIONS) or len(node.targets) > 1 or not isinstance(node.targets[0], ast.Name):
        return False
    names = {each.arg for each in ast.walk(scope.args) if isinstance(each, ast.arg)}
    for each in scope.body:
        if each.lineno < node.lineno and isinstance(each, (ast.Assign, ast.AnnAssign)) and each.value:
            target = each.targets[0] if isinstance(each, ast.Assign) else each.target
            names.update([target.id] if isinstance(target, ast.Name) else [])
    is_cast = isinstance(node.value, ast.Call) and name_of(node.value.func) == "cast"
    return node.targets[0].id in names and not is_cast


def is_computed(value: ast.expr) -> bool:
    """Literals have operators of their own, and a `cast` is for the type checker."""
    is_read = isinstance(value, (ast.Call, ast.Await, ast.Attribute, ast.Subscript, ast.BinOp, ast.Name))
    has_effect = any(isinstance(each, (ast.Yield, ast.YieldFrom, ast.NamedExpr)) for each in ast.walk(value))
    return is_read and not has_effect and name_of(getattr(value, "func", None)) not in ("cast", *TYPE_CALLS)


def can_be_emptied(body: list[ast.stmt]) -> bool:
    """Not a generator, nor a lone statement that another operator already takes away."""
    if len(body) == 1 and (is_removable(body[0]) or isinstance(body[0], (ast.Return, ast.Pass))):
        return False
    return not any(isinstance(each, (ast.Yield, ast.YieldFrom)) for statement in body for each in ast.walk(statement))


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
