"""The tables that SQLAlchemy's models declare, as a catalogue and as SQL."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cache, partial
from typing import Any

from ...channel import Message
from ...database import schema
from ...database.cells import cell_of
from ...database.store import pinned_now
from ...load import modules
from ...load.patching import replace

# By the classes of `sqlalchemy.types`. The first that fits counts.
_TYPES = {
    "Boolean": "boolean",
    "Integer": "integer",
    "Float": "float",
    "Numeric": "decimal",
    "Uuid": "uuid",
    "DateTime": "timestamp",
    "Date": "date",
    "Time": "time",
    "JSON": "json",
    "LargeBinary": "binary",
    "String": "text",
}
_HOLDS_HASH = re.compile(r"hashed_(password|pw)|(password|pw)_hash")
_HASHERS = ("get_password_hash", "hash_password", "get_hashed_password", "generate_password_hash")


def _plain(type_: Any) -> Any:
    while hasattr(type(type_), "process_bind_param"):
        type_ = getattr(type_, "impl_instance", type_.impl)
    return type_


def kind_of(type_: Any) -> str:
    if type(type_).__name__ in ("GUID", "UUID"):
        return "uuid"
    names = [cls.__name__ for cls in type(_plain(type_)).__mro__]
    return next((kind for name, kind in _TYPES.items() if name in names), "other")


def _default_of(column: Any) -> Callable[[], Any] | None:
    """None where the database has it, or it needs the statement."""
    default, kind = column.default, kind_of(column.type)
    if getattr(default, "is_clause_element", False):
        return (lambda: pinned_now()[:19]) if kind == "timestamp" else None

    def work_out() -> Any:
        value = default.arg(None) if default.is_callable else default.arg
        if isinstance(value, Enum):
            value = value.name if value.name in getattr(_plain(column.type), "enums", ()) else value.value
        return cell_of(value, kind)

    try:
        work_out()
    except Exception:
        return None
    return work_out


def _column(column: Any, has_default: bool) -> Message:
    plain = _plain(column.type)
    item = getattr(plain, "item_type", None)
    facts = {"name": column.name, "type": kind_of(item or column.type), "nullable": bool(column.nullable)}
    facts["hasDefault"] = has_default or column.server_default is not None
    if type(constant := getattr(column.default, "arg", None)) in (bool, int, str):
        facts["default"] = cell_of(constant, facts["type"])
    if item is not None:
        facts["list"] = True
    if column.computed is not None:
        facts["computed"] = True
    if labels := getattr(plain, "enums", None):
        facts["values"] = list(labels)
    elif facts["type"] == "text" and getattr(plain, "length", None):
        facts["maxLength"] = plain.length
    return facts


def _hasher() -> Callable[[str], Any] | None:
    """The application's own, so that a row's password can be signed in with."""
    found = (vars(module).get(name) for name in _HASHERS for module in modules.own_modules())
    return next(filter(callable, found), None)


@cache
def _hashed(hasher: Callable[[str], Any], password: str) -> Any:
    with suppress(Exception):
        # The engine names a plain cell after its column's last word.
        hashed = hasher(re.sub(r"^(hash|pw)(?=-\d)", "password", password))
        return hashed.decode() if isinstance(hashed, bytes) else hashed if isinstance(hashed, str) else password
    return password


def _foreign_keys(table: Any) -> list[Message]:
    keys = []
    for key in sorted(table.foreign_key_constraints, key=lambda key: list(map(str, key.column_keys))):
        targets = [element.target_fullname.rpartition(".") for element in key.elements]
        columns = [element.parent.name for element in key.elements]
        keys.append({"columns": columns, "table": targets[0][0], "references": [name for _, _, name in targets]})
    return keys


def _table(table: Any) -> schema.Table:
    defaults = {column.name: made for column in table.columns if (made := _default_of(column))}
    constraints = [
        *table.constraints,
        *table.indexes,
        *(each for column in table.columns for each in column.constraints),
    ]
    unique = [each for each in constraints if each.__visit_name__ == "unique_constraint" or vars(each).get("unique")]
    facts = {
        "name": table.fullname,
        "columns": [_column(column, column.name in defaults) for column in table.columns],
        "primaryKey": [column.name for column in table.primary_key],
        "unique": sorted(filter(None, ([column.name for column in each.columns] for each in unique))),
        "foreignKeys": _foreign_keys(table),
        "checks": sorted(str(each.sqltext) for each in constraints if hasattr(each, "sqltext")),
    }
    hashes = [column.name for column in table.columns if _HOLDS_HASH.fullmatch(column.name)]
    hasher = _hasher() if hashes else None
    encoders = dict.fromkeys(hashes, partial(_hashed, hasher)) if hasher else {}
    return schema.Table(facts, defaults, encoders, with_microseconds=True)


class _Models:
    def __init__(self) -> None:
        self.collections: list[Any] = []

    def count(self) -> int:
        return sum(len(each.tables) for each in self.collections)

    def tables(self) -> list[schema.Table]:
        return [_table(table) for each in self.collections for table in each.tables.values()]

    def scripts(self, kind: str) -> list[str]:
        from sqlalchemy import create_mock_engine

        scripts: list[str] = []

        def collect(statement: Any, *_args: Any, **_options: Any) -> None:
            # A type that this kind of database lacks costs only its own table.
            try:
                scripts.append(str(statement.compile(dialect=engine.dialect)))
            except Exception as error:
                scripts.append(schema.unmade("a model", error))

        engine = create_mock_engine(f"{kind}://", collect, paramstyle="named")
        for collection in self.collections:
            names = sorted({table.schema for table in collection.tables.values() if table.schema})
            scripts += [f'CREATE SCHEMA "{name}"' for name in names]
            with suppress(Exception):
                collection.create_all(engine, checkfirst=False)
        # Indexes are kept in a set, and the order in which they are made decides which one a query uses.
        indexes = sorted(script for script in scripts if re.match("CREATE (UNIQUE )?INDEX", script))
        return list(dict.fromkeys([*(script for script in scripts if script not in indexes), *indexes]))


models = _Models()


def patch(module: Any) -> None:
    real_add = module.MetaData._add_table

    def add_table(self: Any, *args: Any) -> None:
        real_add(self, *args)
        frame: Any = sys._getframe()
        while frame is not None and not modules.is_own_file(frame.f_code.co_filename):
            frame = None if frame.f_code.co_name == "_find_and_load" else frame.f_back
        # A library's own tables, and those that are reflected, are not the application's to make.
        if frame is not None and not any(self is each for each in models.collections):
            models.collections.append(self)

    replace(module.MetaData, _add_table=add_table)
    schema.orms.append(models)
