"""Turns compared values into the numbers and text that the search can steer by."""

from __future__ import annotations

import sys
from contextlib import suppress
from math import isfinite
from typing import Any

from ..text import scrub

_LONGEST_TEXT = 2000
_SURELY_FINITE = 2**1000
UNUSABLE = object()


def as_text(value: Any) -> Any:
    if type(value) is bytes:
        value = value.decode("latin-1")
    # `isinstance` would ask a lazy proxy for its `__class__`, which runs its code.
    if not issubclass(type(value), str) or str.__len__(value) > _LONGEST_TEXT:
        return UNUSABLE
    text = str.__str__(value)
    # One side's own folder, handed to both, would mean something else to each.
    return text if scrub(text) == text else UNUSABLE


def as_operand(value: Any) -> object:
    kind = type(value)
    if (kind is int and -_SURELY_FINITE < value < _SURELY_FINITE) or value is None or kind is bool:
        return value
    if kind is str:
        return value if len(value) <= _LONGEST_TEXT and scrub(value) == value else UNUSABLE
    if issubclass(kind, (str, bytes)):
        return as_text(value)
    with suppress(ArithmeticError, ValueError, OSError):
        number = _magnitude(value)
        if number is not None and isfinite(number):
            return number
    return UNUSABLE


def _magnitude(value: Any) -> float | None:
    kind = type(value)
    if issubclass(kind, int):
        return int.__int__(value)
    if kind is float or kind.__module__ in ("decimal", "fractions"):
        return float(value) if hasattr(kind, "__float__") else None
    dates = sys.modules.get("datetime")
    if dates is not None and kind in (dates.date, dates.datetime, dates.timedelta):
        measure = {"date": "toordinal", "datetime": "timestamp", "timedelta": "total_seconds"}[kind.__name__]
        return float(getattr(value, measure)())
    return None
