"""Narrows a spec by the metadata of `Annotated`, as annotated-types, pydantic and msgspec write it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from ..source.runtime import MISSING, peek
from ..specs import Spec, doubtful

_SIZED = ("text", "binary", "lists", "dictionaries")
_LIMITS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern", "regex")
# Conditions that no spec can state.
_OTHER_CONDITIONS = ("func", "multiple_of")


def bounded(spec: Spec, metadata: Iterable[Any]) -> Spec:
    for item in metadata:
        nested = peek(item, "metadata")
        spec = bounded(spec, nested) if isinstance(nested, list) else spec
        for name in _LIMITS:
            limit = peek(item, name)
            if limit is not None:
                spec = _limited(spec, name, limit)
        if item is MISSING or any(peek(item, name) is not None for name in _OTHER_CONDITIONS):
            spec = doubtful(spec)
    return spec


def _limited(spec: Spec, name: str, limit: Any) -> Spec:
    kind = spec["kind"]
    if kind == "one_of":
        return {**spec, "options": [_limited(option, name, limit) for option in spec["options"]]}
    if kind in ("none", "unknown"):
        return spec
    if name in ("pattern", "regex"):
        pattern = peek(limit, "pattern", limit)
        return {**spec, "pattern": pattern} if kind == "text" and isinstance(pattern, str) else doubtful(spec)
    if type(limit) not in (int, float):
        return doubtful(spec)
    if name.endswith("_length"):
        return _tightened(spec, f"{name[:3]}_size", limit) if kind in _SIZED else doubtful(spec)
    if kind not in ("integers", "floats"):
        return doubtful(spec)
    if not math.isfinite(limit):
        return spec
    return _tightened(spec, "min_value" if name[0] == "g" else "max_value", _inclusive(kind, name, limit))


def _inclusive(kind: str, name: str, limit: float) -> float:
    if kind == "integers":
        whole = {
            "ge": math.ceil(limit),
            "gt": math.floor(limit) + 1,
            "le": math.floor(limit),
            "lt": math.ceil(limit) - 1,
        }
        return whole[name]
    return limit if name[1] == "e" else math.nextafter(limit, math.inf if name == "gt" else -math.inf)


def _tightened(spec: Spec, key: str, limit: float) -> Spec:
    return {**spec, key: (max if key.startswith("min") else min)(limit, spec.get(key, limit))}
