"""What is known of the database before any driver loads. Code with no database pays for nothing else here."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..channel import Channel, Message
from ..code_cache import CodeCache
from ..load.modules import is_own_file
from ..load.patching import replace, when_imported
from ..world import scene

# The file that an ORM is told to open. None is ever made.
SQLITE_NAME = "throw-away.sqlite3"
_WEB_FRAMEWORKS = ("flask", "starlette")

ask_engine: Callable[[Message], Message]
scratch = ""
cache = CodeCache(None)
# The user's `setup` may make the tables itself, and would fail if they were there.
leaves_schema_to_setup = False
# Each database that has been made, as what prepares it for the next input.
preparations: list[Callable[[], None]] = []


def _is_application_database(name: Any, caller: str) -> bool:
    """Any other SQLite is a file like the rest, and what is left in it is an effect."""
    if not isinstance(name, (str, os.PathLike)):
        return False
    if str(name).endswith(SQLITE_NAME):
        return True
    is_scratch_pad = str(name) in ("", ":memory:") and not scene.is_importing()
    is_served = is_own_file(caller) or "aiosqlite" in caller
    return is_served and not is_scratch_pad and any(framework in sys.modules for framework in _WEB_FRAMEWORKS)


def _serve_sqlite(module: Any) -> None:
    real_connect = module.connect

    def connect(database: Any, *args: Any, **options: Any) -> Any:
        if not _is_application_database(database, sys._getframe(1).f_code.co_filename):
            return real_connect(database, *args, **options)
        return import_module(f"{__package__}.sqlite_connections").connect(*args, **options)

    replace(module, connect=connect)


def install(channel: Channel, load: Message) -> None:
    global ask_engine, scratch, cache
    ask_engine, scratch, cache = channel.ask, os.path.realpath(load["scratch"]), CodeCache(load["python"].get("cache"))
    when_imported("_sqlite3", _serve_sqlite)
