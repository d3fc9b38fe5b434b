"""Describes a recording stand-in for a protocol, an abstract class or a service."""

from __future__ import annotations

from contextlib import AbstractContextManager

from ..declared.hints import Hint, Variables, read_hint, substitute
from ..declared.types import callback_of, is_protocol, spec_of
from ..reading import Reading
from ..recipes import recipe_of
from ..source.functions import Function, declarations_of, function_of
from ..source.runtime import MISSING, class_members
from ..source.syntax import returned_by
from ..specs import ANYTHING, BOOLEANS, INTEGERS, NONE, TEXT, UNKNOWN, Json, Spec, callbacks, doubtful, sampled_from
from ..untyped.names import answer_by_name
from ..words import dunders
from .attributes import attribute_hints, is_placeholder
from .generics import variables_of
from .members import is_accessor

# A larger class gets only the members that the code names.
_MAX_WHOLE = 24
_OF_ANY_OBJECT = dunders(
    "init new del repr str eq ne hash getattr getattribute setattr delattr init_subclass subclasshook "
    "class_getitem reduce reduce_ex copy deepcopy getstate setstate post_init replace annotate annotate_func"
)
_FIXED_ANSWERS = {
    "__len__": {**INTEGERS, "min_value": 0, "max_value": 20},
    "__bool__": BOOLEANS,
    "__contains__": BOOLEANS,
    "__format__": TEXT,
    # A true answer would swallow the errors of the code under test.
    "__exit__": NONE,
    "__aexit__": NONE,
}


def stand_in_for(reading: Reading, hint: Hint) -> Spec:
    cls, project = hint.origin, reading.project
    variables = variables_of(project, hint)
    stored = {name: (value, owner) for name, value, owner in class_members(cls) if _is_part(name, owner)}
    functions = {name: function_of(project, *entry) for name, entry in stored.items()}
    if not project.owns(cls) and not any(each.is_annotated for each in functions.values() if each):
        return UNKNOWN
    data = attribute_hints(project, cls)
    special = {name for name in stored if name.endswith("__") and functions[name]}
    names = [name for name in {**data, **stored} if name[0] != "_" or name in special]
    if len(names) > _MAX_WHOLE:
        names = [name for name in names if name in reading.mentioned or name in special]

    def describe(name: str) -> Spec:
        function = functions.get(name)
        if function:
            method = _method(reading, declarations_of(function)[0], variables)
            return _answer_of(method) if is_accessor(stored[name][0]) else method
        if name in data:
            return spec_of(reading, substitute(data[name], variables))
        constant = recipe_of(project, stored[name][0])
        if isinstance(constant, bool):
            return BOOLEANS
        return UNKNOWN if constant is MISSING or constant is None else sampled_from([constant])

    with reading.further(1):
        members = {name: describe(name) for name in names}
    if list(members) == ["__call__"] and is_protocol(cls):
        return members["__call__"]
    reference = project.reference(cls)
    spec = {
        "kind": "collaborators",
        "name": cls.__name__,
        **({"class": reference} if reference else {}),
        "members": members,
    }
    return doubtful(spec) if is_container(cls) else spec


def is_container(cls: type) -> bool:
    """A stand-in's length, members and items would not agree with each other."""
    return sum(name in dir(cls) for name in ("__len__", "__iter__", "__getitem__")) > 1


def _is_part(name: str, owner: type) -> bool:
    return name not in _OF_ANY_OBJECT and owner.__module__ not in ("typing", "typing_extensions", "abc")


def _answer_of(getter: Spec) -> Spec:
    returns = getter.get("returns", UNKNOWN)
    return returns if isinstance(returns, dict) and not getter.get("async") else UNKNOWN


def _method(reading: Reading, function: Function, variables: Variables) -> Spec:
    names: list[Json] = []
    for formal in function.formals:
        if formal.passing == "rest":
            break
        default = recipe_of(reading.project, formal.default)
        if formal.passing != "named-rest":
            names.append({"name": formal.name, **({} if default is MISSING else {"default": default})})
    return {**_answers(reading, function, variables), "parameters": names}


def _answers(reading: Reading, function: Function, variables: Variables) -> Spec:
    if function.name in _FIXED_ANSWERS:
        return callbacks(_FIXED_ANSWERS[function.name], function.is_async)
    if function.returns is MISSING:
        return callbacks(_unannotated_answer(function), function.is_async)
    returns = read_hint(function.returns, function.scope)
    enters = function.name in ("__enter__", "__aenter__") and returns.origin is function.owner
    if returns.origin == "Self" or enters:
        return callbacks("self", function.is_async)
    if "asynccontextmanager" in function.generator_decorators:
        return UNKNOWN
    if "contextmanager" in function.generator_decorators:
        managed = Hint(AbstractContextManager, returns.args[:1])
        return callback_of(reading, substitute(managed, variables))
    return callback_of(reading, substitute(returns, variables), function.is_async)


def _unannotated_answer(function: Function) -> Spec | str | None:
    if function.name in ("__enter__", "__aenter__"):
        return "self"
    node, owner = function.node, function.owner
    only_declared = is_placeholder(function) or (owner and is_protocol(owner))
    if node and not returned_by(node) and not only_declared and not hasattr(function.runtime, "__isabstractmethod__"):
        return None
    return doubtful(answer_by_name(function.name) or ANYTHING)
