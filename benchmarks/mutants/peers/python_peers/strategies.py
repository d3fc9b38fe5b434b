"""Hypothesis's stock strategies for the types that the product read, without its examples and constants."""

from __future__ import annotations

import copy
import types
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from hypothesis import strategies as st

from python_peers.outcomes import observe
from python_peers.revision import Json, Revision

# Each revision builds its own copy of a drawn value, from its own classes.
Builder = Callable[[Revision], Any]
Builders = st.SearchStrategy[Builder]
Use = Callable[[Any, Revision], Any]

# Beyond these, and for NaN, the product gives a notice by design. The peers keep to the same numbers.
LARGEST = 10**15
SMALLEST = 1e-9
MAX_DEPTH = 4
MAX_USES = 5
LISTS: dict[str | None, Callable[[Any], Any]] = {"tuple": tuple, "set": set, "frozenset": frozenset, "iterator": iter}
PLAIN_KINDS = {type(None): "none", bool: "booleans", int: "integers", float: "floats", str: "text"}
TAGGED_KINDS = {"float": "floats", "bigint": "integers", "binary": "binary", "scalar": "scalars"}
SCALARS: dict[str, st.SearchStrategy[Any]] = {
    "date": st.dates(),
    "datetime": st.datetimes(),
    "time": st.times(),
    "timedelta": st.timedeltas(),
    "decimal": st.decimals(-LARGEST, LARGEST),
    "fraction": st.fractions(-LARGEST, LARGEST),
    "uuid": st.uuids(),
}


def plain_values(spec: Json) -> st.SearchStrategy[Any]:
    low, high = spec.get("min_value", -LARGEST), spec.get("max_value", LARGEST)
    sizes = {key: spec[key] for key in ("min_size", "max_size") if key in spec}
    stock: dict[str, Callable[[], st.SearchStrategy[Any]]] = {
        "integers": lambda: st.integers(low, high),
        "floats": lambda: st.floats(low, high).map(lambda value: value if abs(value) >= SMALLEST else 0.0),
        "text": lambda: st.text(**sizes),
        "binary": lambda: st.binary(**sizes),
        "booleans": st.booleans,
        "none": st.none,
        "scalars": lambda: SCALARS.get(spec["type"], st.nothing()),
    }
    if spec["kind"] in stock:
        return stock[spec["kind"]]()
    leaves = st.one_of([plain_values({"kind": kind}) for kind in ("integers", "floats", "text", "booleans", "none")])
    return leaves | st.lists(leaves) | st.dictionaries(st.text(), leaves)


def kind_of(example: Any) -> Json:
    """Where only examples say what a value is, its type is theirs."""
    if isinstance(example, list):
        return {"kind": "lists", "elements": {"kind": "anything", "examples": example}}
    if not isinstance(example, dict):
        return {"kind": PLAIN_KINDS[type(example)]}
    tag = example["$"]
    if tag in ("tuple", "set", "iterator"):
        return {**kind_of(example["items"]), "as": tag}
    if tag in ("object", "map"):
        keys, values = ({"kind": "anything", "examples": [pair[at] for pair in example["entries"]]} for at in (0, 1))
        return {"kind": "dictionaries", "keys": keys, "values": values}
    if tag == "reference":
        return {"kind": "sampled_from", "values": [example]}
    return {"kind": TAGGED_KINDS.get(tag, "anything"), "type": example.get("type")}


def literal(value: Any, revision: Revision) -> Any:
    if isinstance(value, list):
        return [literal(item, revision) for item in value]
    if not isinstance(value, dict):
        return value
    if value["$"] == "tuple":
        return tuple(literal(value["items"], revision))
    return float(value["value"]) if value["$"] == "float" else revision.find(value["to"])


def built(parts: st.SearchStrategy[Any], build: Callable[[Any, Revision], Any]) -> Builders:
    return parts.map(lambda drawn: lambda revision: build(drawn, revision))


def pure_function(answers: Sequence[Builder], revision: Revision) -> Callable[..., Any]:
    return lambda *args, **named: answers[zlib.crc32(ascii(observe([args, named])).encode()) % len(answers)](revision)


class Strategies:
    def __init__(self, definitions: Json) -> None:
        self._definitions = definitions

    def of(self, spec: Json, depth: int = 0) -> Builders:
        kind = spec["kind"]
        if kind == "anything" and spec.get("examples"):
            return st.one_of([self.of(kind_of(example), depth) for example in spec["examples"]])
        if kind == "named":
            named = self._definitions[spec["name"]]
            return self.of(named, depth + (named["kind"] != "instances")) if depth <= MAX_DEPTH else st.nothing()
        if kind == "one_of":
            return st.one_of([self.of(option, depth) for option in spec["options"]])
        if kind == "sampled_from":
            return built(st.sampled_from(spec["values"]), literal)
        if kind == "lists":
            items = st.lists(self.of(spec["elements"], depth + 1), min_size=spec.get("min_size", 0))
            return built(items, lambda drawn, at: LISTS.get(spec.get("as"), list)([one(at) for one in drawn]))
        if kind == "tuples":
            parts = st.tuples(*(self.of(element, depth + 1) for element in spec["elements"]))
            return built(parts, lambda drawn, at: tuple(one(at) for one in drawn))
        if kind == "dictionaries":
            pairs = st.lists(st.tuples(self.of(spec["keys"], depth + 1), self.of(spec["values"], depth + 1)))
            return built(pairs, lambda drawn, at: {key(at): value(at) for key, value in drawn})
        if kind in ("records", "collaborators"):
            return self._record(spec, depth)
        if kind == "callbacks":
            returns = spec["returns"] if isinstance(spec.get("returns"), dict) else {"kind": "none"}
            return built(st.lists(self.of(returns, depth + 1), min_size=1), pure_function)
        if kind == "instances":
            return self._instance(spec, depth)
        return built(plain_values(spec), lambda drawn, _: copy.deepcopy(drawn))

    def arguments(self, parameters: Sequence[Json], depth: int = 0) -> Builders:
        """Each builds a list of positional arguments and a dict of named ones."""

        def one(parameter: Json) -> st.SearchStrategy[Any]:
            value = self.of(parameter["spec"], depth + 1)
            required = not parameter.get("optional") and "rest" not in parameter["passing"]
            return st.lists(value, min_size=int(required), max_size=_most(parameter))

        def build(drawn: Sequence[Sequence[Builder]], revision: Revision) -> tuple[list[Any], Json]:
            args: list[Any] = []
            named: Json = {}
            skipped = False
            for parameter, values in zip(parameters, drawn):
                if parameter["passing"] == "name" or (skipped and parameter["passing"] == "either"):
                    named.update((parameter["name"], value(revision)) for value in values)
                elif not skipped:
                    args.extend(value(revision) for value in values)
                skipped = skipped or not values
            return args, named

        return built(st.tuples(*map(one, parameters)), build)

    def uses(self, members: Sequence[Json], depth: int = 0) -> st.SearchStrategy[list[Use]]:
        if not members or depth > 1:
            return st.just([])
        return st.lists(st.one_of([self._use(member, depth + 1) for member in members]), max_size=MAX_USES)

    def _use(self, member: Json, depth: int) -> st.SearchStrategy[Use]:
        def to_use(arguments: Builder) -> Use:
            return lambda owner, revision: use(owner, member["name"], member["access"], *arguments(revision))

        return self.arguments(member["parameters"], depth).map(to_use)

    def _record(self, spec: Json, depth: int) -> Builders:
        fields = {name: self.of(one, depth + 1) for name, one in spec.get("fields", spec.get("members")).items()}
        optional = {name: fields.pop(name) for name in spec.get("optional", [])}
        make = dict if spec["kind"] == "records" and "as" not in spec else types.SimpleNamespace
        drawn = st.fixed_dictionaries(fields, optional=optional)
        return built(drawn, lambda values, at: make(**{name: one(at) for name, one in values.items()}))

    def _instance(self, spec: Json, depth: int) -> Builders:
        def build(drawn: Any, revision: Revision) -> Any:
            (maker, arguments), uses = drawn
            args, named = arguments(revision)
            instance = revision.find(maker)(*args, **named)
            for one in uses:
                one(instance, revision)
            return instance

        makers = [st.tuples(st.just(one["maker"]), self.arguments(one["parameters"], depth)) for one in spec["makers"]]
        return built(st.tuples(st.one_of(makers), self.uses(spec["members"], depth)), build)


def _most(parameter: Json) -> int | None:
    return {"rest": None, "named-rest": 0}.get(parameter["passing"], 1)


def use(owner: Any, name: str, access: str, args: Sequence[Any], named: Json) -> Any:
    if access == "set":
        return setattr(owner, name, args[0])
    member = getattr(owner, name) if name else owner
    return member if access == "get" else member(*args, **named)
