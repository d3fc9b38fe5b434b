"""What the public names of the function's module show of its state, before the call and after it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import islice
from types import ModuleType
from typing import Any

from ..channel import Message
from ..instrument import counters, tracing
from .endings import failure
from .module_exports import Export, find_exports
from .shapes import without_blanks
from .snapshot import glimpse

_MOST_VIEWS = 12
_VIEW_STEPS = 2000
# State piles up from input to input, so a longer collection is seen by its size and its newest items.
_WHOLE_ITEMS = 24
_NEWEST_ITEMS = 4
# This version may be the one that lost its only write, so a name that seems constant is watched for a while.
_INPUTS_ON_TRIAL = 16
_UNSEEN = object()


def _abridged(value: Any) -> object:
    cls = type(value)
    if cls.__module__ not in ("builtins", "collections") or not issubclass(cls, (list, tuple, dict, set, deque)):
        return value
    if len(value) <= _WHOLE_ITEMS:
        return without_blanks(value)
    items = () if cls is set else reversed(value.items() if isinstance(value, dict) else value)
    return {"size": len(value), "newest": list(islice(items, _NEWEST_ITEMS))}


def _look(export: Export, key: object) -> object:
    counters.allow(_VIEW_STEPS)
    try:
        return glimpse(_abridged(export.read(key) if export.arity else export.read()))
    except BaseException as error:
        result = failure(error, glimpse)
        return {"$": "result", "result": result} if result["kind"] == "threw" and "native" not in result else _UNSEEN


def _look_at_all(exports: list[Export], key: object) -> list[object]:
    """What the readers run is no part of the input's path or budget."""
    seen: list[object] = []

    def work() -> None:
        seen.extend(_look(export, key) for export in exports)
        counters.allow(0)

    counts, marks, was_tracing = dict(counters.counts), set(counters.marks), tracing.active
    tracing.active = False
    counters.off_budget(work)
    tracing.active = was_tracing
    counters.counts.clear()
    counters.counts.update(counts)
    counters.marks.intersection_update(marks)
    return seen


class ModuleState:
    def __init__(self, module: ModuleType) -> None:
        self._watched = sorted(find_exports(module), key=lambda export: not export.written)[:_MOST_VIEWS]
        self._changed: set[str] = set()
        self._inputs = 0

    def watch(self, args: list[Any]) -> Callable[[], list[Message]] | None:
        """Looks now, and gives the function that looks again. A reader that takes a key gets the first argument."""
        if self._inputs == _INPUTS_ON_TRIAL:
            self._watched = [each for each in self._watched if each.written or each.name in self._changed]
        self._inputs += 1
        if not self._watched:
            return None
        key = args[0] if args and type(args[0]) in (str, int) else None
        exports = [each for each in self._watched if not each.arity or key is not None]
        before = _look_at_all(exports, key)
        return lambda: self._views(exports, key, before)

    def _views(self, exports: list[Export], key: object, before: list[object]) -> list[Message]:
        views: list[Message] = []
        for export, old, new in zip(exports, before, _look_at_all(exports, key)):
            if old is _UNSEEN or new is _UNSEEN:
                continue
            name = export.name if export.arity is None else f"{export.name}({ascii(key) if export.arity else ''})"
            views.append({"name": name, "before": old})
            if old != new or type(old) is not type(new):
                views[-1]["after"] = new
                self._changed.add(export.name)
        return views


state_of = cache(ModuleState)
