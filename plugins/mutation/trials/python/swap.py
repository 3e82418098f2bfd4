"""Puts a mutant into a module that is already loaded, by giving its functions other code."""

from __future__ import annotations
import __future__

import ast
import gc
import os
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from types import (
    AsyncGeneratorType,
    CodeType,
    CoroutineType,
    FunctionType,
    GeneratorType,
)
from typing import NamedTuple

FUTURE_FLAGS = __future__.annotations.compiler_flag
CODE_OF = {GeneratorType: "gi_code", CoroutineType: "cr_code", AsyncGeneratorType: "ag_code"}


class Definition(NamedTuple):
    """A function that is in no other function."""

    first: int
    body: int
    last: int
    classes: tuple[str, ...]


def definitions(node: ast.AST, classes: tuple[str, ...] = ()) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            first = min([child.lineno, *(each.lineno for each in child.decorator_list)])
            yield Definition(first, child.body[0].lineno, child.end_lineno or 0, classes)
        elif not isinstance(child, ast.expr):
            yield from definitions(child, (*classes, child.name) if isinstance(child, ast.ClassDef) else classes)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_in(constant)


def read_source(path: str) -> str:
    with open(path, "rb") as file:
        return decode_source(file.read())


class LoadedFile:
    """What a process holds of one source file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.text = read_source(path)
        self.is_loaded = False
        self.functions: list[FunctionType] = []
        # Of generators and coroutines that were made on import. Theirs cannot be changed.
        self.suspended: list[CodeType] = []
        self.definitions: list[Definition] | None = None
        self.flags = 0

    def study(self) -> None:
        """Once, and before forking. Code that is not what the source compiles to leaves nothing to swap."""
        if self.definitions is not None:
            return
        tree = ast.parse(self.text)
        module = compile(tree, self.path, "exec", dont_inherit=True)
        plain = set(codes_in(module))
        self.flags = module.co_flags & FUTURE_FLAGS
        altered = [each.__code__ for each in self.functions if each.__code__ not in plain] + self.suspended
        self.definitions = [
            each for each in definitions(tree)
            if not any(each.first <= code.co_firstlineno <= each.last for code in altered)
        ]  # fmt: skip

    def swap(self, first: int, last: int) -> bool:
        """Takes from the disk the change to those lines. If it cannot, the process must not run any test."""
        if not self.is_loaded:
            return True
        lines = read_source(self.path).split("\n")
        around = next((each for each in self.definitions or [] if each.body <= first and last <= each.last), None)
        if not around or len(lines) != self.text.count("\n") + 1:
            return False
        live = [each for each in self.functions if around.first <= each.__code__.co_firstlineno <= first]
        outermost = [each.__code__ for each in live if each.__code__.co_firstlineno == around.first]
        if not outermost:
            return False
        try:
            codes = self.compiled(lines, around, outermost[0].co_freevars)
        except SyntaxError:
            return False
        for function in live:
            old = function.__code__
            new = [each for each in codes if (each.co_name, each.co_firstlineno) == (old.co_name, old.co_firstlineno)]
            if len(new) != 1 or new[0].co_freevars != old.co_freevars:
                return False
            function.__code__ = new[0]
        return True

    def compiled(self, lines: list[str], around: Definition, free_names: tuple[str, ...]) -> list[CodeType]:
        """The one definition alone, since a whole module can take longer to compile than its tests to run."""
        text = "\n".join(lines[around.first - 1 : around.last]) + "\n"
        is_indented = text[0].isspace()
        node = ast.parse("\n" * (around.first - 1 - is_indented) + "if 1:\n" * is_indented + text).body[0]
        node = node.body[0] if isinstance(node, ast.If) else node
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and "__class__" in free_names:
            # The function keeps its closure, though the mutant may have removed its only `super()`.
            node.body += ast.parse("if 0: __class__").body
        for name in reversed(around.classes):
            holder = ast.parse(f"class {name}: pass").body[0]
            assert isinstance(holder, ast.ClassDef)
            holder.body = [node]
            node = holder
        return list(codes_in(compile(ast.Module([node], []), self.path, "exec", self.flags, dont_inherit=True)))


def loaded_files(paths: list[str]) -> dict[str, LoadedFile]:
    files = {path: LoadedFile(path) for path in paths}
    by_name: dict[str, LoadedFile | None] = {}
    names = {os.path.basename(path) for path in paths}

    def file_named(name: str) -> LoadedFile | None:
        if name not in by_name:
            by_name[name] = files.get(os.path.realpath(name)) if os.path.basename(name) in names else None
        file = by_name[name]
        if file:
            file.is_loaded = True
        return file

    for name in module_files():
        file_named(name)
    for each in gc.get_objects():
        if type(each) is FunctionType and (file := file_named(each.__code__.co_filename)):
            file.functions.append(each)
        elif type(each) in (GeneratorType, CoroutineType, AsyncGeneratorType):
            code = getattr(each, CODE_OF[type(each)])
            if file := file_named(code.co_filename):
                file.suspended.append(code)
    return files


def module_files() -> list[str]:
    """Without `getattr`, which would wake a lazy module."""
    modules = [each for each in list(sys.modules.values()) if issubclass(type(each), type(sys))]
    names = [object.__getattribute__(each, "__dict__").get("__file__") for each in modules]
    return [name for name in names if isinstance(name, str)]
