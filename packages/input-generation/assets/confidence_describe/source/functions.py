"""A function's parameters, whether it exists at run time or only in a stub, an overload or another's body."""

from __future__ import annotations

import ast
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from .project import Project
from .runtime import MISSING, annotations_of, is_a, peek
from .scopes import Scope, inside, scope_of
from .syntax import FunctionNode, last_name

_VARARGS, _VARKEYWORDS, _COROUTINE, _GENERATORS = 0x04, 0x08, 0x80, 0x20 | 0x200
# Where decorators and descriptors keep the function that they were given.
_WRAPPED_AS = ("__wrapped__", "__func__", "fget", "func", "callback", "fn", "function", "wrapped")
_MAX_LAYERS = 10


class Formal(NamedTuple):
    """One parameter as it is written. A default that was never computed is its expression."""

    name: str
    passing: str
    annotation: Any = MISSING
    default: Any = MISSING


class Function(NamedTuple):
    name: str
    # Without `self` or `cls`, whose name is `receiver`.
    formals: tuple[Formal, ...]
    returns: Any
    scope: Scope
    owner: type | None = None
    receiver: str | None = None
    is_async: bool = False
    runtime: FunctionType | None = None
    written: FunctionNode | None = None

    @property
    def node(self) -> FunctionNode | None:
        if self.runtime is None:
            return self.written
        code = self.runtime.__code__
        return self.scope.project.file(code.co_filename).function_at(code.co_firstlineno)

    @property
    def generator_decorators(self) -> list[str]:
        """A decorator often turns a generator into something else."""
        is_generator = self.runtime is not None and self.runtime.__code__.co_flags & _GENERATORS
        return [last_name(each) for each in getattr(self.node, "decorator_list", ())] if is_generator else []

    @property
    def is_own(self) -> bool:
        return self.scope.project.relative(self.scope.file.path) is not None

    @property
    def is_annotated(self) -> bool:
        return self.returns is not MISSING or any(formal.annotation is not MISSING for formal in self.formals)


def function_of(project: Project, value: Any, owner: type | None = None) -> Function | None:
    """The function beneath any decorators. With `owner`, `value` is a member as that class stores it."""
    layers = _layers(value) if callable(value) or hasattr(type(value), "__get__") else []
    if not layers:
        return None
    function = layers[-1]
    annotations = annotations_of(function)
    formals = _formals(function, annotations)
    # A wrapper that names its parameters may supply some of the function's own.
    outer = _formals(layers[0], annotations)
    if not any(formal.passing.endswith("rest") for formal in outer) and len(outer) < len(formals):
        formals = outer
    if is_a(value, partial):
        formals = _left_by(value, formals[is_a(value.func, MethodType) :])
    scope = inside(inside(scope_of(project, function.__globals__), owner), function)
    is_async = bool(function.__code__.co_flags & _COROUTINE)
    whole = Function(
        function.__name__, formals, annotations.get("return", MISSING), scope, owner, None, is_async, function
    )
    bound = is_a(value, MethodType) or (owner and (function.__name__ == "__new__" or not is_a(value, staticmethod)))
    return _bound(whole) if bound else whole


def _left_by(call: partial[Any], formals: tuple[Formal, ...]) -> tuple[Formal, ...]:
    """What a `partial` still takes. After a parameter that it gives by name, the others can only be named too."""
    left: list[Formal] = []
    by_name = False
    for index, formal in enumerate(formals):
        if formal.name in call.keywords:
            by_name = True
        elif formal.passing == "either" and by_name:
            left.append(formal._replace(passing="name"))
        elif index >= len(call.args) or formal.passing not in ("position", "either"):
            left.append(formal)
    return tuple(left)


def written_function(node: FunctionNode, scope: Scope) -> Function:
    def formal(argument: ast.arg, passing: str, default: ast.expr | None = None) -> Formal:
        return Formal(argument.arg, passing, argument.annotation or MISSING, default or MISSING)

    written = node.args
    leading = [(each, "position") for each in written.posonlyargs] + [(each, "either") for each in written.args]
    defaults = [None] * (len(leading) - len(written.defaults)) + written.defaults
    formals = (
        *(formal(argument, passing, default) for (argument, passing), default in zip(leading, defaults)),
        *([formal(written.vararg, "rest")] if written.vararg else ()),
        *(formal(argument, "name", default) for argument, default in zip(written.kwonlyargs, written.kw_defaults)),
        *([formal(written.kwarg, "named-rest")] if written.kwarg else ()),
    )
    name, returns = getattr(node, "name", "lambda"), getattr(node, "returns", None) or MISSING
    return Function(name, formals, returns, scope, is_async=isinstance(node, ast.AsyncFunctionDef), written=node)


def declarations_of(function: Function, overloads: bool = False) -> list[Function]:
    """The function as callers see it: in a sibling stub, in its overloads, or else as it is written."""
    if function.runtime is None:
        return [function]
    scope, name = function.scope, function.runtime.__qualname__
    stub = scope.project.file(scope.file.path + "i")
    nodes = stub.definitions_of(name) if function.is_own and not function.is_annotated else []
    if nodes:
        scope = scope._replace(file=stub)
    elif overloads:
        nodes = [node for node in scope.file.definitions_of(name) if "overload" in map(last_name, node.decorator_list)]
    declared = [written_function(node, scope) for node in nodes]
    return [_restated(function, _bound(each) if function.receiver else each) for each in declared] or [function]


def _restated(function: Function, declared: Function) -> Function:
    """Stubs write `...` for a default, and `__name` for what goes only by position."""
    real = {formal.name: formal for formal in function.formals}

    def restate(formal: Formal) -> Formal:
        if formal.name not in real:
            return formal._replace(passing="position") if formal.passing == "either" else formal
        known = formal.default is not MISSING and real[formal.name].default is not MISSING
        return formal._replace(default=real[formal.name].default) if known else formal

    formals = tuple(map(restate, declared.formals))
    return function._replace(formals=formals, returns=declared.returns, scope=declared.scope)


def _bound(function: Function) -> Function:
    first = function.formals[0] if function.formals else None
    if first is None or first.passing not in ("position", "either"):
        return function
    return function._replace(formals=function.formals[1:], receiver=first.name)


def _layers(value: Any) -> list[FunctionType]:
    layers: list[FunctionType] = []
    for _ in range(_MAX_LAYERS):
        if is_a(value, type):
            break
        if type(value) is FunctionType:
            layers.append(value)
        held = (
            [vars(value).get("__wrapped__")]
            if type(value) is FunctionType
            else (peek(value, name) for name in _WRAPPED_AS)
        )
        inner = next((each for each in held if callable(each)), None)
        value = _enclosed(value) if inner is None else inner
        if value is None:
            break
    return layers


def _enclosed(wrapper: Any) -> FunctionType | None:
    """The function inside a wrapper that was written without `functools.wraps`."""
    if type(wrapper) is not FunctionType or not wrapper.__code__.co_flags & (_VARARGS | _VARKEYWORDS):
        return None
    for cell in wrapper.__closure__ or ():
        with suppress(ValueError):
            if type(cell.cell_contents) is FunctionType and cell.cell_contents is not wrapper:
                return cell.cell_contents
    return None


def _formals(function: FunctionType, annotations: dict[str, Any]) -> tuple[Formal, ...]:
    code = function.__code__
    names = iter(code.co_varnames)
    leading = [next(names) for _ in range(code.co_argcount)]
    keywords = [next(names) for _ in range(code.co_kwonlyargcount)]
    passings = [
        *((name, "position" if index < code.co_posonlyargcount else "either") for index, name in enumerate(leading)),
        *([(next(names), "rest")] if code.co_flags & _VARARGS else ()),
        *((name, "name") for name in keywords),
        *([(next(names), "named-rest")] if code.co_flags & _VARKEYWORDS else ()),
    ]
    defaults = {
        **dict(zip(reversed(leading), reversed(function.__defaults__ or ()))),
        **(function.__kwdefaults__ or {}),
    }
    return tuple(
        Formal(name, how, annotations.get(name, MISSING), defaults.get(name, MISSING)) for name, how in passings
    )


def bind(function: Function, call: ast.Call) -> list[tuple[Formal, ast.expr]]:
    """Which parameter each argument of a call is for. Arguments from a `*` onwards have no known place."""
    bound: list[tuple[Formal, ast.expr]] = []
    places = [formal for formal in function.formals if formal.passing in ("position", "either", "rest")]
    for index, argument in enumerate(call.args):
        if isinstance(argument, ast.Starred) or not places or (index >= len(places) and places[-1].passing != "rest"):
            break
        bound.append((places[min(index, len(places) - 1)], argument))
    named = {formal.name: formal for formal in function.formals if formal.passing in ("either", "name")}
    return bound + [(named[keyword.arg], keyword.value) for keyword in call.keywords if keyword.arg in named]
