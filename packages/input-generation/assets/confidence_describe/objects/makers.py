"""The ways to make an instance: the constructor, and the class's own factories."""

from __future__ import annotations

import ast
import re
from enum import Enum
from typing import Any

from ..declared.hints import Hint, Variables, read_hint
from ..declared.types import spec_of
from ..parameters import Role, parameters_of
from ..reading import Reading
from ..recipes import recipes_of
from ..source.callees import callee_in, constructor_of
from ..source.functions import Formal, Function, bind, declarations_of, function_of
from ..source.project import Project
from ..source.runtime import MISSING, class_members, inherits, is_a
from ..source.syntax import last_name, returned_by
from ..specs import Json, positional, sampled_from
from .fields import generated_constructor
from .generics import as_base, variables_of

_MAX_FACTORIES = 4
# Private ones, and those that need a file or a server to be there.
_NO_FACTORY = re.compile(r"^_|^(read|load|open|connect)$|_(file|path|url|env)$")
_WRAPPED_VALUES = (dict, list, set, frozenset, tuple, str, bytes, int, float)


def makers_of(reading: Reading, hint: Hint, role: Role) -> list[Json]:
    cls = hint.origin
    reference = reading.project.reference(cls)
    if reference is None:
        return []
    if inherits(cls, Enum):
        return [_member_lookup(reading.project, cls, reference)]
    variables = variables_of(reading.project, hint)
    parameters = constructor_parameters(reading, cls, variables, role)
    makers: list[Json] = [] if parameters is None else [{"maker": reference, "parameters": parameters}]
    if makers and role is Role.ARGUMENT and "__pydantic_validator__" in dir(cls):
        makers[0]["validates"] = True
    for name, factory in _factories(reading.project, cls)[:_MAX_FACTORIES]:
        with reading.further(1):
            parameters = parameters_of(reading, declarations_of(factory)[0], variables, role)
        maker = {**reference, "name": f"{reference['name']}.{name}"}
        makers.append({"maker": maker, "factory": True, "parameters": parameters})
    return makers


def _member_lookup(project: Project, enum: Any, reference: Json) -> Json:
    """By value, as people write it; by name where the values cannot be written."""
    values = recipes_of(project, [member.value for member in enum])
    if len(values) == len(enum):
        return {"maker": reference, "parameters": positional(sampled_from(values))}
    by_name = {**reference, "name": f"{reference['name']}.__members__.get"}
    return {"maker": by_name, "factory": True, "parameters": positional(sampled_from(enum.__members__))}


def constructor_function(project: Project, cls: type) -> Function | None:
    written = constructor_of(project, cls)
    return generated_constructor(project, cls) or (written and _with_forwarded(declarations_of(written)[0]))


def constructor_parameters(reading: Reading, cls: type, variables: Variables, role: Role) -> list[Json] | None:
    """Nothing where they cannot be told, as for a class written in C."""
    function = constructor_function(reading.project, cls)
    if function is not None:
        return parameters_of(reading, function, variables, role, made=cls)
    for base in _WRAPPED_VALUES:
        if inherits(cls, base):
            return positional(spec_of(reading, as_base(reading.project, cls, base)))
    if inherits(cls, BaseException):
        return positional(spec_of(reading, Hint(str)))
    written_in_python = all("__new__" not in vars(base) or base.__module__ == "typing" for base in cls.__mro__[:-1])
    return [] if written_in_python and cls.__module__ != "builtins" else None


def _with_forwarded(function: Function) -> Function:
    """A constructor that hands `*args` or `**kwargs` to its base's takes what that one takes."""
    rests = {formal.name: formal.passing for formal in function.formals if formal.passing.endswith("rest")}
    calls = ast.walk(function.node) if rests and function.node else ()
    for call in calls:
        if not isinstance(call, ast.Call) or last_name(call) != "__init__":
            continue
        spread = [each.value for each in call.args if isinstance(each, ast.Starred)]
        spread += [each.value for each in call.keywords if each.arg is None]
        passed = {rests[name] for name in map(last_name, spread) if name in rests}
        base = callee_in(function, call.func) if passed else None
        if base and base.receiver and base.runtime is not function.runtime:
            return _merged(function, _with_forwarded(declarations_of(base)[0]), call, passed)
    return function


def _merged(function: Function, base: Function, call: ast.Call, passed: set[str]) -> Function:
    taken = {formal.name for formal in function.formals} | {formal.name for formal, _ in bind(base, call)}
    inherited: list[Formal] = []
    for formal in base.formals:
        by_position = "rest" in passed and formal.passing in ("position", "either")
        by_name = "named-rest" in passed and formal.passing in ("either", "name")
        if formal.name not in taken and (by_position or by_name):
            passing = "either" if by_position and by_name else "position" if by_position else "name"
            annotation = MISSING if formal.annotation is MISSING else read_hint(formal.annotation, base.scope)
            inherited.append(formal._replace(passing=passing, annotation=annotation))
    formals = [formal for formal in function.formals if formal.passing not in passed] + inherited
    order = {"position": 0, "either": 0, "rest": 1, "name": 2, "named-rest": 3}
    return function._replace(formals=tuple(sorted(formals, key=lambda formal: order[formal.passing])))


def _factories(project: Project, cls: type) -> list[tuple[str, Function]]:
    found: list[tuple[str, Function]] = []
    for name, value, owner in class_members(cls):
        if not _NO_FACTORY.search(name) and is_a(value, (classmethod, staticmethod)) and project.owns(owner):
            function = function_of(project, value, owner)
            if function and _makes(function, cls):
                found.append((name, function))
    return found


def _makes(function: Function, cls: type) -> bool:
    if function.returns is not MISSING:
        origin = read_hint(function.returns, function.scope).origin
        if origin is cls or origin == "Self":
            return True
    returned = returned_by(function.node) if function.node else []
    names = (function.receiver, cls.__name__)
    return bool(returned) and all(isinstance(value, ast.Call) and last_name(value) in names for value in returned)
