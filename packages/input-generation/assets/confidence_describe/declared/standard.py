"""Specs for the standard library's classes. They go by name, so that none has to be imported."""

from __future__ import annotations

from collections.abc import Callable

from ..specs import (
    ANYTHING,
    BOOLEANS,
    BYTE_STREAM,
    BYTES,
    FLOATS,
    INTEGERS,
    NONE,
    TEXT,
    TEXT_STREAM,
    UNKNOWN,
    Spec,
    built_by,
    callbacks,
    dictionaries,
    doubtful,
    lists,
    one_of,
    sampled_from,
    scalars,
)

_SMALL: Spec = {"kind": "integers", "min_value": -20, "max_value": 20}
_NUMBERS = one_of([INTEGERS, FLOATS])
_KEYS = one_of([TEXT, INTEGERS])
_LOG = {**callbacks(None), "role": "log"}
_LEVELS = ("debug", "info", "warning", "warn", "error", "exception", "critical", "log")
_OCTET = r"(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
LOGGER: Spec = {
    "kind": "collaborators",
    "name": "Logger",
    "class": {"module": "logging", "name": "Logger"},
    "members": {**dict.fromkeys(_LEVELS, _LOG), "isEnabledFor": {**_LOG, "returns": BOOLEANS}},
}

_FRAME = built_by("inspect", "currentframe")
_ERRORS: Spec = {**lists({"kind": "errors", "class": {"module": "", "name": "ValueError"}}), "min_size": 1}


def _each(package: str, names: str, spec: Spec) -> dict[str, Spec]:
    return {f"{package}.{name}": spec for name in names.split()}


_PLAIN: dict[str, Spec] = {
    "builtins.NoneType": NONE,
    "builtins.object": ANYTHING,
    "builtins.bool": BOOLEANS,
    "builtins.int": INTEGERS,
    "builtins.float": FLOATS,
    "builtins.complex": scalars("complex"),
    "builtins.str": TEXT,
    "builtins.bytes": BYTES,
    "builtins.bytearray": {"kind": "binary", "as": "bytearray"},
    "builtins.memoryview": built_by("", "memoryview", BYTES),
    "builtins.range": built_by("", "range", _SMALL, _SMALL),
    "builtins.slice": built_by("", "slice", one_of([_SMALL, NONE]), one_of([_SMALL, NONE])),
    **{f"datetime.{name}": scalars(name) for name in ("date", "datetime", "time", "timedelta")},
    **_each(
        "datetime",
        "tzinfo timezone",
        sampled_from([{"$": "reference", "to": {"module": "datetime", "name": "timezone.utc"}}]),
    ),
    "zoneinfo.ZoneInfo": built_by("zoneinfo", "ZoneInfo", sampled_from(["UTC", "Europe/Paris", "America/New_York"])),
    "decimal.Decimal": scalars("decimal"),
    "fractions.Fraction": scalars("fraction"),
    "uuid.UUID": scalars("uuid"),
    "re.Pattern": scalars("regexp"),
    "os.PathLike": scalars("path"),
    **_each("pathlib", "Path PurePath", scalars("path")),
    "pathlib.PurePosixPath": built_by("pathlib", "PurePosixPath", scalars("path")),
    "ipaddress.IPv4Address": built_by("ipaddress", "IPv4Address", {**TEXT, "pattern": rf"^({_OCTET}\.){{3}}{_OCTET}$"}),
    "random.Random": built_by("random", "Random", _SMALL),
    **_each("numbers", "Number Real Complex", _NUMBERS),
    **_each("numbers", "Integral Rational", INTEGERS),
    **_each("typing", "SupportsInt SupportsFloat SupportsAbs SupportsRound", _NUMBERS),
    "typing.SupportsIndex": INTEGERS,
    "typing.TextIO": TEXT_STREAM,
    "typing.BinaryIO": BYTE_STREAM,
    **_each("io", "StringIO TextIOBase", TEXT_STREAM),
    **_each("io", "BytesIO BufferedIOBase IOBase", BYTE_STREAM),
    "io.TextIOWrapper": doubtful(TEXT_STREAM),
    **_each("io", "BufferedReader BufferedWriter", doubtful(BYTE_STREAM)),
    "collections.Hashable": _KEYS,
    "collections.Sized": one_of([lists(ANYTHING), TEXT]),
    **_each("collections", "Buffer ByteString", BYTES),
    **_each("builtins", "ExceptionGroup BaseExceptionGroup", built_by("", "ExceptionGroup", TEXT, _ERRORS)),
    "builtins.traceback": built_by("types", "TracebackType", NONE, _FRAME, sampled_from([0]), sampled_from([1])),
    "logging.Logger": LOGGER,
    # Their attributes are whatever the code reads.
    "argparse.Namespace": UNKNOWN,
    "types.SimpleNamespace": UNKNOWN,
}


def _keys(spec: Spec) -> Spec:
    return _KEYS if spec == ANYTHING else spec


def _sequences(elements: Spec) -> list[Spec]:
    return [lists(elements), lists(elements, "tuple")]


def _mapping(keys: Spec, values: Spec) -> Spec:
    return dictionaries(_keys(keys), values)


def _default_dict(keys: Spec, values: Spec) -> Spec:
    factories = {"integers": "int", "floats": "float", "text": "str", "dictionaries": "dict", "lists": "list"}
    name = values.get("as") if values["kind"] == "lists" and "as" in values else factories.get(values["kind"])
    if name is None:
        return UNKNOWN
    factory = sampled_from([{"$": "reference", "to": {"module": "", "name": name}}])
    return built_by("collections", "defaultdict", factory, _mapping(keys, values))


_OF_ONE: dict[str, Callable[[Spec], Spec]] = {
    "builtins.list": lists,
    "builtins.set": lambda item: lists(_keys(item), "set"),
    "builtins.frozenset": lambda item: lists(_keys(item), "frozenset"),
    "collections.MutableSequence": lists,
    "collections.Set": lambda item: lists(_keys(item), "set"),
    "collections.MutableSet": lambda item: lists(_keys(item), "set"),
    "collections.Sequence": lambda item: one_of(_sequences(item)),
    "collections.Collection": lambda item: one_of(_sequences(item)),
    "collections.Container": lists,
    "collections.Reversible": lists,
    "collections.Iterable": lambda item: one_of([*_sequences(item), lists(item, "iterator")]),
    "collections.Iterator": lambda item: lists(item, "iterator"),
    # An iterator lacks `send` and `close`.
    "collections.Generator": lambda item: doubtful(lists(item, "iterator")),
    "collections.AsyncIterable": lambda item: lists(item, "async-iterator"),
    "collections.AsyncIterator": lambda item: lists(item, "async-iterator"),
    "collections.AsyncGenerator": lambda item: lists(item, "async-iterator"),
    "collections.Awaitable": lambda value: {"kind": "promises", "value": value},
    "collections.deque": lambda item: built_by("collections", "deque", lists(item)),
    "collections.Counter": lambda item: built_by("collections", "Counter", lists(_keys(item))),
    "contextlib.AbstractContextManager": lambda value: built_by("contextlib", "nullcontext", value),
    "typing.IO": lambda content: BYTE_STREAM if content == BYTES else TEXT_STREAM,
}

_OF_TWO: dict[str, Callable[[Spec, Spec], Spec]] = {
    "builtins.dict": _mapping,
    "collections.Mapping": _mapping,
    "collections.MutableMapping": _mapping,
    "collections.OrderedDict": lambda keys, values: built_by("collections", "OrderedDict", _mapping(keys, values)),
    "collections.ChainMap": lambda keys, values: built_by("collections", "ChainMap", _mapping(keys, values)),
    "collections.defaultdict": _default_dict,
}


def standard_name(cls: type) -> str:
    """`collections.Mapping` for `collections.abc.Mapping`, `io.StringIO` for `_io.StringIO`."""
    package = str(cls.__module__).partition(".")[0].lstrip("_").replace("typing_extensions", "typing")
    return f"{package}.{cls.__name__}"


def standard_spec(name: str, argument: Callable[[int], Spec]) -> Spec | None:
    """`argument` gives the spec of a type argument, by its position."""
    if name == "re.Pattern" and argument(0) == BYTES:
        return UNKNOWN
    if name in _OF_ONE:
        return _OF_ONE[name](argument(0))
    return _OF_TWO[name](argument(0), argument(1)) if name in _OF_TWO else _PLAIN.get(name)
