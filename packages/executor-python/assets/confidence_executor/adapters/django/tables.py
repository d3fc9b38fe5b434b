"""The tables that Django's models declare, as a catalogue and as SQL."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ...channel import Message
from ...database import schema
from ...database.cells import cell_of
from ...load import repository

# By the end of a field's internal type.
_TYPES = {
    "BooleanField": "boolean",
    "IntegerField": "integer",
    "AutoField": "integer",
    "FloatField": "float",
    "DecimalField": "decimal",
    "UUIDField": "uuid",
    "DateTimeField": "timestamp",
    "DateField": "date",
    "TimeField": "time",
    "JSONField": "json",
    "BinaryField": "binary",
    "DurationField": "other",
}
_FORMATS = {"EmailField": "email", "URLField": "url", "SlugField": "slug"}
_MICROSECONDS_IN_A_DAY = 86_400_000_000
# The models do not tell of what such a migration makes.
_CREATES_IN_SQL = (
    r"(?is)\bRunSQL\b.*\bcreate\s+(or\s+replace\s+)?(materialized\s+)?(table|view|trigger|function|unique)"
)
_POSTGRES_VERSION = 170_000


def kind_of(field: Any) -> str:
    while field.is_relation:
        field = field.target_field
    name = getattr(field, "base_field", field).get_internal_type()
    return next((kind for ending, kind in _TYPES.items() if name.endswith(ending)), "text")


def _cell(field: Any, value: Any) -> Any:
    from django.db import connection

    if kind_of(field) == "other" or hasattr(field, "from_db_value") and kind_of(field) != "json":
        value = field.get_db_prep_save(value, connection)
    return cell_of(value, kind_of(field))


def _default_of(field: Any) -> Callable[[], Any] | None:
    from django.utils import timezone

    if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False):
        return lambda: cell_of(timezone.now(), kind_of(field))
    is_blank_text = field.blank and field.empty_strings_allowed and not field.unique and kind_of(field) == "text"
    if field.is_relation or not (field.has_default() or is_blank_text):
        return None
    try:
        _cell(field, field.get_default())
    except Exception:
        return None
    return lambda: _cell(field, field.get_default())


def _column(field: Any, has_default: bool) -> Message:
    from django.db import connection
    from django.db.models import NOT_PROVIDED

    kind, internal = kind_of(field), field.get_internal_type()
    has_default = has_default or getattr(field, "db_default", NOT_PROVIDED) is not NOT_PROVIDED
    facts = {"name": field.column, "type": kind, "nullable": field.null, "hasDefault": has_default}
    facts.update({"list": True} if hasattr(field, "base_field") else {})
    facts.update({"computed": True} if getattr(field, "generated", False) else {})
    facts.update({"min": 0} if internal.startswith("Positive") else {})
    facts.update({"maxLength": field.max_length} if kind == "text" and field.max_length else {})
    facts.update(("format", _FORMATS[cls.__name__]) for cls in type(field).__mro__ if cls.__name__ in _FORMATS)
    for check in field._validators:
        bound = {"min_value": "min", "max_value": "max"}.get(getattr(check, "code", ""))
        if bound and type(check.limit_value) in (int, float):
            facts[bound] = check.limit_value
    if type(field.default) in (bool, int, str):
        facts["default"] = _cell(field, field.default)
    if field.choices:
        facts["values"] = [_cell(field, value) for value, _ in field.flatchoices][:50]
    elif internal == "DurationField":
        facts["values"] = [_MICROSECONDS_IN_A_DAY if connection.vendor == "sqlite" else "1 day"]
    elif internal == "GenericIPAddressField":
        facts["values"] = ["192.0.2.1", "192.0.2.2"]
    return facts


def _foreign_key(field: Any) -> Message:
    from django.db.models.signals import post_save

    parent = field.related_model
    key = {"columns": [field.column], "table": parent._meta.db_table, "references": [field.target_field.column]}
    # A profile is made by a listener as its user is saved, so the code counts on it.
    is_made_with_parent = field.one_to_one and not field.null and post_save.has_listeners(parent)
    return {**key, "always": True} if is_made_with_parent and not field.remote_field.parent_link else key


def _table(model: Any) -> schema.Table:
    from django.conf import settings
    from django.contrib.auth.hashers import make_password

    meta = model._meta
    fields = meta.local_concrete_fields
    defaults = {field.column: made for field in fields if (made := _default_of(field))}
    groups = [*meta.unique_together, *(each.fields for each in meta.total_unique_constraints)]
    groups += [[field.name] for field in fields if field.unique and not field.primary_key]
    facts = {
        "name": meta.db_table,
        "columns": [_column(field, field.column in defaults) for field in fields],
        "primaryKey": [field.column for field in getattr(meta, "pk_fields", [meta.pk])],
        "unique": [[meta.get_field(name).column for name in group] for group in groups],
        "foreignKeys": [_foreign_key(field) for field in fields if field.is_relation],
    }
    is_user = meta.label == settings.AUTH_USER_MODEL
    return schema.Table(facts, defaults, {"password": partial(make_password, salt="s" * 22)} if is_user else {})


def _models() -> list[Any]:
    from django.apps import apps

    found = apps.get_models(include_auto_created=True) if apps.models_ready else []
    return [model for model in found if not model._meta.proxy]


def _from_models() -> list[str]:
    """As `migrate --run-syncdb` would, in a small part of the time that a long history takes."""
    from django.db import DEFAULT_DB_ALIAS, connections

    connection = connections[DEFAULT_DB_ALIAS]
    # So that nothing has to be asked of a server that is not there yet.
    vars(connection).setdefault("pg_version", _POSTGRES_VERSION)
    editor = connection.schema_editor(collect_sql=True, atomic=False)
    scripts: list[str] = []

    def collect(sql: Any, params: Any = ()) -> None:
        scripts.append(str(sql) if params is None else str(sql) % tuple(map(editor.quote_value, params)))

    editor.execute, editor.deferred_sql = collect, []
    for model in _models():
        # A field that this kind of database lacks costs only its own table.
        try:
            if not model._meta.auto_created:
                editor.create_model(model)
        except Exception as error:
            scripts.append(schema.unmade(model._meta.label, error))
    return [*scripts, *map(str, editor.deferred_sql)]


def _from_migrations(kind: str) -> list[str]:
    from django.core.management import call_command

    store = import_module(f"confidence_executor.database.{'sqlite' if kind == 'sqlite' else 'postgres'}").store
    try:
        return list(store.defined_by(partial(call_command, "migrate", run_syncdb=True, verbosity=0, skip_checks=True)))
    except Exception as error:
        return [schema.unmade("migrate", error), *_from_models()]


class DjangoModels:
    def count(self) -> int:
        return len(_models())

    def tables(self) -> list[schema.Table]:
        return list(map(_table, _models()))

    def scripts(self, kind: str) -> list[str]:
        in_sql = list(repository.files_with(".py", _CREATES_IN_SQL))
        content = [kind, [model._meta.label for model in _models()], list(map(repository.text_of, in_sql))]
        return schema.cached(content, partial(_from_migrations, kind) if in_sql else _from_models)
