"""Numbers, and the standard library's values that are written as text."""

from __future__ import annotations

import re
from collections.abc import Callable
from importlib import import_module
from math import copysign, isfinite
from typing import Any

from ..text import long_text, shorten

MAX_SAFE_INTEGER = 2**53 - 1
# Python refuses to write more than 4,300 digits in decimal.
_MOST_DECIMAL_BITS = 14_000
_LARGEST_PLAIN_EXPONENT = 100
MICROSECONDS = 10**6
FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}


def integer_snapshot(value: int) -> object:
    if -MAX_SAFE_INTEGER <= value <= MAX_SAFE_INTEGER:
        return value
    return {"$": "bigint", "value": str(value)} if value.bit_length() <= _MOST_DECIMAL_BITS else long_text(hex(value))


def float_snapshot(value: float) -> object:
    if not isfinite(value):
        return {"$": "float", "value": "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"}
    if not value.is_integer():
        return value
    return {"$": "float", "value": "-0" if value == 0 and copysign(1, value) < 0 else value}


def _decimal_text(value: Any) -> str:
    """Done by hand, since `normalize` rounds to the context's precision."""
    if not value.is_finite():
        return "NaN" if value.is_nan() else str(value)
    sign, digits, exponent = value.as_tuple()
    kept = len(bytes(digits).rstrip(b"\0"))
    if kept == 0:
        return "0"
    shortest = import_module("decimal").Decimal((sign, digits[:kept], exponent + len(digits) - kept))
    return format(shortest, "f" if abs(shortest.adjusted()) <= _LARGEST_PLAIN_EXPONENT else "E")


def _timedelta_text(value: Any) -> str:
    total = (value.days * 86_400 + value.seconds) * MICROSECONDS + value.microseconds
    seconds, fraction = divmod(abs(total), MICROSECONDS)
    return f"{'-' if total < 0 else ''}{seconds}.{fraction:06}".rstrip("0").rstrip(".")


def _pattern_text(value: Any) -> str:
    source = value.pattern if isinstance(value.pattern, str) else value.pattern.decode("latin-1")
    return f"/{source}/{''.join(letter for letter, flag in FLAGS.items() if value.flags & flag)}"


# By package and class name, so that none of them has to be imported.
_WRITERS: dict[tuple[str, str], tuple[str, Callable[[Any], str]]] = {
    ("datetime", "datetime"): ("datetime", lambda value: value.isoformat()),
    ("datetime", "date"): ("date", lambda value: value.isoformat()),
    ("datetime", "time"): ("time", lambda value: value.isoformat()),
    ("datetime", "timedelta"): ("timedelta", _timedelta_text),
    ("decimal", "Decimal"): ("decimal", _decimal_text),
    ("fractions", "Fraction"): ("fraction", lambda value: f"{value.numerator}/{value.denominator}"),
    ("builtins", "complex"): ("complex", lambda value: repr(complex(value.real + 0.0, value.imag + 0.0)).strip("()")),
    ("uuid", "UUID"): ("uuid", str),
    ("re", "Pattern"): ("regexp", _pattern_text),
    **{
        ("pathlib", name): ("path", lambda value: value.as_posix())
        for name in ("PosixPath", "WindowsPath", "PurePosixPath", "PureWindowsPath")
    },
}


def scalar_reader(cls: type) -> Callable[[Any], object] | None:
    """What takes the snapshot of exactly this class, if it is a scalar."""
    known = _WRITERS.get((str(cls.__module__).partition(".")[0], cls.__name__))
    if known is None:
        return None
    kind, write = known
    return lambda value: {"$": "scalar", "type": kind, "value": shorten(write(value))}
