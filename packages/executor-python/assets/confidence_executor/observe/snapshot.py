"""Values as the JSON of src/protocol/outcome.ts."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from types import CoroutineType, FunctionType
from typing import Any

from ..channel import Message
from ..instrument import counters
from ..load.written import samples_for
from ..text import scrub, shorten, text_snapshot, without_address
from . import endings, errors, identity, lazy
from .containers import ContainerWalk, opaque
from .plain import PLAIN, buffer_snapshot
from .records import records
from .shapes import Shape, arity_of, members_of, name_of, shape_of, stored_fields, without_blanks
from .views import Fields
from .written_classes import uses_of

_GLIMPSED_VALUES = 200
_MOST_ASKED = 8
# In values: an object costs about as much time as this many numbers, and so does a getter.
_COST_OF_AN_OBJECT = 10
_LONGEST_RANGE = 4096
# A getter such as `normalized` makes a new object of its own class each time, without end.
_MOST_NESTED_GETTERS = 2
_READER_STEPS = 5000
_UNREAD = {"iterator": "iterator", "awaitable": "promise"}


Silent = list[tuple[Message, object]]


def snapshot(value: object, consume: bool = False, silent: Silent | None = None) -> Any:
    """`consume` lets it use up the iterators and coroutines in the value, but for those of an object with methods.

    `silent` gathers the first few instances that show nothing but through their methods.
    """
    kind = type(value)
    if type(kind) is type and kind in PLAIN:
        return PLAIN[kind](value)
    return _Walk(silent).take(value, consume)


def glimpse(value: object) -> Any:
    """A short look, which runs none of the value's own code."""
    walk = _Walk(passive=True)
    walk.room, walk.digest_room = _GLIMPSED_VALUES, -1
    return walk.take(value)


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


class _Walk(ContainerWalk):
    def __init__(self, silent: Silent | None = None, passive: bool = False) -> None:
        super().__init__()
        self._in_getters_of: list[int] = []
        self._in_class = False
        self._silent = silent
        self._passive = passive

    def answer(self, owner: object, method: str) -> object:
        return self._read(lambda: self.take(getattr(owner, method)()))

    def _other(self, value: Any, consume: bool) -> object:
        shape = shape_of(type(value))
        if shape.exact_scalar is not None:
            return shape.exact_scalar(value)
        if shape.view is not None:
            return self._viewed(value, shape.view)
        form = shape.form
        if form == "instance":
            return self._instance(value, shape, consume and shape.is_data)
        if shape.lineage is not None:
            return self._error(value, shape, shape.lineage)
        if form in ("collaborator", "function"):
            name = identity.stand_in_name(value)
            return {"$": "function", "arity": arity_of(value)} if name is None else {"$": "stand-in", "name": name}
        if form == "named":
            return self._named(value)
        if form == "buffer":
            return buffer_snapshot(value)
        if form in lazy.READERS and consume:
            return lazy.READERS[form](value, self)
        if form in lazy.READERS and not shape.own:
            # By itself it is an argument, or a result on which steps follow.
            is_inner = len(self.enclosing) > 1 and form in _UNREAD
            return {"$": "opaque", "type": _UNREAD[form]} if is_inner else {"$": "named", "name": form}
        return self._instance(value, shape, consume and shape.is_data)

    def _viewed(self, value: Any, view: Callable[[Any], Any]) -> object:
        def read() -> object:
            shown = view(value)
            if type(shown) is not Fields:
                return self.take(shown)
            if shown.fields is None:
                return opaque(value)
            entries = [[name, self.take(field)] for name, field in shown.fields.items()]
            seen = {"$": "instance", "class": shown.as_data or type(value).__name__, "entries": entries}
            return {**seen, "data": True} if shown.as_data else seen

        # A view may make a query.
        return {"$": "named", "name": type(value).__name__} if self._passive else self._read(read)

    def _named(self, value: Any) -> Message:
        may_run = issubclass(type(value), type) and not self._passive and not self._in_class
        samples = samples_for(value) if may_run else None
        if samples is None:
            return {"$": "named", "name": name_of(value)}
        self._in_class = True
        try:
            entries = [[name, self._read(partial(self._take_from, use))] for name, use in uses_of(value, samples)]
        finally:
            self._in_class = False
        return {"$": "instance", "class": "type", "entries": entries}

    def _take_from(self, use: Callable[[], object]) -> object:
        return self.take(use())

    def _error(self, error: BaseException, shape: Shape, lineage: errors.Lineage) -> Message:
        entries, _ = self._state(error, shape)
        for name, value in lineage.further_data(error, [name for name, _ in entries] if entries else ()).items():
            entries.append([name, self.take(value)])
        message = shorten(endings.message_of(error))
        seen = {"$": "error", "classes": lineage.names, "message": message, "entries": entries}
        return {**seen, "foreign": True} if entries and errors.is_foreign(error) else seen

    def _instance(self, value: Any, shape: Shape, consume: bool) -> Message:
        cls = type(value)
        if self._in_getters_of.count(id(cls)) >= _MOST_NESTED_GETTERS:
            return {"$": "named", "name": cls.__name__}
        self.spend(_COST_OF_AN_OBJECT)
        is_unsafe = self._passive and cls.__module__ != "collections" and not (shape.scalar or shape.builtin)
        content = None if is_unsafe else self._content(value, shape)
        # A repr in angle brackets only labels a library's object; any other says what it is.
        is_told = shape.shown_by_repr and isinstance(content, str) and not content.startswith("<")
        entries, hidden = ([], False) if is_told else self._state(value, shape, consume)
        if content is None and not entries and not shape.own and cls.__name__ != "SimpleNamespace":
            return opaque(value)
        instance: Message = {"$": "instance", "class": cls.__name__, "entries": entries}
        if content is not None:
            instance["content"] = content
        if hidden:
            instance["hidden"] = True
        if shape.is_data and not any(type(each) is FunctionType for each in members_of(value).values()):
            instance["data"] = True
        if isinstance(value, OrderedDict):
            instance["ordered"] = True
            if self.is_digesting:
                instance["content"] = [content, self.items(list(value), False)]
        is_silent = hidden and not entries and content is None and not self.is_digesting
        if is_silent and self._silent is not None and len(self._silent) < _MOST_ASKED:
            self._silent.append((instance, value))
        return instance

    def _content(self, value: Any, shape: Shape) -> object:
        if shape.scalar is not None:
            return shape.scalar(value)
        if shape.builtin is not None:
            copy = shape.builtin(value)
            return self.take(copy) if isinstance(copy, (str, int, float, bytes)) else self.compound(copy, False)
        if type(value) is range:
            return self.items(value, False) if len(value[:_LONGEST_RANGE]) < _LONGEST_RANGE else repr(value)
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
                return self.mapping(value.items(), consume=False)
            return self.set(value) if container == "set" else self.items(value, consume=False)

        return self._read(read)

    def _state(self, value: Any, shape: Shape, consume: bool = False) -> tuple[list[list[object]], bool]:
        stored = stored_fields(value, shape)
        getters = shape.getters
        if shape.field_getters:
            getters = getters + [name for name in shape.field_getters if f"_{name}" in stored]
        entries: list[list[object]] = []
        hidden = False
        for name, field in stored.items():
            if name[:1] == "_":
                hidden = True
            elif name not in getters and name not in shape.caches:
                entries.append([scrub(name), self.take(without_blanks(field), consume)])
        for name in () if self._passive else getters:
            entries.append([name, self._getter(value, name, name in stored)])
        return entries, hidden

    def _getter(self, value: Any, name: str, was_stored: bool) -> object:
        def read() -> object:
            got = getattr(value, name)
            if type(got) is CoroutineType:
                got.close()
            return self.take(got)

        self.spend(_COST_OF_AN_OBJECT)
        self._in_getters_of.append(id(type(value)))
        try:
            return self._read(read)
        finally:
            self._in_getters_of.pop()
            # Looking must not fill a cached_property, which a later call could find stale.
            if not was_stored and type(members := members_of(value)) is dict:
                members.pop(name, None)

    def _read(self, read: Callable[[], object]) -> object:
        """Runs the value's own code. The calls that this makes on stand-ins are the observer's, not the input's."""
        calls = records.pop("calls", None)
        try:
            return read()
        except BaseException as error:
            return {"$": "result", "result": endings.failure(error, self.take)}
        finally:
            records.pop("calls", None)
            if calls is not None:
                records["calls"] = calls
