"""The code in a docstring or a page of documentation."""

from __future__ import annotations

import ast
import re
from textwrap import dedent

from ..source.syntax import parse

_PROMPTED = re.compile(r"^[ \t]*>>> (.*(?:\n[ \t]*\.\.\. .*)*)", re.MULTILINE)
_CONTINUATION = re.compile(r"\n[ \t]*\.\.\. ")
_FENCED = re.compile(
    r"^[ \t]*```(?:python3?|py)?[ \t]*\n(.*?)^[ \t]*```|^[ \t]*```.*?^[ \t]*```", re.MULTILINE | re.DOTALL
)
# reStructuredText's literal blocks, and the examples of a Google-style docstring.
_INDENTED = re.compile(
    r"^([ \t]*)(?:.*::(?: *python3?)?|Examples?:|Usage:)[ \t]*\n((?:[ \t]*\n|\1[ \t]+.*\n)+)", re.MULTILINE
)


def statements_of(text: str) -> list[ast.stmt]:
    """Each piece is parsed alone, so prose or output among them loses nothing else."""
    pieces = [(match.start(), _CONTINUATION.sub("\n", match[1])) for match in _PROMPTED.finditer(text)]
    pieces += [(match.start(), dedent(match[1])) for match in _FENCED.finditer(text) if match[1]]
    pieces += [(match.start(), dedent(match[2])) for match in _INDENTED.finditer(text + "\n")]
    trees = (parse(code) for _, code in sorted(pieces))
    return [statement for tree in trees if tree for statement in tree.body]
