"""The public marker objects that code compares with, such as `SKIP = object()`."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from typing import Any

from .source.callees import value_in
from .source.functions import Function
from .source.project import Project
from .source.runtime import MISSING, peek
from .specs import Json, distinct

_EQUALITIES = (ast.Is, ast.IsNot, ast.Eq, ast.NotEq)


def sentinels_in(project: Project, functions: list[Function]) -> list[Json]:
    """One that the code also supplies itself, as a default or a mark for "missing", is no input."""
    operands = [(function, node) for function in functions for node in _operands(function)]
    markers = [(function, node) for function, node in operands if _is_marker(project, value_in(function, node))]
    if not markers:
        return []
    compared = {node for _, node in operands}
    names = [(function, node) for function in functions for node in _nodes(function) if node not in compared]
    supplied = {id(value_in(function, node)) for function, node in names}
    found = [_reference(project, *marker) for marker in markers if id(value_in(*marker)) not in supplied]
    return distinct(filter(None, found))


def _nodes(function: Function) -> Iterator[ast.AST]:
    return ast.walk(function.node) if function.node else iter(())


def _operands(function: Function) -> Iterator[ast.AST]:
    for node in _nodes(function):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], _EQUALITIES):
            yield from (node.left, node.comparators[0])


def _is_marker(project: Project, value: Any) -> bool:
    is_stateless = type(value) is object or (project.owns(type(value)) and peek(value, "__dict__") == {})
    return value is not MISSING and is_stateless


def _reference(project: Project, function: Function, node: ast.AST) -> Json | None:
    if isinstance(node, ast.Attribute):
        name, module = node.attr, function.scope.value(node.value)
    elif isinstance(node, ast.Name):
        name, module = node.id, sys.modules.get(function.scope.home_of(node.id).names.get("__name__", ""))
    else:
        return None
    is_public = not name.startswith("_") and name in peek(module, "__all__", (name,))
    is_own = project.relative(peek(module, "__file__")) is not None
    holds_it = peek(module, name) is value_in(function, node)
    return project.reference_in(module, name) if is_public and is_own and holds_it else None
