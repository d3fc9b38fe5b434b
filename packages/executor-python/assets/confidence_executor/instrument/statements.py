"""Instruments a module: a counter before each statement of a function, and a step in each loop and call."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Sequence
from types import CodeType
from typing import Any

from . import names
from .expressions import ExpressionRewriter
from .guards import checks_types, gives_up, is_guard_case, tells_cases_apart
from .sites import ProbeRow, Sites, call, count, step
from .slips import Slips

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = ("body", "orelse", "finalbody")
# A long chain of operators or of `elif`s nests deeply, and the rewriter takes a few frames for each level.
_RECURSION_LIMIT = 5000


def instrument(source: bytes, path: str, file: str, slip_lines: Sequence[int] = ()) -> tuple[CodeType, list[ProbeRow]]:
    """`file` is the path from the root, from which the sites are numbered."""
    sites = Sites(file)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        # A warning would show only in the process that missed the cache.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source, path)
            rewriter = _SlipRewriter(sites, Slips(tree, slip_lines, sites)) if slip_lines else _StatementRewriter(sites)
            tree.body = rewriter.block(tree.body)
            return compile(tree, path, "exec", dont_inherit=True), sites.rows + sites.slips
    except Exception:
        # A slip must never be why a module does not load.
        if not slip_lines:
            raise
    finally:
        sys.setrecursionlimit(limit)
    return instrument(source, path, file)


class _StatementRewriter(ExpressionRewriter):
    def block(self, statements: list[ast.stmt], guard: bool = False) -> list[ast.stmt]:
        """A guard holds for the block's own statements only: a branch inside it may be merely hard to reach."""
        rewritten = []
        after_cases = False
        for statement in statements:
            if self.in_function and not isinstance(statement, (*_FUNCTIONS, ast.Global, ast.Nonlocal)):
                ruled_out = guard or (after_cases and gives_up([statement]))
                rewritten.append(count(self.sites.add("statement", statement, guard=ruled_out), statement))
            after_cases = tells_cases_apart(statement)
            rewritten.append(self.visit(statement))
        return rewritten

    def _visit_function(self, node: Any) -> Any:
        self.visit(node.args)
        node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        outer, self.in_function = self.in_function, True
        start = 0 if ast.get_docstring(node, clean=False) is None else 1
        at = node.body[0]
        entry = [step(at), count(self.sites.add("statement", node), at)]
        node.body[start:] = entry + self.block(node.body[start:])
        self.in_function = outer
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = _visit_function

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        # A metaclass may watch every name that the body looks up.
        outer, self.in_function = self.in_function, False
        node.body = self.block(node.body)
        self.in_function = outer
        return node

    def visit_TypeAlias(self, node: Any) -> Any:
        return node

    def visit_If(self, node: ast.If) -> ast.stmt:
        guard = checks_types(node.test)
        default = tells_cases_apart(node) and gives_up(node.orelse)
        node.test = self.visit(node.test)
        node.body = self.block(node.body, guard)
        node.orelse = self.block(node.orelse, guard or default)
        return node

    def _visit_compound(self, node: Any) -> Any:
        blocks = {field: getattr(node, field) for field in _BLOCKS if field in node._fields}
        for field in blocks:
            setattr(node, field, [])
        self.generic_visit(node)
        for field, statements in blocks.items():
            setattr(node, field, self.block(statements))
        return node

    visit_With = visit_AsyncWith = visit_Try = visit_TryStar = _visit_compound

    def _visit_loop(self, node: Any) -> Any:
        self._visit_compound(node)
        node.body.insert(0, step(node))
        return node

    visit_For = visit_AsyncFor = visit_While = _visit_loop

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        self._visit_compound(node)
        if self.in_function:
            node.body.insert(0, count(self.sites.add("statement", node), node))
        return node

    def visit_Match(self, node: Any) -> Any:
        node.subject = self.visit(node.subject)
        literals = tuple(literal for case in node.cases for literal in _literals(case.pattern))
        if self.in_function and literals:
            site = self.sites.add("comparison", node.subject)
            node.subject = call(names.SUBJECT, node.subject, site, literals, node.subject)
        for case in node.cases:
            guard = is_guard_case(case)
            last = case.body[-1]
            case.guard = case.guard and self.probed(case.guard, "operand")
            case.body = self.block(case.body, guard)
            if self.in_function:
                case.body.insert(0, count(self.sites.add("statement", case.pattern, last, guard), case.pattern))
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        node.test = self.visit(node.test)
        node.msg = node.msg and self.probed(node.msg, "arm", guard=True)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        discarded = _discarded_calls(node.value) if self.in_function else []
        self.generic_visit(node)
        for made in discarded:
            made.func = call(names.DISCARD, made.func, made.func)
        return node


class _SlipRewriter(_StatementRewriter):
    def __init__(self, sites: Sites, slips: Slips) -> None:
        super().__init__(sites)
        self._slips = slips

    def visit(self, node: ast.AST) -> Any:
        instrumented = super().visit(node)
        return self._slips.wrap(node, instrumented) if self.in_function else instrumented


def _discarded_calls(value: ast.expr) -> list[ast.Call]:
    """The calls whose result an expression statement throws away."""
    if isinstance(value, ast.Await):
        return _discarded_calls(value.value)
    if isinstance(value, ast.BoolOp):
        return _discarded_calls(value.values[-1])
    if isinstance(value, ast.IfExp):
        return _discarded_calls(value.body) + _discarded_calls(value.orelse)
    return [value] if isinstance(value, ast.Call) else []


def _literals(pattern: Any) -> list[object]:
    kind = type(pattern).__name__
    if kind == "MatchOr":
        return [literal for option in pattern.patterns for literal in _literals(option)]
    if kind == "MatchAs":
        return _literals(pattern.pattern)
    if kind == "MatchValue" and not isinstance(pattern.value, ast.Attribute):
        return [ast.literal_eval(pattern.value)]
    return []
