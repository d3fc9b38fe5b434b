"""Puts every part of the world in place, before any of the revision's code runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..channel import Message
from ..load.patching import when_imported
from ..observe import lazy
from . import clock, forking, guard, hashing, http, locks, output, processes, randomness, servers, threads


def install(root: str, load: Message, end_with: Callable[[Message], None]) -> None:
    """`end_with` sends a last reply, and does not return."""
    for part in (forking, clock, output, threads, locks, servers, processes, http, hashing):
        part.install()
    randomness.install(load["seed"])
    when_imported("asyncio", _use_virtual_loop)
    lazy.drive_with(_drive)
    processes.limit_memory(load["memoryMegabytes"])
    guard.install(root, load, end_with)


def _use_virtual_loop(_asyncio: object) -> None:
    from . import event_loop

    event_loop.install()


def _drive(awaitable: Any) -> Any:
    # Importing asyncio first has the virtual loop installed before its module is half imported.
    import asyncio  # noqa: F401

    from .event_loop import drive

    return drive(awaitable)
