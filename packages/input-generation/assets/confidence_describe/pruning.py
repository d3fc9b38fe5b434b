"""Takes out of specs what cannot be built wherever a valid value can do without it, and owns up to the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from .specs import ANYTHING, NONE, TEXT, Json, Spec, is_required, one_of, with_examples

_CHILD = ("elements", "keys", "values", "value", "returns")
_PARAMETER_KEYS = ("name", "passing", "optional")


class Pruner:
    def __init__(self, built: dict[str, Spec]) -> None:
        # The definitions that the results so far refer to.
        self.definitions: dict[str, Spec] = {}
        self._built = built
        self._sound: set[str] = set()
        self._doubted: set[str] = set()
        self._grow(self._sound, self.is_sound)
        self._grow(self._doubted, self._is_doubted)

    def _grow(self, names: set[str], holds: Callable[[Spec], bool]) -> None:
        while found := [name for name, spec in self._built.items() if name not in names and holds(spec)]:
            names.update(found)

    def is_sound(self, spec: Spec) -> bool:
        """Whether a finite value can be built. A stand-in can: the executor reports each use of a missing member."""
        kind = spec["kind"]
        if kind == "named":
            return spec["name"] in self._sound
        if kind == "one_of":
            return any(map(self.is_sound, spec["options"]))
        if kind == "instances":
            return any(self._can_pass(maker["parameters"]) for maker in spec["makers"])
        if kind == "records":
            return all(name in spec.get("optional", ()) or self.is_sound(part) for name, part in spec["fields"].items())
        if kind == "collaborators" or (kind in ("lists", "dictionaries") and not spec.get("min_size")):
            return True
        return kind != "unknown" and all(map(self.is_sound, _children(spec)))

    def is_hollow(self, spec: Spec) -> bool:
        """Whether all that is left of a spec is `None` or an empty container, which tells little about a function."""
        if spec["kind"] == "one_of":
            return all(self.is_hollow(option) for option in spec["options"] if option != NONE)
        parts = _children(spec) if spec["kind"] in ("lists", "dictionaries") else ()
        return not self.is_sound(spec) or any(map(self.is_hollow, parts))

    def parameters(self, parameters: list[Json]) -> list[Json]:
        kept: list[Json] = []
        gap = False
        for parameter in parameters:
            spec, passing = parameter["spec"], parameter["passing"]
            if not is_required(parameter) and (not self.is_sound(spec) or (gap and passing in ("position", "rest"))):
                gap = gap or passing in ("position", "either")
                continue
            doubted = not self.is_sound(spec) or (parameter["origin"] == "declared" and self._is_doubted(spec))
            kept.append(
                {
                    **{key: parameter[key] for key in _PARAMETER_KEYS if key in parameter},
                    **({"passing": "name"} if gap and passing == "either" else {}),
                    "spec": self.prune(spec),
                    "origin": "guessed" if doubted else parameter["origin"],
                }
            )
        return kept

    def usable(self, callables: list[Json]) -> list[Json]:
        """The makers or members for which arguments can be built."""
        kept = (each for each in callables if self._can_pass(each["parameters"]))
        return [{**each, "parameters": self.parameters(each["parameters"])} for each in kept]

    def prune(self, given: Spec) -> Spec:
        if not self.is_sound(given):
            return ANYTHING
        spec = {key: value for key, value in given.items() if key != "doubt"}
        kind = spec["kind"]
        if kind == "named" and spec["name"] not in self.definitions:
            self.definitions[spec["name"]] = ANYTHING
            self.definitions[spec["name"]] = self.prune(self._built[spec["name"]])
        if kind == "one_of":
            options = one_of(self.prune(option) for option in spec["options"] if self.is_sound(option))
            # On `anything`, examples would narrow it.
            return options if options == ANYTHING else with_examples(options, spec.get("examples", ()))
        if kind == "instances":
            return {**spec, "makers": self.usable(spec["makers"]), "members": self.usable(spec["members"])}
        if kind in ("records", "collaborators"):
            key = "fields" if kind == "records" else "members"
            parts = {name: self.prune(part) for name, part in spec[key].items() if self.is_sound(part)}
            optional = [name for name in spec.pop("optional", ()) if name in parts]
            return {**spec, key: parts, **({"optional": optional} if optional else {})}
        if kind == "tuples":
            return {**spec, "elements": [self.prune(element) for element in spec["elements"]]}
        if not all(map(self.is_sound, _children(spec))):
            return {**spec, **{key: TEXT for key in _CHILD if key in spec}, "max_size": 0}
        return {**spec, **{key: self.prune(spec[key]) for key in _CHILD if isinstance(spec.get(key), dict)}}

    def _can_pass(self, parameters: list[Json]) -> bool:
        return all(self.is_sound(parameter["spec"]) for parameter in parameters if is_required(parameter))

    def _is_doubted(self, spec: Spec) -> bool:
        """Whether some part that pruning keeps rests on a guess."""
        if not self.is_sound(spec):
            return False
        if spec.get("doubt") or (spec["kind"] == "named" and spec["name"] in self._doubted):
            return True
        if spec["kind"] != "instances":
            return any(map(self._is_doubted, _children(spec)))
        lists = (each["parameters"] for each in (*spec["makers"], *spec["members"]))
        kept = (each for parameters in lists if self._can_pass(parameters) for each in parameters)
        return any(each["origin"] != "declared" or self._is_doubted(each["spec"]) for each in kept)


def _children(spec: Spec) -> Iterator[Spec]:
    kind = spec["kind"]
    if kind in ("one_of", "tuples"):
        yield from spec["options" if kind == "one_of" else "elements"]
    elif kind in ("records", "collaborators"):
        yield from spec["fields" if kind == "records" else "members"].values()
    else:
        yield from (spec[key] for key in _CHILD if isinstance(spec.get(key), dict))
