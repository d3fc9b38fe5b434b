"""Works out the value of an expression that is written out, without running any of the project's code."""

from __future__ import annotations

import ast
import io
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from types import MethodType
from typing import Any, NamedTuple

from ..recipes import Built, is_scalar_class, recipe_of
from ..source.runtime import MISSING, inherits, is_a, is_class, peek
from ..source.scopes import Scope
from ..source.syntax import dotted_name, last_name
from ..specs import Json

WRITTEN = "written "
_MAX_SIZE = 4000
_MAX_NODES = 600
_MAX_RANGE = 64
_MAX_STEPS = 8
_PURE = (list, tuple, set, frozenset, dict, int, float, str, bool, sorted, len, chr, re.compile)
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.BitOr: operator.or_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Binding(NamedTuple):
    """A local name, with those bound before it.

    It has several values where a loop or a test's parameters give them. A value is an expression or an object.
    """

    name: str
    values: tuple[Any, ...]
    earlier: Binding | None
    # A call that is made on the value, and may change it.
    step: ast.Call | None = None
    annotation: ast.expr | None = None
    # It counts the turns of a loop.
    counts: bool = False

    @property
    def is_written(self) -> bool:
        """It holds the statement that defines or imports a name, and ordinary look-ups pass it by."""
        return self.name.startswith(WRITTEN)


def binding_of(latest: Binding | None, name: str | None) -> Binding | None:
    while latest and latest.name != name:
        latest = latest.earlier
    return latest


def written_binding(latest: Binding | None, name: str) -> Binding | None:
    """The latest of either sort."""
    names = (name, WRITTEN + name)
    while latest and latest.name not in names:
        latest = latest.earlier
    return latest


def constant_of(node: ast.AST, scope: Scope) -> Any:
    return Evaluator(scope).value(node, None)


class _NotLiteral(Exception):
    pass


class Evaluator:
    """`variant` picks among the values of each name, so that the columns of one row of parameters stay together."""

    def __init__(self, scope: Scope, variant: int = 0) -> None:
        self._scope = scope
        self._variant = variant
        self._nodes = 0
        # The most values that any name met so far has.
        self.variants = 1

    def value(self, node: ast.AST, names: Binding | None) -> Any:
        """`MISSING` where it is not known."""
        self._nodes = 0
        try:
            return self._value(node, names)
        except Exception:
            return MISSING

    def call(self, node: ast.Call, names: Binding | None) -> Json | None:
        """The arguments as recipes, if all of them are known."""
        self._nodes = 0
        try:
            return self._call_recipe(node, names)
        except Exception:
            return None

    def _value(self, node: Any, names: Binding | None) -> Any:
        self._nodes += 1
        if node is MISSING or self._nodes > _MAX_NODES:
            raise _NotLiteral
        if not is_a(node, ast.AST):
            return node
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            kind = list if isinstance(node, ast.List) else tuple if isinstance(node, ast.Tuple) else set
            return kind([self._value(item, names) for item in node.elts])
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values)
            return {self._value(key or MISSING, names): self._value(item, names) for key, item in pairs}
        if isinstance(node, ast.UnaryOp):
            return _operate(node.op, self._value(node.operand, names))
        if isinstance(node, ast.BinOp):
            return _operate(node.op, self._value(node.left, names), self._value(node.right, names))
        if isinstance(node, ast.Call):
            return self._result(node, names)
        return self._named(node, names)

    def _named(self, node: ast.AST, names: Binding | None) -> Any:
        binding = binding_of(names, dotted_name(node))
        if binding:
            self.variants = max(self.variants, len(binding.values))
            value = self._value(binding.values[self._variant % len(binding.values)], binding.earlier)
            return (
                self._after_step(value, binding.step, binding.earlier)
                if binding.step and type(value) is Built
                else value
            )
        if isinstance(node, ast.Attribute):
            owner = self._value(node.value, names)
            return self._value(MISSING if type(owner) is Built else peek(owner, node.attr, MISSING), None)
        return self._value(self._scope.find(node, load=False).value, None)

    def _after_step(self, built: Built, call: ast.Call, names: Binding | None) -> Built:
        """A step whose arguments are not known is left out."""
        with suppress(Exception):
            step = {"member": last_name(call), "access": "call", **self._call_recipe(call, names)}
            return Built({**built.recipe, "steps": [*built.recipe["steps"], step][:_MAX_STEPS]}, built.cls)
        return built

    def _result(self, node: ast.Call, names: Binding | None) -> Any:
        callee, project = self._value(node.func, names), self._scope.project
        cls: Any = callee.__self__ if type(callee) is MethodType else callee
        if is_class(cls) and project.owns(cls) and not inherits(cls, Enum):
            maker = project.reference(cls) or {}
            factory = (
                {}
                if cls is callee
                else {"maker": {**maker, "name": f"{maker['name']}.{callee.__name__}"}, "factory": True}
            )
            return Built(
                {"$": "instance", "maker": maker, **factory, **self._call_recipe(node, names), "steps": []}, cls
            )
        args, kwargs = self._arguments(node, names)
        if callee is range:
            return list(range(*args)[:_MAX_RANGE])
        if callee is io.StringIO or callee is io.BytesIO:
            content: Any = callee(*args).getvalue()
            values = list(map(ord, content)) if callee is io.StringIO else list(content)
            return Built({"$": "binary", "as": callee.__name__, "values": values})
        if any(callee is pure for pure in _PURE) or (is_class(callee) and is_scalar_class(callee)):
            self._recipe([args, kwargs])
            if not any(type(argument) is Built for argument in args):
                return callee(*args, **kwargs)
        raise _NotLiteral

    def _arguments(self, node: ast.Call, names: Binding | None) -> tuple[list[Any], dict[str, Any]]:
        args: list[Any] = []
        for each in node.args:
            args += self._value(each.value, names) if isinstance(each, ast.Starred) else [self._value(each, names)]
        kwargs: dict[str, Any] = {}
        for keyword in node.keywords:
            value = self._value(keyword.value, names)
            kwargs.update({keyword.arg: value} if keyword.arg else value)
        return args, kwargs

    def _call_recipe(self, node: ast.Call, names: Binding | None) -> Json:
        args, kwargs = self._arguments(node, names)
        keywords = [[name, self._recipe(value)] for name, value in kwargs.items()]
        return {"args": self._recipe(args), **({"kwargs": keywords} if keywords else {})}

    def _recipe(self, value: Any) -> Any:
        recipe = recipe_of(self._scope.project, value)
        if recipe is MISSING:
            raise _NotLiteral
        return recipe


def _operate(op: ast.AST, *operands: Any) -> Any:
    if not all(is_a(each, (int, float, Enum)) or type(each) in (str, bytes, list, tuple) for each in operands):
        raise _NotLiteral
    sizes = [abs(each) if is_a(each, (int, float)) else len(each) if hasattr(each, "index") else 1 for each in operands]
    repeats = isinstance(op, ast.Mult) and any(hasattr(each, "index") for each in operands)
    grows = isinstance(op, (ast.Pow, ast.LShift))
    if (repeats and sizes[0] * sizes[1] > _MAX_SIZE) or (grows and (sizes[1] > _MAX_NODES or sizes[0] > 2**64)):
        raise _NotLiteral
    return _OPERATORS[type(op)](*operands)
