"""Records a call on a client as one on any stand-in is."""

from __future__ import annotations

from ...observe.records import record, records
from ...observe.snapshot import snapshot
from ...world import scene


def note_call(name: str, *args: object, role: str = "effect") -> None:
    if not scene.is_importing():
        record("calls", {"name": name, "args": [snapshot(each) for each in args], "role": role})


def note_unanswered(service: str) -> None:
    """A read that meets no data shows nothing of what it would find, so the input earns no pass."""
    if not scene.is_importing():
        refusal = {"kind": "refused", "what": f"a query of {service}, whose stand-in holds no data"}
        if refusal not in records.get("effects", ()):
            record("effects", refusal)
