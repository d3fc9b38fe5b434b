"""Instruments the expressions of a function."""

from __future__ import annotations

import ast
from typing import Any

from . import names
from .guards import called_name, checks_types
from .sites import Sites, call, place_of
from .tracing import TRACED_CALLS

# Annotations may be kept as text, and patterns allow no calls.
_UNTOUCHED_FIELDS = frozenset(("annotation", "returns", "type_params", "pattern", "ctx", "op", "ops"))


class ExpressionRewriter(ast.NodeTransformer):
    """Outside functions it only adds steps: that code has run before the first input does."""

    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self.in_function = False

    def generic_visit(self, node: Any) -> Any:
        for field in node._fields:
            if field not in _UNTOUCHED_FIELDS:
                value = getattr(node, field, None)
                if isinstance(value, list):
                    value[:] = [self.visit(item) if isinstance(item, ast.AST) else item for item in value]
                elif isinstance(value, ast.AST):
                    setattr(node, field, self.visit(value))
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node

    def probed(self, node: ast.expr, kind: str, guard: bool = False) -> ast.expr:
        """`hit(site) or node`, which has the value of `node` and never asks for its truth."""
        if not self.in_function or isinstance(node, ast.Starred):
            return self.visit(node)  # type: ignore[no-any-return]
        hit = call(names.HIT, node, self.sites.add(kind, node, guard=guard))
        return ast.BoolOp(ast.Or(), [hit, self.visit(node)], **place_of(node))

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.visit(node.args)
        outer, self.in_function = self.in_function, True
        body = self.probed(node.body, "statement")
        self.in_function = outer
        node.body = ast.BoolOp(ast.And(), [call(names.STEP, body), body], **place_of(body))
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        guard = checks_types(node.test)
        node.test = self.visit(node.test)
        node.body = self.probed(node.body, "arm", guard)
        node.orelse = self.probed(node.orelse, "arm", guard)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        first, *rest = node.values
        values = []
        guard = checks_types(first)
        for value in rest:
            guards_next = guard and checks_types(value)
            values.append(self.probed(value, "operand", guard))
            guard = guards_next
        node.values = [self.visit(first), *values]
        return node

    def _visit_comprehension(self, node: Any) -> Any:
        for loop in node.generators:
            loop.iter = self.visit(loop.iter)
            loop.ifs = [call(names.STEP, node), *(self.probed(test, "operand") for test in loop.ifs)]
        for field in ("key", "value", "elt"):
            if getattr(node, field, None) is not None:
                setattr(node, field, self.probed(getattr(node, field), "arm"))
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        operators = [type(operator).__name__ for operator in node.ops]
        if not self.in_function or not all(operator in names.COMPARE for operator in operators):
            return node
        if len(operators) == 1:
            site = self.sites.add("comparison", node)
            return call(names.COMPARE[operators[0]], node, site, node.left, node.comparators[0])
        links = [
            call(names.LINK, right, self.sites.add("comparison", left, right), operator, right)
            for left, operator, right in zip([node.left, *node.comparators], operators, node.comparators)
        ]
        first = call(names.LINK, node.left, 0, "", node.left)
        return ast.Compare(first, [ast.Lt() for _ in links], links, **place_of(node))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        traced = self.in_function and called_name(node) in TRACED_CALLS
        self.generic_visit(node)
        if traced:
            node.func = call(names.CALLEE, node.func, self.sites.add("comparison", node), node.func)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        traced = self.in_function and isinstance(node.ctx, ast.Load) and _may_be_key(node.slice)
        self.generic_visit(node)
        if traced:
            node.value = call(names.TABLE, node.value, self.sites.add("comparison", node), node.value)
        return node


def _may_be_key(index: ast.AST) -> bool:
    if isinstance(index, ast.Constant):
        return isinstance(index.value, str)
    return not isinstance(index, (ast.Slice, ast.Tuple, ast.UnaryOp))
