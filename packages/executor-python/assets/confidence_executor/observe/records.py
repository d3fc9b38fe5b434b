"""The lists that an outcome gathers as its input runs: `calls`, `effects` and `gaps`."""

from __future__ import annotations

# A loop that makes more than this is compared by its start.
_MOST_RECORDS = 1000

records: dict[str, list[object]] = {}


def record(field: str, item: object) -> None:
    items = records.setdefault(field, [])
    if len(items) < _MOST_RECORDS:
        items.append(item)
