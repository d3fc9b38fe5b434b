"""The engine's PostgreSQL. Its wire protocol goes over the executor's own channel, so no socket leaves the sandbox."""

from __future__ import annotations

from _thread import RLock
from base64 import b64decode, b64encode
from collections.abc import Callable
from itertools import count

from ..channel import Message
from ..observe.records import record
from ..world import forking, randomness, scene
from . import drivers
from .store import Store, pinned_now


class Unavailable(ConnectionError):
    """The engine has no database to give."""


class _Postgres(Store):
    kind = "postgresql"

    def __init__(self) -> None:
        super().__init__()
        # A thread carries libpq's bytes.
        self._turn = RLock()
        self._numbers = count()
        self._closed: list[int] = []
        self._is_open = False

    def new_connection(self) -> int:
        """Its number is no other fork's."""
        return forking.real_id() << 20 | next(self._numbers) % 2**20

    def send(self, connection: int, data: bytes) -> bytes:
        with self._turn:
            self.begin()
            answer = self._ask(op="send", connection=connection, data=b64encode(data).decode())
            return b64decode(answer.get("data", ""))

    def close(self, connection: int) -> None:
        """The collector may close one at any time, so the engine is told with the next call."""
        self._closed.append(connection)

    def defined_by(self, migrate: Callable[[], None]) -> list[str]:
        self._define([])
        self._load(None)
        try:
            migrate()
        finally:
            answer = self._ask(op="end")
        return list(answer.get("defined", ()))

    def _ask(self, **call: object) -> Message:
        with self._turn:
            while self._closed:
                drivers.ask_engine({"type": "database", "op": "close", "connection": self._closed.pop(0)})
            answer = drivers.ask_engine({"type": "database", **call})
        if "failure" in answer and call["op"] != "end":
            record("effects", {"kind": "refused", "what": f"PostgreSQL: {answer['failure']}"})
            raise Unavailable(answer["failure"])
        return answer

    def _define(self, scripts: list[str]) -> None:
        self._ask(op="open", schema=scripts)
        self._is_open = True

    def _load(self, database: Message | None) -> None:
        if not self._is_open:
            self._define([])
        rows = {} if database is None else {"database": database}
        now = f"{pinned_now().replace(' ', 'T')}Z"
        self._ask(op="begin", now=now, seed=randomness.source.seed, defining=scene.loading, **rows)

    def _end(self) -> Message:
        return dict(self._ask(op="end").get("use", {}))


store = _Postgres()
