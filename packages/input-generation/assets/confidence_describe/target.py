"""Finds the function under test, and the classes whose instances can receive it."""

from __future__ import annotations

from types import ModuleType
from typing import Any, NamedTuple

from .declared.types import is_abstract
from .objects.attributes import is_placeholder, lacks_attributes, methods_of
from .objects.subclasses import concrete_subclasses, load_subclasses
from .reading import Reading
from .source.callees import mangled, method_of
from .source.functions import Function, function_of, written_function
from .source.project import Project
from .source.runtime import MISSING, definer_of, is_class, peek
from .source.scopes import scope_of
from .specs import Json

_MAX_RECEIVERS = 4


class Unbuildable(Exception):
    """Why no input can be built."""


class Target(NamedTuple):
    name: str
    owner: Any
    # As its module or class stores it.
    value: Any
    function: Function | None


def find_target(project: Project, module: ModuleType, request: Json) -> Target:
    *path, name = request["name"].split(".")
    holder: Any = module
    for part in path:
        holder = peek(holder, part, MISSING)
    if request["kind"] == "constructor" and is_class(peek(holder, name)):
        holder, name = peek(holder, name), "__init__"
    owner = holder if is_class(holder) else None
    name = mangled(owner, name)
    definer = definer_of(owner, name) if owner else None
    value = vars(definer)[name] if definer else peek(holder, name, MISSING)
    if value is MISSING:
        raise Unbuildable(f"{request['name']} does not exist once {request['file']} has been imported")
    function = function_of(project, value, definer)
    if function is None or not function.is_own:
        function = _from_source(project, module, request, owner) or function
    return Target(name, owner, value, function)


def _from_source(project: Project, module: ModuleType, request: Json, owner: type | None) -> Function | None:
    """For a function that a decorator has hidden in an object of its own."""
    scope = scope_of(project, vars(module))
    nodes = scope.file.definitions_of(request["name"])
    if not nodes:
        return None
    function = written_function(nodes[-1], scope)._replace(owner=owner)
    first = function.formals[0].name if function.formals else None
    return function._replace(formals=function.formals[1:], receiver=first) if first in ("self", "cls") else function


def receiver_classes(reading: Reading, target: Target) -> list[type]:
    """The owner itself, unless it is incomplete: then its subclasses, best those that leave the member as it is."""
    owner, project = target.owner, reading.project
    lacking = target.function is not None and lacks_attributes(project, owner, target.function)
    usable = not is_abstract(owner) and not (lacking and owner.__name__.endswith("Mixin"))
    if (
        usable
        and not lacking
        and not any(is_placeholder(each) for each in methods_of(project, owner) if each.owner is owner)
    ):
        return [owner]
    if not concrete_subclasses(reading, owner):
        load_subclasses(reading, owner)
    subclasses = concrete_subclasses(reading, owner)
    inheriting = [cls for cls in subclasses if definer_of(cls, target.name) is definer_of(owner, target.name)]
    classes = [*inheriting[:_MAX_RECEIVERS], *([owner] if usable and not (lacking and inheriting) else [])]
    classes = classes or [cls for cls in subclasses if _calls_inherited(project, cls, target)][:_MAX_RECEIVERS]
    if not classes:
        raise Unbuildable(f"{owner.__name__} is abstract or a mixin, and no subclass that uses this member was found")
    return classes


def _calls_inherited(project: Project, cls: type, target: Target) -> bool:
    """Whether an override passes the same arguments on to `super()`, as far as can be told."""
    override = method_of(project, cls, target.name)
    if override is None or override.runtime is None or target.function is None:
        return False
    same = [each.name for each in override.formals] == [each.name for each in target.function.formals]
    return same and {"super", target.name} <= set(override.runtime.__code__.co_names)
