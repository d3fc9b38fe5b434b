"""Fields of a request of which no value that is made up is a valid one."""

from __future__ import annotations

from ..channel import Message

# Those of the engine's first rows, before they are hashed.
_PASSWORDS = ["password-1", "password-2"]
# As for resetting a password, or confirming an address.
_TOKENS = ["jwt-of-user-1", "jwt-of-user-2"]


def secret_schema(name: str, schema: Message | None, has_tokens: bool = False) -> Message | None:
    """The field's own, unless it holds a secret."""
    valid = _PASSWORDS if name.endswith("password") else _TOKENS if has_tokens and name.endswith("token") else None
    if valid is None or (schema is not None and schema.get("type") != "string"):
        return schema
    return {"anyOf": [{"enum": valid}, schema or {"type": "string"}]}


def with_secrets(schema: Message, has_tokens: bool) -> Message:
    fields = {name: secret_schema(name, each, has_tokens) for name, each in schema.get("properties", {}).items()}
    return {**schema, "properties": fields} if fields else schema
