"""Decides what a parameter whose type is a class is given: a real instance, a stand-in, or plain data."""

from __future__ import annotations

from functools import partial

from ..declared.hints import Hint, substitute
from ..declared.types import is_abstract, is_protocol, spec_of
from ..parameters import Role
from ..reading import Reading
from ..source.callees import constructor_of
from ..source.functions import function_of
from ..source.runtime import MISSING, class_members, inherits, peek
from ..specs import UNKNOWN, Spec, one_of
from ..untyped.names import names_service
from .attributes import is_placeholder
from .fields import class_hints, generated_constructor, is_typed_dict, optional_keys
from .generics import variables_of
from .makers import makers_of
from .members import members_of
from .stand_ins import is_container, stand_in_for
from .subclasses import concrete_subclasses

_MAX_SUBCLASSES = 4
_PLAIN_VALUES = (int, str, list, dict)


def describe_class(reading: Reading, hint: Hint) -> Spec:
    build, fallback = partial(_definition, reading, hint), partial(stand_in_for, reading, hint)
    is_record = is_typed_dict(hint.origin)
    return reading.named(_key(hint), hint.origin.__name__, build, None if is_record else fallback)


def _key(hint: object) -> object:
    if type(hint) is not Hint:
        return hint if type(hint) in (str, int) else id(hint)
    return (hint.origin if isinstance(hint.origin, str) else id(hint.origin), *map(_key, hint.args))


def _definition(reading: Reading, hint: Hint) -> Spec:
    cls = hint.origin
    if makers := reading.stored.makers(hint):
        return {"kind": "instances", "makers": makers, "members": []}
    if is_typed_dict(cls):
        return _record(reading, hint)
    if inherits(cls, BaseException) and constructor_of(reading.project, cls) is None:
        reference = reading.project.reference(cls)
        return {"kind": "errors", "class": reference} if reference else UNKNOWN
    if is_protocol(cls):
        return _plain_values(reading, cls) or stand_in_for(reading, hint)
    if names_service(cls.__name__) and generated_constructor(reading.project, cls) is None:
        return stand_in_for(reading, hint)
    own = reading.project.owns(cls)
    abstract = is_abstract(cls) or (own and _has_placeholders(reading, cls))
    varies = own and not hint.args and (abstract or reading.distance <= 1)
    subclasses = concrete_subclasses(reading, cls)[:_MAX_SUBCLASSES] if varies else []
    with reading.further(1):
        derived = [spec_of(reading, Hint(sub)) for sub in subclasses]
    if abstract and derived and is_container(cls):
        return one_of(derived)
    if abstract:
        return one_of([stand_in_for(reading, hint), *derived])
    return one_of([_instances(reading, hint), *derived])


def _instances(reading: Reading, hint: Hint) -> Spec:
    makers = makers_of(reading, hint, Role.ARGUMENT)
    is_typed = all(each["origin"] == "declared" for maker in makers for each in maker["parameters"])
    if not is_typed and not reading.project.owns(hint.origin):
        return UNKNOWN
    members = members_of(reading, hint) if reading.distance <= 1 else []
    if is_typed:
        members = [each for each in members if all(part["origin"] == "declared" for part in each["parameters"])]
    return {"kind": "instances", "makers": makers, "members": members}


def _has_placeholders(reading: Reading, cls: type) -> bool:
    """Whether it is abstract by convention. A subclass that refuses a member of its base is not."""
    functions = [function_of(reading.project, value, cls) for value in vars(cls).values()]
    new = [each for each in functions if each and not any(hasattr(base, each.name) for base in cls.__bases__)]
    return any(map(is_placeholder, new))


def _plain_values(reading: Reading, protocol: type) -> Spec | None:
    """A protocol of comparisons or arithmetic is meant for ordinary values; a stand-in would break their laws."""
    methods = [name for name, value, owner in class_members(protocol) if callable(value) and owner is protocol]
    wanted = set(methods) - {"__init__", "__subclasshook__", "__annotate_func__"}
    if not wanted or class_hints(reading.project, protocol) or not all(name.endswith("__") for name in wanted):
        return None
    if not wanted.isdisjoint(("__iter__", "__getitem__")):
        return None
    kind = next(
        (kind for kind in _PLAIN_VALUES if all(peek(kind, name, MISSING) is not MISSING for name in wanted)), None
    )
    return spec_of(reading, Hint(kind)) if kind and "__call__" not in wanted else None


def _record(reading: Reading, hint: Hint) -> Spec:
    variables = variables_of(reading.project, hint)
    hints = class_hints(reading.project, hint.origin)
    fields = {name: spec_of(reading, substitute(each, variables)) for name, each in hints.items()}
    return {"kind": "records", "fields": fields, "optional": optional_keys(hint.origin, hints)}
