"""Finds the members that share state with the function under test, since a sequence should favour those."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..source.callees import callee_in
from ..source.functions import Function
from ..words import words
from .attributes import attribute_on_self

_MAX_FUNCTIONS = 12
_MUTATING = words("append appendleft add extend insert update setdefault push register")


def attributes_read(function: Function) -> frozenset[str]:
    """Of any object, by the function and by the methods that it calls on itself."""
    nodes = (node for _, node in _nodes_with_helpers(function))
    return frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load))


def attributes_written(function: Function) -> frozenset[str]:
    """Of `self`: those that it assigns, and the containers that it fills."""
    found: set[str | None] = set()
    for method, node in _nodes_with_helpers(function):
        if isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            found.add(_root_attribute(method, node))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in _MUTATING:
            found.add(_root_attribute(method, node.func.value))
    return frozenset(filter(None, found))


def _root_attribute(method: Function, node: ast.AST) -> str | None:
    """`rows` for `self.rows[0].cells` and for `self.rows.get(key)`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        if name := attribute_on_self(method, node):
            return name
        node = node.func if isinstance(node, ast.Call) else node.value
    return None


def _nodes_with_helpers(first: Function) -> Iterator[tuple[Function, ast.AST]]:
    queue = [first]
    for function in queue:
        for node in ast.walk(function.node) if function.is_own and function.node else ():
            yield function, node
            helper = callee_in(function, node) if attribute_on_self(function, node) else None
            if helper and len(queue) < _MAX_FUNCTIONS and all(helper.runtime is not each.runtime for each in queue):
                queue.append(helper)
