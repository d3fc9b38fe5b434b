"""The literals and error classes that a function, its constants and its helpers name."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import islice
from types import BuiltinMethodType
from typing import Any

from .capacities import capacities_in
from .recipes import MAX_SAFE_INTEGER, flag_letters
from .sentinels import sentinels_in
from .source.callees import callee_in, value_in
from .source.functions import Function
from .source.project import Project
from .source.runtime import MISSING, inherits, is_a
from .source.syntax import body_of, items_of, last_name, text_of
from .specs import Json, distinct
from .untyped.literals import constant_of

_MAX_FUNCTIONS = 24
# Parsing is most of the cost.
_MAX_FILES = 6
_MAX_ITEMS = 40
_MAX_TEXT = 120
_LIMITS = {"numbers": 80, "strings": 160, "patterns": 24}
_LOGGING = frozenset(("debug", "info", "warning", "warn", "error", "exception", "critical", "print"))


class Constants:
    """The nearest functions come first, so theirs are the constants that the limits keep."""

    def __init__(self, project: Project, functions: list[Function]) -> None:
        self._project = project
        self._found: dict[str, list[Any]] = {kind: [] for kind in _LIMITS}
        self._caught: list[Json] = []
        self._queue = list(functions)
        for function in islice(self._queue, _MAX_FUNCTIONS):
            self._read(function)

    @property
    def functions(self) -> list[Function]:
        """Those that were read, nearest first."""
        return self._queue[:_MAX_FUNCTIONS]

    def as_json(self) -> Json:
        constants = {kind: distinct(found)[: _LIMITS[kind]] for kind, found in self._found.items()}
        sentinels = sentinels_in(self._project, self.functions)
        return {
            "constants": constants,
            "caught": distinct(self._caught),
            "sentinels": sentinels,
            **capacities_in(self.functions),
        }

    def _read(self, function: Function) -> None:
        for formal in function.formals:
            self._add(formal.default)
        for statement in body_of(function.node) if function.node else ():
            for node in _telling_nodes(statement):
                self._read_node(function, node)

    def _read_node(self, function: Function, node: ast.AST) -> None:
        if isinstance(node, (ast.Constant, ast.UnaryOp, ast.BinOp)):
            self._add(constant_of(node, function.scope))
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            self._add(value_in(function, node))
            helper = callee_in(function, node)
            if helper and self._is_worth_reading(helper):
                self._queue.append(helper)
        elif isinstance(node, ast.ExceptHandler) and node.type:
            self._catch(function, items_of(node.type))
        elif isinstance(node, ast.Call) and last_name(node) == "suppress":
            self._catch(function, node.args)
        elif isinstance(node, ast.Call) and node.args and _is_of_re(function.scope.value(node.func)):
            self._add_pattern(function, node)

    def _is_worth_reading(self, helper: Function) -> bool:
        files = {known.scope.file for known in (*self._queue, helper)}
        is_new = all(helper.runtime is not known.runtime for known in self._queue)
        return is_new and helper.is_own and len(files) <= _MAX_FILES

    def _add_pattern(self, function: Function, call: ast.Call) -> None:
        source = constant_of(call.args[0], function.scope)
        rest = [constant_of(node, function.scope) for node in (*call.args[1:], *(each.value for each in call.keywords))]
        if isinstance(source, str):
            flags = sum(value for value in rest if is_a(value, re.RegexFlag))
            self._found["patterns"].append({"source": source, "flags": flag_letters(flags)})

    def _catch(self, function: Function, nodes: list[ast.expr]) -> None:
        for value in (value_in(function, node) for node in nodes):
            for cls in value if type(value) is tuple else (value,):
                reference = self._project.reference(cls) if inherits(cls, Exception) and cls is not Exception else None
                if reference:
                    self._caught.append(reference)

    def _add(self, value: Any, depth: int = 3) -> None:
        kind = type(value)
        if value is MISSING or kind is re.RegexFlag:
            return
        if (kind is int and abs(value) <= MAX_SAFE_INTEGER) or (kind is float and math.isfinite(value)):
            self._found["numbers"].append(value)
        elif kind in (str, bytes) and len(value) <= _MAX_TEXT and self._project.root not in str(value):
            self._found["strings"].append(value if kind is str else value.decode("latin-1"))
        elif kind is re.Pattern:
            source = value.pattern if isinstance(value.pattern, str) else value.pattern.decode("latin-1")
            self._found["patterns"].append({"source": source, "flags": flag_letters(value.flags)})
        elif depth > 0:
            for part in islice(_parts_of(value), _MAX_ITEMS):
                self._add(part, depth - 1)


def _parts_of(value: Any) -> Iterator[Any]:
    if is_a(value, (list, tuple)):
        yield from value
    elif is_a(value, (set, frozenset)):
        yield from sorted((item for item in value if type(item) in (str, int, float)), key=repr)
    elif is_a(value, dict) or type(value).__name__ == "mappingproxy":
        mapping: Mapping[Any, Any] = value
        yield from (*islice(mapping, _MAX_ITEMS), *islice(mapping.values(), _MAX_ITEMS))
    elif is_a(value, Enum):
        yield value._value_
    elif inherits(value, Enum):
        yield from value.__members__.values()
    elif type(value).__name__ in ("Decimal", "Fraction") and value == value:
        yield float(value)
    elif type(value) is range:
        yield from (value.start, value.stop)
    elif type(value) is BuiltinMethodType and is_a(value.__self__, re.Pattern):
        yield value.__self__


def _is_of_re(value: Any) -> bool:
    return value is not re.escape and any(value is getattr(re, name) for name in re.__all__)


def _telling_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Messages, docstrings and annotations say nothing about which inputs matter."""
    if isinstance(node, (ast.Raise, ast.arg)):
        return
    if isinstance(node, ast.Expr) and (text_of(node.value) is not None or last_name(node.value) in _LOGGING):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        if child is not getattr(node, "annotation", None) and child is not getattr(node, "returns", None):
            yield from _telling_nodes(child)
