"""Reads a source file, and no more of it than is asked for."""

from __future__ import annotations

import ast
import codecs
import re
from functools import cached_property

from .syntax import DEFINITIONS, FunctionNode, assignments_of, parse, statements_in

_MAX_BYTES = 2_000_000
_CODING = re.compile(rb"(?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
# A syntax tree takes about fifty times the room of its text.
_MAX_CHARACTERS_AHEAD = 400_000

# By their text. Nothing changes a tree, so descriptions can share them.
_bodies: dict[str, list[ast.stmt]] = {}


def parsed_sources() -> list[str]:
    return list(_bodies)


def parse_ahead(sources: list[str]) -> None:
    """For a process whose forks describe one function each."""
    for text in sources:
        if len(text) + sum(map(len, _bodies)) <= _MAX_CHARACTERS_AHEAD:
            _statements_of(text)


def _statements_of(text: str) -> list[ast.stmt]:
    if text not in _bodies:
        tree = parse(text)
        _bodies[text] = tree.body if tree else []
    return _bodies[text]


class SourceFile:
    """A file that is missing, huge or does not parse counts as empty."""

    def __init__(self, path: str) -> None:
        self.path = path

    @cached_property
    def text(self) -> str:
        try:
            with open(self.path, "rb") as stream:
                data = stream.read(_MAX_BYTES + 1)
            text = data.decode(_encoding_of(data), "replace") if len(data) <= _MAX_BYTES else ""
        except (OSError, LookupError, ValueError):
            return ""
        return text.replace("\r\n", "\n")

    @cached_property
    def body(self) -> list[ast.stmt]:
        return _statements_of(self.text)

    @cached_property
    def bindings(self) -> dict[str, tuple[ast.AST, ast.alias | None]]:
        """The import or the value that first binds each name at the top of the file."""
        found: dict[str, tuple[ast.AST, ast.alias | None]] = {}
        for node in statements_in(self.body):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    found.setdefault(alias.asname or alias.name.partition(".")[0], (node, alias))
            for target, value in assignments_of(node):
                if isinstance(target, ast.Name):
                    found.setdefault(target.id, (value, None))
        return found

    @cached_property
    def _functions(self) -> dict[int, FunctionNode]:
        found: dict[int, FunctionNode] = {}
        for node in statements_in(self.body, nested=True):
            if isinstance(node, DEFINITIONS):
                found[min(part.lineno for part in (node, *node.decorator_list))] = node
            for _, value in assignments_of(node):
                if isinstance(value, ast.Lambda):
                    found[value.lineno] = value
        return found

    def function_at(self, line: int) -> FunctionNode | None:
        """`line` is that of its first decorator, as in a code object."""
        return self._functions.get(line)

    def definitions_of(self, qualified_name: str) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
        *owners, name = qualified_name.split(".")
        nodes = list(statements_in(self.body))
        for owner in owners:
            classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name == owner]
            nodes = [node for cls in classes for node in statements_in(cls.body)]
        return [node for node in nodes if isinstance(node, DEFINITIONS) and node.name == name]


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declared = _CODING.match(data)
    return declared[1].decode() if declared else "utf-8-sig"
