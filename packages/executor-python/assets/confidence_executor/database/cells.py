"""Between Python's values, the cells of `recipe.ts`, and what SQLite stores."""

from __future__ import annotations

import json
import math
import re
from datetime import date, datetime, time, timezone
from typing import Any

_MOST_SAFE = 2**53 - 1
_UUID = re.compile(r"([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})")
_WHOLE_SECOND = ".000000"


def cell_of(value: Any, kind: str = "other") -> Any:
    if value is not None and (kind == "json" or isinstance(value, (list, dict))):
        return json.dumps(value, default=str)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) <= _MOST_SAFE else str(int(value))
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, datetime):
        utc = value.astimezone(timezone.utc).replace(tzinfo=None) if value.tzinfo else value
        return utc.date().isoformat() if kind == "date" else utc.isoformat(" ")
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, (bytes, bytearray, memoryview)):
        return f"\\x{bytes(value).hex()}"
    return str.__str__(value) if isinstance(value, str) else str(value)


def as_text(parameter: Any) -> str | None:
    """A uuid is given as rows write it, though an ORM binds it without dashes."""
    cell = cell_of(parameter)
    if isinstance(cell, str):
        return read(cell, "uuid").removesuffix(_WHOLE_SECOND)  # type: ignore[no-any-return]
    return None if cell is None else json.dumps(cell)


def stored(cell: Any, kind: str, with_microseconds: bool) -> Any:
    """As an ORM would have written it. SQLite compares times as text, so their form matters."""
    if not isinstance(cell, str):
        return cell
    if kind == "uuid":
        return cell.replace("-", "")
    if kind == "binary":
        return bytes.fromhex(cell[2:]) if re.fullmatch(r"\\x([\da-f]{2})*", cell) else cell.encode(errors="replace")
    lacks_fraction = with_microseconds and kind in ("timestamp", "time") and "." not in cell
    return cell + _WHOLE_SECOND if lacks_fraction else cell


def read(value: Any, kind: str) -> Any:
    if kind == "boolean" and value in (0, 1):
        return bool(value)
    if kind == "uuid" and isinstance(value, str) and (parts := _UUID.fullmatch(value)):
        return "-".join(parts.groups())
    if kind in ("timestamp", "time") and isinstance(value, str):
        return value.removesuffix(_WHOLE_SECOND)
    return cell_of(value)
