"""A request as it goes over the wire. `messageOf` in `print-request.ts` is the same."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from typing import Any

_BOUNDARY = "boundary-of-a-part"
# A browser's word on whose page sent a request. The application's own pages are taken to send their CSRF token.
SITE_HEADER, CROSS_SITE = "sec-fetch-site", "cross-site"
_UPLOAD = "file|upload|image|avatar|attachment|photo"


def _text(value: Any) -> str:
    text = value if isinstance(value, str) else _json(value)
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _json(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        value = int(value)
    return json.dumps(value, separators=(",", ":"), default=str)


def _pairs(part: Any) -> list[tuple[str, str]]:
    """A list repeats its name, and None is left out."""
    fields = part.items() if isinstance(part, dict) else ()
    listed = ((name, value if isinstance(value, list) else [value]) for name, value in fields)
    return [(name, _text(item)) for name, items in listed for item in items if item is not None]


class Request:
    def __init__(self, fields: dict[str, Any]) -> None:
        from urllib.parse import quote, urlencode

        self.route: str = fields["route"]
        self.method, _, self.template = self.route.partition(" ")
        self.user: int | None = fields.get("user")
        self.is_probe = bool(fields.get("probe"))
        self.is_form = fields.get("encoding") == "form"
        params = fields.get("params") or {}
        self.path = re.sub(r"\{([^}]+)\}", lambda name: _text(params.get(name[1], "")), self.template)
        self.query = urlencode(_pairs(fields.get("query")))
        self.headers = {
            name.lower(): re.sub("[^ -~]", "", text).strip() for name, text in _pairs(fields.get("headers"))
        }
        self.cookies = {name: quote(text, safe="") for name, text in _pairs(fields.get("cookies"))}
        self._fields = _pairs(fields.get("body")) if self.is_form else []
        self.body = b""
        if "body" in fields:
            self.body = (urlencode(self._fields) if self.is_form else _json(fields["body"])).encode()
            self.headers["content-type"] = f"application/{'x-www-form-urlencoded' if self.is_form else 'json'}"

    def upload_by_name(self) -> None:
        """Where nothing declares which fields are files."""
        self.upload([name for name, _ in self._fields if re.search(_UPLOAD, name)], also_as_text=True)

    def upload(self, names: Container[str], also_as_text: bool) -> None:
        """Sends these fields of a form as files."""
        if not any(name in names for name, _ in self._fields):
            return
        parts = []
        for name, text in self._fields:
            head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"'
            if name in names:
                parts.append(f'{head}; filename="upload.txt"\r\nContent-Type: text/plain\r\n\r\n{text}\r\n')
            if name not in names or also_as_text:
                parts.append(f"{head}\r\n\r\n{text}\r\n")
        self.body = "".join([*parts, f"--{_BOUNDARY}--\r\n"]).encode()
        self.headers["content-type"] = f"multipart/form-data; boundary={_BOUNDARY}"

    def header_lines(self, host: str) -> dict[str, str]:
        jar = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        lines = {"host": host, **self.headers, "content-length": str(len(self.body))}
        return {**lines, "cookie": jar} if jar else lines


def is_request(given: dict[str, Any]) -> bool:
    """Whether an input is one."""
    return any(type(first) is dict and first.get("as") == "request" for first in given.get("args", ())[:1])
