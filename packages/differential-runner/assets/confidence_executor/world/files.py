"""A journal of the files that an input changes: it tells what was left behind, and puts everything back."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

from ..channel import Message
from ..values.plain import content_snapshot
from ..values.text import scrub
from . import scene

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
        self._before_call[path] = _state_of(path)
        self._before_input.setdefault(path, self._before_call[path])
        scene.after_input(self._report_and_restore)

    def note_move(self, source: str, destination: str) -> None:
        for folder, folders, files in () if os.path.islink(source) else os.walk(source):
            for name in (*folders, *files):
                path = os.path.join(folder, name)
                self.note(path)
                self.note(destination + path[len(source) :])

    def start_call(self) -> None:
        self._before_call.clear()

    def _report_and_restore(self, _outcome: Message) -> None:
        for path, before in sorted(self._before_call.items()):
            after = _content(_state_of(path))
            if after != _content(before):
                content = None if after is None else content_snapshot(after)
                scene.record_effect({"kind": "file", "path": scrub(path).replace(os.sep, "/"), "content": content})
        self.restoring = True
        try:
            self._restore()
        finally:
            self.restoring = False
            self._before_input.clear()
            self._before_call.clear()

    def _restore(self) -> None:
        # A folder sorts before what it holds.
        changed = sorted((path, state) for path, state in self._before_input.items() if _state_of(path) != state)
        for path, state in reversed(changed):
            with suppress(OSError):
                _remove(path, keep_folder=state is not None and stat.S_ISDIR(state[0]))
        for path, state in changed:
            if state is not None:
                with suppress(OSError):
                    _create(path, *state)


def _state_of(path: str) -> State | None:
    try:
        mode = os.lstat(path).st_mode
        if stat.S_ISREG(mode):
            with open(path, "rb") as file:
                return mode, file.read()
        return mode, os.fsencode(os.readlink(path)) if stat.S_ISLNK(mode) else b""
    except (OSError, MemoryError):
        return None


def _content(state: State | None) -> bytes | None:
    return None if state is None or stat.S_ISDIR(state[0]) else state[1]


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
