"""httpx has transports of its own, which do not go through `http.client`."""

from __future__ import annotations

from typing import Any

from ...load.patching import replace
from ...world.http import exchange


def patch(httpx: Any) -> None:
    def respond(request: Any, body: bytes) -> Any:
        url = request.url.copy_with(raw_path=request.url.raw_path, fragment=None)
        try:
            reply = exchange(request.method, str(url), request.headers.multi_items(), body)
        except ConnectionRefusedError as error:
            raise httpx.ConnectError(str(error), request=request) from None
        stream = httpx.ByteStream(reply["body"].encode(errors="replace"))
        return httpx.Response(reply["status"], headers={"content-type": "application/json"}, stream=stream)

    def handle(_transport: object, request: Any) -> Any:
        return respond(request, request.read())

    async def handle_async(_transport: object, request: Any) -> Any:
        return respond(request, await request.aread())

    replace(httpx.HTTPTransport, handle_request=handle)
    replace(httpx.AsyncHTTPTransport, handle_async_request=handle_async)
