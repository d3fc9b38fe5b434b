"""Records what the code compares, looks up and parses, for the search to steer by. It runs none of that code."""

from __future__ import annotations

import builtins
import gc
import re
from collections.abc import Callable
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MappingProxyType
from typing import Any

from . import names
from .operands import UNUSABLE, as_operand, as_text

_MOST = 256
_MOST_FOR_A_SITE = 6
# A loop over keys may stop at any of them, so keys that a dict lacks have more room.
_MOST_WITH_MISSING_KEYS = 14
_MOST_MEMBERS = 32

_TEXT_METHODS = {
    **dict.fromkeys(("startswith", "removeprefix"), "startsWith"),
    **dict.fromkeys(("endswith", "removesuffix"), "endsWith"),
    **dict.fromkeys(("split", "rsplit", "partition", "rpartition"), "split"),
    **dict.fromkeys(("find", "rfind", "index", "rindex", "count", "replace"), "includes"),
}
_TEXT_TESTS = {
    **dict.fromkeys(("isdigit", "isdecimal", "isnumeric"), "^[0-9]+$"),
    "isalpha": "^[A-Za-z]+$",
    "isalnum": "^[A-Za-z0-9]+$",
    "isupper": "^[^a-z]*[A-Z][^a-z]*$",
    "islower": "^[^A-Z]*[a-z][^A-Z]*$",
}
# Where the subject stands among a pattern method's arguments.
_PATTERN_METHODS = {"match": 0, "fullmatch": 0, "search": 0, "findall": 0, "finditer": 0, "split": 0, "sub": 1}
_PARSERS = {
    "loads": "json",
    "urlparse": "url",
    "urlsplit": "url",
    "fromisoformat": "date",
    "strptime": "date",
    "int": "integer",
    "float": "float",
    "Decimal": "float",
}
_COLLECTIONS = (dict, set, frozenset, list, tuple)

TRACED_CALLS = frozenset((*_TEXT_METHODS, *_TEXT_TESTS, *_PATTERN_METHODS, *_PARSERS, "get"))

active = False
_recorded: list[list[Any]] = []
_by_site: dict[int, list[list[Any]]] = {}
# The sites that have all the entries that they may.
full: set[int] = set()


def start() -> None:
    global active
    active = True


def finish() -> list[list[Any]]:
    global active
    active = False
    recorded = _recorded[:]
    _recorded.clear()
    _by_site.clear()
    full.clear()
    return recorded


def _record(site: int, kind: str, left: object, right: object, spare: bool = False) -> None:
    if left is not UNUSABLE and right is not UNUSABLE and len(_recorded) < _MOST and (spare or site not in full):
        entry = [site, kind, left, right]
        known = _by_site.setdefault(site, [])
        if entry not in known:
            known.append(entry)
            _recorded.append(entry)
            if len(known) == _MOST_FOR_A_SITE:
                full.add(site)


def compared(site: int, symbol: str, left: Any, right: Any) -> None:
    if site in full or len(_recorded) >= _MOST:
        return
    if type(left) is type(right) and type(left) in (tuple, list):
        for one, other in islice(zip(left, right), _MOST_FOR_A_SITE):
            _record(site, symbol, as_operand(one), as_operand(other))
    else:
        _record(site, symbol, as_operand(left), as_operand(right))


def looked_up(site: int, key: Any, container: Any) -> None:
    kind = type(container)
    spare = kind is dict and type(key) is str and len(_by_site.get(site, ())) < _MOST_WITH_MISSING_KEYS
    if (site in full and not (spare and key not in container)) or len(_recorded) >= _MOST:
        return
    if kind in (str, bytes):
        _record(site, "includes", as_text(container), as_text(key))
    elif kind is MappingProxyType:
        # Reading through it could run the code of the mapping behind it.
        looked_up(site, key, gc.get_referents(container)[0])
    elif kind is range:
        compared(site, ">=", key, container.start)
        compared(site, "<", key, container.stop)
    else:
        base: Any = next((base for base in _COLLECTIONS if issubclass(kind, base)), None)
        if base is not None or kind is type({}.keys()):
            members = map(as_operand, islice((base or kind).__iter__(container), _MOST_MEMBERS))
            _record(site, "in", as_operand(key), [member for member in members if member is not UNUSABLE], spare)


def _matched(site: int, pattern: Any, method: str, args: tuple[Any, ...]) -> None:
    source = as_text(pattern.pattern if isinstance(pattern, re.Pattern) else pattern)
    position = _PATTERN_METHODS[method]
    if source is not UNUSABLE and position < len(args):
        anchored = {"match": f"^(?:{source})", "fullmatch": f"^(?:{source})$"}.get(method, source)
        # Flags such as (?i) are only valid at the very start.
        _record(site, "matches", as_text(args[position]), source if re.match(r"\(\?[aiLmsux]+\)", source) else anchored)


def _called(site: int, function: Any, args: tuple[Any, ...]) -> None:
    name = function.__name__
    owner = getattr(function, "__self__", None)
    if isinstance(owner, (str, bytes)) and name in _TEXT_METHODS:
        parts = args[0] if args and type(args[0]) is tuple else args[:1] or (" ",)
        for part in parts:
            _record(site, _TEXT_METHODS[name], as_text(owner), as_text(part))
    elif isinstance(owner, (str, bytes)) and name in _TEXT_TESTS:
        _record(site, "matches", as_text(owner), _TEXT_TESTS[name])
    elif not args:
        return
    elif isinstance(owner, _COLLECTIONS):
        looked_up(site, args[0], owner)
    elif isinstance(owner, re.Pattern) and name in _PATTERN_METHODS:
        _matched(site, owner, name, args)
    elif function.__module__ == "re" and name in _PATTERN_METHODS:
        _matched(site, args[0], name, args[1:])
    elif name in _PARSERS and (name != "loads" or "json" in str(function.__module__)):
        _record(site, "parses", as_text(args[0]), _PARSERS[name])


def _is_library_callable(function: Any) -> bool:
    kind = type(function)
    if kind is FunctionType:
        return function.__module__ in ("re", "json", "urllib.parse")
    if kind is type:
        return function.__module__ in ("builtins", "decimal")
    # The wrapper is urlsplit's cache; methods of patterns have a subclass of the builtin function type.
    return issubclass(kind, BuiltinFunctionType) or (
        kind.__name__ == "_lru_cache_wrapper" and function.__module__ == "urllib.parse"
    )


def _callee(site: int, function: Any) -> Callable[..., Any]:
    """Stands around the callee of `text.split(...)` and the like. The project's own functions pass through."""
    if not active or not _is_library_callable(function):
        return function  # type: ignore[no-any-return]

    def traced(*args: Any, **kwargs: Any) -> Any:
        _called(site, function, args)
        return function(*args, **kwargs)

    return traced


class _TracedTable:
    def __init__(self, site: int, table: Any) -> None:
        self._site = site
        self._table = table

    def __getitem__(self, key: Any) -> Any:
        looked_up(self._site, key, self._table)
        return self._table[key]


def _table(site: int, table: Any) -> Any:
    """Stands around the `table` of `table[key]`."""
    return _TracedTable(site, table) if active and issubclass(type(table), (dict, MappingProxyType)) else table


def _subject(site: int, literals: tuple[Any, ...], subject: Any) -> Any:
    """Stands around the subject of a `match`."""
    if active:
        looked_up(site, subject, literals)
    return subject


def install() -> None:
    vars(builtins).update({names.CALLEE: _callee, names.TABLE: _table, names.SUBJECT: _subject})
