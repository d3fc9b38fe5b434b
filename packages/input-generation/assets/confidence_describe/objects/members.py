"""The public members that a sequence of calls may use."""

from __future__ import annotations

from functools import partialmethod
from types import FunctionType
from typing import Any

from ..declared.hints import ANY, Hint, Variables, read_hint
from ..declared.types import spec_of
from ..parameters import Role, parameters_of
from ..reading import Reading
from ..source.callees import method_of
from ..source.functions import declarations_of, function_of
from ..source.runtime import MISSING, class_members, definer_of, is_a, peek
from ..specs import NONE, Json, member, positional, sampled_from
from ..words import dunders
from .generics import as_base, variables_of
from .preparation import attributes_read, attributes_written

_MAX_MEMBERS = 40
# Not `__repr__` or `__hash__`, which may rightly show private fields.
_PROTOCOLS = dunders(
    "len iter next reversed contains getitem setitem delitem call str bool int float eq lt le add sub mul neg and "
    "or iadd enter"
)
_ERROR = {"module": "", "name": "ValueError"}
_RAISED = (sampled_from([{"$": "reference", "to": _ERROR}]), {"kind": "errors", "class": _ERROR})
# The arguments of `__exit__` go together: none of them, or an error with its class.
WAYS_TO_EXIT = [positional(*specs, NONE) for specs in ((NONE, NONE), _RAISED)]


def exits(name: str) -> list[Json]:
    return [member(name, parameters) for parameters in WAYS_TO_EXIT]


def members_of(reading: Reading, hint: Hint) -> list[Json]:
    cls = hint.origin
    variables = variables_of(reading.project, hint)
    public = [entry for entry in class_members(cls) if _is_offered(reading, *entry)]
    preparing = {name for name, value, owner in public if _prepares(reading, value, owner)}
    if len(public) > _MAX_MEMBERS:
        likely = reading.mentioned | _PROTOCOLS
        public.sort(key=lambda entry: (entry[0] not in preparing, entry[0] not in likely))
    with reading.further(2):
        found = [each for entry in public[:_MAX_MEMBERS] for each in _uses(reading, variables, *entry)]
        found += _builtin_members(reading, cls)
        found += _settings(reading, cls)
    for each in found:
        if each["name"] in preparing and each["access"] != "get":
            each["prepares"] = True
    return [*found, *exits("__exit__")] if any(each["name"] == "__enter__" for each in found) else found


def _prepares(reading: Reading, value: Any, owner: type) -> bool:
    function = function_of(reading.project, peek(value, "fset") if is_accessor(value) else value, owner)
    if function is None or not reading.read:
        return False
    written = reading.remember(("written", function.runtime), lambda: attributes_written(function))
    if not reading.read.isdisjoint(written):
        return True
    # What the function leaves behind, such as a deferred callback, does its work in a member that reads it.
    return bool(reading.written) and not reading.written.isdisjoint(attributes_read(function))


def _settings(reading: Reading, cls: type) -> list[Json]:
    """The attributes that the function reads and that the project's own descriptor, such as `Setting[int]`, sets."""
    found: list[Json] = []
    for name, value, _ in class_members(cls):
        if name in reading.read and name[0] != "_" and reading.project.owns(type(value)):
            setter = method_of(reading.project, type(value), "__set__")
            if setter is None or len(setter.formals) != 2:
                continue
            generic = read_hint(peek(value, "__orig_class__", MISSING), setter.scope)
            hint = generic.args[0] if len(generic.args) == 1 else read_hint(setter.formals[1].annotation, setter.scope)
            if hint != ANY:
                found.append({**member(name, positional(spec_of(reading, hint)), "set"), "prepares": True})
    return found


def _builtin_members(reading: Reading, cls: type) -> list[Json]:
    """The way to fill a subclass of a builtin container, where it has none of its own."""
    for base, name, count in ((dict, "__setitem__", 2), (list, "append", 1), (set, "add", 1)):
        if definer_of(cls, name) is base:
            hints = as_base(reading.project, cls, base).args or ((Hint(str), ANY) if count == 2 else (Hint(int),))
            parameters = positional(*(spec_of(reading, each) for each in hints))
            return [member(name, [{**each, "origin": "guessed"} for each in parameters])]
    return []


def is_accessor(value: Any) -> bool:
    """A property, or a descriptor like one."""
    return not callable(value) and not is_a(value, (classmethod, staticmethod)) and hasattr(type(value), "__get__")


def _is_offered(reading: Reading, name: str, value: Any, owner: type) -> bool:
    if (name.startswith("_") and name not in _PROTOCOLS) or is_a(value, (classmethod, staticmethod, type)):
        return False
    # A library's own methods are not the project's behaviour, but a container's are how it is used.
    is_container = owner.__module__ in ("collections.abc", "collections")
    if type(value) is FunctionType and value.__code__.co_filename.startswith("<") and not is_container:
        return False
    if not (reading.project.owns(owner) or is_container) or type(value) is partialmethod:
        return False
    return hasattr(type(value), "__get__") and function_of(reading.project, value, owner) is not None


def _uses(reading: Reading, variables: Variables, name: str, value: Any, owner: type) -> list[Json]:
    accessor = is_accessor(value)
    function = function_of(reading.project, peek(value, "fset") if accessor else value, owner)
    parameters = function and parameters_of(reading, declarations_of(function)[0], variables, Role.MEMBER)
    if not accessor:
        return [member("" if name == "__call__" else name, parameters)]
    return [member(name, access="get"), *([member(name, parameters, "set")] if parameters else [])]
