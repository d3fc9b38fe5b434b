"""Calls a WSGI application."""

from __future__ import annotations

import io
import sys
from itertools import islice
from typing import Any

from ..build.requests import Request
from . import wants
from .responses import MOST_CHUNKS, Response


class _Environ(dict[str, Any]):
    def __getitem__(self, key: str) -> Any:
        _note(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        _note(key)
        return super().get(key, default)

    def __contains__(self, key: object) -> bool:
        _note(key)
        return super().__contains__(key)


def _note(key: object) -> None:
    if isinstance(key, str) and key.startswith("HTTP_"):
        wants.note_own("headers", key[5:].replace("_", "-").lower())


def call(application: Any, request: Request, host: str, is_secure: bool = False) -> Response:
    lines = {name.upper().replace("-", "_"): value for name, value in request.header_lines(host).items()}
    environ = _Environ(
        {name if name.startswith("CONTENT_") else f"HTTP_{name}": value for name, value in lines.items()}
    )
    environ.update(
        REQUEST_METHOD=request.method,
        SCRIPT_NAME="",
        PATH_INFO=request.path.encode().decode("latin-1"),
        QUERY_STRING=request.query,
        SERVER_NAME=host,
        SERVER_PORT="443" if is_secure else "80",
        SERVER_PROTOCOL="HTTP/1.1",
        REMOTE_ADDR="127.0.0.1",
    )
    environ.update({"wsgi.input": io.BytesIO(request.body), "wsgi.errors": sys.stderr, "wsgi.version": (1, 0)})
    environ.update({"wsgi.url_scheme": "https" if is_secure else "http", "wsgi.run_once": False})
    environ.update({"wsgi.multithread": False, "wsgi.multiprocess": False})
    started: list[Any] = []
    try:
        chunks = application(environ, lambda *head: started.append(head))
        try:
            body = b"".join(islice(chunks, MOST_CHUNKS))
        finally:
            getattr(chunks, "close", tuple)()
    except Exception as error:
        return Response(500, [], b"", error)
    status, headers = started[-1][:2]
    return Response(int(status.split()[0]), headers, body)
