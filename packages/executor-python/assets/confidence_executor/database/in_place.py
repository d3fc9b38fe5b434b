"""Where the settings name a server that cannot be given, SQLite is in its place, and the engine is told."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..load.patching import replace
from ..world import scene
from . import drivers

_SERVERS = {"postg": "PostgreSQL", "mysql": "MySQL", "maria": "MariaDB", "mssql": "SQL Server", "oracle": "Oracle"}


def note_server(backend: str) -> None:
    """`backend` is what the ORM calls the database that it was to use."""
    if backend and "lite" not in backend and "dummy" not in backend:
        drivers.replaced_server = next((name for word, name in _SERVERS.items() if word in backend), backend)


def watch_refusal(error_class: type, words: str = "") -> None:
    """An ORM raises this, with these words, for a query that it cannot write for SQLite. That is a failed query."""
    real_init = error_class.__init__  # type: ignore[misc]

    def init(self: Exception, *args: Any, **options: Any) -> None:
        real_init(self, *args, **options)
        message = str(args[0]) if args else ""
        if drivers.replaced_server and not scene.loading and words in message:
            store = import_module(f"{__package__}.sqlite").store
            store.prepare()
            store.begin()
            store.note(f"-- {' '.join(message.split())}", (), 0, self)

    replace(error_class, __init__=init)
