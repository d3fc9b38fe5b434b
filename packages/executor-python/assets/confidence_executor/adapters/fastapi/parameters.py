"""What a route and its dependencies declare of a request."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from fastapi import params

from ...channel import Message

_PARTS = {"params": "path_params", "query": "query_params", "headers": "header_params", "cookies": "cookie_params"}
_PLACES_OF_A_KEY = {"header": "headers", "query": "query", "cookie": "cookies"}


def _dependants(route: Any) -> Iterator[Any]:
    pending = [route.dependant] if getattr(route, "dependant", None) else []
    for dependant in pending:
        yield dependant
        pending += dependant.dependencies


def dependencies_of(route: Any) -> list[Any]:
    return [dependant.call for dependant in _dependants(route)][1:]


def _schema_of(field: Any) -> Message:
    """Open to anything where the type has no JSON Schema, or pydantic is of version 1."""
    try:
        schema: Message = json.loads(json.dumps(field._type_adapter.json_schema(), allow_nan=False))
    except Exception:
        return {"guessed": True}
    return schema


def _add(part: Message, field: Any, is_model_spread: bool) -> None:
    schema = _schema_of(field)
    part["$defs"].update(schema.pop("$defs", {}))
    # A model stands for its fields.
    model = part["$defs"].get(schema.get("$ref", "").rpartition("/")[2], schema)
    if is_model_spread and "properties" in model:
        part["properties"].update(model["properties"])
        part["required"] += model.get("required", [])
        return
    name = getattr(field, "validation_alias", None) or field.alias
    part["properties"][name] = schema
    part["required"] += [name] if getattr(field.field_info, "is_required", lambda: field.required)() else []


def _credential_of(scheme: Any) -> tuple[str, str] | None:
    """Where a security scheme looks."""
    if not hasattr(scheme, "scheme_name"):
        return None
    place = getattr(scheme.model, "in_", None)
    return (_PLACES_OF_A_KEY[place.value], scheme.model.name) if place else ("headers", "authorization")


def parts_of(route: Any, words: set[str]) -> Message:
    parts: Message = {part: {"type": "object", "properties": {}, "required": [], "$defs": {}} for part in _PARTS}
    for dependant in _dependants(route):
        for part, listed in _PARTS.items():
            for field in getattr(dependant, listed):
                _add(parts[part], field, part != "params")
        if credential := _credential_of(dependant.call):
            parts[credential[0]]["properties"].setdefault(credential[1], {"type": "string"})
    if "query_params" in words:
        parts["query"]["guessed"] = True
    parts = {part: schema for part, schema in parts.items() if schema["properties"]}
    body = getattr(route, "body_field", None)
    if body is not None:
        parts["body"] = _schema_of(body)
    is_form = isinstance(body.field_info, params.Form) if body is not None else "form" in words
    return {**parts, "encoding": "form"} if is_form else parts


def uploads_of(route: Any) -> set[str]:
    fields = (field for dependant in _dependants(route) for field in dependant.body_params)
    return {field.alias for field in fields if isinstance(field.field_info, params.File)}
