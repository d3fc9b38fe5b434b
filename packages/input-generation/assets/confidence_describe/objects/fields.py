"""Classes whose constructor is generated from fields: dataclasses, named tuples, attrs, pydantic and ORM models."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from ..declared.hints import NONE, Hint, read_hint
from ..source.callees import constructor_of
from ..source.functions import Formal, Function
from ..source.project import Project
from ..source.runtime import MISSING, annotations_of, inherits, peek
from ..source.scopes import find_module, scope_around

# The default of a field whose factory computes it.
_COMPUTED = object()
_DJANGO_TYPES = {
    "Boolean": "builtins.bool",
    "Integer": "builtins.int",
    "Auto": "builtins.int",
    "Float": "builtins.float",
    "Char": "builtins.str",
    "Text": "builtins.str",
    "Slug": "builtins.str",
    "Decimal": "decimal.Decimal",
    "DateTime": "datetime.datetime",
    "Date": "datetime.date",
    "Time": "datetime.time",
    "Duration": "datetime.timedelta",
    "UUID": "uuid.UUID",
}


def generated_constructor(project: Project, cls: type) -> Function | None:
    """Its annotations are hints already, since each field may come from another module."""
    written = constructor_of(project, cls)
    formals = _model_fields(project, cls) if not (written and written.is_own and _names_any(written)) else None
    if formals is None and written and written.runtime and written.runtime.__code__.co_filename.startswith("<"):
        hints = {**_attrs_hints(project, cls), **class_hints(project, cls)}
        formals = [
            formal._replace(annotation=hints.get(formal.name) or hints.get(f"_{formal.name}", MISSING))
            for formal in written.formals
        ]
    if formals is None:
        return None
    return Function("__init__", tuple(formals), MISSING, scope_around(project, cls), cls, "self")


def class_hints(project: Project, cls: type) -> dict[str, Hint]:
    """The annotated attributes of a class and its bases."""
    return {
        name: read_hint(annotation, scope_around(project, owner))
        for owner in reversed(cls.__mro__)
        for name, annotation in annotations_of(owner).items()
    }


def _names_any(function: Function) -> bool:
    return any(not formal.passing.endswith("rest") for formal in function.formals)


def _attrs_hints(project: Project, cls: type) -> dict[str, Hint]:
    typed = (field for field in peek(cls, "__attrs_attrs__", ()) if field.type is not None)
    return {peek(field, "alias") or field.name: read_hint(field.type, scope_around(project, cls)) for field in typed}


def _model_fields(project: Project, cls: type) -> list[Formal] | None:
    packages = {str(base.__module__).partition(".")[0] for base in cls.__mro__[1:]}
    if "pydantic" in packages:
        fields = peek(cls, "model_fields") or peek(cls, "__fields__", {})
        hints = class_hints(project, cls)
        return [_pydantic_field(project, cls, name, field, hints[name]) for name, field in fields.items()]
    if "django" in packages and (columns := peek(peek(cls, "_meta"), "concrete_fields")):
        return [_django_field(column) for column in columns]
    if "sqlalchemy" in packages or peek(cls, "__mapper__") is not None:
        columns = peek(peek(cls, "__mapper__"), "columns")
        return None if columns is None else [_sqlalchemy_column(name, column) for name, column in columns.items()]
    return None


def _pydantic_field(project: Project, cls: type, name: str, field: Any, written: Hint) -> Formal:
    if peek(field, "is_required"):
        resolved = read_hint(field.annotation, scope_around(project, cls))
        hint, required = Hint("Annotated", (resolved, *field.metadata)), field.is_required()
    else:
        hint, required = Hint("Annotated", (written, field.field_info)), field.required
    alias = peek(field, "validation_alias") or field.alias
    return Formal(alias if isinstance(alias, str) else name, "name", hint, MISSING if required else _COMPUTED)


def _django_field(field: Any) -> Formal:
    kind = field.get_internal_type().removesuffix("Field")
    module, _, name = next((to for end, to in _DJANGO_TYPES.items() if kind.endswith(end)), "").partition(".")
    cls = field.related_model or peek(find_module(module, load=True), name)
    hint = Hint("Literal", tuple(value for value, _ in field.flatchoices)) if field.choices else _column(cls)
    if cls is str and not field.choices:
        hint = Hint("Annotated", (hint, field))
    if kind.startswith("Positive") and not field.choices:
        hint = Hint("Annotated", (hint, SimpleNamespace(ge=0)))
    return _column_formal(field.name, hint, field.null, field.has_default() or cls is None)


def _sqlalchemy_column(name: str, column: Any) -> Formal:
    cls = peek(column.type, "python_type")
    # A column's default is applied on saving, so a row that was never saved needs every value.
    return _column_formal(name, _column(cls), bool(peek(column, "nullable")), cls is None)


def _column(cls: Any) -> Hint:
    return Hint(cls) if inherits(cls, object) else Hint("Unresolved")


def _column_formal(name: str, hint: Hint, nullable: bool, optional: bool) -> Formal:
    full = Hint("Union", (hint, NONE)) if nullable else hint
    return Formal(name, "name", full, _COMPUTED if optional or nullable else MISSING)


def is_typed_dict(cls: Any) -> bool:
    return inherits(cls, dict) and hasattr(cls, "__total__")


def optional_keys(cls: type, hints: dict[str, Hint]) -> list[str]:
    """The class itself cannot see a `NotRequired` that is written as text."""
    known = peek(cls, "__optional_keys__", ())
    marked = {name: hint.origin for name, hint in hints.items()}
    return [name for name, mark in marked.items() if mark == "NotRequired" or (name in known and mark != "Required")]
