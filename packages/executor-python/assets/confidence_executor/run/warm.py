"""Keeps a loaded module warm: each function is served by a fork, so nothing of one reaches the next."""

from __future__ import annotations

import gc
import marshal
from collections.abc import Callable, Iterator, Sequence
from os import close, pipe, scandir, waitpid
from typing import Any, NoReturn

from ..channel import Channel, Message
from ..world import forking

_RELEASED = {"type": "released"}


class Forks:
    """`folders` are those that a function may write to."""

    def __init__(self, channel: Channel, folders: Sequence[str]) -> None:
        self._channel = channel
        self._folders = folders
        self._to_parent: int | None = None

    def enter(self, load: Message, learn: Callable[[Any], None]) -> Message:
        """Returns in each fork, with its request; or once and in this process, if that cannot be forked.

        `learn` gets what the last fork had to pass on, if there is to be another.
        """
        files = self._files() if forking.is_faithful() else None
        while files is not None:
            # The collector would otherwise write to every page of the parent's, and each would be copied.
            gc.freeze()
            reading, writing = pipe()
            try:
                child = forking.fork()
            except OSError:
                close(reading)
                close(writing)
                break
            if child == 0:
                close(reading)
                self._to_parent = writing
                break
            close(writing)
            lesson = self._wait_for(child, reading)
            # What an import inside a call or native code wrote is not put back.
            if self._files() != files:
                self._channel.end()
            self._channel.send(_RELEASED)
            load = self._channel.receive() or self._channel.end()
            learn(lesson)
        return load

    def leave(self, lesson: Any) -> NoReturn:
        """Ends a function that has been released."""
        if self._to_parent is not None:
            with open(self._to_parent, "wb") as stream:
                stream.write(marshal.dumps((self._channel.unread, lesson)))
        self._channel.end()

    def _wait_for(self, child: int, reading: int) -> Any:
        with open(reading, "rb") as stream:
            last_words = stream.read()
        _, status = waitpid(child, 0)
        if status != 0 or not last_words:
            forking.end_as(status)
        self._channel.unread, lesson = marshal.loads(last_words)
        return lesson

    def _files(self) -> set[tuple[object, ...]] | None:
        try:
            return {entry for folder in self._folders for entry in _entries_of(folder)}
        except (OSError, RecursionError):
            return None


def _entries_of(folder: str) -> Iterator[tuple[object, ...]]:
    with scandir(folder) as listing:
        entries = list(listing)
    for entry in entries:
        facts = entry.stat(follow_symlinks=False)
        if entry.is_dir(follow_symlinks=False):
            yield entry.path, facts.st_mode
            yield from _entries_of(entry.path)
        else:
            yield entry.path, facts.st_mode, facts.st_size, facts.st_ctime_ns
