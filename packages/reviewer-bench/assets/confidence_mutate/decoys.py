"""Edits that leave the syntax tree as it is."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from confidence_mutate.source import Edit, Source, logic

PLAIN_STRING = re.compile(r"""(['"])([^'"\\\r\n]*)\1""")


def decoys(source: Source) -> Iterator[Edit]:
    for node in logic(source.tree):
        if isinstance(node, ast.Constant) and (match := PLAIN_STRING.fullmatch(source.text(node))):
            quote = '"' if match[1] == "'" else "'"
            yield source.replace("QuoteStyle", node, quote + match[2] + quote)
        value = node.value if isinstance(node, (ast.Return, ast.Assign)) else None
        if isinstance(value, (ast.BinOp, ast.BoolOp, ast.Compare, ast.Call)) and value.lineno == value.end_lineno:
            yield source.replace("RedundantParentheses", value, f"({source.text(value)})")
