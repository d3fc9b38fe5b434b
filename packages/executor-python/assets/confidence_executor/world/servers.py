"""Lets a module start a server while it is imported. No port is opened, and no client ever comes."""

from __future__ import annotations

from _thread import allocate_lock
from typing import Any

from ..instrument import counters
from ..load.patching import replace, when_imported
from . import scene
from .clock import on_main_thread


def _wait_for_ever(*_args: object, **_options: object) -> None:
    if on_main_thread():
        counters.halt({"kind": "hung", "why": "never-settles"})
    lock = allocate_lock()
    lock.acquire()
    lock.acquire()


def _patch_sockets(socket: Any) -> None:
    real_bind = socket.socket.bind

    def bind(self: Any, address: object) -> None:
        if not scene.is_importing():
            real_bind(self, address)  # The guard refuses it.

    def listen(self: Any, backlog: int = 0) -> None:
        """A real one would bind a port of the system's choice."""

    replace(socket.socket, bind=bind, listen=listen, accept=_wait_for_ever)


def install() -> None:
    when_imported("socket", _patch_sockets)
