"""Describes a function's parameters: by their type hints, or else by what can be worked out."""

from __future__ import annotations

from enum import Enum
from functools import partial

from .declared.hints import ANY, Hint, Variables, alternatives, read_hint, substitute
from .declared.types import spec_of
from .objects.fields import class_hints, is_typed_dict, optional_keys
from .reading import Reading
from .source.functions import Formal, Function
from .source.runtime import MISSING, inherits, peek
from .specs import ANYTHING, BOOLEANS, NONE, UNKNOWN, Json, Spec, one_of, with_examples
from .untyped.inference import Inference


class Role(Enum):
    """What a function is to the one under test. The further away, the less is worth guessing."""

    TARGET = "the function under test"
    RECEIVER = "a maker of its receiver"
    MEMBER = "a member in a sequence of calls"
    ARGUMENT = "a maker of one of its arguments"


def parameters_of(
    reading: Reading, function: Function, variables: Variables, role: Role, made: type | None = None
) -> list[Json]:
    """`made` is the class that a constructor is called as. Under `guess`, each parameter keeps a second resort."""
    inference = Inference(reading, function, made)
    parameters: list[Json] = []
    for formal in function.formals:
        hint = (
            MISSING
            if formal.annotation is MISSING
            else substitute(read_hint(formal.annotation, function.scope), variables)
        )
        if formal.passing == "named-rest":
            parameters += _keywords(reading, inference, formal, hint, role)
        optional = formal.default is not MISSING
        with reading.further(2 if optional and role is not Role.TARGET else 0):
            spec, origin = _described(reading, inference, formal, hint, role)
        parameters.append(_parameter(formal.name, formal.passing, spec, origin, optional))
        if not _is_left_out(function, formal, hint, role):
            parameters[-1]["guess"] = partial(inference.evidence, formal)
    return parameters


def _parameter(name: str, passing: str, spec: Spec, origin: str, optional: bool) -> Json:
    return {
        "name": name,
        "spec": spec,
        "passing": passing,
        "origin": origin,
        **({"optional": True} if optional else {}),
    }


def _described(reading: Reading, inference: Inference, formal: Formal, hint: Hint, role: Role) -> tuple[Spec, str]:
    if _is_left_out(inference.function, formal, hint, role):
        return UNKNOWN, "declared"
    if hint is MISSING and role is Role.TARGET and (cls := reading.stored.class_named(formal.name)):
        spec = spec_of(reading, Hint(cls))
        return one_of([spec, NONE]) if formal.default is None else spec, "shown"
    if hint is MISSING:
        return inference.guess(formal)
    is_open = hint in (ANY, Hint(object))
    if is_open and inference.function.is_own and (evidence := inference.evidence(formal)):
        return one_of([evidence, ANYTHING]), "guessed" if hint == ANY else "declared"
    spec = spec_of(reading, hint)
    if role is Role.TARGET:
        spec = one_of([spec, *(spec_of(reading, each) for each in _tested_errors(inference, formal, hint))])
    if formal.default is None and spec != ANYTHING:
        spec = one_of([spec, NONE])
    if spec in (ANYTHING, BOOLEANS):
        return spec, "declared"
    return with_examples(spec, inference.examples(formal, seen=role is not Role.MEMBER)), "declared"


def _tested_errors(inference: Inference, formal: Formal, hint: Hint) -> list[Hint]:
    """Of the countless errors that a hint such as `Exception` allows, the kinds that the body tells apart."""
    bases = [each.origin for each in alternatives(hint) if inherits(each.origin, BaseException)]
    return [each for base in bases for each in inference.tested(formal) if inherits(each.origin, base)]


def _is_left_out(function: Function, formal: Formal, hint: Hint, role: Role) -> bool:
    """Whether a call is better off without an argument that it does not need."""
    if formal.passing == "named-rest" and hint is not MISSING and hint.origin == "Unpack":
        return True
    if formal.default is not MISSING and formal.name.startswith("_") and not formal.name.startswith("__"):
        return role is not Role.TARGET or hint is MISSING
    if hint is MISSING and formal.default is not MISSING and _is_shortcut(function, formal):
        return True
    if role is Role.TARGET or not (hint is MISSING or hint == ANY):
        return False
    if formal.passing == "named-rest":
        return True
    is_spare = formal.default is not MISSING or formal.passing == "rest"
    return is_spare and role is Role.ARGUMENT and (function.is_annotated or not function.is_own)


def _is_shortcut(function: Function, formal: Formal) -> bool:
    """As in `def __len__(self, count=len)`: a default that only saves a look-up, and that no caller passes."""
    is_special = function.name.startswith("__") and function.name not in ("__init__", "__new__", "__call__")
    return callable(formal.default) and (is_special or peek(formal.default, "__name__") == formal.name)


def _keywords(reading: Reading, inference: Inference, formal: Formal, hint: Hint, role: Role) -> list[Json]:
    """The keywords that `**kwargs` is known to take."""
    taken = {each.name for each in inference.function.formals}
    if hint is not MISSING and hint.origin == "Unpack" and is_typed_dict(record := hint.args[0].origin):
        hints = class_hints(reading.project, record)
        optional = optional_keys(record, hints)
        return [
            _parameter(key, "name", spec_of(reading, each), "declared", key in optional) for key, each in hints.items()
        ]
    if role is Role.ARGUMENT or not inference.function.is_own:
        return []
    found = {key: spec for key, spec in inference.keywords(formal).items() if key not in taken}
    if hint is MISSING or hint == ANY:
        return [_parameter(key, "name", spec, "guessed", True) for key, spec in found.items()]
    return [_parameter(key, "name", spec_of(reading, hint), "declared", True) for key in found]
