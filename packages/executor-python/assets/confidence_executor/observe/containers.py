"""Walks lists, tuples, dicts and sets within limits on depth and size, and digests what lies past them."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

from ..channel import Message
from ..text import shorten
from . import digests, identity
from .digests import fold, too_large
from .plain import PLAIN

_MOST_LEVELS = 30
_MOST_VALUES = 20_000
_MOST_DIGESTED_LEVELS = 300
_FRAMES_PER_LEVEL = 10
_MOST_DIGESTED = 300_000
# In values: hashing an object costs about as much as this many numbers.
_COST_OF_A_DIGEST = 5
# What reading an iterator leaves for the rest of the value.
_SPARE_ROOM = 250_000


def opaque(value: object) -> Message:
    return {"$": "opaque", "type": type(value).__name__}


class ContainerWalk:
    def __init__(self) -> None:
        # The depth of each value that the walk is inside, by its id.
        self.enclosing: dict[int, int] = {}
        self.room = _MOST_VALUES
        self.digest_room = _MOST_DIGESTED
        self.is_digesting = False
        # An object that is reached along many paths is digested once. It is kept, so that its id stays its own.
        self._digests: dict[int, tuple[object, Message]] = {}

    def spend(self, values: int) -> None:
        if self.is_digesting:
            self.digest_room -= values
        else:
            self.room -= values

    def has_room(self) -> bool:
        return self.digest_room > _SPARE_ROOM

    def take_next(self, value: object) -> Any:
        """What an iterator or awaitable gave. It may be the object that it gave before, changed since."""
        self._digests.clear()
        return self.take(value, consume=True)

    def take(self, value: Any, consume: bool = False) -> Any:
        if self.is_digesting:
            self.digest_room -= 1
        else:
            self.room -= 1
        kind = type(value)
        if type(kind) is type and kind in PLAIN:
            return PLAIN[kind](value)
        if id(value) in self.enclosing:
            return {"$": "cycle", "up": len(self.enclosing) - self.enclosing[id(value)]}
        if not self.is_digesting:
            fits = self.room >= 0 and len(self.enclosing) < _MOST_LEVELS
            return self._enter(value, consume) if fits else self._digest(0, partial(self.take, value))
        if id(value) not in self._digests:
            self.digest_room -= _COST_OF_A_DIGEST
            if self.digest_room < 0 or len(self.enclosing) >= _MOST_DIGESTED_LEVELS:
                return too_large()
            self._digests[id(value)] = value, fold(self._enter(value, False))
        return self._digests[id(value)][1]

    def compound(self, value: Any, consume: bool) -> object:
        kind = type(value)
        if kind is list:
            return self.items(value, consume)
        if kind is tuple:
            return {"$": "tuple", "items": self.items(value, consume)}
        if kind is dict:
            return self.mapping(value.items(), consume)
        return self.set(value) if kind is set or kind is frozenset else self._other(value, consume)

    def items(self, values: Iterable[object], consume: bool) -> list[object]:
        items: list[object] = []
        length = len(values) if type(values) is list or type(values) is tuple else None
        if self.is_digesting and (length or 0) > self.digest_room:
            return [too_large()]
        left = iter(values)
        for value in left:
            if self.is_digesting and self.digest_room < 0:
                return [too_large()]
            if not self.is_digesting and self.room < 0:
                return [*items, self._rest(value, left, len(items), length)]
            items.append(self.take(value, consume))
        return items

    def set(self, values: Iterable[object]) -> Message:
        members = list(islice(values, max(self.room, self.digest_room, 0) + 1))

        def look() -> Message:
            items = self.items(members, consume=False)
            return {"$": "set", "items": items if self.is_digesting else sorted(items, key=identity.canonical)}

        return self._whole(len(members), look)

    def mapping(self, items: Iterable[tuple[Any, Any]], consume: bool) -> Message:
        pairs = list(islice(items, max(self.room, self.digest_room, 0) + 1))

        def look_by_name() -> Message:
            return {"$": "object", "entries": [[shorten(key), self.take(value, consume)] for key, value in pairs]}

        def look() -> Message:
            return {"$": "map", "entries": [[self.take(key), self.take(value, consume)] for key, value in pairs]}

        if not all(type(key) is str for key, _ in pairs):
            return self._whole(len(pairs), look)
        return look_by_name() if len(pairs) <= self.room else self._whole(len(pairs), look_by_name)

    def _other(self, value: Any, consume: bool) -> object:
        raise NotImplementedError

    def _enter(self, value: object, consume: bool) -> object:
        self.enclosing[id(value)] = len(self.enclosing)
        try:
            return self.compound(value, consume)
        except BaseException:
            # The value's own `__iter__`, `__str__` or the like failed.
            return opaque(value)
        finally:
            self.enclosing.popitem()

    def _rest(self, first: object, left: Iterable[object], shown: int, length: int | None) -> Message:
        size = (length or shown) - shown
        rest = self._digest(size, lambda: self.items([first, *islice(left, self.digest_room)], False))
        return {**rest, "type": "more items", **({} if length is None else {"length": length})}

    def _whole(self, size: int, look: Callable[[], Message]) -> Message:
        """For a collection with no order: which of its members were cut off would be a matter of chance."""
        if self.is_digesting:
            return too_large() if size > self.digest_room else look()
        seen = look() if size <= self.room else None
        return seen if seen is not None and self.room >= 0 else self._digest(size, look)

    def _digest(self, size: int, look: Callable[[], object]) -> Message:
        before, limit = self.digest_room, sys.getrecursionlimit()
        if size > before:
            return too_large()
        self.is_digesting = True
        sys.setrecursionlimit(limit + _MOST_DIGESTED_LEVELS * _FRAMES_PER_LEVEL)
        try:
            return fold(look())
        finally:
            sys.setrecursionlimit(limit)
            self.is_digesting = False
            digests.work += before - self.digest_room
