"""What a class shows of its instances. It is worked out once for each class."""

from __future__ import annotations

import io
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from enum import Enum
from functools import lru_cache, partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    SimpleNamespace,
    WrapperDescriptorType,
)
from typing import Any

from ..load.modules import is_own
from .errors import Lineage
from .scalars import scalar_reader
from .views import view_of

_ROUTINES = (
    FunctionType,
    MethodType,
    BuiltinFunctionType,
    MethodWrapperType,
    MethodDescriptorType,
    WrapperDescriptorType,
    partial,
)
# How to copy what a subclass of a builtin holds, without running its own methods.
_BUILTIN_CONTENT: dict[type, Callable[[Any], object]] = {
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
    bytes: lambda value: bytes(memoryview(value)),
    bytearray: lambda value: bytes(memoryview(value)),
    tuple: lambda value: tuple(tuple.__iter__(value)),
    list: list.copy,
    set: lambda value: set(set.__iter__(value)),
    frozenset: lambda value: set(frozenset.__iter__(value)),
}
# How to read what a library's object holds in private, by a method that tells its kind.
_LIBRARY_CONTENT: dict[str, Callable[[Any], object]] = {
    # The text of a data frame leaves out its middle rows and rounds its numbers. These tell pandas and Polars.
    "itertuples": lambda frame: frame.to_dict("split"),
    "autocorr": lambda series: {"index": series.index.tolist(), "data": series.tolist()},
    "iter_rows": lambda frame: {"columns": frame.columns, "data": frame.rows()},
    "rechunk": lambda series: series.to_list(),
    "tolist": lambda array: array.tolist(),
    "getvalue": lambda body: body.getvalue(),
    "hexdigest": lambda checksum: checksum.hexdigest(),
    "groupdict": lambda match: [match.span(), match.group(), *match.groups()],
    "itertext": lambda element: [element.tag, dict(element.attrib), element.text, element.tail, *element],
}
# `inspect.CO_COROUTINE`, without the cost of its import.
_COROUTINE = 0x80
# Methods whose names say that they give what an object holds.
_READER = re.compile(r"(to|as|get)_\w+|getvalue|size|count|total|is_empty|peek|result")
# These may use the object up, so they are asked last.
_LAST_READERS = ("build", "flush")
_NAMESPACES = ("SimpleNamespace", "Namespace")
# These are how an object is made, shown or compared. Any other special method gives it behaviour.
_OF_ANY_DATA = re.compile(
    r"__(init|post_init|attrs_\w+|new|repr|str|eq|ne|lt|le|gt|ge|hash|(set|del)attr|[gs]etstate|getnewargs|replace"
    r"|annotate(_func)?|init_subclass)__|_asdict|_replace|model_post_init"
)


class Shape:
    def __init__(self, cls: type) -> None:
        self.own = is_own(cls)
        self.form = _form(cls, self.own)
        self.view = view_of(cls)
        self.lineage = Lineage(cls) if self.form == "error" else None
        members: dict[str, Any] = {}
        own_names: set[str] = set()
        for base in reversed(cls.__mro__):
            members.update(vars(base))
            if is_own(base):
                own_names.update(vars(base))
        inherited = members.keys() - own_names
        slotted = {name for base in cls.__mro__ if "__slots__" in vars(base) for name in vars(base)}
        slots = (name for name in members if name in slotted and type(members[name]) is MemberDescriptorType)
        self.slots = [name for name in slots if not name.endswith("__")]
        # A library's properties may be slow or reach outside, and they are the same on both sides.
        self.getters = sorted(name for name in own_names if not name.startswith("_") and _is_getter(members[name]))
        # But one that only shows a private field, as `status` does `_status`, is state. A thread's are mere numbering.
        shows_fields = self.own and not _is_from(cls, "threading", "Thread")
        self.field_getters = sorted(
            name for name in inherited if shows_fields and name[0] != "_" and type(members[name]) is property
        )
        plain_methods = {name for name in own_names if _takes_nothing(members[name])}
        self.readers = [
            *sorted(filter(_READER.fullmatch, plain_methods)),
            *filter(plain_methods.__contains__, _LAST_READERS),
        ]
        # Whether a library has filled one of its caches yet is no state.
        self.caches = {name for name in inherited if "cached" in type(members[name]).__name__.lower()}
        self.scalar = next(filter(None, map(scalar_reader, cls.__mro__)), None)
        self.exact_scalar = scalar_reader(cls)
        self.has_extra_fields = "__pydantic_extra__" in members
        self.builtin = next((copy for base, copy in _BUILTIN_CONTENT.items() if issubclass(cls, base)), None)
        self.container = _container(cls)
        is_record = cls is SimpleNamespace or "__dataclass_fields__" in members or "__attrs_attrs__" in members
        is_record_kind = is_record or "__pydantic_fields_set__" in members or "_fields" in members
        behaviour = own_names if is_record_kind else members.keys() - vars(object).keys()
        has_methods = any(_is_method(name, members[name]) for name in behaviour)
        self.is_data = (self.form == "instance" and not has_methods) if self.own else cls.__name__ in _NAMESPACES
        self.is_frozen = issubclass(cls, tuple) or _is_frozen(members)
        self.shown_by_repr = not self.own and not is_record and members["__repr__"] is not object.__repr__
        self.shown_by_str = not self.own and not is_record and members["__str__"] is not object.__str__
        self.library_content = next((read for name, read in _LIBRARY_CONTENT.items() if name in inherited), None)


def _form(cls: type, own: bool) -> str:
    if "__stand_in__" in vars(cls):
        return "collaborator"
    if issubclass(cls, BaseException):
        return "error"
    if issubclass(cls, (type, ModuleType, Enum)) or cls is object or _is_from(cls, "logging", "Logger"):
        return "named"
    if issubclass(cls, _ROUTINES) or cls.__name__ == "_lru_cache_wrapper":
        return "function"
    if issubclass(cls, io.IOBase):
        return "buffer" if cls in (io.BytesIO, io.StringIO) else "instance"
    if _is_from(cls, "contextlib", "_GeneratorContextManagerBase"):
        return "context"
    if _has(cls, "__anext__") or _has(cls, "__next__"):
        return "iterator"
    return "awaitable" if _has(cls, "__await__") and not own else "instance"


def _has(cls: type, name: str) -> bool:
    return any(vars(base).get(name) is not None for base in cls.__mro__)


def _is_from(cls: type, module: str, name: str) -> bool:
    return issubclass(cls, getattr(sys.modules.get(module), name, ()))


def _is_getter(member: object) -> bool:
    kind = type(member)
    if issubclass(kind, property):
        return getattr(member, "fget", None) is not None
    # Also cached_property, and descriptors that validate a field.
    is_field = _has(kind, "__set__") and is_own(kind)
    return _has(kind, "__get__") and (is_field or "property" in kind.__name__.lower())


def _is_method(name: str, member: object) -> bool:
    is_code = type(member) in (FunctionType, MethodDescriptorType, WrapperDescriptorType) or _is_getter(member)
    return (is_code or hasattr(type(member), "cache_info")) and not _OF_ANY_DATA.fullmatch(name)


def _is_frozen(members: dict[str, Any]) -> bool:
    config = members.get("model_config")
    if type(config) is dict and config.get("frozen"):
        return True
    is_attrs = getattr(members["__setattr__"], "__name__", "") == "_frozen_setattrs"
    return is_attrs or bool(getattr(members.get("__dataclass_params__"), "frozen", False))


def _takes_nothing(method: object) -> bool:
    if type(method) is not FunctionType:
        return False
    code = method.__code__
    return code.co_argcount == 1 and not code.co_kwonlyargcount and not code.co_flags & _COROUTINE


def _container(cls: type) -> str | None:
    if issubclass(cls, Mapping):
        return "mapping"
    if issubclass(cls, Set):
        # A dict's keys and items are sets, but their order is the dict's own.
        return "sequence" if cls.__name__.endswith(("_keys", "_items")) else "set"
    is_sized_iterable = _has(cls, "__iter__") and _has(cls, "__len__")
    is_standard = cls.__module__ in ("builtins", "collections", "collections.abc", "array")
    return "sequence" if is_sized_iterable and (is_standard or is_own(cls)) else None


_shapes: dict[int, tuple[type, Shape]] = {}
# Code that makes a class on each call would otherwise fill the memory.
_MOST_SHAPES = 2000


def shape_of(cls: type) -> Shape:
    """By identity, since a metaclass may define equality or forbid hashing."""
    known = _shapes.get(id(cls))
    if known is None:
        if len(_shapes) >= _MOST_SHAPES:
            _shapes.clear()
        known = _shapes[id(cls)] = cls, Shape(cls)
    return known[1]


def name_of(value: Any) -> str:
    """Of a class, enum member, module, logger or sentinel."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value._name_ or value._value_}"
    if isinstance(value, (type, ModuleType)):
        return value.__name__
    return type(value).__name__


def arity_of(function: Any) -> int:
    """How many arguments a call must give by position."""
    if type(function) is FunctionType and not hasattr(function, "__wrapped__"):
        return function.__code__.co_argcount - len(function.__defaults__ or ())
    if type(function) is MethodType:
        return max(arity_of(function.__func__) - 1, 0)
    is_lasting = type(function) is FunctionType or type(getattr(function, "__self__", None)) is ModuleType
    return (_remembered_arity if is_lasting else _inspected_arity)(function)


def _inspected_arity(function: Any) -> int:
    import inspect

    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return 0
    return sum(each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)


# Inspecting a builtin parses its documentation.
_remembered_arity = lru_cache(maxsize=1024)(_inspected_arity)


def members_of(value: object) -> Any:
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}


def stored_fields(value: object, shape: Shape) -> dict[str, object]:
    stored = {name: member for name, member in members_of(value).items() if type(name) is str}
    if isinstance(value, tuple):
        stored.update(zip(getattr(type(value), "_fields", ()), tuple.__iter__(value)))
    if shape.has_extra_fields:
        stored.update(getattr(value, "__pydantic_extra__", None) or {})
    for name in shape.slots:
        try:
            stored[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    return stored


def without_blanks(field: Any, depth: int = 3) -> Any:
    """A look into a `defaultdict` leaves an empty entry behind, which is no change of state."""
    if type(field) is not defaultdict or depth == 0:
        return field
    entries = ((key, without_blanks(value, depth - 1)) for key, value in field.items())
    filled = {key: value for key, value in entries if type(value) not in (list, dict, set, defaultdict) or value}
    return defaultdict(None, filled)
