"""Drives the values that do their work later: coroutines, iterators and context managers."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import CoroutineType
from typing import Any

from ..channel import Message
from ..instrument import counters
from .containers import ContainerWalk
from .endings import failure

_FIRST_VALUES = 1000
# Where the values are large, reading stops early but not before this many.
_LEAST_VALUES = 100

_drive: Callable[[Any], Any]


def drive_with(drive: Callable[[Any], Any]) -> None:
    """Says how to run an awaitable to its end."""
    global _drive
    _drive = drive


def is_promise(value: object) -> bool:
    if type(value) is CoroutineType:
        return True
    return "asyncio" in sys.modules and issubclass(type(value), getattr(sys.modules["asyncio"], "Future", ()))


def wait_for(awaitable: Any) -> Any:
    return _drive(awaitable)


def settle(value: Any) -> Any:
    return wait_for(value) if is_promise(value) else value


def _read_awaitable(awaitable: Any, walk: ContainerWalk) -> Message:
    take = walk.take_next
    try:
        result: Message = {"kind": "returned", "value": take(wait_for(awaitable))}
    except BaseException as error:
        result = failure(error, take)
    return {"$": "result", "result": as_promised(result)}


def as_promised(result: Message) -> Message:
    return {**result, "promise": True} if result["kind"] in ("returned", "threw") else result


def _read_iterator(iterator: Any, walk: ContainerWalk) -> Message:
    take = walk.take_next
    is_async = not hasattr(type(iterator), "__next__")
    items: list[object] = []
    read: Message = {"$": "iterator", "items": items, **({"async": True} if is_async else {})}

    def wants_more() -> bool:
        return len(items) < (_FIRST_VALUES if walk.has_room() else _LEAST_VALUES)

    async def read_async() -> None:
        # In one task, since a generator may hold a timeout or a task group open between its values.
        while wants_more():
            items.append(take(await iterator.__anext__()))

    try:
        if is_async:
            wait_for(read_async())
        while not is_async and wants_more():
            items.append(take(next(iterator)))
    except (StopIteration, StopAsyncIteration) as stop:
        read["end"] = counters.ending or {"kind": "returned", "value": take(getattr(stop, "value", None))}
    except BaseException as error:
        read["end"] = failure(error, take)
    return read


def _read_context(manager: Any, walk: ContainerWalk) -> Message:
    """Enters and leaves it. It reads as the generator that it was made from."""
    take = walk.take_next
    items: list[object] = []

    async def enter_async() -> None:
        async with manager as value:
            items.append(take(value))

    try:
        if hasattr(manager, "__enter__"):
            with manager as value:
                items.append(take(value))
        else:
            wait_for(enter_async())
        end = counters.ending or {"kind": "returned", "value": None}
    except BaseException as error:
        end = failure(error, take)
    content = {"$": "iterator", "items": items, "end": end}
    return {"$": "instance", "class": "contextmanager", "entries": [], "content": content}


READERS: dict[str, Callable[[Any, ContainerWalk], Message]] = {
    "awaitable": _read_awaitable,
    "iterator": _read_iterator,
    "context": _read_context,
}
