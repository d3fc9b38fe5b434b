"""Which of the revision's functions a handler may come to run, told from the names in its code."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ..load.modules import is_own, is_own_file
from ..observe.shapes import members_of

_FARTHEST = 8
_MOST_ITEMS = 60
_PLAIN = (str, bytes, int, float, bool, type(None))
# Where a library's decorator or descriptor keeps what it was given.
_HELD_AS = ("__wrapped__", "func", "fget", "fn", "run", "dependency", "model_admin", "admin_site")


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """With those of the functions inside it."""
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from codes_in(constant)


def words_in(function: FunctionType) -> set[str]:
    """The names and the texts in its code."""
    codes = list(codes_in(function.__code__))
    return {word for code in codes for word in (*code.co_names, *code.co_consts) if type(word) is str}


def is_own_function(value: Any) -> bool:
    return type(value) is FunctionType and is_own_file(value.__code__.co_filename)


def _wrapped_by(value: Any) -> list[Any]:
    """What runs as a part of it."""
    kind = type(value)
    if kind is FunctionType:
        held = [vars(value)[name] for name in _HELD_AS if name in vars(value)]
        for cell in value.__closure__ or ():
            with suppress(ValueError):
                held.append(cell.cell_contents)
        return held
    if kind in (MethodType, staticmethod, classmethod):
        return [value.__func__, *([value.__self__] if kind is MethodType else [])]
    if kind is property:
        return [value.fget]
    if issubclass(kind, partial):
        return [value.func, *value.args]
    if kind in (list, tuple, dict):
        return list(islice(value.values() if kind is dict else value, _MOST_ITEMS))
    if issubclass(kind, (type, ModuleType)):
        return []
    members = members_of(value)
    return [*([kind] if is_own(kind) else []), *(members[name] for name in _HELD_AS if name in members)]


def _named_by(value: Any) -> list[Any]:
    if issubclass(type(value), type):
        own = [vars(base) for base in value.__mro__ if is_own(base)]
        # A form's class takes its fields out of its members, and a nested serializer is one of them.
        return [member for members in own for name, member in members.items() if name != "__dict__"]
    if not is_own_function(value):
        return []
    names = sorted({name for code in codes_in(value.__code__) for name in code.co_names})
    found = [value.__globals__[name] for name in names if name in value.__globals__]
    found += [sys.modules[name] for name in names if "." in name and name in sys.modules]
    for holder in found:
        if type(holder) is ModuleType and (is_own_file(vars(holder).get("__file__")) or holder.__name__ == "flask"):
            found += [each for name in names if not any((each := vars(holder).get(name)) is one for one in found)]
    return found


class Reach:
    def __init__(self) -> None:
        # By id, with the value itself so that the id stays its own.
        self._edges: dict[int, tuple[Any, list[Any], list[Any]]] = {}

    def of(self, nearest: Iterable[Any], further: Iterable[Any] = ()) -> list[tuple[Any, int]]:
        """Each value with its distance in calls, the nearest first. What a decorator wraps is no further away."""
        queue = deque([*((each, 0) for each in nearest), *((each, 1) for each in further)])
        found: dict[int, tuple[Any, int]] = {}
        while queue:
            value, distance = queue.popleft()
            if id(value) in found or type(value) in _PLAIN or distance > _FARTHEST:
                continue
            found[id(value)] = value, distance
            if id(value) not in self._edges:
                self._edges[id(value)] = value, _wrapped_by(value), _named_by(value)
            _, wrapped, named = self._edges[id(value)]
            queue.extendleft((each, distance) for each in reversed(wrapped))
            queue.extend((each, distance + 1) for each in named)
        return list(found.values())
