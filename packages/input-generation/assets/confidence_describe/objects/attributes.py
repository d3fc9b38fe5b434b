"""What the methods of a class do with `self`."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..declared.hints import UNRESOLVED, Hint, read_hint
from ..source.callees import constructor_of
from ..source.functions import Function, function_of
from ..source.project import Project
from ..source.runtime import MISSING, is_class
from ..source.syntax import assignments_of, body_of, last_name, statements_in
from .fields import class_hints


def attribute_on_self(function: Function, node: ast.AST) -> str | None:
    on_self = (
        isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == function.receiver
    )
    return last_name(node) if on_self else None


def methods_of(project: Project, cls: type) -> Iterator[Function]:
    """Those that the project wrote, overridden ones too."""
    for owner in filter(project.owns, cls.__mro__):
        yield from filter(None, (function_of(project, value, owner) for value in list(vars(owner).values())))


def attribute_hints(project: Project, cls: type) -> dict[str, Hint]:
    """The types of an instance's data: annotated in the class or the constructor, or plain from what is assigned."""
    hints: dict[str, Hint] = {}
    constructor = constructor_of(project, cls)
    node = constructor and constructor.node
    for statement in statements_in(body_of(node)) if node else ():
        for target, value in assignments_of(statement):
            if constructor and (name := attribute_on_self(constructor, target)):
                written = getattr(statement, "annotation", None)
                hints.setdefault(
                    name, read_hint(written, constructor.scope) if written else _hint_of(constructor, value)
                )
    return {**hints, **class_hints(project, cls)}


def _hint_of(function: Function, value: ast.expr) -> Hint:
    if isinstance(value, ast.Constant) and value.value is not None:
        return Hint(type(value.value))
    if isinstance(value, ast.Call) and is_class(made := function.scope.value(value.func)):
        return Hint(made)
    given = (
        formal.annotation for formal in function.formals if isinstance(value, ast.Name) and formal.name == value.id
    )
    annotation = next(given, MISSING)
    return UNRESOLVED if annotation is MISSING else read_hint(annotation, function.scope)


def lacks_attributes(project: Project, cls: type, function: Function) -> bool:
    """Whether the method reads an attribute that only a subclass can supply, as a mixin's does."""
    node = function.node
    if node is None or hasattr(cls, "__getattr__") or not all(map(project.owns, _with_state(cls))):
        return False
    read = {attribute_on_self(function, part) for part in ast.walk(node)} - {None, *dir(cls)}
    wanted = {name for name in read if name and not name.startswith("__")}
    if "__dataclass_fields__" in dir(cls) or "__attrs_attrs__" in dir(cls):
        wanted -= class_hints(project, cls).keys()
    for method in methods_of(project, cls) if wanted else ():
        parts = ast.walk(method.node) if method.node else ()
        stored = (part for part in parts if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store))
        wanted -= {part.attr for part in stored}
    return bool(wanted)


def _with_state(cls: type) -> list[type]:
    return [base for base in cls.__mro__[:-1] if "__init__" in vars(base) and base.__module__ != "typing"]


def is_placeholder(function: Function) -> bool:
    """Whether all that it does is raise `NotImplementedError`."""
    if function.runtime is None or "NotImplementedError" not in function.runtime.__code__.co_names:
        return False
    body = body_of(function.node) if function.node else []
    return (
        len(body) == 1 and isinstance(body[0], ast.Raise) and last_name(body[0].exc or body[0]) == "NotImplementedError"
    )
