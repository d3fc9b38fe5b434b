"""Reads an annotation, be it an object, text or syntax, into one form.

Text is taken apart and never run whole, so a name that cannot be found spoils only its own place, and `X | Y` or
`Queue[int]` can be read on a Python that could not run them.
"""

from __future__ import annotations

import ast
import sys
import typing
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from ..source.runtime import MISSING, is_a, is_class, peek
from ..source.scopes import Scope, scope_around, scope_of
from ..source.syntax import items_of, last_name, parse_expression
from ..words import words
from .typeshed import TYPESHED

_TYPING = ("typing", "typing_extensions")
_FORMS = words(
    "Any Union Optional Literal Annotated Self Unpack Concatenate NoReturn Never LiteralString Final ClassVar "
    "Required NotRequired ReadOnly TypeGuard TypeIs"
)


class Hint(NamedTuple):
    """`origin` is a class, a type variable, or the name of a special form.

    The arguments are hints, but for the values of `Literal`, the metadata of `Annotated`, and the annotation and
    scope of an `Alias`: one that is inside itself, and so is read on demand. `[]` is a callable's parameter list.
    """

    origin: Any
    args: tuple[Any, ...] = ()


UNRESOLVED = Hint("Unresolved")
ANY = Hint("Any")
NONE = Hint(type(None))
ELLIPSIS = Hint("...")

Variables = Mapping[Any, Hint]


def read_hint(annotation: Any, scope: Scope, within: tuple[int, ...] = ()) -> Hint:
    if type(annotation) is Hint:
        return annotation
    if is_a(annotation, typing.ForwardRef):
        module = sys.modules.get(peek(annotation, "__forward_module__"))
        home = scope_of(scope.project, vars(module)) if module else scope
        return read_hint(annotation.__forward_arg__, home, within)
    if is_a(annotation, str):
        annotation = parse_expression(annotation) or MISSING
    if annotation is MISSING:
        return UNRESOLVED
    return (_read_syntax if is_a(annotation, ast.expr) else _read_object)(annotation, scope, within)


def substitute(hint: Hint, variables: Variables) -> Hint:
    if not variables:
        return hint
    if is_a(hint.origin, TypeVar) or hint.origin == "Self":
        return variables.get(hint.origin, hint)
    return Hint(hint.origin, tuple(substitute(each, variables) if type(each) is Hint else each for each in hint.args))


def alternatives(hint: Hint) -> list[Hint]:
    return [part for each in hint.args for part in alternatives(each)] if hint.origin == "Union" else [hint]


def _read_syntax(node: ast.expr, scope: Scope, within: tuple[int, ...]) -> Hint:
    if isinstance(node, ast.Constant):
        return read_hint(node.value, scope, within)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return Hint("Union", (read_hint(node.left, scope, within), read_hint(node.right, scope, within)))
    if isinstance(node, (ast.List, ast.Tuple)):
        return Hint("[]", tuple(read_hint(item, scope, within) for item in node.elts))
    if isinstance(node, ast.Subscript):
        return _read_subscript(node, scope, within)
    if isinstance(node, ast.Call):
        return read_hint(scope.evaluate(node), scope, within)
    value, home = scope.find(node)
    if value is MISSING and last_name(node) in TYPESHED:
        return Hint(last_name(node))
    if value is MISSING and isinstance(node, ast.Name):
        # Docstrings and comments name these without importing them.
        value = getattr(typing, node.id, MISSING) if node.id in typing.__all__ else MISSING
    if is_a(value, str) or (typing.get_args(value) and "'" in repr(value)):
        home = home.home_of(last_name(node))
    return _read_alias(value, value, home, within)


def _read_alias(identity: object, annotation: Any, scope: Scope, within: tuple[int, ...]) -> Hint:
    if id(identity) in within:
        return Hint("Alias", (annotation, scope))
    return read_hint(annotation, scope, (*within, id(identity)))


def _read_subscript(node: ast.Subscript, scope: Scope, within: tuple[int, ...]) -> Hint:
    generic = read_hint(node.value, scope, within)
    items = items_of(node.slice) if isinstance(node.slice, ast.Tuple) else [node.slice]
    if generic.origin == "Literal":
        return Hint("Literal", tuple(map(scope.evaluate, items)))
    if generic == Hint("Annotated"):
        return Hint("Annotated", (read_hint(items[0], scope, within), *map(scope.evaluate, items[1:])))
    return _apply(generic, [read_hint(item, scope, within) for item in items] or [Hint("[]")])


def _apply(generic: Hint, args: list[Hint]) -> Hint:
    if generic.origin == "Optional":
        return Hint("Union", (*args, NONE))
    if generic.args:
        return substitute(generic, dict(zip(_variables_in(generic), args)))
    return Hint(generic.origin, tuple(args))


def _variables_in(hint: Hint) -> list[Any]:
    if is_a(hint.origin, TypeVar):
        return [hint.origin]
    return list(dict.fromkeys(found for each in hint.args if type(each) is Hint for found in _variables_in(each)))


def _read_object(value: Any, scope: Scope, within: tuple[int, ...]) -> Hint:
    if value is None or value is ...:
        return NONE if value is None else ELLIPSIS
    if type(value) in (list, tuple):
        return Hint("[]", tuple(read_hint(item, scope, within) for item in value))
    kind = type(value).__name__
    if kind in ("ParamSpec", "ParamSpecArgs", "ParamSpecKwargs", "TypeVarTuple"):
        return ELLIPSIS if kind == "ParamSpec" else ANY
    if typing.get_origin(value) is not None:
        return _read_generic(value, scope, within)
    if kind == "TypeAliasType":
        return _read_alias(
            value.__name__, peek(value, "__value__", MISSING), scope_around(scope.project, value), within
        )
    if kind == "InitVar":
        return read_hint(value.type, scope, within)
    name = peek(value, "_name") or peek(value, "__name__")
    if peek(value, "__module__") in _TYPING and name in _FORMS:
        return Hint(name)
    if is_class(value) or is_a(value, TypeVar):
        return Hint(value)
    return read_hint(peek(value, "__supertype__", MISSING), scope, within)


def _read_generic(value: Any, scope: Scope, within: tuple[int, ...]) -> Hint:
    origin, args = typing.get_origin(value), typing.get_args(value)
    if peek(origin, "__name__") == "UnionType":
        generic = Hint("Union")
    else:
        generic = Hint(origin) if origin is typing.Generic else read_hint(origin, scope, within)
    if generic.origin == "Literal":
        return Hint("Literal", args)
    if generic == Hint("Annotated"):
        return Hint("Annotated", (read_hint(args[0], scope, within), *args[1:]))
    if origin is tuple and not args and value is not typing.Tuple:  # noqa: UP006
        return Hint(tuple, (Hint("[]"),))
    return _apply(generic, [read_hint(each, scope, within) for each in args])
