"""Calls an ASGI application."""

from __future__ import annotations

import asyncio
from typing import Any
from urllib.parse import quote

from ..build.requests import Request
from ..observe.lazy import wait_for
from .responses import MOST_CHUNKS, Response


class _Exchange:
    def __init__(self, body: bytes) -> None:
        self.start: dict[str, Any] = {"status": 500, "headers": []}
        self.chunks: list[bytes] = []
        self._unsent: bytes | None = body
        self._is_over = asyncio.Event()

    async def receive(self) -> dict[str, Any]:
        if self._unsent is not None:
            body, self._unsent = self._unsent, None
            return {"type": "http.request", "body": body}
        await self._is_over.wait()
        return {"type": "http.disconnect"}

    async def send(self, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start":
            self.start = message
        elif message["type"] == "http.response.body" and not self._is_over.is_set():
            self.chunks.append(bytes(message.get("body", b"")))
            if not message.get("more_body") or len(self.chunks) >= MOST_CHUNKS:
                self._is_over.set()
                await asyncio.sleep(0)


def call(application: Any, request: Request, host: str, state: dict[str, Any]) -> Response:
    scope = {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": "http",
        "path": request.path,
        "raw_path": quote(request.path).encode(),
        "root_path": "",
        "query_string": request.query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in request.header_lines(host).items()],
        "client": ("127.0.0.1", 50000),
        "server": (host, 80),
        "state": dict(state),
    }

    async def exchange() -> Response:
        sent, error = _Exchange(request.body), None
        try:
            await application(scope, sent.receive, sent.send)
        except Exception as raised:
            # After the response, as in a background task, the client never learns of it.
            error = raised
        headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in sent.start.get("headers", ())]
        return Response(sent.start["status"], headers, b"".join(sent.chunks), error)

    response: Response = wait_for(exchange())
    return response
