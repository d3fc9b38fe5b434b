"""Whole calls of a function that is given such a class, or an instance of one."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from ..reading import Reading
from ..source.functions import Function
from ..specs import Json, distinct
from ..untyped.examples import seen_calls
from .decorations import decorations
from .sources import Unliftable
from .values import WrittenEvaluator

_MAX_INPUTS = 300


def written_inputs(reading: Reading, function: Function, made: type | None) -> list[Json]:
    """Those with other keywords take turns, since only the first few are used."""
    inputs = list(_calls(reading, function, made))
    if function.owner is None and function.runtime is not None:
        inputs += _applications(reading, function)
    turns: Counter[tuple[str, ...]] = Counter()

    def turn_of(call: Json) -> int:
        keywords = tuple(name for name, _ in call.get("kwargs", ()))
        turns[keywords] += 1
        return turns[keywords]

    return sorted(distinct(inputs), key=turn_of)[:_MAX_INPUTS]


def _calls(reading: Reading, function: Function, made: type | None) -> Iterator[Json]:
    for seen in seen_calls(reading, function, made):
        if seen.sure and seen.site.in_example:
            evaluator = WrittenEvaluator(seen.site.scope, seen.variant)
            with suppress(Unliftable):
                if (call := evaluator.call(seen.site.call, seen.site.names)) is not None:
                    evaluator.finish()
                    yield call


def _applications(reading: Reading, function: Function) -> Iterator[Json]:
    for (node, names, scope), place in decorations(reading, function):
        decorator, given = node.decorator_list[place], copy(node)
        given.decorator_list = node.decorator_list[place + 1 :]
        evaluator = WrittenEvaluator(scope)
        # Looking for a package runs its finders, which may raise anything.
        with suppress(Exception):
            call: Json = {"args": [evaluator.lifted(node.name, given, names).recipe]}
            if isinstance(decorator, ast.Call):
                if (options := evaluator.call(decorator, names)) is None:
                    continue
                call = {**options, "onResult": [{"member": "", "access": "call", **call}]}
            evaluator.finish()
            yield call
