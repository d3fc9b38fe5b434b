"""An audit hook that sees writes, sockets and new processes before they happen, whichever API makes them.

It keeps honest code from doing harm. The security boundary is the engine's sandbox.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any

from ..channel import Message
from ..load.folders import is_inside
from ..load.patching import when_imported
from ..observe.records import record
from . import forking, scene, writes
from .asks import asks
from .containment import native, reads, sqlite
from .files import journal
from .unreadable import refuse_if_unreadable

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_LISTING = ("os.listdir", "os.scandir")
_HARMLESS_FILES = (os.devnull, "/dev/stdout", "/dev/stderr")
_REFUSED = {
    **dict.fromkeys(
        ("os.fork", "os.forkpty", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "_winapi.CreateProcess"),
        "starting a process",
    ),
    **dict.fromkeys(("os.kill", "os.killpg"), "sending a signal"),
}
# Where the address stands among the event's arguments.
_SOCKET_EVENTS = {
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"), slice(1, 2)),
    **dict.fromkeys(("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"), slice(0, 1)),
    "socket.getaddrinfo": slice(0, 2),
}

# The one address that may be bound: where the executor itself waits for libpq.
own_socket: str | None = None


class _Guard:
    def __init__(self, root: str, load: Message, end_with: Callable[[Message], None]) -> None:
        self._root = root
        self._scratch = os.path.realpath(load["scratch"])
        cache = load["python"].get("cache")
        self._cache = cache and os.path.realpath(cache)
        self._is_shared = not load["writable"]
        self._end_with = end_with
        self._read = reads.reader(load["visible"]) if "visible" in load else None
        self.handlers: dict[str, Callable[..., None]] = {
            "open": self._open,
            "sqlite3.connect": self.open_database,
            "mmap.__new__": forking.note_mapping,
            "os.chdir": lambda _path: scene.after_input(self._return_to_root),
            **writes.install(self._write, self._change, (self._root, self._scratch, self._cache)),
        }
        if self._read is not None:
            self.handlers.update(native.handlers(self._give_up), **dict.fromkeys(_LISTING, self._read))

    def _write(self, path: str) -> None:
        if journal.restoring or (self._cache and is_inside(path, self._cache)):
            return
        if is_inside(path, self._root):
            if self._is_shared:
                self._end_with({"type": "needs-copy"})
        elif not is_inside(path, self._scratch):
            raise scene.refuse(f"writing {path}")
        journal.note(path)

    def _give_up(self, what: str) -> None:
        self._end_with({"type": "uncontained", "what": what})

    def _open(self, path: Any, _mode: object, flags: int) -> None:
        if not journal.restoring:
            asks.note_file(path, "write" if flags & _WRITING else "read")
            if not flags & _WRITING:
                refuse_if_unreadable(path)
        if flags & _WRITING:
            self._change(path)
        elif self._read is not None:
            self._read(path)
        elif forking.is_hidden(path):
            record("gaps", path)

    def open_database(self, name: Any) -> None:
        if name is None:
            if self._read is not None:
                self._give_up("an ATTACH whose file the query works out")
        elif (file := sqlite.file_of(name)) is not None:
            self._open(file[0], None, os.O_RDONLY if file[1] else os.O_RDWR)

    def _change(self, path: Any) -> None:
        # A descriptor was judged when it was opened.
        if not isinstance(path, int) and os.fsdecode(path) not in _HARMLESS_FILES:
            self._write(os.path.realpath(os.fsdecode(path)))

    def _return_to_root(self, _outcome: Message) -> None:
        if os.path.realpath(os.curdir) != self._root:
            os.chdir(self._root)


def _address(parts: Any) -> str:
    return ":".join(_address(part[:2]) if isinstance(part, tuple) else str(part) for part in parts)


def install(root: str, load: Message, end_with: Callable[[Message], None]) -> None:
    """`end_with` sends a last reply, and does not return."""
    guard = _Guard(root, load, end_with)
    handlers = guard.handlers
    watched = {*handlers, *_REFUSED, *_SOCKET_EVENTS}

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event not in watched:
            return
        if event == "socket.bind" and own_socket is not None and args[1] == own_socket:
            return
        if event in _SOCKET_EVENTS:
            raise scene.refuse(f"a socket for {_address(args[_SOCKET_EVENTS[event]])}")
        if event not in _REFUSED:
            handlers[event](*args)
        elif not forking.is_forking:
            raise scene.refuse(_REFUSED[event])

    when_imported("_sqlite3", lambda module: sqlite.contain(module, guard.open_database))
    sys.addaudithook(audit)
