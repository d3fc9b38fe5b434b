"""The spec that a usage suggests."""

from __future__ import annotations

import io
import re

from ..declared.hints import ANY, Hint
from ..declared.standard import LOGGER
from ..declared.types import spec_of
from ..reading import Reading
from ..recipes import recipes_of
from ..source.runtime import is_a
from ..specs import (
    ANYTHING,
    BOOLEANS,
    BYTES,
    FLOATS,
    INTEGERS,
    NONE,
    TEXT,
    TEXT_STREAM,
    UNKNOWN,
    Spec,
    callbacks,
    dictionaries,
    lists,
    one_of,
    scalars,
    with_examples,
)
from ..words import words
from .names import answer_by_name, names_measure, names_service, singular, spec_by_name
from .usage import Usage

_MAX_DEPTH = 5
_NUMBERS = one_of([INTEGERS, FLOATS])
_BY_VOTE = {
    "text": TEXT,
    "bytes": BYTES,
    "integer": INTEGERS,
    "fraction": _NUMBERS,
    "number": _NUMBERS,
    "boolean": BOOLEANS,
}
_DATE = "year month day weekday isoweekday isoformat strftime toordinal replace timetuple"
_PATH = "exists is_file is_dir read_text write_text read_bytes write_bytes mkdir resolve suffix stem parent parts glob"


def _public(cls: type) -> frozenset[str]:
    return frozenset(name for name in dir(cls) if not name.startswith("_"))


# The attributes of familiar kinds of value, the likeliest kind first.
_FAMILIAR: dict[str, frozenset[str]] = {
    "text": _public(str),
    "dict": _public(dict),
    "list": _public(list),
    "set": _public(set),
    "bytes": _public(bytes),
    "number": _public(int) | _public(float),
    "datetime": words(f"{_DATE} hour minute second date time tzinfo timestamp astimezone utcoffset"),
    "timedelta": frozenset(("days", "seconds", "microseconds", "total_seconds")),
    "stream": _public(io.StringIO) | {"__enter__", "__exit__"},
    "path": words(f"{_PATH} name open iterdir with_suffix joinpath unlink"),
    "regexp": _public(re.Pattern),
    "logger": frozenset(LOGGER["members"]),
}
# Any object may have these, so alone they tell nothing.
_TELLING_NOTHING = words(
    "name open date time title index count format start parent closed flags pattern groups encoding days seconds "
    "error log search close __enter__ __exit__"
)


class Shapes:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._depth = 0

    def of(self, usage: Usage) -> Spec | None:
        """Nothing where the body shows nothing."""
        if self._depth >= _MAX_DEPTH:
            return None
        self._depth += 1
        options = [self._tested(usage, hint) for hint in usage.tested]
        main = self._passed(usage) or self._structure(usage) or self._plain(usage)
        self._depth -= 1
        if options and main is None:
            # A test for a class means that other values are expected too.
            main = ANYTHING
        return main and one_of([main, *options, *([NONE] if usage.nullable else [])])

    def part(self, usage: Usage | None, name: str = "") -> Spec:
        """Falls back on names, and then on anything."""
        found = usage and (self.of(usage) or spec_by_name(usage.name))
        return found or spec_by_name(name) or ANYTHING

    def _passed(self, usage: Usage) -> Spec | None:
        specs = (spec_of(self._reading, hint) for hint in usage.passed if hint not in (ANY, Hint(object)))
        return next((spec for spec in specs if spec not in (ANYTHING, UNKNOWN)), None)

    def _tested(self, usage: Usage, hint: Hint) -> Spec:
        if hint.origin is dict:
            return self._mapping(usage)
        if hint.origin is list:
            return self._sequence(usage)
        return spec_of(self._reading, hint)

    def _plain(self, usage: Usage) -> Spec | None:
        recipes = recipes_of(self._reading.project, usage.values)
        members = [
            value for value in usage.values if not is_a(value, (str, bytes, float)) and type(value) not in (int, bool)
        ]
        if members:
            return spec_of(self._reading, Hint(type(members[0])))
        named = spec_by_name(usage.name)
        # A price or a duration may be cut short on purpose.
        if usage.printed_whole and not names_measure(usage.name):
            return with_examples(INTEGERS, recipes)
        vote = max(_BY_VOTE, key=lambda kind: usage.votes[kind])
        if usage.votes[vote]:
            whole = vote == "number" and (usage.votes["integer"] or named == INTEGERS) and not usage.votes["fraction"]
            return with_examples(INTEGERS if whole else _BY_VOTE[vote], recipes)
        if usage.votes["repeated"]:
            return named if named in (TEXT, INTEGERS) else _NUMBERS
        if usage.votes["summand"]:
            return named or INTEGERS
        return (named or one_of([TEXT, _NUMBERS])) if usage.printed_alone else None

    def _structure(self, usage: Usage) -> Spec | None:
        if usage.result:
            return self._callback(usage, usage.result)
        by_attributes = self._by_attributes(usage)
        if by_attributes:
            return by_attributes
        if usage.votes["text"] or usage.votes["bytes"]:
            return None
        if usage.keys or usage.votes["mapping"]:
            return self._mapping(usage)
        if usage.arity:
            return {"kind": "tuples", "elements": [self.part(usage.positions.get(i)) for i in range(usage.arity)]}
        if not (usage.element or usage.item or usage.positions or usage.votes["sequence"] or usage.votes["sized"]):
            return None
        sequence, named = self._sequence(usage), spec_by_name(usage.name)
        if named == TEXT and sequence["elements"]["kind"] in ("text", "anything"):
            return TEXT
        if usage.item and not usage.positions and not usage.votes["sequence"]:
            return one_of([sequence, self._mapping(usage)])
        return one_of([sequence, TEXT]) if sequence["elements"] == ANYTHING and not singular(usage.name) else sequence

    def _by_attributes(self, usage: Usage) -> Spec | None:
        tested = [hint.origin for hint in usage.tested]
        explained = {name for cls in tested for name in dir(cls)}
        required = {name for name, each in usage.attributes.items() if not each.optional} - explained
        if not required:
            return None
        if not names_service(usage.name):
            methods_only = all(usage.attributes[name].result for name in required)
            for kind, names in _FAMILIAR.items():
                is_builtin = kind in ("text", "dict", "list", "set", "bytes")
                if required <= names and (methods_only if is_builtin else not required <= _TELLING_NOTHING):
                    return self._familiar(kind, usage)
        return self._object(usage, {name: each for name, each in usage.attributes.items() if name not in explained})

    def _familiar(self, kind: str, usage: Usage) -> Spec:
        is_list = kind == "list" or (kind != "set" and set(usage.attributes) <= _FAMILIAR["list"] and not usage.keys)
        if is_list and not usage.votes["text"] and spec_by_name(usage.name) != TEXT:
            return self._sequence(usage)
        if kind == "dict":
            return self._mapping(usage)
        if kind == "set":
            return lists(self._key(usage), "set")
        return {**_BY_VOTE, "stream": TEXT_STREAM, "logger": LOGGER}.get(kind) or scalars(kind)

    def _object(self, usage: Usage, attributes: dict[str, Usage]) -> Spec:
        parts = {name: self.part(each) for name, each in attributes.items()}
        optional = [name for name, each in attributes.items() if each.optional]
        if any(each.result for each in attributes.values()):
            return {"kind": "collaborators", "name": usage.name or "object", "members": parts, "optional": optional}
        return {"kind": "records", "as": "instance", "fields": parts, "optional": optional}

    def _callback(self, usage: Usage, result: Usage) -> Spec:
        if usage.name == "__enter__" and not result.attributes:
            return callbacks("self")
        # A step in a chain of calls adds no depth: merging makes one object of a long chain.
        levels = 2 if result.attributes and all(each.result for each in result.attributes.values()) else 0
        self._depth -= levels
        returns = (self.of(result) or answer_by_name(usage.name) or self.part(result)) if result.used else None
        self._depth += levels
        if returns and result.is_condition and returns["kind"] in ("records", "collaborators"):
            # Code that tests an answer before it looks into it expects that nothing may be found.
            returns = one_of([returns, NONE])
        return {**callbacks(returns, result.awaited), **({"role": "link"} if result.replaces_owner else {})}

    def _sequence(self, usage: Usage) -> Spec:
        parts = filter(None, (usage.element, usage.item, *usage.positions.values()))
        shown = next(filter(None, map(self.of, parts)), None)
        named = spec_by_name(usage.name)
        listed = named["elements"] if named and named["kind"] == "lists" and named["elements"] != ANYTHING else None
        return lists(shown or listed or self.part(usage.element, singular(usage.name)))

    def _mapping(self, usage: Usage) -> Spec:
        if not usage.keys:
            return dictionaries(self._key(usage), self.part(usage.item))
        fields = {name: self.part(each) for name, each in usage.keys.items()}
        return {
            "kind": "records",
            "fields": fields,
            "optional": [name for name, each in usage.keys.items() if each.optional],
            **({"rest": self.part(usage.item)} if usage.item else {}),
        }

    def _key(self, usage: Usage) -> Spec:
        shown = usage.element and self.of(usage.element)
        return INTEGERS if shown in (INTEGERS, _NUMBERS) else TEXT
