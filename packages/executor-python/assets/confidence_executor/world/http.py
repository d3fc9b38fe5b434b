"""Records HTTP requests by what they ask, whichever client makes them, and answers them from the input."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterable
from contextlib import suppress
from json import loads
from typing import Any

from ..channel import Message
from ..load.patching import replace, when_imported
from ..observe.plain import content_snapshot
from ..observe.snapshot import snapshot
from ..text import scrub
from . import scene
from .usual_replies import usual_body

_TRANSPORT_HEADERS = frozenset(("connection", "content-length", "transfer-encoding", "accept-encoding"))
_DEFAULT_PORTS = {"http": 80, "https": 443}
_CERTIFI_BUNDLE = os.path.join("certifi", "cacert.pem")


def exchange(method: str, url: str, headers: Iterable[tuple[str, str]], body: bytes) -> Message:
    """Records a request and gives the reply. Raises where the input says that the connection fails."""
    own = sorted([name.lower(), scrub(value)] for name, value in headers if not _is_automatic(name.lower(), value, url))
    request = {"kind": "request", "method": method, "url": scrub(url), "headers": own, "body": _body_snapshot(body)}
    scene.record_effect(request)
    if scene.reply()["status"] == 0:
        raise ConnectionRefusedError(errno.ECONNREFUSED, "Connection refused")
    return {**scene.reply(), "body": usual_body(url)} if scene.reply() == scene.DEFAULT_REPLY else scene.reply()


def _is_automatic(name: str, value: str, url: str) -> bool:
    if name == "host":
        return value.lower() in [host.rpartition("@")[2] for host in url.lower().split("/")[2:3]]
    if name == "user-agent":
        return value.lower().startswith("python")
    return name in _TRANSPORT_HEADERS or (name, value) == ("accept", "*/*")


def _body_snapshot(body: bytes) -> object:
    # Parsed, the body `"a"` would read as the body `a` does.
    if body.lstrip().startswith((b"{", b"[")):
        with suppress(ValueError):
            return snapshot(loads(body))
    return content_snapshot(body) if body else None


class _Socket:
    """What http.client writes a request to, and reads the reply from."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._sent = b""
        self._reply = b""

    def sendall(self, data: bytes) -> None:
        self._sent += data
        head, separator, body = self._sent.partition(b"\r\n\r\n")
        if not separator:
            return
        first, *lines = head.decode("latin-1").split("\r\n")
        headers = [(name.lower(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
        whole = _whole_body(dict(headers), body)
        if whole is not None:
            self._sent = b""
            method, target, _ = first.split(" ", 2)
            url = self._origin + target if target.startswith("/") else target
            self._reply = _reply_bytes(exchange(method, url, headers, whole))

    def makefile(self, *_args: object, **_kwargs: object) -> io.BufferedReader:
        content: Any = io.BytesIO(self._reply)
        return io.BufferedReader(content)

    def _ignore(self, *_args: object) -> None:
        """There is no connection to adjust."""

    close = settimeout = setsockopt = shutdown = _ignore


def _whole_body(headers: dict[str, str], received: bytes) -> bytes | None:
    """None while more is to come."""
    if headers.get("transfer-encoding") != "chunked":
        return received if len(received) >= int(headers.get("content-length", 0)) else None
    stream, body = io.BytesIO(received), b""
    while line := stream.readline():
        if (size := int(line, 16)) == 0:
            return body
        body += stream.read(size + 2)[:size]
    return None


def _reply_bytes(reply: Message) -> bytes:
    from http.client import responses

    body: bytes = reply["body"].encode(errors="replace")
    head = (
        f"HTTP/1.1 {reply['status']} {responses.get(reply['status'], 'Unknown')}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    )
    return head.encode() + body


def _connect(connection: Any) -> None:
    scheme = "https" if connection.default_port == _DEFAULT_PORTS["https"] else "http"
    port = "" if connection.port in (None, _DEFAULT_PORTS[scheme]) else f":{connection.port}"
    host = f"[{connection.host}]" if ":" in connection.host else connection.host
    connection.sock = _Socket(f"{scheme}://{host.lower()}{port}")
    connection.is_verified = True


def patch_connections(module: Any) -> None:
    for name in ("HTTPConnection", "HTTPSConnection"):
        if hasattr(module, name):
            replace(getattr(module, name), connect=_connect)


def _skip_trust_stores(ssl: Any) -> None:
    """Reading one takes as long as thousands of inputs, and no connection is ever verified."""
    real_load = ssl.SSLContext.load_verify_locations

    def load(self: Any, cafile: Any = None, capath: Any = None, cadata: Any = None) -> None:
        if not str(cafile).endswith(_CERTIFI_BUNDLE):
            real_load(self, cafile, capath, cadata)

    replace(ssl.SSLContext, load_verify_locations=load, load_default_certs=lambda _self, purpose=None: None)


def install() -> None:
    when_imported("ssl", _skip_trust_stores)
    when_imported("http.client", patch_connections)
