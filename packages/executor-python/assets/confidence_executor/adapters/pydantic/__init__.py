"""A pydantic model is checked by what it accepts and gives."""

from __future__ import annotations

from typing import Any

from .. import hooks

_KINDS_OF_VALIDATOR = ("validators", "field_validators", "root_validators", "model_validators")


def _validator(cls: Any, member: str | None) -> hooks.Validator | None:
    decorators = getattr(cls, "__pydantic_decorators__", None)
    # Settings are read from the environment, and a table of SQLModel validates nothing.
    if decorators is None or hasattr(cls, "settings_customise_sources") or hasattr(cls, "__table__"):
        return None
    if not hasattr(cls, "model_validate"):
        return None
    if member is not None and not any(member in getattr(decorators, kind) for kind in _KINDS_OF_VALIDATOR):
        return None
    try:
        schema = cls.model_json_schema()
    except Exception:
        # A field of an arbitrary class has no JSON Schema, and no request could hold one.
        return None
    return hooks.Validator(lambda: schema, lambda data: cls.model_validate(data).model_dump(by_alias=True))


def patch(core: Any) -> None:
    hooks.validators.append(_validator)
    hooks.refusals.append(core.ValidationError)
