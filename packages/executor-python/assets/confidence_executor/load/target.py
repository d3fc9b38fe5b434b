"""Finds the function under test in its module."""

from __future__ import annotations

from types import FunctionType, ModuleType
from typing import Any

from ..channel import Message
from .modules import member_name

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__")
# Where decorators that turn a function into a command, a task or a validator keep it.
_WRAPPED_AS = ("callback", "__wrapped__", "func", "fn", "function")


class Unreachable(Exception):
    """The module loaded, but the function cannot be called from outside."""


class Target:
    """`member` is for use on a receiver; `function` is what to call without one."""

    def __init__(self, module: ModuleType, wanted: Message) -> None:
        self.module = module
        self.kind: str = wanted["kind"]
        *owners, name = wanted["name"].split(".")
        if self.kind == "constructor" and owners and name in _CONSTRUCTORS:
            name = owners.pop()
        owner: Any = module
        try:
            for part in owners:
                owner = getattr(owner, member_name(owner, part))
            self.member = member_name(owner, name)
            on_receiver = self.kind in ("method", "accessor")
            self.owner, self.declared = owner, _declared(owner, self.member)
            self.function: Any = self.declared if on_receiver else getattr(owner, self.member)
        except AttributeError:
            raise Unreachable(f"{wanted['name']} does not exist once {wanted['file']} has been imported") from None
        if not on_receiver:
            self.function = _callable(self.function, wanted["name"])


def _declared(owner: Any, name: str) -> Any:
    """Reads a member without running its descriptor, which may need an instance."""
    for cls in getattr(owner, "__mro__", ()):
        if name in vars(cls):
            return vars(cls)[name]
    return getattr(owner, name)


def _callable(value: Any, name: str) -> Any:
    # Calling a command object would parse the command line, and never pass the arguments on.
    if callable(value) and not (hasattr(type(value), "main") and hasattr(value, "callback")):
        return value
    for attribute in _WRAPPED_AS:
        if isinstance(inner := getattr(value, attribute, None), FunctionType):
            return inner
    raise Unreachable(f"{name} cannot be called: once its module has been imported it is a {type(value).__name__}")
