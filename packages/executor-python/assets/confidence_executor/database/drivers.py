"""What is known of the database before any driver loads. Code with no database pays for nothing else here."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from types import FrameType
from typing import Any

from ..build.requests import is_request
from ..channel import Channel, Message
from ..code_cache import CodeCache
from ..load.modules import is_own_file
from ..load.patching import replace, when_imported
from ..world import scene
from ..world.aside import aside

# The file that an ORM is told to open. None is ever made.
SQLITE_NAME = "throw-away.sqlite3"
CREATES_TABLE = re.compile(r"(?i)\bcreate\s+table\b")
_WEB_FRAMEWORKS = ("flask", "starlette")

ask_engine: Callable[[Message], Message]
scratch = ""
code_cache = CodeCache(None)
# The user's `setup` may make the tables itself, and would fail if they were there.
leaves_schema_to_setup = False
# The server in whose place SQLite is.
replaced_server: str | None = None
# Each database that has been made, as what prepares it for the next input.
preparations: list[Callable[[], None]] = []


@cache
def has_written_schema() -> bool:
    return bool(aside(import_module(f"{__package__}.schema").written_scripts))


def _own_frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        if is_own_file(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


def _texts_in(part: Any) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, (list, dict)):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _texts_in(each)


def is_named_by_input(name: str) -> bool:
    """A file that the caller chooses is not the application's database. A request's texts match only by chance."""
    if not name or scene.is_importing() or is_request(scene.given):
        return False
    file = os.path.basename(name)
    given = _texts_in([scene.given.get("args"), scene.given.get("receiver")])
    return any(text and text in (name, file, os.path.splitext(file)[0]) for text in given)


def _is_application_database(name: Any, caller: FrameType) -> bool:
    """Any other SQLite is a file like the rest, and what is left in it is an effect."""
    if not isinstance(name, (str, os.PathLike)):
        return False
    if str(name).endswith(SQLITE_NAME):
        return True
    is_own = is_own_file(caller.f_code.co_filename) or "aiosqlite" in caller.f_code.co_filename
    if not is_own or (str(name) in ("", ":memory:") and not scene.is_importing()):
        return False
    frames = list(_own_frames(caller))
    is_named = any(each is name for frame in frames for each in (*frame.f_globals.values(), *frame.f_code.co_consts))
    if any(framework in sys.modules for framework in _WEB_FRAMEWORKS):
        return is_named or not is_named_by_input(str(name))
    # Elsewhere, one that the code itself names, that is not committed, and that this call does not set out to make.
    texts = [each for frame in frames for each in frame.f_code.co_consts if type(each) is str]
    is_made = not scene.is_importing() and any(map(CREATES_TABLE.search, texts))
    return is_named and not is_made and not aside(lambda: os.path.exists(name)) and has_written_schema()


def _serve_sqlite(module: Any) -> None:
    real_connect = module.connect

    def connect(database: Any, *args: Any, **options: Any) -> Any:
        if not _is_application_database(database, sys._getframe(1)):
            return real_connect(database, *args, **options)
        return import_module(f"{__package__}.sqlite_connections").connect(*args, **options)

    replace(module, connect=connect)


def install(channel: Channel, load: Message) -> None:
    global ask_engine, scratch, code_cache
    ask_engine, scratch, code_cache = (
        channel.ask,
        os.path.realpath(load["scratch"]),
        CodeCache(load["python"].get("cache")),
    )
    when_imported("_sqlite3", _serve_sqlite)
