"""What the revision says of its tables: an ORM's models, or else the SQL that it commits."""

from __future__ import annotations

import ast
import marshal
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from ..channel import Message
from ..load import repository
from . import drivers

_DEFINES = r"(?i)\b(create|alter)\s+(table|type|(unique\s+)?index|view|trigger)\b"
_UNDOES = re.compile(r"(^|[/._-])(down|rollback|undo)\.sql$")
_DOWN_PART = re.compile(r"^--\s*(migrate:down|\+goose down|\+migrate down).*", re.IGNORECASE | re.MULTILINE | re.DOTALL)
_MIGRATION = re.compile(r"(?i)migrat|(^|/)v?\d[^/]*$")
_CODE_MIGRATION = r"^\s*from (alembic|yoyo) import|^from django\.db import .*\bmigrations\b"
_NAMED_BY_CODE = re.compile(
    r"""(?i)["'](\w+)["']|\b(?:add|table|view|function|to)\s+(?:column\s+)?(?:if not exists\s+)?(\w+)"""
)
# Among the scripts, one that starts so tells of a part that could not be made. It is cached with them.
UNMADE = "-- unmade: "


class Table(NamedTuple):
    # A `Table` of `catalogue.ts`.
    facts: Message
    # By column: the cell that the ORM gives a row which leaves it out.
    defaults: Mapping[str, Callable[[], Any]] = {}
    # By column: what the application stores for a cell, as the hash of a password.
    encoders: Mapping[str, Callable[[Any], Any]] = {}
    with_microseconds: bool = False


class Models(Protocol):
    """One ORM's models. `kind` is `sqlite` or `postgresql`."""

    def count(self) -> int:
        """It grows as modules with models are imported."""

    def tables(self) -> list[Table]: ...

    def scripts(self, kind: str) -> list[str]: ...


orms: list[Models] = []


def model_count() -> int:
    return sum(orm.count() for orm in orms)


def tables_by_name() -> dict[str, Table]:
    return {table.facts["name"]: table for orm in orms for table in orm.tables()}


def scripts_for(kind: str) -> list[str]:
    return [script for orm in orms if orm.count() for script in orm.scripts(kind)] or written_scripts()


def cached(content: Any, make: Callable[[], list[str]]) -> list[str]:
    """For scripts that take long to make. The processes of one side share them."""
    scripts: list[str] = drivers.code_cache.fetch("schema", marshal.dumps(content, 2), make)
    return scripts


def sql_files() -> list[str]:
    """One whole schema where there is one, and then the migrations in their order, since it may be only the first."""
    files = [file for file in repository.files_with(".sql", _DEFINES) if not _UNDOES.search(file)]
    whole = [file for file in files if re.search(r"(^|/)(schema|structure|init)\.sql$", file)]
    later = [file for file in files if not whole or (file != whole[0] and _MIGRATION.search(file))]
    return whole[:1] + sorted(later, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), file))


def unmade(what: str, error: Exception) -> str:
    return f"{UNMADE}{what}: {' '.join(str(error).split())[:200]}"


def left_to_code(scripts: list[str]) -> dict[str, str]:
    """The names that the scripts lack and a migration in Python has, each with its file. Those are not run."""
    made = set(re.findall(r"\w+", " ".join(scripts).lower()))
    files = repository.files_with(".py", _CODE_MIGRATION)
    named = ((found, file) for file in files for found in _NAMED_BY_CODE.finditer(repository.text_of(file)))
    return {name: file for found, file in named if (name := (found[1] or found[2]).lower()) not in made}


def written_scripts() -> list[str]:
    if files := sql_files():
        return [_DOWN_PART.sub("", repository.text_of(file)) for file in files]
    return [
        script
        for file in repository.files_with(".py", drivers.CREATES_TABLE.pattern)
        for script in _definitions_in(file)
    ]


def _definitions_in(file: str) -> list[str]:
    try:
        nodes = [node for node in ast.walk(ast.parse(repository.text_of(file))) if isinstance(node, ast.Constant)]
    except (SyntaxError, ValueError):
        return []
    texts = [node.value for node in sorted(nodes, key=lambda node: node.lineno) if isinstance(node.value, str)]
    return [text for text in texts if re.match(r"(?i)\s*(create|alter|drop|--)", text) and re.search(_DEFINES, text)]


def completed(database: Message, tables: Mapping[str, Table]) -> Message:
    """The input's rows as the application's own code would have saved them."""

    def complete(row: Message, table: Table) -> Message:
        whole = {**{name: default() for name, default in table.defaults.items() if name not in row}, **row}
        return {**whole, **{name: encode(whole[name]) for name, encode in table.encoders.items() if whole.get(name)}}

    return {
        **database,
        "tables": [
            {**given, "rows": [complete(row, tables[given["name"]]) for row in given["rows"]]}
            if given["name"] in tables
            else given
            for given in database["tables"]
        ],
    }
