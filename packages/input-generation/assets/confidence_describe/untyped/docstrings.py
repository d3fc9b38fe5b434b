"""The types that a docstring or a type comment gives to parameters."""

from __future__ import annotations

import ast
import re

from ..declared.hints import Hint, read_hint
from ..source.functions import Function
from ..source.runtime import peek
from ..source.syntax import items_of, parse_expression

_PLAIN_WORDS = {
    "string": "str",
    "unicode": "str",
    "text": "str",
    "integer": "int",
    "boolean": "bool",
    "number": "int | float",
    "dictionary": "dict",
    "mapping": "dict",
    "function": "Callable",
    "callable": "Callable",
    "iterable": "Iterable",
    "sequence": "Sequence",
    "array_like": "list",
}
_IN_PROSE = frozenset(("str", "int", "float", "bool", "list", "tuple", "dict", "bytes", *_PLAIN_WORDS))
_TYPE_COMMENT = re.compile(r"#\s*type:\s*\((.*)\)\s*->")


def documented_hint(function: Function, name: str, made: type | None) -> Hint | None:
    commented = _from_comment(function, name)
    if commented:
        return commented
    texts = (peek(function.runtime, "__doc__"), vars(made).get("__doc__") if made else None)
    written = next(filter(None, (_written_type(text, name) for text in texts if isinstance(text, str))), None)
    return read_hint(_as_annotation(written), function.scope) if written else None


def _from_comment(function: Function, name: str) -> Hint | None:
    file = function.scope.file
    node = function.node if "type: (" in file.text else None
    if node is None or isinstance(node, ast.Lambda):
        return None
    match = _TYPE_COMMENT.search("\n".join(file.text.split("\n")[node.lineno - 1 : node.body[0].lineno - 1]))
    written = parse_expression(f"{match[1].replace('*', '')},") if match else None
    types = items_of(written) if written else []
    names = [formal.name for formal in function.formals]
    return read_hint(types[names.index(name)], function.scope) if len(types) == len(names) else None


def _written_type(text: str, name: str) -> str | None:
    """Sphinx's two ways, Google's, NumPy's, and then Sphinx prose such as "The size (an integer)"."""
    own = rf"\**{re.escape(name)}"
    for pattern in (
        rf":type {own}: *(.+)",
        rf":param ([^:\n]+) {own}:",
        rf"^\s*{own} *\((.+?)\) *:",
        rf"^\s*{own} +: +(.+)",
    ):
        if match := re.search(pattern, text, re.MULTILINE):
            return match[1]
    prose = re.search(rf":param {own}:(?:(?!\n\s*:).)*?\((an? [^)]*)\)", text, re.DOTALL)
    words = re.findall(r"\w+", prose[1].partition(" of ")[0].partition(",")[0]) if prose else []
    return " or ".join(word for word in words if word in _IN_PROSE) or None


def _as_annotation(written: str) -> str:
    text = re.sub(r":\w+:|[`~]|,? *\b(optional|default)\b.*|\.\s*$", "", written)
    text = re.sub(r"\b\w+\b", lambda word: _plain_word(word[0]), text)
    text = re.sub(r"\{(.*)\}", r"Literal[\1]", re.sub(r" +or +", " | ", text))
    return re.sub(r"(\w+) of (\w+)", r"\1[\2]", text)


def _plain_word(word: str) -> str:
    stem = word.removesuffix("s") if word.removesuffix("s") in _IN_PROSE else word
    return _PLAIN_WORDS.get(stem, stem)
