"""asyncpg speaks the wire protocol itself, so it needs only a transport that leads to the throw-away PostgreSQL."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from ...database.postgres import store
from ...load.patching import replace
from ...world import event_loop

_TERMINATE = b"X\0\0\0\4"
_OWN = {"dsn": None, "host": "/throw-away", "port": 5432, "user": "postgres", "database": "postgres", "ssl": False}


class _Transport(asyncio.Transport):
    def __init__(self, loop: Any, protocol: Any) -> None:
        super().__init__()
        self._loop, self._protocol = loop, protocol
        self._number = store.new_connection()
        self._is_closing = False

    def write(self, data: Any) -> None:
        if bytes(data) == _TERMINATE:
            self.close()
        elif answer := store.send(self._number, bytes(data)):
            self._loop.call_soon(self._protocol.data_received, answer)

    def writelines(self, parts: Iterable[Any]) -> None:
        self.write(b"".join(map(bytes, parts)))

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            store.close(self._number)
            if not self._loop.is_closed():
                self._loop.call_soon(self._protocol.connection_lost, None)

    abort = close

    def pause_reading(self) -> None:
        """An answer comes whole."""

    resume_reading = pause_reading


async def _connect(loop: Any, make_protocol: Callable[[], Any], path: str, **_options: Any) -> tuple[Any, Any]:
    if not path.startswith(str(_OWN["host"])):
        raise ConnectionRefusedError(path)
    protocol = make_protocol()
    transport = _Transport(loop, protocol)
    protocol.connection_made(transport)
    return transport, protocol


def patch(connect_utils: Any) -> None:
    real_connect = connect_utils._connect

    async def connect(**options: Any) -> Any:
        # A pool that the application makes as it starts belongs to that loop.
        event_loop.keep_loop_if_loading()
        store.prepare()
        return await real_connect(**{**options, **_OWN, "password": ""})

    replace(connect_utils, _connect=connect)
    replace(event_loop.VirtualLoop, create_unix_connection=_connect)
