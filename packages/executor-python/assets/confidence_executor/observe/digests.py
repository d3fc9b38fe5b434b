"""Digests of what is too large to send. Equal values have one digest, but for rounding and an object's new fields."""

from __future__ import annotations

from typing import Any

from ..channel import Message
from ..text import digest

_SAME_AS_WRITTEN = frozenset((int, str, bool, type(None)))
_MAY_VARY = ("error", "result", "cycle", "iterator")

# How many values have gone into digests, for the search's budget.
work = 0


def too_large() -> Message:
    return {"$": "opaque", "type": "too large"}


def fold(snapshot: Any) -> Message:
    """Its parts are digests already. There is none where a part is unknown."""
    if type(snapshot) is dict and snapshot["$"] == "opaque":
        return snapshot
    writer = _Writer()
    text = writer.write(snapshot)
    return {**too_large(), "digest": digest(text), "exact": writer.exact} if writer.known else too_large()


class _Writer:
    def __init__(self) -> None:
        self.exact = True
        self.known = True
        self._has_methods = False

    def write(self, part: Any) -> str:
        kind = type(part)
        if kind is list:
            is_flat = _SAME_AS_WRITTEN.issuperset(map(type, part))
            return ascii(part) if is_flat else f"[{', '.join(map(self.write, part))}]"
        if kind is float:
            self.exact = False
            return f"~{part + 0.0:.10g}"
        return self._tagged(part) if kind is dict else ascii(part)

    def _tagged(self, part: Message) -> str:
        tag = part["$"]
        if tag == "opaque":
            self.exact = self.exact and part.get("exact", False)
            self.known = self.known and ("digest" in part or (self._has_methods and part["type"] != "too large"))
            return f"#{part.get('digest', part['type'])}"
        if tag == "float":
            return self.write(float(part["value"]))
        if tag == "function":
            return "function"
        if tag == "instance":
            self._has_methods = not part.get("data")
        if self._has_methods or tag in _MAY_VARY:
            self.exact = False
        if tag == "error":
            return f"{part['classes'][0]}({self._unordered(part['entries'])})"
        if tag == "instance":
            return f"{part['class']}({self._unordered(part['entries'])};{self.write(part.get('content'))})"
        if tag == "tuple":
            return f"({self.write(part['items'])})"
        if tag in ("object", "map", "set"):
            return f"{tag}({self._unordered(part['items' if tag == 'set' else 'entries'])})"
        return ascii(part)

    def _unordered(self, items: list[Any]) -> str:
        return ",".join(sorted(map(self.write, items)))
