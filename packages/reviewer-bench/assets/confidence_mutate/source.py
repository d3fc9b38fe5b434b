"""A parsed text, and edits of it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

BOM = "\ufeff"
# Types, patterns and decorators are no logic of the function, and before Python 3.12 an f-string's parts have no place.
SKIPPED_FIELDS = {"annotation", "returns", "type_params", "pattern", "decorator_list"}


class Edit(NamedTuple):
    """Offsets count UTF-8 bytes, as `ast` does."""

    operator: str
    start: int
    end: int
    replacement: str


class Source:
    def __init__(self, text: str) -> None:
        code = text.removeprefix(BOM)
        self.tree = ast.parse(code)
        self.data = text.encode()
        first = len(self.data) - len(code.encode())
        self._starts = [first, *(match.end() for match in re.finditer(rb"\r\n|\r|\n", self.data))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        end = self._starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
        return self._starts[node.lineno - 1] + node.col_offset, end

    def text(self, node: ast.expr | ast.stmt) -> str:
        start, end = self.span(node)
        return self.data[start:end].decode()

    def replace(self, operator: str, node: ast.expr | ast.stmt, replacement: str) -> Edit:
        start, end = self.span(node)
        # `return"a"` must not become `returnNone`.
        before = " " if self.data[start - 1 : start].isalnum() else ""
        after = " " if self.data[end : end + 1].isalnum() else ""
        return Edit(operator, start, end, before + replacement + after)

    def replace_between(self, operator: str, left: ast.expr, right: ast.expr, replacement: str) -> Iterator[Edit]:
        """Replaces the operator between two operands, where parentheses and comments may stand too."""
        tokens = re.compile(rb"#[^\r\n]*|[^\s()#\\]+").finditer(self.data, self.span(left)[1], self.span(right)[0])
        words = [token for token in tokens if not token[0].startswith(b"#")]
        if words:
            yield Edit(operator, words[0].start(), words[-1].end(), replacement)

    def export(self, edit: Edit) -> dict[str, object]:
        """With offsets in UTF-16 units, as JavaScript counts."""
        start, end = (len(self.data[:at].decode().encode("utf-16-le")) // 2 for at in (edit.start, edit.end))
        return {"operator": edit.operator, "start": start, "end": end, "replacement": edit.replacement}


def logic(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run, in the order of the text."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node
    if isinstance(node, ast.JoinedStr):
        return
    for field, value in ast.iter_fields(node):
        if field not in SKIPPED_FIELDS:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from logic(child)
