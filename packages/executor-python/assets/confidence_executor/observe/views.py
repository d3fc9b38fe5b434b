"""How adapters show a library's values, where the fields as they are stored would say too much or too little."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple


class Fields(NamedTuple):
    """An instance of the value's class with these. Without any, it cannot be looked into."""

    fields: dict[str, Any] | None
    # The class's name in place of its own, where every field counts.
    as_data: str | None = None


# Each tells the classes that it is for. It gives `Fields`, or another value to show in that one's place.
views: list[tuple[Callable[[type], bool], Callable[[Any], Any]]] = []


def show(base: type, view: Callable[[Any], Any]) -> None:
    views.append((lambda cls: issubclass(cls, base), view))


def view_of(cls: type) -> Callable[[Any], Any] | None:
    return next((view for applies, view in views if applies(cls)), None)
