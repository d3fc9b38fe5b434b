"""Whole calls and instances, as tests, callers and documentation write them."""

from __future__ import annotations

from ..reading import Reading
from ..recipes import Built, is_plain
from ..source.functions import Function
from ..specs import Json, Recipe, distinct
from .sites import SeenCall

_MAX_INPUTS = 60
_MAX_INSTANCES = 16


def seen_calls(reading: Reading, function: Function, made: type | None) -> list[SeenCall]:
    sites = reading.sites
    if not (reading.project.owns(made) if made else function.is_own):
        return []
    found: list[SeenCall] = reading.remember(
        ("calls", made or function.runtime or function.written),
        lambda: sites.of_class(made) if made else sites.of_function(function),
    )
    return found


def example_inputs(reading: Reading, function: Function | None, made: type | None, receivers: list[type]) -> list[Json]:
    inputs: list[Json] = []
    for seen in seen_calls(reading, function, made) if function else ():
        call = seen.evaluator.call(seen.site.call, seen.site.names)
        if call is None or not (seen.sure or is_plain(call)):
            continue
        if not receivers:
            inputs.append(call)
        elif seen.receiver and seen.receiver.cls in receivers:
            inputs.append({**call, "receiver": seen.receiver.recipe})
    return distinct(inputs)[:_MAX_INPUTS]


def example_instances(reading: Reading, classes: list[type]) -> list[Recipe]:
    values = (seen.value(seen.site.call) for cls in classes for seen in reading.sites.of_class(cls))
    return distinct(value.recipe for value in values if type(value) is Built)[:_MAX_INSTANCES]
