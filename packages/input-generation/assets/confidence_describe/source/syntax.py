"""Small questions about syntax trees."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Union

FunctionNode = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
FUNCTIONS = (*DEFINITIONS, ast.Lambda)
_SCOPES = (*DEFINITIONS, ast.ClassDef)


def parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return None


def parse_expression(text: str) -> ast.expr | None:
    tree = parse(f"({text}\n)")
    return tree.body[0].value if tree and tree.body and isinstance(tree.body[0], ast.Expr) else None


def last_name(node: ast.AST) -> str:
    """`c` for `c`, `a.b.c` and `a.b.c()`."""
    if isinstance(node, ast.Call):
        return last_name(node.func)
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def dotted_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Attribute):
        owner = dotted_name(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def items_of(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else [node]


def body_of(function: FunctionNode) -> list[ast.stmt]:
    """Without its docstring."""
    if isinstance(function, ast.Lambda):
        return [ast.Return(function.body)]
    first = function.body[0]
    return function.body[1:] if isinstance(first, ast.Expr) and text_of(first.value) is not None else function.body


def statements_in(body: Iterable[ast.AST], nested: bool = False) -> Iterator[ast.AST]:
    """Those inside `if`, `try` and the like too; with `nested`, also those inside functions and classes."""
    for node in body:
        yield node
        blocks = _blocks_of(node._fields)
        if blocks and (nested or not isinstance(node, _SCOPES)):
            for field in blocks:
                yield from statements_in(getattr(node, field, ()), nested)


@cache
def _blocks_of(fields: tuple[str, ...]) -> list[str]:
    return [field for field in ("body", "handlers", "cases", "orelse", "finalbody") if field in fields]


def returned_by(function: FunctionNode) -> list[ast.expr]:
    return [node.value for node in statements_in(body_of(function)) if isinstance(node, ast.Return) and node.value]


def assignments_of(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Each target of an assignment, with its value."""
    if isinstance(node, ast.Assign):
        return [(target, node.value) for target in node.targets]
    return [(node.target, node.value)] if isinstance(node, ast.AnnAssign) and node.value else []
