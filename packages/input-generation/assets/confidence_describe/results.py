"""What can be done with the value that a function returns."""

from __future__ import annotations

import ast
import json
from collections import abc
from enum import Enum

from .declared.hints import ELLIPSIS, NONE, Hint, Variables, alternatives, read_hint, substitute
from .declared.types import spec_of
from .objects.members import exits, members_of
from .parameters import Role, parameters_of
from .reading import Reading
from .source.callees import value_in
from .source.functions import Function, written_function
from .source.runtime import MISSING, inherits, is_class
from .source.syntax import (
    DEFINITIONS,
    FunctionNode,
    assignments_of,
    body_of,
    last_name,
    returned_by,
    statements_in,
    text_of,
)
from .specs import ANYTHING, Json, member, positional


def result_members(reading: Reading, function: Function, variables: Variables) -> list[Json]:
    if "contextmanager" in function.generator_decorators:
        return [member("__enter__"), *exits("__exit__")]
    if "asynccontextmanager" in function.generator_decorators:
        return [member("__aenter__"), *exits("__aexit__")]
    declared = []
    if function.returns is not MISSING:
        declared = [each for each in alternatives(read_hint(function.returns, function.scope)) if each != NONE]
    hint = substitute(declared[0], variables) if len(declared) == 1 else None
    if hint and hint.origin is abc.Callable and hint.args and hint.args[0].origin == "[]":
        with reading.further(1):
            return [member("", positional(*(spec_of(reading, each) for each in hint.args[0].args)))]
    if hint and _has_behaviour(reading, hint.origin):
        return members_of(reading, hint)
    written = _written_members(reading, function)
    if not written and hint and hint.origin is abc.Callable and hint.args[:1] in ((), (ELLIPSIS,)):
        return [member("", [{"name": "args", "spec": ANYTHING, "passing": "rest", "origin": "guessed"}])]
    return written


def _has_behaviour(reading: Reading, cls: object) -> bool:
    return is_class(cls) and reading.project.owns(cls) and not inherits(cls, Enum)


def _written_members(reading: Reading, function: Function) -> list[Json]:
    """Only where every `return` gives the same kind of thing."""
    node = function.node
    sources = [_source_of(function, node, value) for value in returned_by(node)] if node else []
    first = sources[0] if sources else None
    if isinstance(first, (ast.Lambda, *DEFINITIONS)) and all(isinstance(each, ast.AST) for each in sources):
        return [_closure(reading, function, "", first)]
    if node and isinstance(first, dict) and len(sources) == 1:
        held = {name: _source_of(function, node, value) for name, value in first.items()}
        return [
            _closure(reading, function, name, each)
            for name, each in held.items()
            if isinstance(each, (ast.Lambda, *DEFINITIONS))
        ]
    if _has_behaviour(reading, first) and all(each is first for each in sources):
        return members_of(reading, Hint(first))
    return []


def _closure(reading: Reading, function: Function, name: str, node: FunctionNode) -> Json:
    return member(name, parameters_of(reading, written_function(node, function.scope), {}, Role.MEMBER))


def _parts_of(value: ast.expr) -> dict[str, ast.expr] | None:
    """What a tuple, a dict or a namespace holds, by the member that reaches it: `[0]`, `["get"]` or `get`."""
    if isinstance(value, (ast.Tuple, ast.List)) and not any(isinstance(each, ast.Starred) for each in value.elts):
        return {f"[{index}]": each for index, each in enumerate(value.elts)}
    if isinstance(value, ast.Dict):
        keys = (key and text_of(key) for key in value.keys)
        return {json.dumps([key]): each for key, each in zip(keys, value.values) if key}
    if isinstance(value, ast.Call) and last_name(value) == "SimpleNamespace":
        return {each.arg: each.value for each in value.keywords if each.arg}
    return None


def _source_of(function: Function, node: FunctionNode, value: ast.expr) -> object:
    """The nested function or the class that a returned value comes from, or the parts that it is written with."""
    if isinstance(value, ast.Call) and last_name(value) in ("update_wrapper", "cast") and value.args:
        value = value.args[0 if last_name(value) == "update_wrapper" else -1]
    name = value.id if isinstance(value, ast.Name) else None
    for statement in statements_in(body_of(node)):
        if isinstance(statement, DEFINITIONS) and statement.name == name:
            return statement
        for target, assigned in assignments_of(statement):
            if isinstance(target, ast.Name) and target.id == name:
                value = assigned
    if isinstance(value, ast.Lambda):
        return value
    if parts := _parts_of(value):
        return parts
    return value_in(function, value.func) if isinstance(value, ast.Call) else None
