"""Connections to the throw-away SQLite, which tell it of each statement."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from ..world import scene
from .sqlite import store, with_pinned_time

_POSITIONS = ("timeout", "detect_types", "isolation_level", "check_same_thread", "factory", "cached_statements", "uri")
_CREATES = re.compile(r"(?i)\b(create\s+(?:table|(?:unique\s+)?index|view|trigger))\s+(?!if\b)")


def _adjusted(sql: str) -> str:
    """An application that makes its tables as it starts finds them made."""
    return with_pinned_time(_CREATES.sub(r"\1 IF NOT EXISTS ", sql) if scene.loading else sql)


class _Cursor(sqlite3.Cursor):
    """It reads a query's rows at once, to count them."""

    _left: Iterator[Any] = iter(())

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        store.before_statement(self.connection, sql)
        try:
            super().execute(_adjusted(sql), parameters)
            rows = super().fetchall()
        except sqlite3.Error as error:
            store.note(sql, parameters if isinstance(parameters, (list, tuple, dict)) else (), 0, error)
            raise
        self._left = iter(rows)
        store.note(sql, parameters, max(len(rows), self.rowcount))
        return self

    def executemany(self, sql: str, batches: Any, /) -> Any:
        store.before_statement(self.connection, sql)
        batches = list(batches)
        try:
            super().executemany(_adjusted(sql), batches)
        except sqlite3.Error as error:
            store.note(sql, (), 0, error)
            raise
        store.note(sql, batches[0] if batches else (), max(self.rowcount, 0))
        return self

    def executescript(self, script: str, /) -> Any:
        store.before_statement(self.connection, "")
        super().executescript(_adjusted(script))
        store.note(script, (), 1)
        return self

    def __next__(self) -> Any:
        return next(self._left)

    def fetchone(self) -> Any:
        return next(self._left, None)

    def fetchmany(self, size: int | None = None) -> list[Any]:
        return list(islice(self._left, self.arraysize if size is None else size))

    def fetchall(self) -> list[Any]:
        return list(self._left)


@cache
def _cursor_class(own: type) -> type:
    """The library's own class comes first, since Django's rewrites the SQL."""
    return _Cursor if own is sqlite3.Cursor else type(own.__name__, (own, _Cursor), {})


class Connection(sqlite3.Connection):
    def cursor(self, factory: Any = sqlite3.Cursor) -> Any:
        return super().cursor(_cursor_class(factory))

    def execute(self, *args: Any) -> Any:
        return self.cursor().execute(*args)

    def executemany(self, *args: Any) -> Any:
        return self.cursor().executemany(*args)

    def executescript(self, *args: Any) -> Any:
        return self.cursor().executescript(*args)


def connect(*args: Any, **given: Any) -> Any:
    """Takes what `sqlite3.connect` does after the database's name."""
    options = {**dict(zip(_POSITIONS, args)), **given}
    options.pop("factory", None)
    store.prepare()
    return store.attach(Connection, **options)
