"""Values as the JSON of src/protocol/outcome.ts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from types import CoroutineType
from typing import Any

from ..channel import Message
from ..instrumentation import counters
from ..running import endings, lazy
from ..world import scene
from . import identity
from .plain import PLAIN, buffer_snapshot
from .scalars import scalar_reader
from .shapes import Shape, arity_of, members_of, name_of, shape_of, stored_fields, without_blanks
from .text import scrub, shorten, text_snapshot, without_address

_MOST_LEVELS = 30
_MOST_VALUES = 20_000
# In values: an object costs about as much time as this many numbers, and so does a getter.
_COST_OF_AN_OBJECT = 10
_LONGEST_RANGE = 4096
# A getter such as `normalized` makes a new object of its own class each time, without end.
_MOST_NESTED_GETTERS = 2
_READER_STEPS = 5000


def snapshot(value: object, consume: bool = False) -> Any:
    """`consume` lets it use up the iterators and coroutines in the value, but for those that an object holds."""
    kind = type(value)
    if type(kind) is type and kind in PLAIN:
        return PLAIN[kind](value)
    return _Walk().take(value, consume)


def add_answers(seen: Any, argument: object) -> bool:
    """A builder or a cart may show what was put into it only through its methods. True if it has such methods."""
    readers = shape_of(type(argument)).readers if type(seen) is dict and seen.get("hidden") else ()
    for name in readers:
        counters.allow(_READER_STEPS)
        answer = _Walk().answer(argument, name)
        if counters.ending is not None:
            break
        seen.setdefault("answers", []).append([name, answer])
    return bool(readers)


def _opaque(value: object) -> Message:
    return {"$": "opaque", "type": type(value).__name__}


def _too_large() -> Message:
    return {"$": "opaque", "type": "too large"}


def _rest_of(values: Iterable[object]) -> Message:
    rest: Message = {"$": "opaque", "type": "more items"}
    if isinstance(values, (list, tuple)):
        rest["length"] = len(values)
    return rest


class _Walk:
    def __init__(self) -> None:
        self._enclosing: list[object] = []
        self._in_getters_of: list[type] = []
        self._room = _MOST_VALUES

    def take(self, value: Any, consume: bool = False) -> Any:
        self._room -= 1
        kind = type(value)
        if type(kind) is type and kind in PLAIN:
            return PLAIN[kind](value)
        for up, outer in enumerate(reversed(self._enclosing), 1):
            if outer is value:
                return {"$": "cycle", "up": up}
        if self._room < 0 or len(self._enclosing) >= _MOST_LEVELS:
            return _too_large()
        self._enclosing.append(value)
        try:
            return self._compound(value, consume)
        except BaseException:
            # The value's own `__iter__`, `__str__` or the like failed.
            return _opaque(value)
        finally:
            self._enclosing.pop()

    def answer(self, owner: object, method: str) -> object:
        return self._read(lambda: self.take(getattr(owner, method)()))

    def _compound(self, value: Any, consume: bool) -> object:
        kind = type(value)
        if kind is list:
            return self._items(value, consume)
        if kind is tuple:
            return {"$": "tuple", "items": self._items(value, consume)}
        if kind is dict:
            return self._mapping(value.items(), consume)
        if kind is set or kind is frozenset:
            return self._set(value)
        shape = shape_of(kind)
        if shape.scalar is not None and scalar_reader(kind) is not None:
            return shape.scalar(value)
        return self._object(value, shape, consume)

    def _items(self, values: Iterable[object], consume: bool) -> list[object]:
        items: list[object] = []
        for value in values:
            if self._room < 0:
                return [*items, _rest_of(values)]
            items.append(self.take(value, consume))
        return items

    def _set(self, values: Iterable[object]) -> Message:
        items = self._items(values, consume=False)
        # Which of its members were cut off is a matter of chance.
        return {"$": "set", "items": sorted(items, key=identity.canonical)} if self._room >= 0 else _too_large()

    def _mapping(self, items: Iterable[tuple[Any, Any]], consume: bool) -> Message:
        pairs = list(islice(items, _MOST_VALUES + 1))
        if len(pairs) > _MOST_VALUES:
            return _too_large()
        if all(type(key) is str for key, _ in pairs):
            return {"$": "object", "entries": [[shorten(key), self.take(value, consume)] for key, value in pairs]}
        return {"$": "map", "entries": [[self.take(key), self.take(value, consume)] for key, value in pairs]}

    def _object(self, value: Any, shape: Shape, consume: bool) -> object:
        form = shape.form
        if form in ("collaborator", "function"):
            name = identity.stand_in_name(value)
            return {"$": "function", "arity": arity_of(value)} if name is None else {"$": "stand-in", "name": name}
        if form == "named":
            return {"$": "named", "name": name_of(value)}
        if form == "error":
            return self._error(value, shape)
        if form == "buffer":
            return buffer_snapshot(value)
        if form in lazy.READERS and consume:
            return lazy.READERS[form](value, lambda item: self.take(item, consume=True))
        if form in lazy.READERS and not shape.own:
            return {"$": "named", "name": form}
        return self._instance(value, shape)

    def _error(self, error: BaseException, shape: Shape) -> Message:
        entries, _ = self._state(error, shape)
        if isinstance(error, OSError) and error.errno is not None:
            entries.append(["errno", self.take(error.errno)])
        classes = [cls.__name__ for cls in type(error).__mro__ if issubclass(cls, BaseException)]
        return {"$": "error", "classes": classes, "message": shorten(endings.message_of(error)), "entries": entries}

    def _instance(self, value: Any, shape: Shape) -> Message:
        cls = type(value)
        if sum(outer is cls for outer in self._in_getters_of) >= _MOST_NESTED_GETTERS:
            return {"$": "named", "name": cls.__name__}
        self._room -= _COST_OF_AN_OBJECT
        content = self._content(value, shape)
        # A repr in angle brackets only labels a library's object; any other says what it is.
        is_told = shape.shown_by_repr and isinstance(content, str) and not content.startswith("<")
        entries, hidden = ([], False) if is_told else self._state(value, shape)
        if content is None and not entries and not shape.own and cls.__name__ != "SimpleNamespace":
            return _opaque(value)
        instance: Message = {"$": "instance", "class": cls.__name__, "entries": entries}
        if content is not None:
            instance["content"] = content
        if hidden:
            instance["hidden"] = True
        return instance

    def _content(self, value: Any, shape: Shape) -> object:
        if shape.scalar is not None:
            return shape.scalar(value)
        if shape.builtin is not None:
            copy = shape.builtin(value)
            return self.take(copy) if isinstance(copy, (str, int, float, bytes)) else self._compound(copy, False)
        if type(value) is range:
            return self._items(value, False) if len(value[:_LONGEST_RANGE]) < _LONGEST_RANGE else repr(value)
        if shape.container is not None:
            return self._held(value, shape.container)
        if shape.library_content is not None:
            return self.take(shape.library_content(value))
        label = repr(value) if shape.shown_by_repr else None
        if shape.shown_by_str and (label is None or label.startswith("<")):
            label = str(value)
        return label and text_snapshot(without_address(label, value))

    def _held(self, value: Any, container: str) -> object:
        def read() -> object:
            if container == "mapping":
                return self._mapping(value.items(), consume=False)
            return self._set(value) if container == "set" else self._items(value, consume=False)

        return self._read(read)

    def _state(self, value: Any, shape: Shape) -> tuple[list[list[object]], bool]:
        stored = stored_fields(value, shape)
        getters = [*shape.getters, *(name for name in shape.field_getters if f"_{name}" in stored)]
        fields = [name for name in stored if name[:1] != "_" and name not in getters and name not in shape.caches]
        entries: list[list[object]] = [[scrub(name), self.take(without_blanks(stored[name]))] for name in fields]
        entries.extend([name, self._getter(value, name, was_stored=name in stored)] for name in getters)
        return entries, any(name.startswith("_") for name in stored)

    def _getter(self, value: Any, name: str, was_stored: bool) -> object:
        def read() -> object:
            got = getattr(value, name)
            if type(got) is CoroutineType:
                got.close()
            return self.take(got)

        self._room -= _COST_OF_AN_OBJECT
        self._in_getters_of.append(type(value))
        try:
            return self._read(read)
        finally:
            self._in_getters_of.pop()
            # Looking must not fill a cached_property, which a later call could find stale.
            if not was_stored and type(members := members_of(value)) is dict:
                members.pop(name, None)

    def _read(self, read: Callable[[], object]) -> object:
        """Runs the value's own code. The calls that this makes on stand-ins are the observer's, not the input's."""
        calls = scene.records.pop("calls", None)
        try:
            return read()
        except BaseException as error:
            return {"$": "result", "result": endings.failure(error, self.take)}
        finally:
            scene.records.pop("calls", None)
            if calls is not None:
                scene.records["calls"] = calls
