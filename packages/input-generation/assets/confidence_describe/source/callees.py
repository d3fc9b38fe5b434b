"""Follows a name in a function's body to the value or function that it stands for."""

from __future__ import annotations

import ast
from typing import Any

from .functions import Function, function_of
from .project import Project
from .runtime import MISSING, definer_of, is_class
from .syntax import last_name


def method_of(project: Project, cls: type, name: str) -> Function | None:
    definer = definer_of(cls, name)
    return function_of(project, vars(definer)[name], definer) if definer else None


def constructor_of(project: Project, cls: type) -> Function | None:
    """The nearest `__init__` or `__new__` that is written in Python and says what the class takes."""
    for owner in cls.__mro__[:-1]:
        for name in ("__init__", "__new__"):
            function = function_of(project, vars(owner).get(name), owner)
            # A protocol leaves a placeholder in its subclasses.
            if function and function.runtime and function.runtime.__module__ not in ("typing", "typing_extensions"):
                return function
    return None


def is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node) == "super"


def value_in(function: Function, node: ast.AST) -> Any:
    """A global, or what the function's class stores under `self.name` or `super().name`."""
    definer = _definer(function, node)
    if definer:
        return vars(definer)[_stored_name(function, node)]
    if isinstance(node, ast.Name) and node.id == function.receiver:
        return function.owner if node.id == "cls" else MISSING
    if isinstance(node, ast.Name) and any(formal.name == node.id for formal in function.formals):
        return MISSING
    return function.scope.value(node)


def callee_in(function: Function, node: ast.AST) -> Function | None:
    project, value = function.scope.project, value_in(function, node)
    if is_class(value):
        return constructor_of(project, value)
    return None if value is MISSING else function_of(project, value, _definer(function, node))


def _definer(function: Function, node: ast.AST) -> type | None:
    if function.owner is None or not isinstance(node, ast.Attribute):
        return None
    name = _stored_name(function, node)
    if is_super(node.value):
        return next((cls for cls in function.owner.__mro__[1:] if name in vars(cls)), None)
    on_self = isinstance(node.value, ast.Name) and node.value.id == function.receiver
    return definer_of(function.owner, name) if on_self else None


def _stored_name(function: Function, node: ast.AST) -> str:
    return mangled(function.owner, last_name(node))


def mangled(owner: type | None, name: str) -> str:
    private = owner is not None and name.startswith("__") and not name.endswith("__")
    return f"_{owner.__name__.lstrip('_')}{name}" if owner and private else name
