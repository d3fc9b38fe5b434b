"""What a body does with one value, and with the values that it takes out of it."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..declared.hints import Hint


class Usage:
    def __init__(self, name: str = "") -> None:
        self.name = name
        # How many operations suggest each kind of value, such as `text`, `number` or `mapping`.
        self.votes: Counter[str] = Counter()
        # Constants that it is compared with, or that stand in for it.
        self.values: list[Any] = []
        # The classes that it is tested for, and the hints of the parameters that it is passed to.
        self.tested: list[Hint] = []
        self.passed: list[Hint] = []
        self.nullable = False
        self.is_condition = False
        # It is the whole right side of a `%`, which would take a tuple apart.
        self.printed_alone = False
        # It is written with `%d`.
        self.printed_whole = False
        # The code allows for this key or attribute being absent.
        self.optional = False
        self.attributes: dict[str, Usage] = {}
        self.keys: dict[str, Usage] = {}
        self.positions: dict[int, Usage] = {}
        # How many names it is unpacked into.
        self.arity: int | None = None
        # What iterating gives, what a computed key or index gives, and what calling gives.
        self.element: Usage | None = None
        self.item: Usage | None = None
        self.result: Usage | None = None
        self.awaited = False
        # As a result: the code does something with it.
        self.used = False
        # As a method's result: it may take the place of the object, as in `if name: query = query.filter(name)`.
        self.replaces_owner = False

    def attribute(self, name: str) -> Usage:
        return self.attributes.setdefault(name, Usage(name))

    def key(self, name: str) -> Usage:
        return self.keys.setdefault(name, Usage(name))

    def position(self, index: int) -> Usage:
        return self.positions.setdefault(index, Usage())

    def iterated(self) -> Usage:
        self.element = self.element or Usage()
        return self.element

    def indexed(self) -> Usage:
        self.item = self.item or Usage()
        return self.item

    def called(self) -> Usage:
        self.result = self.result or Usage()
        return self.result

    def vote_like(self, value: Any) -> None:
        """It meets this constant in a comparison or a sum, so it is probably of the same kind."""
        kind = _KINDS.get(type(value))
        if kind:
            self.votes[kind] += 1

    def equals(self, value: Any) -> None:
        if value is None:
            self.nullable = True
        elif type(value) in (str, bytes, int, float, bool) or hasattr(type(value), "__members__"):
            self.values.append(value)
            self.vote_like(value)


_KINDS = {
    str: "text",
    bytes: "bytes",
    int: "number",
    float: "fraction",
    bool: "boolean",
    list: "sequence",
    dict: "mapping",
}
