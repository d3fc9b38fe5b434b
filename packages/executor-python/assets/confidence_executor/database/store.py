"""What a SQLite and a PostgreSQL share: each is made when it is first needed, and serves one input at a time."""

from __future__ import annotations

import re
from collections.abc import Callable

from ..channel import Message
from ..world import scene
from ..world.aside import aside
from ..world.clock import pinned
from . import drivers, schema

# Drivers ask these once for each connection, so whichever input came first would have them.
_HOUSEKEEPING = re.compile(
    r"\s*(begin|commit|end|rollback|savepoint|release|pragma|set|show)\b|.*\b(pg_catalog|pg_type|sqlite_master)\b"
    r"|\s*select (current_schema|set_config|sqlite_|json\(|cast\('test )",
    re.IGNORECASE | re.DOTALL,
)


def pinned_now() -> str:
    from datetime import datetime, timezone

    return datetime.fromtimestamp(pinned.start // 10**6 / 1000, timezone.utc).isoformat(" ", "milliseconds")[:-6]


def is_housekeeping(sql: str) -> bool:
    return _HOUSEKEEPING.match(sql) is not None


class Store:
    kind: str

    def __init__(self) -> None:
        self.tables: dict[str, schema.Table] = {}
        self.is_defining = False
        self.has_begun = False
        # Why a part of the schema is missing.
        self.problem: str | None = None
        self._scripts: list[str] = []
        self._left_to_code: dict[str, str] | None = None
        self._model_count: int | None = None
        self._rows: tuple[Message, Message] | None = None

    def prepare(self) -> None:
        """To be called on the main thread before a connection is made, and as each input starts."""
        if self.is_defining:
            return
        if self.prepare not in drivers.preparations:
            drivers.preparations.append(self.prepare)
        if not drivers.leaves_schema_to_setup and not self.has_begun and self._model_count != schema.model_count():
            self.is_defining = True
            try:
                aside(self._define_all)
            finally:
                self.is_defining = False
        given = scene.given.get("database")
        if given is not None and (self._rows is None or self._rows[0] is not given):
            # A default that makes a query finds no rows yet.
            self._rows = given, {"tables": []}
            self._rows = given, aside(lambda: schema.completed(given, self.tables))

    def begin(self) -> None:
        """To be called before each statement. An input that makes none costs nothing."""
        if not self.has_begun and not self.is_defining:
            self.has_begun = True
            scene.after_input(self._finish)
            is_current = self._rows is not None and self._rows[0] is scene.given.get("database")
            self._load(self._rows[1] if self._rows and is_current else None)

    def _define_all(self) -> None:
        self._model_count = schema.model_count()
        self.tables = schema.tables_by_name()
        scripts = schema.scripts_for(self.kind)
        unmade = [script for script in scripts if script.startswith(schema.UNMADE)]
        self.problem = unmade[0].removeprefix(schema.UNMADE) if unmade else None
        self._scripts, self._left_to_code = [script for script in scripts if script not in unmade], None
        self._define(self._scripts)

    def _migration_needed_by(self, queries: list[Message]) -> str | None:
        failed = " ".join(query["sql"] for query in queries if query.get("failed", "").startswith("42"))
        if not failed:
            return None
        if self._left_to_code is None:
            self._left_to_code = aside(lambda: schema.left_to_code(self._scripts))
        files = filter(None, map(self._left_to_code.get, re.findall(r"\w+", failed.lower())))
        return next((f"{file} is code, and is not run" for file in files), None)

    def _finish(self, outcome: Message) -> None:
        self.has_begun = False
        use = self._end()
        use["queries"] = [query for query in use.get("queries", ()) if not is_housekeeping(query["sql"])]
        if problem := use.get("problem") or self.problem or self._migration_needed_by(use["queries"]):
            use["problem"] = problem
        if "catalogue" in use:
            known = {table["name"]: table for table in use["catalogue"]}
            known.update({name: {**known.get(name, {}), **table.facts} for name, table in self.tables.items()})
            use["catalogue"] = list(known.values())
        if use["queries"] or use.get("written"):
            outcome["database"] = use

    def defined_by(self, migrate: Callable[[], None]) -> list[str]:
        """The schema that migrations leave, as scripts, when they are code."""
        raise NotImplementedError

    def _define(self, scripts: list[str]) -> None:
        raise NotImplementedError

    def _load(self, database: Message | None) -> None:
        raise NotImplementedError

    def _end(self) -> Message:
        """Puts the database back, and gives a `DatabaseUse`."""
        raise NotImplementedError
