"""Reads from SQLite the tables of which no ORM tells."""

from __future__ import annotations

import re
from typing import Any

from ..channel import Message

# The first whose word is in the declared type counts.
_TYPES = (
    ("BOOL", "boolean"),
    ("INT", "integer"),
    ("TIMESTAMP|DATETIME", "timestamp"),
    ("DATE", "date"),
    ("TIME", "time"),
    ("JSON", "json"),
    ("REAL|FLOA|DOUB", "float"),
    ("DEC|NUM", "decimal"),
    ("BLOB", "binary"),
)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def table_names(connection: Any) -> list[str]:
    listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    return [name for (name,) in listed]


def describe_table(connection: Any, name: str) -> Message:
    def ask(pragma: str, subject: str = name) -> list[Any]:
        return list(connection.execute(f"PRAGMA {pragma}({quoted(subject)})"))

    def key_of(table: str) -> list[str]:
        return [row[1] for row in sorted(ask("table_info", table), key=lambda row: row[5]) if row[5]]

    keys: dict[int, Message] = {}
    for number, _, table, own, other, *_ in ask("foreign_key_list"):
        key = keys.setdefault(number, {"columns": [], "table": table, "references": [] if other else key_of(table)})
        key["columns"].append(own)
        key["references"] += [other] if other else []
    indexes = [index for _, index, is_unique, origin, *_ in ask("index_list") if is_unique and origin != "pk"]
    unique = [[row[2] for row in ask("index_info", index)] for index in indexes]
    (sql,) = connection.execute("SELECT sql FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    views = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'")
    return {
        "name": name,
        "columns": [_column(*row[1:]) for row in ask("table_info")],
        "primaryKey": key_of(name),
        "unique": [columns for columns in unique if all(columns)],
        "foreignKeys": list(keys.values()),
        "checks": re.findall(r"(?i)\bCHECK\s*\(((?:[^()]|\([^()]*\))*)\)", sql),
        "behind": [view for view, text in views if re.search(rf"\b{re.escape(name)}\b", text)],
    }


def _column(name: str, declared: str, is_required: int, default: object, place_in_key: int) -> Message:
    kind = next((kind for words, kind in _TYPES if re.search(words, declared.upper())), "text")
    return {
        "name": name,
        "type": kind,
        "nullable": not (is_required or place_in_key),
        "hasDefault": default is not None,
    }
