"""A SQLite in memory, which all of the application's connections share. Commits are real, and a copy undoes them."""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from ..channel import Message
from ..text import shorten
from ..world import randomness, scene
from . import cells, drivers, schema
from .sqlite_catalogue import describe_table, quoted, table_names
from .store import Store, is_housekeeping, pinned_now

_ADDRESS = "file:confidence?mode=memory&cache=shared"
_MOST_QUERIES = 200
_LAST_KEY_OF_AN_INPUT = 1000
_NOW = re.compile(r"(?i)(?<=[(,])\s*'now'(?=\s*[,)])")
_ONLY_READS = re.compile(r"(?i)\s*select\b")
_FAILURES = (("no such table", "42P01"), ("no such column|has no column", "42703"), ("constraint failed", "23000"))
_EXISTS_ALREADY = re.compile("already exists|duplicate column")
# SQLite takes another dialect's keywords and built-in tables for the application's names.
_OF_ANOTHER_DIALECT = re.compile(
    r"no such column: ([A-Z_]+|(?i:year|month|week|day|hour|minute|second|current_\w+|localtime\w*|xmax|ctid))$"
    r"|(?i:no such table: (information_schema\.|public\.|pg_|dual$|generate_series|unnest|jsonb?_))"
)

Contents = dict[str, tuple[list[str], Counter[tuple[Any, ...]]]]


def with_pinned_time(sql: str) -> str:
    return _NOW.sub(lambda _: f"'{pinned_now()}'", sql)


def _code_of(error: Exception) -> str:
    if drivers.replaced_server and _OF_ANOTHER_DIALECT.search(str(error)):
        return "HY000"
    return next((code for words, code in _FAILURES if re.search(words, str(error))), "HY000")


def _statements(script: str) -> list[str]:
    found = [""]
    for part in script.split(";"):
        found[-1] += f"{part};"
        if sqlite3.complete_statement(found[-1]):
            found.append("")
    return found


class _Sqlite(Store):
    kind = "sqlite"

    def __init__(self) -> None:
        super().__init__()
        self._connections: WeakSet[Any] = WeakSet()
        # The database lasts as long as a connection to it.
        self._own = self.attach(sqlite3.Connection, isolation_level=None)
        self._own.execute("PRAGMA foreign_keys = ON")
        self._blank = sqlite3.Connection(":memory:", check_same_thread=False)
        self._is_blank_stale = True
        self._is_reversed = self._is_lasting = self._has_rows = False
        self._before: Contents | None = None
        self._use: Message = {}

    def attach(self, factory: Callable[..., Any], **options: Any) -> Any:
        connection = factory(_ADDRESS, **{**options, "uri": True, "check_same_thread": False, "timeout": 0})
        # With a file, a reader would not wait for another connection's open transaction either.
        sqlite3.Cursor(connection).execute("PRAGMA read_uncommitted = ON")
        for name, part in (("timestamp", slice(19)), ("date", slice(10)), ("time", slice(11, 19))):
            connection.create_function(f"current_{name}", 0, lambda part=part: pinned_now()[part])
        connection.create_function("random", 0, lambda: randomness.source.bits(64) - 2**63)
        if factory is not sqlite3.Connection:
            self._connections.add(connection)
        return connection

    def before_statement(self, connection: Any, sql: str) -> None:
        self.begin()
        if self.is_defining:
            return
        if vars(connection).get("is_reversed", False) != self._is_reversed:
            connection.is_reversed = self._is_reversed
            sqlite3.Cursor(connection).execute(f"PRAGMA reverse_unordered_selects = {int(self._is_reversed)}")
        if self._before is None and not _ONLY_READS.match(sql):
            self._before = self._contents()

    def note(self, sql: str, parameters: Any, rows: int, error: Exception | None = None) -> None:
        if self.is_defining or len(self._use["queries"]) >= _MOST_QUERIES or is_housekeeping(sql):
            return
        if isinstance(parameters, dict):
            parameters = [parameters.get(name) for name in re.findall(r"[:@$](\w+)", sql)]
            sql = re.sub(r"[:@$]\w+", "?", sql)
        query = {"sql": shorten(sql), "parameters": [cells.as_text(each) for each in parameters], "rows": rows}
        if error is not None:
            query["failed"] = _code_of(error)
        self._use["queries"].append(query)

    def defined_by(self, migrate: Callable[[], None]) -> list[str]:
        migrate()
        return [line for line in self._own.iterdump() if not is_housekeeping(line) and "sqlite_sequence" not in line]

    def _define(self, scripts: list[str]) -> None:
        """What is there already stays: the user's `setup` or the application's start may have filled it."""
        kept = set(table_names(self._own))
        self._own.execute("PRAGMA foreign_keys = OFF")
        for statement in (each for script in scripts for each in _statements(script)):
            if not (kept and re.match(r"(?i)\s*(drop|insert)\b", statement)):
                self._try(statement)
        self._own.commit()
        self._own.execute("PRAGMA foreign_keys = ON")
        self._is_blank_stale = True

    def _try(self, statement: str) -> None:
        try:
            self._own.execute(with_pinned_time(statement))
        except (sqlite3.Error, sqlite3.Warning) as error:
            if self.problem is None and not _EXISTS_ALREADY.search(str(error)):
                self.problem = f"{' '.join(statement.split())[:60]}: {error}"

    def _keep_as_blank(self) -> None:
        counted = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
        for (name,) in self._own.execute(counted).fetchall():
            self._own.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            self._own.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, _LAST_KEY_OF_AN_INPUT))
        self._own.backup(self._blank)
        self._is_blank_stale = False
        for name in table_names(self._own):
            if name not in self.tables:
                self.tables[name] = schema.Table(describe_table(self._own, name))

    def _load(self, database: Message | None) -> None:
        self._use = {"queries": []}
        self._before = None
        self._is_reversed = bool(database and database.get("reversed"))
        # What the application writes as it starts stays, as it would.
        self._is_lasting = scene.is_importing() and "args" not in scene.given
        if self._is_blank_stale and not self._is_lasting:
            self._keep_as_blank()
        if database is None:
            self._use["catalogue"] = []
        self._has_rows = database is not None
        for given in database["tables"] if database else ():
            if given["name"] in self.tables:
                self._insert(self.tables[given["name"]], given["rows"])

    def _insert(self, table: schema.Table, rows: list[Message]) -> None:
        name = table.facts["name"]
        kinds = {column["name"]: column["type"] for column in table.facts["columns"]}
        for index, row in enumerate(rows):
            columns = [column for column in row if column in kinds]
            values = [cells.stored(row[column], kinds[column], table.with_microseconds) for column in columns]
            listed = f"({', '.join(map(quoted, columns))}) VALUES ({', '.join('?' * len(columns))})"
            try:
                self._own.execute(f"INSERT INTO {quoted(name)} {listed if columns else 'DEFAULT VALUES'}", values)
            except (sqlite3.Error, OverflowError, UnicodeError):
                self._use.setdefault("refused", []).append(f"{name} {index}")

    def _contents(self) -> Contents:
        found: Contents = {}
        for name in table_names(self._own):
            with suppress(sqlite3.Error):
                cursor = self._own.execute(f"SELECT * FROM {quoted(name)}")
                found[name] = [column[0] for column in cursor.description], Counter(cursor)
        return found

    def _end(self) -> Message:
        for connection in list(self._connections):
            with suppress(sqlite3.Error):
                connection.rollback()
        if self._is_lasting:
            self._is_blank_stale = True
            return {}
        if self._before is not None and (written := self._written(self._before, self._contents())):
            self._use["written"] = written
        if self._before is not None or self._has_rows:
            self._blank.backup(self._own)
        return {**self._use, "inPlaceOf": drivers.replaced_server} if drivers.replaced_server else self._use

    def _written(self, before: Contents, after: Contents) -> list[Message]:
        def shown(name: str, columns: list[str], rows: Counter[tuple[Any, ...]]) -> list[Message]:
            known = self.tables[name].facts["columns"] if name in self.tables else ()
            kinds = {column["name"]: column["type"] for column in known}
            return [
                {column: cells.read(value, kinds.get(column, "other")) for column, value in zip(columns, row)}
                for row in rows.elements()
            ]

        written = []
        for name in sorted({*before, *after}):
            (old_columns, old), (columns, new) = (each.get(name, ([], Counter())) for each in (before, after))
            if old != new:
                removed, added = shown(name, old_columns, old - new), shown(name, columns, new - old)
                written.append({"table": name, "removed": removed, "added": added})
        return written


store = _Sqlite()
