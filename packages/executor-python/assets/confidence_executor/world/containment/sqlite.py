"""SQLite opens files itself, for `ATTACH` and `VACUUM INTO`. Its authorizer is asked first."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from ...load.patching import replace

_ATTACH = 24
_ALLOW = 0
_DENY = 1
# The place of `factory` among the arguments of `connect`.
_FACTORY = 5


def file_of(database: Any) -> tuple[str, bool] | None:
    """The file behind a name or a URI, and whether it is only read. None for a database in memory."""
    name = os.fsdecode(database)
    if not name.startswith("file:"):
        return None if name in ("", ":memory:") else (name, False)
    from urllib.parse import parse_qs, unquote, urlsplit

    address = urlsplit(name)
    mode = parse_qs(address.query).get("mode", [""])[-1]
    path = unquote(address.path)
    if os.name == "nt" and path[2:3] == ":":
        path = path[1:]
    return None if path in ("", ":memory:") or mode == "memory" else (path, mode == "ro")


def contain(module: Any, admit: Callable[[str | None], None]) -> None:
    """`admit` raises an OSError for a file that may not be opened. It gets None where only the query knows the name."""

    def authorizer(own: Callable[..., int] | None) -> Callable[..., int]:
        def authorize(action: int, name: str | None, *details: object) -> int:
            try:
                if action == _ATTACH:
                    admit(name)
            except OSError:
                return _DENY
            return _ALLOW if own is None else own(action, name, *details)

        return authorize

    real_class, real_connect = module.Connection, module.connect

    def initialise(self: Any, *args: Any, **options: Any) -> None:
        real_class.__init__(self, *args, **options)
        set_authorizer(self, None)

    def set_authorizer(self: Any, authorizer_callback: Callable[..., int] | None) -> None:
        real_class.set_authorizer(self, authorizer(authorizer_callback))

    members = {"__init__": initialise, "set_authorizer": set_authorizer, "__module__": "sqlite3", "__slots__": ()}
    connection = type("Connection", (real_class,), members)

    def connect(*args: Any, **options: Any) -> Any:
        return real_connect(*args, **(options if len(args) > _FACTORY else {"factory": connection, **options}))

    replace(module, Connection=connection, connect=connect)
