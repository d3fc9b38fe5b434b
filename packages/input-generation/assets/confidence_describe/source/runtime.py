"""Looks at the project's objects without trusting them: a proxy may raise on any attribute, even `__class__`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

MISSING: Any = object()


def is_a(value: object, kinds: type | tuple[type, ...]) -> bool:
    return issubclass(type(value), kinds)


def is_class(value: object) -> bool:
    return is_a(value, type)


def inherits(value: Any, base: type) -> bool:
    """Unlike `issubclass`, it takes any value and any protocol."""
    return is_class(value) and any(cls is base for cls in value.__mro__)


def peek(value: object, name: str, default: Any = None) -> Any:
    try:
        return getattr(value, name)
    except Exception:
        return default


def class_members(cls: type) -> Iterator[tuple[str, Any, type]]:
    """Each member as it is stored, with the class that defines it; the nearest classes first."""
    seen: set[str] = set()
    for owner in cls.__mro__[:-1]:
        for name, value in list(vars(owner).items()):
            if name not in seen and isinstance(name, str):
                seen.add(name)
                yield name, value, owner


def subclasses_of(cls: type) -> list[type]:
    return type.__subclasses__(cls)


def definer_of(cls: type, name: str) -> type | None:
    return next((owner for owner in cls.__mro__ if name in vars(owner)), None)


def annotations_of(value: Any) -> dict[str, Any]:
    """A function's or class's own annotations, each as it is stored: an object, or text."""
    if sys.version_info >= (3, 14):
        import annotationlib

        try:
            return annotationlib.get_annotations(value)
        except Exception:
            return annotationlib.get_annotations(value, format=annotationlib.Format.STRING)
    else:
        found = vars(value).get("__annotations__") if is_class(value) else peek(value, "__annotations__")
        return found if isinstance(found, dict) else {}
