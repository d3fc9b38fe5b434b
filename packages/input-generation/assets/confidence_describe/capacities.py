"""The limits on what code keeps from call to call, such as the size of a cache."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .objects.attributes import methods_of
from .source.callees import value_in
from .source.functions import Function
from .source.syntax import FUNCTIONS, last_name
from .specs import Json, distinct
from .untyped.literals import constant_of

_MAX_CLASSES = 2
# Chance reaches smaller ones, and most of those are positions.
_LEAST_CAPACITY = 4
_COUNTER = re.compile(r"(^|_)(size|length|count)$")


def capacities_in(functions: list[Function]) -> Json:
    """Nothing if the functions and their classes have no limit, and an empty list if none is a constant."""
    owners = list(dict.fromkeys(each.owner for each in functions if each.owner))[:_MAX_CLASSES]
    methods = [method for owner in owners for method in methods_of(functions[0].scope.project, owner)]
    values = [
        _value_of(function, limit)
        for function in {each.runtime: each for each in (*functions, *methods)}.values()
        if function.is_own and function.node
        for limit in _limits_in(function.node, function.receiver, frozenset())
    ]
    limits = [value for value in values if type(value) is not int or abs(value) >= _LEAST_CAPACITY]
    return {"capacities": distinct(abs(each) for each in limits if type(each) is int)} if limits else {}


def _value_of(function: Function, node: ast.expr) -> object:
    is_named = isinstance(node, (ast.Name, ast.Attribute))
    return value_in(function, node) if is_named else constant_of(node, function.scope)


def _limits_in(node: ast.AST, receiver: str | None, local: frozenset[str]) -> Iterator[ast.expr]:
    if isinstance(node, FUNCTIONS):
        local = _locals_of(node) - {receiver or ""}
    elif isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.In, ast.NotIn, ast.Is, ast.IsNot)):
        for size, limit in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
            if _is_kept_size(size, local):
                yield limit
    elif isinstance(node, ast.keyword) and node.arg in ("maxlen", "maxsize"):
        yield node.value
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice) and _is_kept(node.value, local):
        yield from filter(None, (node.slice.lower, node.slice.upper))
    for child in ast.iter_child_nodes(node):
        # What a decorator such as `lru_cache` drops is computed again, and so never shows.
        if child not in getattr(node, "decorator_list", ()):
            yield from _limits_in(child, receiver, local)


def _locals_of(function: ast.AST) -> frozenset[str]:
    bound, shared = set(), set()
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            shared.update(node.names)
    return frozenset(bound - shared)


def _is_kept_size(node: ast.expr, local: frozenset[str]) -> bool:
    if isinstance(node, ast.Call):
        return last_name(node) == "len" and len(node.args) == 1 and _is_kept(node.args[0], local)
    return isinstance(node, ast.Attribute) and bool(_COUNTER.search(node.attr)) and _is_kept(node, local)


def _is_kept(node: ast.expr, local: frozenset[str]) -> bool:
    """A part of the receiver, or a variable of a module or a closure."""
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        return _is_kept(node.value, local)
    return isinstance(node, ast.Name) and node.id not in local
