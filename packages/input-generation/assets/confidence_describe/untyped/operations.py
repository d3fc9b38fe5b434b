"""What an operator says about an operand, given the constant on its other side."""

from __future__ import annotations

import ast
from typing import Any

from .usage import Usage

_INTEGER_OPERATORS = (ast.LShift, ast.RShift, ast.BitAnd, ast.BitOr, ast.BitXor)
_MAX_MEMBERS = 24


def note_operation(usage: Usage, op: ast.operator, other: Any, is_right: bool) -> None:
    if isinstance(op, ast.Add):
        usage.vote_like(other)
        usage.votes["summand"] += 1
    elif isinstance(op, _INTEGER_OPERATORS) or (isinstance(op, ast.Mult) and type(other) in (str, bytes, list)):
        usage.votes["integer"] += 1
    elif isinstance(op, ast.Mult) and type(other) is int:
        usage.votes["repeated"] += 1
    elif not (isinstance(op, ast.Mod) and is_right and type(other) is bytes) and type(other) is not str:
        usage.votes["fraction" if type(other) is float else "number"] += 1


def note_member(usage: Usage, container: Any) -> None:
    if type(container) is str:
        usage.votes["text"] += 1
    elif type(container) in (list, tuple, set, frozenset, dict):
        members = sorted(container, key=repr) if type(container) in (set, frozenset) else list(container)
        for member in members[:_MAX_MEMBERS]:
            usage.equals(member)


def note_index(usage: Usage, container: Any) -> None:
    if type(container) is dict:
        note_member(usage, container)
    elif type(container) in (list, tuple, str):
        usage.votes["integer"] += 1


def note_container(usage: Usage, member: Any) -> None:
    """`"id" in row` asks about a key; `"@" in address` about a part of a text."""
    usage.votes["sized"] += 1
    if type(member) is str and member.isidentifier():
        usage.key(member).optional = True
    elif type(member) is str:
        usage.votes["text"] += 1
