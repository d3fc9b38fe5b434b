"""When two snapshots are the same argument, and how a stand-in is told from the code's own functions."""

from __future__ import annotations

from types import CodeType, FunctionType
from typing import Any
from zlib import crc32

# A mark on the function itself would be copied to its wrappers by `functools.wraps`.
stand_in_code: list[CodeType] = []


def stand_in_name(value: Any) -> str | None:
    if type(value) is FunctionType:
        return value.__qualname__ if any(value.__code__ is code for code in stand_in_code) else None
    return value.__stand_in__ if "__stand_in__" in vars(type(value)) else None


def canonical(snapshot: Any) -> str:
    """Text that is the same for equal snapshots, whatever the order of their keys."""
    if isinstance(snapshot, list):
        return f"[{','.join(map(canonical, snapshot))}]"
    if isinstance(snapshot, float):
        # The last digits may drift between two versions that agree.
        return f"{snapshot:.9g}"
    if not isinstance(snapshot, dict):
        return ascii(snapshot)
    if snapshot.get("$") == "float":
        return "0" if snapshot["value"] == "-0" else canonical(snapshot["value"])
    parts = [canonical(value) for key, value in snapshot.items() if key not in ("entries", "hidden", "message")]
    return f"{{{','.join([*parts, *sorted(map(canonical, snapshot.get('entries', ())))])}}}"


def choice(snapshots: list[Any], count: int) -> int:
    # A checksum's low bits follow its input's too closely, so they are mixed first.
    return (crc32(canonical(snapshots).encode()) * 0x9E3779B1 >> 16) % count
