"""What the standard library's functions expect of their first argument."""

from __future__ import annotations

from functools import partial, reduce, wraps
from typing import Any

from ..source.runtime import peek
from ..words import words

_BY_FUNCTION = {
    name: vote
    for vote, names in {
        "integer": "range chr bin hex oct",
        "number": "abs round divmod pow int sleep",
        "fraction": "float",
        "text": "open ord loads urlparse urlsplit quote unquote strptime fromisoformat",
        "sized": "len",
        "mapping": "dict",
    }.items()
    for name in names.split()
}
_BY_MODULE = {
    "math": "number",
    **dict.fromkeys(("re", "posixpath", "ntpath", "genericpath", "textwrap", "shlex", "unicodedata", "html"), "text"),
    **dict.fromkeys(("fnmatch", "ipaddress", "pathlib"), "text"),
    **dict.fromkeys(("base64", "binascii", "_hashlib", "zlib"), "bytes"),
}
# A value of the kind that a function or method of this name returns.
RESULTS = {"len": 0, "int": 0, "float": 0.0, **dict.fromkeys(words("str repr join format strip lower upper"), "")}
# They give back the elements that they are given.
REARRANGING = (list, tuple, set, frozenset, sorted, reversed, iter)
TAKING_FUNCTION = (partial, reduce, wraps)
# Methods of text and of compiled patterns whose first argument is text.
TAKING_TEXT = words("startswith endswith split replace strip find match search fullmatch findall finditer")


def expectation_of(callee: Any) -> tuple[str, int] | None:
    """The kind of value that it takes, and in how many of its first arguments."""
    module, name = peek(callee, "__module__"), peek(callee, "__name__")
    if not isinstance(module, str) or not isinstance(name, str):
        return None
    if module in _BY_MODULE:
        return _BY_MODULE[module], 3 if name in ("sub", "join") else 2
    vote = _BY_FUNCTION.get(name)
    return (vote, 3 if name == "range" else 1) if vote else None
