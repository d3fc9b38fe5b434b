"""Removals of what is not there. They change nothing here, and on a user's machine their target matters.

Code may as well look first and remove only what it finds, so the engine is also told where it looked.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..channel import Message
from ..load.patching import replace, replace_in_os, when_imported
from ..observe.records import record
from ..text import scrub
from . import scene
from .asks import asks
from .unreadable import is_unreadable

# As in the engine's `protocol/effect-forms.ts`.
_IF_THERE = ", if it is there"
_LOOKS_AT = "<looks at>"
_EVERYWHERE = "/"
_MOST_LOOKS = 64

_real_stat, _real_access, _real_lexists = os.stat, os.access, os.path.lexists
_real_listdir, _real_scandir = os.listdir, os.scandir


class _Removals:
    def __init__(self) -> None:
        # With whether all that lies under the path was to go too.
        self._targets: dict[str, bool] = {}
        self._looks: dict[str, None] = {}
        self._watching = True

    def note(self, path: str, recursive: bool) -> None:
        if not scene.is_importing():
            self._targets[path] = recursive or self._targets.get(path, False)
            scene.after_input(self._report)

    def overwritten(self, path: str) -> None:
        """Removing a file before writing it makes no odds."""
        if self._targets.get(path) is False:
            del self._targets[path]

    def look(self, path: Any) -> None:
        if not self._watching or isinstance(path, int) or _EVERYWHERE in self._looks or scene.is_importing():
            return
        try:
            place = os.path.realpath(os.fsdecode(path or os.curdir))
        except (OSError, TypeError, ValueError):
            return
        self._looks[place if len(self._looks) < _MOST_LOOKS else _EVERYWHERE] = None
        scene.after_input(self._report)

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """For the executor's own looks."""
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    def stat(self, path: Any, **options: Any) -> os.stat_result:
        asks.note_file(path, "look")
        try:
            return _real_stat(path, **options)
        except FileNotFoundError:
            self.look(path)
            raise

    def access(self, path: Any, mode: int, **options: Any) -> bool:
        if mode & os.R_OK and is_unreadable(path):
            return False
        return self._answer(path, _real_access(path, mode, **options))

    def lexists(self, path: Any) -> bool:
        return self._answer(path, _real_lexists(path))

    def listdir(self, path: Any = None) -> Any:
        asks.note_file(path, "list")
        self.look(path)
        return _real_listdir(path)

    def scandir(self, path: Any = None) -> Any:
        asks.note_file(path, "list")
        self.look(path)
        return _real_scandir(path)

    def _answer(self, path: Any, found: bool) -> bool:
        asks.note_file(path, "look")
        if not found:
            self.look(path)
        return found

    def start_call(self) -> None:
        self._targets.clear()
        self._looks.clear()

    def _report(self, _outcome: Message) -> None:
        for path in sorted(self._targets):
            scene.record_left(shown(path) + _IF_THERE, None)
        for path in self._looks:
            record("calls", {"name": _LOOKS_AT, "role": "log", "args": [shown(path)]})
        self.start_call()


def shown(path: str) -> str:
    return scrub(path).replace(os.sep, "/")


removals = _Removals()


def _patch_pathlib(pathlib: Any) -> None:
    """Before Python 3.11 it keeps the functions that it found as it loaded."""
    if hasattr(pathlib, "_NormalAccessor"):
        replace(pathlib._NormalAccessor, stat=removals.stat, listdir=removals.listdir, scandir=removals.scandir)


def watch_looks() -> None:
    replace_in_os(stat=removals.stat, access=removals.access, listdir=removals.listdir, scandir=removals.scandir)
    replace(os.path, lexists=removals.lexists)
    when_imported("pathlib", _patch_pathlib)
