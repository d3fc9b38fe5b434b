"""What the revision's code reads of its surroundings. The engine varies that and nothing else."""

from __future__ import annotations

import os
import re
import sys
from types import FrameType
from typing import Any

from ..channel import Message
from ..load.folders import is_inside
from ..load.modules import is_own_file
from . import scene

_MOST_ASKS = 200
_MOST_ASKERS = 6
_VARIABLE = re.compile(r"[A-Za-z_]\w*\Z", re.ASCII)
_PART_OF_THE_PROGRAM = re.compile(r"(^|/)(__pycache__|site-packages)(/|$)|\.(py[cdiw]?|so|pth)$")
# These stand between the code and `os.environ`.
_GO_BETWEENS = ("os", "collections.abc", "_collections_abc", __name__)


def _own_frames() -> tuple[list[FrameType], bool]:
    """The revision's callers, innermost first, as far as the module that is loading; and whether one is."""
    found: list[FrameType] = []
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_name != "_find_and_load":
        # A log record's time is no part of what the code does.
        if frame.f_globals.get("__name__") == "logging" and not found:
            return [], True
        if is_own_file(frame.f_code.co_filename):
            found.append(frame)
        frame = frame.f_back
    return found, scene.loading or frame is not None


class _Asks:
    def __init__(self) -> None:
        self.watching = False
        self.root = self.home = ""
        # What the process was started with, and what its modules set as they load. No input changes these.
        self.fixed: set[str] = set()
        self._noted: dict[object, Message] = {}

    def _is_new(self, key: object) -> bool:
        return self.watching and (scene.loading, key) not in self._noted and len(self._noted) < _MOST_ASKS

    def _add(self, key: object, ask: Message, frames: list[FrameType]) -> None:
        files = dict.fromkeys(frame.f_code.co_filename for frame in frames)
        ask["by"] = [_below(self.root, file) for file in files][:_MOST_ASKERS]
        self._noted[scene.loading, key] = {**ask, "atLoad": True} if scene.loading else ask
        scene.after_input(self.report)

    def report(self, outcome: Message) -> None:
        if self._noted and not scene.loading:
            asked = self._noted.values()
            if varied := [ask for ask in asked if ask["kind"] != "variable" or ask["name"] not in self.fixed]:
                outcome["asked"] = varied
            self._noted.clear()

    def note(self, kind: str, **details: object) -> None:
        """What a package reads as it starts is its own affair."""
        if self._is_new(key := (kind, *details)):
            frames, is_importing = _own_frames()
            if frames or not is_importing:
                self._add(key, {"kind": kind, **details}, frames)

    def note_variable(self, name: object) -> None:
        """A library may do the reading, so a variable is the revision's if that names it or reads it itself."""
        if type(name) is not str or name in self.fixed or not self._is_new(f"${name}") or not _VARIABLE.match(name):
            return
        frames, _ = _own_frames()
        reader: FrameType | None = sys._getframe()
        while reader is not None and reader.f_globals.get("__name__") in _GO_BETWEENS:
            reader = reader.f_back
        if frames and (reader is frames[0] or name in frames[0].f_code.co_consts):
            self._add(f"${name}", {"kind": "variable", "name": name}, frames)

    def note_file(self, given: Any, use: str) -> None:
        if not self.watching or (path := absolute(given)) is None:
            return
        if is_inside(path, self.root):
            name = _below(self.root, path)
        elif is_inside(path, self.home) and path != self.home:
            name = f"~/{_below(self.home, path)}"
        else:
            return
        if name and not _PART_OF_THE_PROGRAM.search(name) and self._is_new((use, name)):
            frames, _ = _own_frames()
            if frames:
                self._add((use, name), {"kind": "file", "name": name, "use": use}, frames)


def absolute(given: Any) -> str | None:
    """None for a descriptor, and for what is no path."""
    try:
        path: str = os.path.abspath(os.fsdecode(given))
    except (OSError, TypeError, ValueError):
        return None
    return path


def _below(folder: str, path: str) -> str:
    return path[len(folder) + 1 :].replace(os.sep, "/")


asks = _Asks()


def watch_variables() -> None:
    environ: Any = type(os.environ)
    read = environ.__getitem__

    def __getitem__(self: object, name: object) -> object:  # noqa: N807
        asks.note_variable(name)
        return read(self, name)

    environ.__getitem__ = __getitem__
