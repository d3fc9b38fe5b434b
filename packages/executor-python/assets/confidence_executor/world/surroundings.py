"""Puts the process into the surroundings that an input or a load names, and back."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ..channel import Message
from ..text import scrub
from . import command_line, scene
from .asks import asks, watch_variables
from .clock import USUAL_START, pinned
from .unreadable import unreadable

# Each side writes its own file, and both must find the same time on it.
_WRITTEN_AT = USUAL_START - 3600 * 10**9

_undo: list[Callable[[], object]] = []
_before_load: dict[str, str] = {}


class Unarrangeable(Exception):
    """They cannot be had, as where a folder is in a file's way."""


@contextmanager
def unasked() -> Iterator[None]:
    asks.watching = False
    try:
        yield
    finally:
        asks.watching = True


def _preset(name: str, value: str | None) -> None:
    """As if the process had been started so: it is no change of the input's."""
    was_loading, scene.loading = scene.loading, True
    try:
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
    finally:
        scene.loading = was_loading
    if name == "TZ" and hasattr(time, "tzset"):
        time.tzset()


def _set_variable(name: str, value: str | None) -> None:
    _undo.append(partial(_preset, name, os.environ.get(name)))
    _preset(name, value)


def _set_file(name: str, text: str | None, is_unreadable: bool) -> None:
    """The journal puts it back, as it does what the input writes."""
    path = os.path.normpath(os.path.join(*((asks.home, name[2:]) if name.startswith("~/") else (asks.root, name))))
    is_there = os.path.exists(path)
    if text is None:
        if is_there:
            os.remove(path)
    elif not (is_unreadable and is_there):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(text.encode(errors="surrogatepass"))
        os.utime(path, ns=(_WRITTEN_AT, _WRITTEN_AT))
    if is_unreadable:
        unreadable.add(path)
        _undo.append(partial(unreadable.discard, path))


def _arrange(one: Message) -> None:
    kind, value = one["kind"], one["value"]
    if kind == "variable":
        if one["name"] not in asks.fixed:
            _set_variable(one["name"], value)
    elif kind == "zone":
        _set_variable("TZ", value)
    elif kind == "instant":
        _undo.append(partial(setattr, pinned, "start", pinned.start))
        pinned.start = _nanoseconds_of(value)
    elif kind == "argv":
        _undo.append(partial(command_line.argv.__setitem__, slice(None), command_line.argv[:]))
        command_line.argv[1:] = value
    else:
        _set_file(one["name"], value, one.get("unreadable", False))


def _nanoseconds_of(instant: str) -> int:
    from datetime import datetime

    return round(datetime.fromisoformat(instant.replace("Z", "+00:00")).timestamp() * 1000) * 10**6


def enter(surroundings: Sequence[Message]) -> None:
    with unasked():
        try:
            for one in surroundings:
                _arrange(one)
        except (OSError, ValueError) as error:
            raise Unarrangeable(scrub(f"its surroundings cannot be arranged: {error}")) from None


def leave() -> None:
    with unasked():
        while _undo:
            _undo.pop()()


def start_in(load: Message, root: str) -> None:
    """Before any of the revision's modules loads. These stay."""
    asks.root, asks.home = root, os.path.realpath(os.path.join(load["scratch"], "home"))
    asks.fixed.update(os.environ)
    command_line.install(os.path.join(root, load["target"]["file"]))
    enter(load.get("surroundings", ()))
    _undo.clear()
    _before_load.update(os.environ)
    watch_variables()


def keep() -> None:
    """After they have loaded."""
    with unasked():
        asks.fixed.update(name for name, value in os.environ.items() if value != _before_load.get(name))
