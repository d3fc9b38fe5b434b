"""Which mutable parts a result has in common with the arguments, and with earlier results."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable
from itertools import islice
from json import dumps
from typing import Any

from ..channel import Message
from .plain import PLAIN
from .shapes import shape_of, stored_fields

_MOST_PARTS = 400
_MOST_SHARES = 64
_MUTABLE = (list, dict, set, deque)
_SEQUENCES = (list, tuple, deque)

# A value, the part that holds it, and how that names it.
Part = tuple[Any, Any, object]


def _is_mutable(value: object) -> bool:
    """An object with methods may be immutable by design, as a date or an amount of money mostly is."""
    cls = type(value)
    if issubclass(cls, _MUTABLE):
        return True
    shape = shape_of(cls)
    return shape.is_data and not shape.is_frozen


def _inside(value: Any) -> Iterable[tuple[object, object]]:
    """Runs none of the value's own code. An attribute's name comes in a tuple."""
    cls = type(value)
    if issubclass(cls, dict):
        return dict.items(value)
    for base in _SEQUENCES:
        if issubclass(cls, base):
            return enumerate(base.__iter__(value))
    shape = shape_of(cls)
    if shape.form != "instance" or not (shape.own or shape.is_data):
        return ()
    return (((name,), field) for name, field in stored_fields(value, shape).items() if name[:1] != "_")


def _parts_of(root: object, stop: Container[int] = ()) -> list[Part]:
    """The outermost first. It does not go inside the parts whose ids are in `stop`."""
    if type(type(root)) is type and type(root) in PLAIN:
        return []
    parts: list[Part] = [(root, None, None)]
    seen = {id(root)}
    room = _MOST_PARTS
    for parent in parts:
        if id(parent[0]) in stop:
            continue
        for key, value in islice(_inside(parent[0]), room):
            room -= 1
            if (type(type(value)) is not type or type(value) not in PLAIN) and id(value) not in seen:
                seen.add(id(value))
                parts.append((value, parent, key))
    return parts


def _path_of(part: Part) -> str:
    _, parent, key = part
    if parent is None:
        return ""
    if type(key) is tuple and len(key) == 1 and type(key[0]) is str:
        return f"{_path_of(parent)}.{key[0]}"
    return f"{_path_of(parent)}[{dumps(key) if type(key) in (str, int) else '…'}]"


def sharing_of(result: object, receiver: object, args: list[Any], earlier_results: list[Any]) -> Message:
    if result is receiver or (type(type(result)) is type and type(result) in PLAIN):
        return {}
    try:
        return _find_sharing(result, receiver, args, earlier_results)
    except Exception:
        # A value that refuses to be looked into, as its snapshot says.
        return {}


def _find_sharing(result: object, receiver: object, args: list[Any], earlier_results: list[Any]) -> Message:
    owners: dict[int, Message] = {}
    for place, root in enumerate([receiver, *args], -1):
        mutable = [part for part in _parts_of(root) if _is_mutable(part[0])]
        nested = any(parent is not None for _, parent, _ in mutable)
        owners.update((id(value), {"argument": place, "nested": nested}) for value, _, _ in mutable)
    handed_out = {id(value) for earlier in earlier_results for value, _, _ in _parts_of(earlier)}
    if not owners and not handed_out:
        return {}

    parts = _parts_of(result, owners)
    found: Message = {}
    if shared := [part for part in parts if id(part[0]) in owners]:
        found["shares"] = [{"path": _path_of(part), **owners[id(part[0])]} for part in shared[:_MOST_SHARES]]
    if any(id(value) in handed_out and _is_mutable(value) for value, _, _ in parts):
        found["reused"] = True
    return found
