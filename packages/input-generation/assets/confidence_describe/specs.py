"""The spec vocabulary as JSON, and two marks that never leave this package: `UNKNOWN` and `doubt`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

Json = dict[str, Any]
Spec = Json
Recipe = Any

_T = TypeVar("_T")

# A type of which no value can be built.
UNKNOWN: Spec = {"kind": "unknown"}
ANYTHING: Spec = {"kind": "anything"}
NONE: Spec = {"kind": "none"}
TEXT: Spec = {"kind": "text"}
BYTES: Spec = {"kind": "binary", "as": "bytes"}
INTEGERS: Spec = {"kind": "integers"}
FLOATS: Spec = {"kind": "floats"}
BOOLEANS: Spec = {"kind": "booleans"}
TEXT_STREAM: Spec = {"kind": "binary", "as": "StringIO"}
BYTE_STREAM: Spec = {"kind": "binary", "as": "BytesIO"}

_MAX_EXAMPLES = 40


def distinct(items: Iterable[_T]) -> list[_T]:
    """By text, since `1 == True` and dicts have no hash."""
    return list({repr(item): item for item in items}.values())


def doubtful(spec: Spec) -> Spec:
    """Marks a spec that may give values outside the real type, so that it is not reported as declared."""
    return {**spec, "doubt": True}


def one_of(options: Iterable[Spec]) -> Spec:
    flat = distinct(part for option in options for part in (option["options"] if _is_union(option) else [option]))
    return {"kind": "one_of", "options": flat} if len(flat) > 1 else flat[0] if flat else UNKNOWN


def _is_union(spec: Spec) -> bool:
    return spec.keys() == {"kind", "options"}


def sampled_from(values: Iterable[Recipe]) -> Spec:
    kept = distinct(values)
    return {"kind": "sampled_from", "values": kept} if kept else UNKNOWN


def scalars(name: str) -> Spec:
    return {"kind": "scalars", "type": name}


def lists(elements: Spec, form: str | None = None) -> Spec:
    return {"kind": "lists", "elements": elements, **({"as": form} if form else {})}


def dictionaries(keys: Spec, values: Spec) -> Spec:
    return {"kind": "dictionaries", "keys": keys, "values": values}


def callbacks(returns: Spec | str | None, is_async: bool = False) -> Spec:
    spec: Spec = {"kind": "callbacks"}
    if returns is not None and returns != NONE:
        spec["returns"] = returns
    if is_async:
        spec["async"] = True
    return spec


def positional(*specs: Spec) -> list[Json]:
    return [
        {"name": f"arg{index + 1}", "spec": spec, "passing": "position", "origin": "declared"}
        for index, spec in enumerate(specs)
    ]


def member(name: str, parameters: list[Json] | None = None, access: str = "call") -> Json:
    return {"name": name, "access": access, "parameters": parameters or []}


def built_by(module: str, name: str, *arguments: Spec) -> Spec:
    """Instances of a class of the standard library."""
    maker = {"maker": {"module": module, "name": name}, "parameters": positional(*arguments)}
    return {"kind": "instances", "makers": [maker], "members": []}


def with_examples(spec: Spec, examples: Iterable[Recipe]) -> Spec:
    kept = distinct([*spec.get("examples", ()), *examples])[:_MAX_EXAMPLES]
    return {**spec, "examples": kept} if kept else spec


def is_required(parameter: Json) -> bool:
    return not parameter.get("optional") and not parameter["passing"].endswith("rest")
