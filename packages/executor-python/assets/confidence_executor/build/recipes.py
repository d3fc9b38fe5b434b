"""Builds values from recipes, with this revision's own classes."""

from __future__ import annotations

import io
import json
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from ..channel import Message
from ..load import modules
from ..observe.lazy import settle
from .requests import Request
from .scalars import build_scalar
from .stand_ins import iterate_async, make_callback, make_collaborator, make_error

Arguments = tuple[list[Any], dict[str, Any]]

_AS_WRITTEN = frozenset((type(None), bool, int, str))

# What adapters do to an instance that a recipe made, such as binding a session to the database.
on_construction: list[Callable[[Any], None]] = []


def build(recipe: Any) -> Any:
    kind = type(recipe)
    if kind is dict:
        return _BUILDERS[recipe["$"]](recipe)
    if kind is list:
        return [item if type(item) in _AS_WRITTEN else build(item) for item in recipe]
    # JavaScript writes large whole numbers with an exponent.
    return int(recipe) if kind is float and recipe.is_integer() else recipe


def build_arguments(call: Message) -> Arguments:
    recipes = call["args"]
    if _AS_WRITTEN.issuperset(map(type, recipes)):
        args = recipes[:]
    else:
        args = [build(recipe) for recipe in recipes if _is_for_this_side(recipe)]
    if "kwargs" not in call:
        return args, {}
    return args, {name: build(recipe) for name, recipe in call["kwargs"] if _is_for_this_side(recipe)}


def _is_for_this_side(recipe: Any) -> bool:
    return type(recipe) is not dict or recipe["$"] != "only" or recipe["side"] == modules.side


def construct(recipe: Message, containers: list[Any] | None = None) -> Any:
    """An instance as its maker gives it, before any steps. `containers` gets the lists, dicts and sets that it took."""
    args, kwargs = build_arguments(recipe)
    if containers is not None and not _differs_by_side(recipe):
        containers.extend(each for each in (*args, *kwargs.values()) if type(each) in (list, dict, set))
    instance = settle(modules.resolve(recipe["maker"])(*args, **kwargs))
    for complete in on_construction:
        complete(instance)
    return instance


def _differs_by_side(call: Message) -> bool:
    recipes = [*call["args"], *(each for _, each in call.get("kwargs", ()))]
    return any(type(each) is dict and each["$"] == "only" for each in recipes)


def use(owner: Any, member: str, access: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
    name = modules.member_name(owner, member) if member[:2] == "__" else member
    if access == "set":
        return setattr(owner, name, args[0])
    value = owner[json.loads(name)[0]] if name[:1] == "[" else getattr(owner, name) if name else owner
    return value if access == "get" else value(*args, **kwargs)


def take_step(owner: Any, step: Message) -> Any:
    value = use(owner, step["member"], step["access"], *build_arguments(step))
    # A `with` statement asks only whether it is true.
    return bool(value) if step["member"] == "__exit__" else value


def _instance(recipe: Message) -> Any:
    instance = construct(recipe)
    for step in recipe["steps"]:
        # A step that throws does not end the sequence.
        with suppress(Exception):
            settle(take_step(instance, step))
    return instance


def _binary(recipe: Message) -> object:
    if recipe["as"] == "StringIO":
        return io.StringIO("".join(map(chr, recipe["values"])))
    kinds: dict[str, Callable[[bytes], object]] = {"bytearray": bytearray, "BytesIO": io.BytesIO}
    return kinds.get(recipe["as"], bytes)(bytes(recipe["values"]))


def _object(recipe: Message) -> object:
    entries = {name: build(value) for name, value in recipe["entries"]}
    if recipe.get("as") == "request":
        return Request(entries)
    return SimpleNamespace(**entries) if recipe.get("as") == "instance" else entries


async def _promise(value: object) -> object:
    return value


_BUILDERS: dict[str, Callable[[Message], Any]] = {
    "undefined": lambda _recipe: None,
    "hole": lambda _recipe: None,
    "float": lambda recipe: float(recipe["value"]),
    "bigint": lambda recipe: int(recipe["value"]),
    "scalar": lambda recipe: build_scalar(recipe["type"], recipe["value"]),
    "binary": _binary,
    "tuple": lambda recipe: tuple(build(recipe["items"])),
    "set": lambda recipe: (frozenset if recipe.get("frozen") else set)(build(recipe["items"])),
    "object": _object,
    "map": lambda recipe: {build(key): build(value) for key, value in recipe["entries"]},
    "iterator": lambda recipe: (iterate_async if recipe.get("async") else iter)(build(recipe["items"])),
    "promise": lambda recipe: _promise(build(recipe["value"])),
    "error": lambda recipe: make_error(modules.resolve(recipe["class"]), recipe["message"]),
    "reference": lambda recipe: modules.resolve(recipe["to"]),
    "only": lambda recipe: build(recipe["value"]),
    "instance": _instance,
    "callback": lambda recipe: make_callback(recipe, build),
    "collaborator": lambda recipe: make_collaborator(recipe, build),
}
