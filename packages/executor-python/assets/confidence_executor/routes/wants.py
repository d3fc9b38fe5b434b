"""What the code reads of a request where no schema says it. The engine then puts that into its requests."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..build.requests import Request
from ..channel import Message
from ..load.modules import is_own_file
from ..load.patching import replace
from ..observe.records import record
from .secrets import secret_schema

_LOOK_UPS = ("get", "getlist", "__getitem__", "__contains__", "note_own", "_note", "watched", "header_get")
# A framework reads these of every request, and any value but the usual one ends it.
_NOT_VARIED = frozenset(("format", "csrfmiddlewaretoken", "csrf_token", "_method", "host", "cookie", "content-type"))

_current: Request | None = None
_told: set[tuple[object, ...]] = set()


def note(part: str, *keys: object, schema: Message | None = None) -> None:
    if _current is None or not all(isinstance(key, str) for key in keys) or not _NOT_VARIED.isdisjoint(keys[:1]):
        return
    if (mark := (_current.route, part, *keys, schema is None)) not in _told:
        _told.add(mark)
        schema = secret_schema(str(keys[-1]), schema)
        record("wants", {"at": [part, *keys], **({"schema": schema} if schema else {})})


def note_own(part: str, key: object) -> None:
    """For headers and cookies, dozens of which the framework reads by itself."""
    frame: Any = sys._getframe()
    while frame.f_code.co_name in _LOOK_UPS and not is_own_file(frame.f_code.co_filename):
        frame = frame.f_back
    if is_own_file(frame.f_code.co_filename):
        note(part, key)


def note_fields(part: str, describe: Callable[[], Message]) -> None:
    """One by one, since a view often reads more than its form does."""
    if _current is not None:
        for name, schema in describe()["properties"].items():
            note(part, name, schema=schema)


def watch(cls: type, part_of: Callable[[Any], str | None]) -> None:
    """For a framework's class of mappings. `part_of` says which part of the request an instance holds."""

    def watching(name: str) -> Callable[..., Any]:
        real = getattr(cls, name)

        def watched(self: Any, key: object, *args: Any, **options: Any) -> Any:
            part = part_of(self) if _current is not None else None
            if part in ("headers", "cookies"):
                note_own(part, str(key).lower() if part == "headers" else key)
            elif part is not None:
                note(part, key)
            return real(self, key, *args, **options)

        return watched

    names = ("get", "getlist", "__getitem__", "__contains__")
    replace(cls, **{name: watching(name) for name in names if hasattr(cls, name)})


class Cookies(dict[str, str]):
    """A request's, which are otherwise a plain dict."""


watch(Cookies, lambda _cookies: "cookies")


class _JsonObject(dict[str, Any]):
    at: tuple[str, ...]

    def _note(self, key: object) -> None:
        note("body", *self.at, key)

    def __getitem__(self, key: str) -> Any:
        self._note(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        self._note(key)
        return super().get(key, default)

    def __contains__(self, key: object) -> bool:
        self._note(key)
        return super().__contains__(key)

    def __bool__(self) -> bool:
        """Code that stops at an empty body would never show what it reads of another."""
        return True


def _watched(value: Any, at: tuple[str, ...]) -> Any:
    if type(value) is list:
        return [_watched(item, (*at, "0")) for item in value]
    if type(value) is not dict:
        return value
    watched = _JsonObject({key: _watched(item, (*at, key)) for key, item in value.items()})
    watched.at = at
    return watched


def is_whole_body(value: Any) -> bool:
    return type(value) is _JsonObject and not value.at


@contextmanager
def of(request: Request) -> Iterator[None]:
    """A JSON body is watched only in a probe, since the code could tell that it is no plain dict."""
    global _current
    real_loads = json.loads

    def loads(text: Any, **options: Any) -> Any:
        value = real_loads(text, **options)
        return _watched(value, ()) if (text.encode() if isinstance(text, str) else text) == request.body else value

    _current = request
    if request.is_probe:
        replace(json, loads=loads)
    try:
        yield
    finally:
        _current = None
        replace(json, loads=real_loads)
