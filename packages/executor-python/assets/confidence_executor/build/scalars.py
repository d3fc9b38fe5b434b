"""The standard library's values that recipes write as text."""

from __future__ import annotations

import re
from importlib import import_module

from ..observe.scalars import FLAGS, MICROSECONDS


def build_scalar(kind: str, text: str) -> object:
    if kind in ("date", "datetime", "time"):
        return getattr(import_module("datetime"), kind).fromisoformat(re.sub("Z$", "+00:00", text))
    if kind == "timedelta":
        microseconds = round(import_module("fractions").Fraction(text) * MICROSECONDS)
        return import_module("datetime").timedelta(microseconds=microseconds)
    if kind == "regexp":
        source, _, letters = text[1:].rpartition("/")
        return re.compile(source, sum(FLAGS.get(letter, 0) for letter in set(letters)))
    module, name = {
        "decimal": ("decimal", "Decimal"),
        "fraction": ("fractions", "Fraction"),
        "complex": ("builtins", "complex"),
        "uuid": ("uuid", "UUID"),
        "path": ("pathlib", "Path"),
        "url": ("builtins", "str"),
    }[kind]
    return getattr(import_module(module), name)(text)
