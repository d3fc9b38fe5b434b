"""Weighs the evidence on a parameter: what callers pass, then its documentation, the body, its default and its name."""

from __future__ import annotations

import ast
from functools import cached_property
from typing import Any

from ..declared.hints import Hint, read_hint
from ..declared.types import spec_of
from ..reading import Reading
from ..recipes import Built, is_plain, recipe_of
from ..source.functions import Formal, Function, bind
from ..source.runtime import MISSING, is_a
from ..source.syntax import dotted_name
from ..specs import ANYTHING, BOOLEANS, FLOATS, INTEGERS, NONE, UNKNOWN, Recipe, Spec, callbacks, one_of, with_examples
from ..words import dunders
from .calls import Calls
from .docstrings import documented_hint
from .examples import seen_calls
from .literals import binding_of, constant_of
from .names import answer_by_name, singular, spec_by_name
from .numbers import number_type
from .shapes import Shapes
from .sites import SeenCall
from .usage import Usage

_OPERATORS = dunders("eq ne lt le gt ge add sub and or xor iadd isub")
_CONSTRUCTORS = ("__init__", "__new__")


class Inference:
    """Nothing is read until a parameter needs it, so a fully typed function costs little."""

    def __init__(self, reading: Reading, function: Function, made: type | None) -> None:
        self.function = function
        self._reading = reading
        self._made = made

    def guess(self, formal: Formal) -> tuple[Spec, str]:
        """A spec, and its origin."""
        shown, sure = self._shown(formal)
        used = self._used(formal)
        default = self._default(formal)
        if shown:
            options = [*shown, *self._also_expected(formal, used, shown)]
        elif _is_callable(formal.default) and not answer_by_name(formal.name):
            # A stand-in could not keep whatever promise the default keeps.
            options, sure = [], True
        elif _is_telling(default) and not self._usage(formal).tested and not _is_callable(formal.default):
            options, sure = [FLOATS] if type(default) is int and _has(used, FLOATS) else [], True
        else:
            options = [self._with_numbers_passed(formal, used or self._named(formal))]
        if options != [ANYTHING] and (default is None or _is_telling(default)):
            options.append(NONE if default is None else _like([default]))
        return _joined(options), "shown" if sure else "guessed"

    def evidence(self, formal: Formal) -> Spec | None:
        """What callers and the body show, for a parameter whose hint says too little."""
        shown, _ = self._shown(formal)
        return one_of(shown) if shown else self._used(formal)

    def examples(self, formal: Formal, seen: bool) -> list[Recipe]:
        values = [recipe for recipe, _, _ in self._seen_values(formal)] if seen else []
        default = self._default(formal)
        return values if default is MISSING or default is None else [*values, default]

    def tested(self, formal: Formal) -> list[Hint]:
        return self._usage(formal).tested

    def keywords(self, formal: Formal) -> dict[str, Spec]:
        """The keys that the body reads from `**kwargs`."""
        keys = self._usage(formal).keys
        return {key: Shapes(self._reading).part(usage) for key, usage in keys.items() if key.isidentifier()}

    def _shown(self, formal: Formal) -> tuple[list[Spec], bool]:
        """The kinds that callers pass or the documentation names, and whether they surely belong to this function."""
        values = self._seen_values(formal)
        hints = [documented_hint(self.function, formal.name, self._made), *self._seen_hints(formal)]
        hints += [Hint(cls) for _, cls, _ in values if cls]
        specs = [spec for hint in hints if hint and (spec := spec_of(self._reading, hint)) not in (UNKNOWN, ANYTHING)]
        recipes = [recipe for recipe, _, _ in values]
        sure = bool(specs) or any(is_sure for _, _, is_sure in values)
        if any(isinstance(node, ast.Lambda) for _, node in self._arguments(formal)):
            specs.append(self._used(formal) or _callback(formal))
        if not specs and not any(map(_is_telling, recipes)):
            return [], False
        # The kind of an empty list says nothing of its elements, and would let in any.
        kept = recipes if any(map(_is_telling, recipes)) else [recipe for recipe in recipes if recipe is None]
        return [*([_like(kept)] if kept else []), *specs], sure

    def _also_expected(self, formal: Formal, used: Spec | None, shown: list[Spec]) -> list[Spec]:
        """What the body allows for beyond the examples: more keys, `None`, and the classes that it tests for."""
        usage = self._usage(formal)
        examples = [each for spec in shown for each in spec.get("examples", ())]
        is_record = bool(usage.keys) and any(isinstance(each, dict) and each["$"] == "object" for each in examples)
        has_records = bool(usage.element and usage.element.keys) and any(isinstance(each, list) for each in examples)
        tested = [spec_of(self._reading, hint) for hint in usage.tested]
        if _is_callable(formal.default) and answer_by_name(formal.name):
            # The one sort key that the examples show may never give a tie.
            tested.append(_callback(formal))
        return [*([used] if used and (is_record or has_records) else []), *tested, *([NONE] if usage.nullable else [])]

    def _with_numbers_passed(self, formal: Formal, guess: Spec) -> Spec:
        """Integers alone where every caller passes a count, and floats too where one passes a quotient or a time."""
        passed = {number_type(node, seen.site.names) for seen, node in self._arguments(formal) if seen.sure}
        options = guess.get("options", [guess])
        if passed == {int} and (guess == ANYTHING or FLOATS in options):
            return one_of(INTEGERS if each in (ANYTHING, FLOATS) else each for each in options)
        return one_of([guess, FLOATS]) if float in passed and guess["kind"] == "integers" else guess

    def _used(self, formal: Formal) -> Spec | None:
        usage, function = self._usage(formal), self.function
        if function.name in _OPERATORS and function.owner and function.is_own and formal is function.formals[0]:
            return one_of(
                [spec_of(self._reading, Hint(function.owner)), *(spec_of(self._reading, each) for each in usage.tested)]
            )
        if formal.passing.endswith("rest"):
            part = usage.item if formal.passing == "named-rest" else usage.element or usage.positions.get(0)
            return Shapes(self._reading).of(part) if part else None
        return Shapes(self._reading).of(usage)

    def _named(self, formal: Formal) -> Spec:
        if formal.passing.endswith("rest"):
            return spec_by_name(singular(formal.name)) or ANYTHING
        if _is_callable(formal.default) or (formal.name == "key" and formal.default is None):
            return _callback(formal)
        return spec_by_name(formal.name) or ANYTHING

    def _default(self, formal: Formal) -> Recipe:
        value = constant_of(formal.default, self.function.scope) if is_a(formal.default, ast.AST) else formal.default
        return recipe_of(self._reading.project, value)

    def _arguments(self, formal: Formal) -> list[tuple[SeenCall, ast.expr]]:
        return [(seen, node) for seen, bound in self._bound_calls for each, node in bound if each.name == formal.name]

    @cached_property
    def _bound_calls(self) -> list[tuple[SeenCall, list[tuple[Formal, ast.expr]]]]:
        calls = seen_calls(self._reading, self.function, self._made)
        return [(seen, bind(self.function, seen.site.call)) for seen in calls]

    def _seen_values(self, formal: Formal) -> list[tuple[Recipe, type | None, bool]]:
        """Each as a recipe, with its class if it is an instance, and whether the call is a sure one."""
        found: list[tuple[Recipe, type | None, bool]] = []
        for seen, node in self._arguments(formal):
            value = seen.value(node)
            recipe = recipe_of(self._reading.project, value)
            if recipe is not MISSING and (seen.sure or is_plain(recipe)):
                found.append((recipe, value.cls if type(value) is Built else None, seen.sure))
        return found

    def _seen_hints(self, formal: Formal) -> list[Hint]:
        """The hints of the annotated names that callers pass."""
        sure = ((seen.site, node) for seen, node in self._arguments(formal) if seen.sure)
        bindings = ((site, binding_of(site.names, dotted_name(node))) for site, node in sure)
        return [read_hint(each.annotation, site.scope) for site, each in bindings if each and each.annotation]

    def _usage(self, formal: Formal) -> Usage:
        return self._usages[formal.name]

    @cached_property
    def _usages(self) -> dict[str, Usage]:
        function, calls = self.function, Calls()
        usages = {formal.name: Usage(formal.name) for formal in function.formals}
        stored: dict[str, Usage] = {}
        if function.is_own:
            calls.read_body(function, dict(usages), stored)
        cls = self._made or function.owner
        if cls and function.name in _CONSTRUCTORS and function.node is None:
            stored = dict(usages)
        if cls and stored:
            calls.read_methods(cls, function, stored)
        return usages


def _like(examples: list[Recipe]) -> Spec:
    """Values of the same kinds as the examples."""
    if all(type(each) is bool for each in examples):
        return BOOLEANS
    return with_examples(INTEGERS if all(type(each) is int for each in examples) else ANYTHING, examples)


def _joined(options: list[Spec]) -> Spec:
    """Options that differ only in their examples become one."""
    groups: dict[str, Spec] = {}
    for option in one_of(options).get("options", options[:1]):
        key = repr([{**option, "examples": None}, option == ANYTHING])
        groups[key] = with_examples(groups.get(key, option), option.get("examples", ()))
    return one_of(groups.values())


def _is_telling(recipe: Recipe) -> bool:
    if isinstance(recipe, dict):
        return recipe.get("items") != [] and recipe.get("entries") != []
    return recipe is not MISSING and recipe is not None and recipe != []


def _is_callable(value: Any) -> bool:
    return callable(value) and not is_a(value, type)


def _callback(formal: Formal) -> Spec:
    return callbacks(answer_by_name(formal.name) or ANYTHING)


def _has(spec: Spec | None, option: Spec) -> bool:
    return spec is not None and option in spec.get("options", [spec])
