"""The JSON Schema of a Django form or a serializer of Django REST framework, whose fields are much alike."""

from __future__ import annotations

import sys
from typing import Any

from ...channel import Message
from .. import hooks
from .tables import kind_of

# By a field's class. The nearest counts.
_BY_CLASS: dict[str, Message] = {
    "BooleanField": {"type": "boolean"},
    "FloatField": {"type": "number"},
    "DecimalField": {"type": "number"},
    "IntegerField": {"type": "integer"},
    "EmailField": {"type": "string", "format": "email"},
    "URLField": {"type": "string", "format": "uri"},
    "UUIDField": {"type": "string", "format": "uuid"},
    "SlugField": {"type": "string", "pattern": "^[a-z0-9-]+$"},
    "DateTimeField": {"type": "string", "format": "date-time"},
    "DateField": {"type": "string", "format": "date"},
    "TimeField": {"type": "string", "format": "time"},
    "JSONField": {"type": "object"},
    "DictField": {"type": "object"},
}
_BY_CODE = {"min_length": "minLength", "max_length": "maxLength", "min_value": "minimum", "max_value": "maximum"}
_MOST_CHOICES = 50
_MOST_LEVELS = 4


def _related(field: Any) -> Message:
    """Its choices would be a query."""
    is_uuid = field.queryset is not None and kind_of(field.queryset.model._meta.pk) == "uuid"
    if hasattr(field, "slug_field"):
        return {"type": "string"}
    return {"enum": [hooks.uuid_of(key) if is_uuid else key for key in hooks.POOL]}


def _choices(field: Any) -> Message:
    listed = field.choices.items() if isinstance(field.choices, dict) else field.choices
    values = [
        each for value, label in listed for each in ([one for one, _ in label] if type(label) is list else [value])
    ]
    return {"enum": [each if type(each) in (int, bool) else str(each) for each in values[:_MOST_CHOICES]]}


def _plain(field: Any, names: list[str]) -> Message:
    schema = dict(next((_BY_CLASS[name] for name in names if name in _BY_CLASS), {"type": "string"}))
    for check in field.validators:
        limit = getattr(check, "limit_value", None)
        if getattr(check, "code", None) in _BY_CODE and type(limit) in (int, float):
            schema[_BY_CODE[check.code]] = limit
        elif "URL" in type(check).__name__:
            schema["format"] = "uri"
        elif type(check).__name__ == "RegexValidator" and not check.inverse_match:
            schema["pattern"] = check.regex.pattern.replace(r"\Z", "$")
    if schema["type"] == "string" and not getattr(field, "allow_blank", not field.required):
        schema.setdefault("minLength", 1)
    return schema


def _field(field: Any, depth: int) -> Message:
    names = [cls.__name__ for cls in type(field).__mro__]
    child = getattr(field, "child_relation", None) or getattr(field, "child", None)
    if child is not None and "DictField" not in names:
        return {"type": "array", "items": _field(child, depth)}
    if "Serializer" in names:
        return schema_of(field, depth + 1)
    schema = _related(field) if hasattr(field, "queryset") else _choices(field) if "ChoiceField" in names else None
    schema = schema or _plain(field, names)
    if any("MultipleChoiceField" in name for name in names):
        return {"type": "array", "items": schema}
    return {**schema, "nullable": True} if getattr(field, "allow_null", False) else schema


def schema_of(holder: Any, depth: int = 0) -> Message:
    """`holder` is an instance, since its constructor may add fields."""
    prefixed = getattr(holder, "add_prefix", str)
    listed = holder.fields.items() if depth < _MOST_LEVELS else ()
    fields = {prefixed(name): field for name, field in listed if not getattr(field, "read_only", False)}
    return {
        "type": "object",
        "properties": {name: _field(field, depth) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.required],
    }


class Invalid(Exception):
    """What a form or a serializer says of data that it refuses."""


def validator(cls: Any, member: str | None) -> hooks.Validator | None:
    form = getattr(sys.modules.get("django.forms"), "BaseForm", ())
    serializer = getattr(sys.modules.get("rest_framework.serializers"), "Serializer", ())
    if not issubclass(cls, (form, serializer)) or not (member is None or member.startswith(("clean", "validate"))):
        return None

    def validate(data: Any) -> Any:
        # A form gets only text, and takes anything else for no data at all.
        holder = cls(data=_as_posted(data) if issubclass(cls, form) else data)
        if not holder.is_valid():
            raise Invalid(", ".join(sorted(holder.errors)))
        return dict(holder.cleaned_data if issubclass(cls, form) else holder.validated_data)

    return hooks.Validator(lambda: schema_of(cls()), validate)


def _as_posted(data: Any) -> Any:
    from django.http import QueryDict

    from ...build.requests import Request

    return QueryDict(Request({"route": "POST /", "encoding": "form", "body": data}).body)
