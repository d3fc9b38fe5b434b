"""A journal of the files that an input changes: it tells what was left behind, and puts everything back."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

from ..channel import Message
from ..load.folders import is_inside
from ..observe.plain import content_snapshot
from ..text import scrub
from . import scene
from .removals import removals, shown
from .settings import settings

# The mode, with a file's bytes or a link's target. None where nothing is there.
State = tuple[int, bytes]


class _Journal:
    def __init__(self) -> None:
        self.restoring = False
        self._before_input: dict[str, State | None] = {}
        self._before_call: dict[str, State | None] = {}

    def note(self, path: str) -> None:
        """To be called before the path is changed."""
        if path in self._before_call or scene.is_importing():
            return
        removals.overwritten(path)
        # The look is the executor's own.
        self.restoring = True
        try:
            self._before_call[path] = _state_of(path)
        finally:
            self.restoring = False
        self._before_input.setdefault(path, self._before_call[path])
        scene.after_input(self._report_and_restore)

    def note_move(self, source: str, destination: str) -> None:
        for folder, folders, files in () if os.path.islink(source) else os.walk(source):
            for name in (*folders, *files):
                path = os.path.join(folder, name)
                self.note(path)
                self.note(destination + path[len(source) :])

    def has_made(self, path: str) -> bool:
        """Whether the input has written the path, or made a folder above it."""
        made = (folder for folder, before in self._before_input.items() if before is None)
        return path in self._before_input or any(is_inside(path, folder) for folder in made)

    def start_call(self) -> None:
        """What was changed until now, in files or beside them, is not the call's doing."""
        self._before_call.clear()
        removals.start_call()
        settings.start_call()

    def _report_and_restore(self, _outcome: Message) -> None:
        self.restoring = True
        try:
            with removals.unwatched():
                self._report()
                self._restore()
        finally:
            self.restoring = False
            self._before_input.clear()
            self._before_call.clear()

    def _report(self) -> None:
        now = {path: _state_of(path) for path in self._before_call}
        filled = {os.path.dirname(path) for path, state in now.items() if state is not None}
        for path, before in sorted(self._before_call.items()):
            after = now[path]
            if _content(after) != _content(before):
                scene.record_left(shown(path), _content(after))
            elif _is_folder(after) != _is_folder(before) and path not in filled and not _is_temporary(path):
                scene.record_left(f"{shown(path)}/", after and {"$": "named", "name": "an empty folder"})
            if after is not None and _has_new_mode(before, after):
                scene.record_left(f"the mode of {shown(path)}", f"{stat.S_IMODE(after[0]):03o}")

    def _restore(self) -> None:
        # A folder sorts before what it holds, so each path is looked at when those above it are as they were.
        for path, state in sorted(self._before_input.items()):
            if (now := _state_of(path)) == state:
                continue
            with suppress(OSError):
                if now is not None:
                    _remove(path, keep_folder=_is_folder(state))
                if state is not None and _is_direct(path):
                    _create(path, *state)


def _is_direct(path: str) -> bool:
    """False where a link has taken the place of a folder above it, so that the path leads to another's file."""
    return os.path.realpath(folder := os.path.dirname(path)) == folder


def _state_of(path: str) -> State | None:
    try:
        mode = os.lstat(path).st_mode
        if not _is_direct(path):
            return None
        if stat.S_ISREG(mode):
            with open(path, "rb") as file:
                return mode, file.read()
        return mode, os.fsencode(os.readlink(path)) if stat.S_ISLNK(mode) else b""
    except (OSError, MemoryError):
        return None


def _is_folder(state: State | None) -> bool:
    return state is not None and stat.S_ISDIR(state[0])


def _is_temporary(path: str) -> bool:
    return shown(path).startswith("<scratch>/tmp/")


def _content(state: State | None) -> object:
    if state is None or _is_folder(state):
        return None
    if stat.S_ISLNK(state[0]):
        return {"$": "named", "name": f"a link to {scrub(os.fsdecode(state[1]))}"}
    return content_snapshot(state[1])


def _has_new_mode(before: State | None, after: State) -> bool:
    mode = after[0]
    if stat.S_ISLNK(mode):
        return False
    if before is None or stat.S_IFMT(before[0]) != stat.S_IFMT(mode):
        return stat.S_IMODE(mode) != (0o755 if stat.S_ISDIR(mode) else 0o644)
    # The checkout was made under the user's mask, which may let the group write.
    return mode not in (before[0], before[0] & ~0o020)


def _remove(path: str, keep_folder: bool) -> None:
    if not stat.S_ISDIR(os.lstat(path).st_mode):
        os.remove(path)
    elif not keep_folder:
        import shutil

        shutil.rmtree(path)


def _create(path: str, mode: int, content: bytes) -> None:
    if stat.S_ISLNK(mode):
        os.symlink(os.fsdecode(content), path)
        return
    if stat.S_ISDIR(mode):
        os.makedirs(path, exist_ok=True)
    else:
        with open(path, "wb") as file:
            file.write(content)
    os.chmod(path, stat.S_IMODE(mode))


journal = _Journal()
