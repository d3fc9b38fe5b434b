"""Writes Python values as recipes."""

from __future__ import annotations

import math
import re
from enum import Enum
from types import BuiltinFunctionType, FunctionType
from typing import Any

from .source.project import Project
from .source.runtime import MISSING, is_a
from .specs import Recipe

MAX_SAFE_INTEGER = 2**53 - 1
_MAX_BITS = 4000
_MAX_ITEMS = 64
_MAX_TEXT = 4000
_MAX_DEPTH = 6
_FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
_SCALARS = {
    "datetime": "datetime",
    "date": "date",
    "time": "time",
    "Decimal": "decimal",
    "Fraction": "fraction",
    "UUID": "uuid",
    "PosixPath": "path",
    "WindowsPath": "path",
}
_SCALAR_MODULES = ("datetime", "decimal", "fractions", "uuid", "pathlib")


class Built:
    """A value that is only known as its recipe, such as an instance that a test makes."""

    def __init__(self, recipe: Recipe, cls: type | None = None) -> None:
        self.recipe = recipe
        self.cls = cls


class _Unwritable(Exception):
    pass


def recipe_of(project: Project, value: Any) -> Recipe:
    """`MISSING` for a value that no recipe of a modest size builds."""
    try:
        return _write(project, value, _MAX_DEPTH)
    except _Unwritable:
        return MISSING


def recipes_of(project: Project, values: list[Any]) -> list[Recipe]:
    return [recipe for recipe in (recipe_of(project, value) for value in values) if recipe is not MISSING]


def is_plain(recipe: Recipe) -> bool:
    """Whether it holds no instance or reference. Only such a value can be checked against a spec."""
    if isinstance(recipe, dict):
        return recipe.get("$") not in ("instance", "reference") and all(map(is_plain, recipe.values()))
    return not isinstance(recipe, list) or all(map(is_plain, recipe))


def flag_letters(flags: int) -> str:
    return "".join(letter for letter, flag in _FLAGS.items() if flags & flag)


def is_scalar_class(cls: type) -> bool:
    return str(cls.__module__).partition(".")[0] in _SCALAR_MODULES and cls.__name__ in (*_SCALARS, "timedelta", "Path")


def _write(project: Project, value: Any, depth: int) -> Recipe:
    kind = type(value)
    if (kind is str or is_scalar_class(kind)) and project.root in str(value):
        # The other revision lives somewhere else.
        raise _Unwritable
    if value is None or kind is bool or (kind is str and len(value) <= _MAX_TEXT):
        return value
    if kind is Built:
        return value.recipe
    if kind is int and value.bit_length() <= _MAX_BITS:
        return value if abs(value) <= MAX_SAFE_INTEGER else {"$": "bigint", "value": str(value)}
    if kind is float:
        return _float(value)
    if kind in (bytes, bytearray) and len(value) <= _MAX_TEXT:
        return {"$": "binary", "as": kind.__name__, "values": list(value)}
    if kind in (list, tuple, set, frozenset, dict) and depth > 0 and len(value) <= _MAX_ITEMS:
        return _container(project, value, depth - 1)
    if kind is re.Pattern and isinstance(value.pattern, str):
        return {"$": "scalar", "type": "regexp", "value": f"/{value.pattern}/{flag_letters(value.flags)}"}
    if is_scalar_class(kind):
        return _scalar(value)
    return {"$": "reference", "to": _reference(project, value)}


def _float(value: float) -> Recipe:
    if not math.isfinite(value):
        return {"$": "float", "value": "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"}
    return {"$": "float", "value": "-0" if str(value) == "-0.0" else value} if value.is_integer() else value


def _scalar(value: Any) -> Recipe:
    name = type(value).__name__
    if name == "timedelta":
        return {"$": "scalar", "type": name, "value": f"{value.total_seconds():f}".rstrip("0").rstrip(".")}
    write = getattr(value, "isoformat", None) or getattr(value, "as_posix", value.__str__)
    return {"$": "scalar", "type": _SCALARS[name], "value": write()}


def _container(project: Project, value: Any, depth: int) -> Recipe:
    if type(value) is dict:
        entries = [[_write(project, key, depth), _write(project, item, depth)] for key, item in value.items()]
        return {"$": "object" if all(type(key) is str for key in value) else "map", "entries": entries}
    items = [_write(project, item, depth) for item in value]
    if type(value) is list:
        return items
    if type(value) is tuple:
        return {"$": "tuple", "items": items}
    return {"$": "set", "items": sorted(items, key=repr), **({"frozen": True} if type(value) is frozenset else {})}


def _reference(project: Project, value: Any) -> Recipe:
    if is_a(value, Enum):
        owner = project.reference(type(value))
        if owner and value._name_ in type(value).__members__:
            return {**owner, "name": f"{owner['name']}.{value._name_}"}
    elif is_a(value, (type, FunctionType, BuiltinFunctionType)) and (reference := project.reference(value)):
        return reference
    raise _Unwritable
