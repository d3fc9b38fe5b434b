"""Recognises the branches that declared types may rule out."""

from __future__ import annotations

import ast
from typing import Any

_TYPE_CHECKS = frozenset(("isinstance", "issubclass", "callable", "hasattr", "type"))


def called_name(node: ast.AST) -> str | None:
    """`split`, for both `split(...)` and `text.split(...)`."""
    if not isinstance(node, ast.Call):
        return None
    return node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", None)


def checks_types(test: ast.expr) -> bool:
    """Whether the test depends on nothing but types."""
    if isinstance(test, ast.BoolOp):
        return all(map(checks_types, test.values))
    if isinstance(test, ast.UnaryOp):
        return checks_types(test.operand)
    if isinstance(test, ast.Compare):
        right = test.comparators[0]
        return called_name(test.left) == "type" or (isinstance(right, ast.Constant) and right.value is None)
    return called_name(test) in _TYPE_CHECKS


def tells_cases_apart(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If):
        return type(statement).__name__ == "Match"
    test = statement.test
    return checks_types(test) or (isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.Is)))


def gives_up(block: list[ast.stmt]) -> bool:
    """Whether the block is what stands in an exhaustive default."""
    last = block[-1] if block else None
    if isinstance(last, ast.Expr):
        return called_name(last.value) == "assert_never"
    return isinstance(last, (ast.Raise, ast.Assert))


def is_guard_case(case: Any) -> bool:
    pattern = case.pattern
    kind = type(pattern).__name__
    if case.guard is not None:
        return False
    if kind == "MatchClass":
        return not pattern.patterns and not pattern.kwd_patterns
    return kind == "MatchAs" and pattern.pattern is None and gives_up(case.body)
