"""What a route answered, in the form of `protocol/response.ts`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from ..observe.endings import explain
from ..observe.views import Fields, show

# A stream of events may never end.
MOST_CHUNKS = 1000
_FOLLOW_FROM_THE_REST = ("date", "etag", "content-length", "connection", "transfer-encoding", "last-modified")
# A browser shows any run of them as one, but for those in these elements.
_BLANKS = re.compile(r"(<(pre|textarea)\b.*?</\2>)|[ \t\r\n]+", re.DOTALL)

ServerError: type[Exception] = type("HTTP 500", (Exception,), {})


class Response(NamedTuple):
    status: int
    headers: Iterable[tuple[str, str]]
    body: bytes
    # What the application did not catch.
    error: BaseException | None = None


def checked(response: Response) -> Response:
    if response.status == 500:
        raise ServerError(explain(response.error) if response.error else response.body.decode(errors="replace"))
    return response


def _in_order(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in sorted(fields)}


def _content(body: bytes, kind: str) -> Any:
    with suppress(ValueError):
        if "html" in kind:
            return _BLANKS.sub(lambda found: found[1] or " ", body.decode()).strip()
        # A model's fields come in the order in which SQLAlchemy loaded them, which follows addresses in memory.
        return json.loads(body, object_hook=_in_order) if "json" in kind and body else body.decode()
    return body


def fields_of(response: Response) -> Fields:
    headers: dict[str, str] = {}
    for name, value in sorted((name.lower(), value.strip()) for name, value in response.headers):
        if name not in _FOLLOW_FROM_THE_REST:
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
    # Frameworks add this once anything has looked at the session, so it tells only in which order the code reads.
    varied = [name for name in re.split(r",\s*", headers.pop("vary", "")) if name not in ("", "Cookie")]
    headers.update({"vary": ", ".join(varied)} if varied else {})
    body = _content(response.body, headers.get("content-type", ""))
    return Fields({"status": int(response.status), "headers": headers, "body": body}, as_data="HTTP response")


show(Response, fields_of)
