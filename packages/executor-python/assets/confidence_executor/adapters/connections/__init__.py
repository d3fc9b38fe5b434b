"""A driver's connection as an argument is a real one, where the repository says what tables it has."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from ...build.recipes import on_construction
from ...channel import Message
from ...database import drivers
from ...load import modules, repository
from ...observe.views import Fields, views
from ...world.aside import aside
from .. import hooks

# What a connection is opened with, by the driver whose class it is.
_ADDRESSES = {
    "sqlite3": drivers.SQLITE_NAME,
    **dict.fromkeys(("psycopg", "psycopg2", "asyncpg"), "postgresql://throw-away"),
}

# Those that this input's arguments hold.
_given: list[Any] = []


def _driver_of(cls: type) -> str | None:
    named = (str(base.__module__).partition(".")[0] for base in cls.__mro__ if base.__name__.lower() == "connection")
    return next((driver for driver in named if driver in _ADDRESSES), None)


def _makers(cls: Any, _arguments: list[Any], words: set[str], _refer: Callable[[Any], Any]) -> list[Message] | None:
    """Code that makes tables would find them made."""
    driver = _driver_of(cls)
    if driver is None or any(map(drivers.CREATES_TABLE.search, words)) or not drivers.has_written_schema():
        return None
    address = {"kind": "sampled_from", "values": [_ADDRESSES[driver]]}
    parameter = {"name": "address", "spec": address, "passing": "position", "origin": "declared"}
    return [{"maker": {"module": driver, "name": "connect"}, "factory": True, "parameters": [parameter]}]


def _class_named(name: str) -> Any:
    is_sqlite = name in ("conn", "connection", "db") and "sqlite3" in vars(modules.import_file(repository.home))
    return sys.modules["sqlite3"].Connection if is_sqlite and drivers.has_written_schema() else None


@cache
def _reads_by_name() -> bool:
    return any(repository.files_with(".py", r"row_factory\s*=\s*(sqlite3\.)?Row\b"))


def _adopt(value: Any) -> None:
    driver = _driver_of(type(value))
    if driver == "sqlite3" and aside(_reads_by_name):
        value.row_factory = sys.modules["sqlite3"].Row
    if driver is not None:
        _given.append(value)


@contextmanager
def _around_input() -> Iterator[None]:
    try:
        yield
    finally:
        # As their caller would. asyncpg commits each statement by itself.
        while _given:
            with suppress(Exception):
                connection = _given.pop()
                getattr(connection, "commit", tuple)()
                (getattr(connection, "terminate", None) or connection.close)()


def _view(connection: Any) -> Fields:
    """In PostgreSQL a read opens a transaction too, so an open one tells nothing."""
    if not any(connection is each for each in _given):
        return Fields(None)
    return Fields({"uncommitted": connection.in_transaction} if _driver_of(type(connection)) == "sqlite3" else {})


def patch(_driver: Any) -> None:
    if _makers not in hooks.makers:
        hooks.makers.append(_makers)
        hooks.classes_by_name.append(_class_named)
        hooks.around_input.append(_around_input)
        on_construction.append(_adopt)
        views.append((lambda cls: _driver_of(cls) is not None, _view))
