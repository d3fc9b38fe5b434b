"""Snapshots of the values that hold no other values."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

from ..channel import Message
from ..text import long_text, scrub_bytes, text_snapshot
from .scalars import float_snapshot, integer_snapshot

_MOST_BYTES = 4096


def _same(value: object) -> object:
    return value


def _binary(kind: str, content: bytes) -> Message:
    content = scrub_bytes(content)
    values = list(content) if len(content) <= _MOST_BYTES else [long_text(content.hex())]
    return {"$": "binary", "as": kind, "values": values}


PLAIN: dict[type, Callable[[Any], object]] = {
    type(None): _same,
    bool: _same,
    int: integer_snapshot,
    float: float_snapshot,
    str: text_snapshot,
    bytes: lambda value: _binary("bytes", value),
    bytearray: lambda value: _binary("bytearray", bytes(value)),
}


def content_snapshot(content: bytes) -> object:
    """Of a file or a request's body: text where it is text."""
    try:
        return text_snapshot(content.decode())
    except UnicodeDecodeError:
        return _binary("bytes", content)


def buffer_snapshot(buffer: io.BytesIO | io.StringIO) -> Message:
    kind = type(buffer).__name__
    if buffer.closed:
        return {"$": "named", "name": f"closed {kind}"}
    content = buffer.getvalue()
    if isinstance(content, bytes):
        return _binary(kind, content)
    return {"$": "binary", "as": kind, "values": [text_snapshot(content)]}
