"""libpq opens its own socket, in native code. It is given one in the scratch folder, at whose other end is a thread."""

from __future__ import annotations

import os
import socket
from _thread import start_new_thread
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from ..world import guard, scene
from ..world.aside import aside
from . import drivers
from .postgres import store

_PORT = 5432
_CHUNK_BYTES = 1 << 16
_TERMINATE = b"X\0\0\0\4"
# Of the user's settings only these are kept, so that none can name another server.
_KEPT = ("client_encoding", "options", "application_name")


def _listen() -> socket.socket:
    guard.own_socket = os.path.join(drivers.scratch, f".s.PGSQL.{_PORT}")
    listener = socket.socket(socket.AF_UNIX)
    # The methods of `socket.socket` itself are those that the code under test gets.
    plain: Any = super(socket.socket, listener)
    try:
        plain.bind(guard.own_socket)
        plain.listen()
    except OSError:
        listener.close()
        _remove_socket()
        raise
    return listener


def _remove_socket() -> None:
    path, guard.own_socket = guard.own_socket, None
    with suppress(OSError):
        aside(lambda: os.unlink(path or ""))


@cache
def is_usable() -> bool:
    """Landlock lets no socket listen, and Windows has none of this kind."""
    try:
        _listen().close()
    except (OSError, AttributeError):
        return False
    _remove_socket()
    return True


def _carry(listener: socket.socket, number: int) -> None:
    with suppress(OSError), listener:
        descriptor, _ = listener._accept()  # type: ignore[attr-defined]
        listener.close()
        with socket.socket(socket.AF_UNIX, fileno=descriptor) as client:
            client.setblocking(True)
            while (data := client.recv(_CHUNK_BYTES)) and data != _TERMINATE:
                client.sendall(store.send(number, data))
    store.close(number)


@contextmanager
def redirected(given: dict[str, object], failure: type[Exception]) -> Iterator[dict[str, object]]:
    """The parameters for one connection, which is to be made inside the block. `failure` is the driver's error."""
    try:
        if not is_usable():
            raise scene.refuse("a socket for PostgreSQL's client library")
        store.prepare()
    except OSError as error:
        raise failure(str(error)) from None
    start_new_thread(_carry, (_listen(), store.new_connection()))
    own = {"host": drivers.scratch, "hostaddr": "", "port": _PORT, "user": "postgres", "dbname": "postgres"}
    try:
        yield {**{name: given[name] for name in _KEPT if name in given}, **own, "sslmode": "disable"}
    finally:
        _remove_socket()
