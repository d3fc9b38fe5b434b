"""A MongoDB whose collections are empty. What is written to one is an effect."""

from __future__ import annotations

import logging
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ...load.patching import replace
from .calls import note_call, note_unanswered

_WRITES = ("insert_one", "insert_many", "update_one", "update_many", "replace_one", "delete_one", "delete_many")
_ID = "0" * 23 + "1"


class _NoDocuments(list[Any]):
    """Stands for a cursor."""

    def _same(self, *_args: Any, **_options: Any) -> Any:
        return self

    sort = skip = limit = _same

    def to_list(self, *_args: Any, **_options: Any) -> list[Any]:
        return []


_READS: dict[str, Callable[[], Any]] = {
    "find": _NoDocuments,
    "aggregate": _NoDocuments,
    "distinct": list,
    "find_one": lambda: None,
    "count_documents": int,
    "find_one_and_update": lambda: None,
}


def _write(name: str) -> Callable[..., Any]:
    def write(collection: Any, *args: Any, **options: Any) -> Any:
        from bson import ObjectId

        given = [
            *args,
            *(options.pop(each) for each in ("document", "documents", "filter", "update") if each in options),
        ]
        note_call(f"{collection.name}.{name}", *given, *([options] if options else []))
        ids = {"inserted_id": ObjectId(_ID), "inserted_ids": [ObjectId(_ID)], "upserted_id": None}
        return SimpleNamespace(**ids, acknowledged=True, matched_count=1, modified_count=1, deleted_count=1)

    return write


def _read(answer: Callable[[], Any]) -> Callable[..., Any]:
    def read(*_args: Any, **_options: Any) -> Any:
        note_unanswered("MongoDB")
        return answer()

    return read


def patch(pymongo: Any) -> None:
    real_init = pymongo.MongoClient.__init__

    def init(self: Any, host: Any = None, *_args: Any, **_options: Any) -> None:
        """Only the database's name is kept of the address, and no thread starts to watch a server."""
        name = str(host or "").partition("://")[2].partition("/")[2].partition("?")[0]
        real_init(self, f"mongodb://stand-in/{name}", connect=False)

    replace(pymongo.MongoClient, __init__=init)
    logging.getLogger("pymongo").setLevel(logging.WARNING)
    collection = pymongo.collection.Collection
    replace(collection, **{name: _write(name) for name in _WRITES}, create_index=lambda *_args, **_options: "index")
    replace(collection, **{name: _read(answer) for name, answer in _READS.items()})
