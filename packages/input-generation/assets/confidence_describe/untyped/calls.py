"""What a call says about the followed values in it. A helper's body is read in turn."""

from __future__ import annotations

import ast
from typing import Any

from ..declared.hints import Hint, read_hint
from ..objects.attributes import methods_of
from ..source.callees import callee_in, is_super, value_in
from ..source.functions import Function, bind
from ..source.runtime import MISSING, is_class
from ..source.syntax import items_of, last_name, text_of
from .body import Body
from .known_calls import REARRANGING, TAKING_FUNCTION, TAKING_TEXT, expectation_of
from .names import names_service
from .operations import note_member
from .usage import Usage

_MAX_HELPERS = 24
_MAX_DEPTH = 4


class Calls:
    """One is shared by all the bodies that are read for one function, and so bounds the work."""

    def __init__(self) -> None:
        self._helpers = 0
        self._open: list[object] = []

    def read_body(self, function: Function, names: dict[str, Usage], stored: dict[str, Usage]) -> None:
        self._open.append(function.runtime)
        Body(function, names, stored, self._read).read()
        self._open.pop()

    def read_methods(self, cls: type, storing: Function, stored: dict[str, Usage]) -> None:
        """What one method stores, the others use."""
        for method in methods_of(storing.scope.project, cls):
            names = method.runtime.__code__.co_names if method.runtime else ()
            if method.runtime is not storing.runtime and any(name.endswith(tuple(stored)) for name in names):
                self.read_body(method, {}, dict(stored))

    def _read(self, body: Body, call: ast.Call) -> Usage | None:
        args = [body.follow(each) for each in call.args]
        keywords = [body.follow(each.value) for each in call.keywords]
        for keyword, usage in zip(call.keywords, keywords):
            if usage and keyword.arg is None:
                usage.votes["mapping"] += 1
        target = call.func
        owner = body.follow(target.value) if isinstance(target, ast.Attribute) else None
        if owner:
            return _method_result(body, owner, call)
        if callee := body.follow(target):
            return callee.called()
        if not any((*args, *keywords)):
            return None
        helper = callee_in(body.function, target)
        if helper and (helper.is_own or helper.is_annotated):
            nodes = (*call.args, *(each.value for each in call.keywords))
            self._read_helper(body, helper, call, dict(zip(nodes, (*args, *keywords))))
            return None
        return _standard_result(body, value_in(body.function, target), call, args) if args else None

    def _read_helper(self, body: Body, helper: Function, call: ast.Call, given: dict[ast.expr, Usage | None]) -> None:
        target = call.func
        on_self = isinstance(target, ast.Attribute) and (
            is_super(target.value) or last_name(target.value) == body.function.receiver
        )
        # As in `Base.__init__(self, size)`.
        if call.args and helper.formals and last_name(call.args[0]) == helper.formals[0].name == body.function.receiver:
            on_self, helper = True, helper._replace(receiver=helper.formals[0].name)
        names: dict[str, Usage] = {}
        for formal, node in bind(helper, call):
            usage = given[node]
            if usage and formal.annotation is not MISSING:
                usage.passed.append(read_hint(formal.annotation, helper.scope))
            elif usage and formal.passing != "rest":
                names[formal.name] = usage
        within_bounds = self._helpers < _MAX_HELPERS and len(self._open) < _MAX_DEPTH
        if names and helper.is_own and within_bounds and helper.runtime not in self._open:
            self._helpers += 1
            stored = body.stored if on_self else {}
            self.read_body(helper, names, stored)
            if stored and not on_self and helper.name == "__init__" and helper.owner:
                self.read_methods(helper.owner, helper, stored)


def _method_result(body: Body, owner: Usage, call: ast.Call) -> Usage | None:
    name = last_name(call)
    if name.startswith("__") and name != "__call__":
        return None
    result = owner.attribute(name).called()
    if names_service(owner.name):
        return result
    key = text_of(call.args[0]) if call.args else None
    if name in ("get", "pop", "setdefault") and key is not None:
        field = owner.key(key)
        field.optional = True
        field.vote_like(body.constant(call.args[1]) if len(call.args) > 1 else None)
        return field
    if name == "get" and call.args:
        return owner.indexed()
    if name in ("copy", "keys"):
        return owner
    if name == "values":
        result.element = owner.indexed()
    if name == "items":
        result.iterated().positions = {0: owner.iterated(), 1: owner.indexed()}
    return result


def _standard_result(body: Body, callee: Any, call: ast.Call, args: list[Usage | None]) -> Usage | None:
    first, name = args[0], last_name(call)
    if first and callee is isinstance and len(args) == 2:
        classes = (value_in(body.function, each) for each in items_of(call.args[1]))
        flat = (cls for each in classes for cls in (each if type(each) is tuple else (each,)))
        first.tested += [Hint(cls) for cls in flat if is_class(cls)]
    elif (
        first
        and (callee is getattr or callee is hasattr)
        and (attribute := text_of(call.args[-1 if len(args) < 2 else 1]))
    ):
        found = first.attribute(attribute)
        found.optional = found.optional or callee is hasattr or len(args) > 2
        return found if callee is getattr else None
    elif first and callee is callable:
        first.called()
    elif first and any(callee is each for each in TAKING_FUNCTION):
        first.called().used = True
    elif any(callee is each for each in (*REARRANGING, enumerate, zip, map, filter, sum, min, max, any, all, next)):
        return _over_elements(callee, args)
    elif first and isinstance(call.func, ast.Attribute) and (name in TAKING_TEXT or name in ("join", "get", "extend")):
        _note_argument(first, name, body.constant(call.func.value))
    elif expected := expectation_of(callee):
        for usage in filter(None, args[: expected[1]]):
            usage.votes[expected[0]] += 1
    return None


def _note_argument(usage: Usage, method: str, owner: Any) -> None:
    if method == "get":
        note_member(usage, owner)
    elif method == "extend":
        usage.iterated()
    elif method == "join" and type(owner) in (str, bytes):
        usage.iterated().vote_like(owner)
    else:
        usage.votes["text"] += 1


def _over_elements(callee: Any, args: list[Usage | None]) -> Usage | None:
    if (callee is min or callee is max) and len(args) > 1:
        for usage in filter(None, args):
            usage.votes["number"] += 1
        return None
    if callee is map or callee is filter:
        if args[0]:
            args[0].called().used = True
        args = args[1:]
    elements = [each and each.iterated() for each in (args if callee is zip else args[:1])]
    first = elements[0] if elements else None
    if first and callee is sum:
        first.votes["number"] += 1
    if any(callee is each for each in (sum, min, max, next)):
        return first
    made = Usage()
    if callee is zip or callee is enumerate:
        start = 0 if callee is zip else 1
        made.iterated().positions = {index: each for index, each in enumerate(elements, start) if each}
    elif callee is not map:
        made.element = first
    return made
