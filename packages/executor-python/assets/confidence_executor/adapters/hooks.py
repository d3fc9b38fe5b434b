"""What an adapter may add to the executor. The lists stay empty until its library is imported."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from ..channel import Message


class Validator(NamedTuple):
    # Gives the JSON Schema of what it takes.
    schema: Callable[[], Message]
    # Gives plain data, or raises.
    validate: Callable[[Any], Any]


# Each input runs inside these.
around_input: list[Callable[[], AbstractContextManager[Any]]] = []
# Each gets all of an input's arguments once they are built, and gives what is passed in their place.
on_arguments: list[Callable[[list[Any]], list[Any]]] = []
# The `Maker`s of a class whose instances come from the database, or none. Each gets the class, its type arguments,
# the names and texts in the code, and the function that gives a class's `Reference`.
makers: list[Callable[[Any, list[Any], set[str], Callable[[Any], Any]], list[Message] | None]] = []
# The class that a parameter with no type stands for, by its name.
classes_by_name: list[Callable[[str], Any]] = []
# How a form, a serializer or a model validates. Each gets a class, and a member's name or None for the whole.
validators: list[Callable[[Any, str | None], Validator | None]] = []
# The errors by which the class of an argument refuses its fields. They are the call's, as they would be to its caller.
refusals: list[type[BaseException]] = []
# The `Server`s of the applications that have been started.
servers: list[Any] = []

POOL = (1, 2, 3)


def keys_of(kind: str) -> Message:
    """The spec of the keys that the engine gives its rows."""
    values: list[Any] = list(POOL) if kind == "integer" else list(map(str, POOL))
    if kind == "uuid":
        values = [{"$": "scalar", "type": "uuid", "value": uuid_of(number)} for number in POOL]
    return {"kind": "sampled_from", "values": values}


def uuid_of(number: int) -> str:
    return f"00000000-0000-4000-8000-{number:012}"


def maker(reference: Message, suffix: str = "", /, **keywords: Message) -> Message:
    parameters = [
        {"name": name, "spec": spec, "passing": "name", "origin": "declared"} for name, spec in keywords.items()
    ]
    made = {"maker": {**reference, "name": reference["name"] + suffix}, "parameters": parameters}
    return {**made, "factory": True} if suffix else made


def key_of_user(number: int) -> Any:
    """As the table of users has it, where there is one."""
    from ..database.schema import tables_by_name

    for name, table in tables_by_name().items():
        if re.search(r"(^|[_.])(user|account)s?$", name.lower()) and table.facts["primaryKey"]:
            kind = next(each["type"] for each in table.facts["columns"] if each["name"] in table.facts["primaryKey"])
            return {"uuid": uuid_of(number), "text": str(number)}.get(kind, number)
    return number
