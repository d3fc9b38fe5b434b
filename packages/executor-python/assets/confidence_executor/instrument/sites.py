"""Numbers the probes of one file, and makes the syntax that counts them."""

from __future__ import annotations

import ast
import os
from typing import Any
from zlib import crc32

from . import names

# site, start line, start column, end line, end column, kind, guard
ProbeRow = tuple[int, int, int, int, int, str, bool]

# 49 bits in all, so that `site * 8 + 7` is exact in JavaScript.
_FILE_BITS = 29
_INDEX_BITS = 20
_LOAD = ast.Load()


class Sites:
    def __init__(self, file: str) -> None:
        self._first: int = (crc32(os.fsencode(file)) % 2**_FILE_BITS) << _INDEX_BITS
        self.rows: list[ProbeRow] = []
        self.slips: list[ProbeRow] = []

    def add(self, kind: str, first: Any, last: Any = None, guard: bool = False) -> int:
        site: int = self._first + len(self.rows)
        line, column = first.lineno, first.col_offset
        for decorator in getattr(first, "decorator_list", ())[:1]:
            line = decorator.lineno
        last = last or first
        self.rows.append((site, line, column, last.end_lineno, last.end_col_offset, kind, guard))
        return site

    def add_slip(self, kind: str, node: Any) -> int:
        """These count down from the file's last site, so that the others are the same without them."""
        site: int = self._first + 2**_INDEX_BITS - 1 - len(self.slips)
        span = node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
        self.slips.append((site, *span, f"slip {kind}", False))
        return site


def place_of(node: Any) -> dict[str, Any]:
    """New syntax takes the place of the old, so tracebacks stay true."""
    return {
        "lineno": node.lineno,
        "col_offset": node.col_offset,
        "end_lineno": node.end_lineno,
        "end_col_offset": node.end_col_offset,
    }


def call(name: str, at: ast.AST, *args: Any) -> ast.expr:
    """A call of a helper. Arguments that are not syntax become constants."""
    place = place_of(at)
    nodes = [arg if isinstance(arg, ast.expr) else ast.Constant(arg, **place) for arg in args]
    return ast.Call(ast.Name(name, _LOAD, **place), nodes, [], **place)


def count(site: int, at: ast.AST) -> ast.stmt:
    place = place_of(at)
    counter = ast.Subscript(ast.Name(names.COUNTS, _LOAD, **place), ast.Constant(site, **place), ast.Store(), **place)
    return ast.AugAssign(counter, ast.Add(), ast.Constant(1, **place), **place)


def step(at: ast.AST) -> ast.stmt:
    return ast.Expr(call(names.STEP, at), **place_of(at))
