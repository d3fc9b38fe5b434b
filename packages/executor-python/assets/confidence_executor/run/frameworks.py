"""Checks a function through the routes that reach it, or through the schema that it is a part of."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..adapters import hooks
from ..build.requests import Request
from ..channel import Message
from ..instrument import counters
from ..load.target import Target

# A library renders a page, so that takes no steps.
_BYTES_IN_A_STEP = 10


def respond(request: Request) -> Any:
    from ..routes import responses, wants
    from ..routes.memory import memory

    if not hooks.servers:
        return responses.Response(404, [], b"")
    memory.keep()
    with wants.of(request):
        response = _server_for(request).respond(request)
    counters.charge(len(response.body) // _BYTES_IN_A_STEP)
    return responses.checked(response)


def _server_for(request: Request) -> Any:
    from ..routes.server import shape_of

    first, *others = hooks.servers
    asked = shape_of(request.template)
    return next((each for each in others if any(shape_of(route.path) == asked for route in each.routes())), first)


def validator_of(target: Target) -> hooks.Validator | None:
    cls, member = (target.owner, target.member) if isinstance(target.owner, type) else (target.declared, None)
    if not isinstance(cls, type) or target.kind == "constructor":
        return None
    return next(filter(None, (find(cls, member) for find in hooks.validators)), None)


def describe(target: Target, constants_of: Callable[[list[Any]], Message]) -> Message | None:
    """The signature of a route or a schema. None for a function that is called as it is declared."""
    owner = target.owner if isinstance(target.owner, type) else None
    value = target.declared
    if target.kind == "constructor" and isinstance(target.declared, type):
        owner, value = target.declared, vars(target.declared).get("__init__")
    validator = validator_of(target)
    for server in hooks.servers:
        name = "__init__" if target.kind == "constructor" else target.member
        if selection := import_module("confidence_executor.routes.selection").select(server, name, value, owner):
            return {**constants_of(selection.functions), "route": selection.route}
    if validator is None:
        return None
    members = [value] if owner else [each for base in value.__mro__[:-1] for each in vars(base).values()]
    return {**constants_of(members), "schema": validator.schema()}
