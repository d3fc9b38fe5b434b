"""Recipes in, snapshots out."""

from __future__ import annotations

from typing import Any

import pytest


def scalar(kind: str, value: str) -> dict[str, str]:
    return {"$": "scalar", "type": kind, "value": value}


def instance(name: str, entries: list[Any], **rest: Any) -> dict[str, Any]:
    return {"$": "instance", "class": name, "entries": entries, **rest}


ROUND_TRIPS = [
    *(None, True, 1, -0.5, "é\ud800", [1, [2]]),
    *({"$": "float", "value": value} for value in (1, "NaN", "Infinity", "-Infinity", "-0")),
    {"$": "bigint", "value": "9007199254740993"},
    {"$": "tuple", "items": [1, "a"]},
    {"$": "set", "items": ["a", "b", "c"]},
    {"$": "object", "entries": [["b", 1], ["a", 2]]},
    {"$": "map", "entries": [[1, "a"]]},
    *({"$": "binary", "as": kind, "values": [0, 255]} for kind in ("bytes", "bytearray", "BytesIO")),
    scalar("date", "2024-02-29"),
    scalar("datetime", "2024-02-29T01:02:03+02:00"),
    scalar("time", "01:02:03"),
    scalar("timedelta", "-1.5"),
    scalar("decimal", "1200.5"),
    scalar("fraction", "1/3"),
    scalar("complex", "1+2j"),
    scalar("uuid", "12345678-1234-5678-1234-567812345678"),
    scalar("path", "a/b.txt"),
    scalar("regexp", "/a+/i"),
]

CLASSES = """
    import collections, contextlib, dataclasses, enum, functools, itertools, os, typing
    from decimal import Decimal

    class Color(enum.Enum):
        RED = 1

    class Point(typing.NamedTuple):
        x: int

    class Slotted:
        __slots__ = ("a", "_b", "unset")
        def __init__(self): self.a, self._b = 1, 2

    class Card:
        def __init__(self): self.owner, self._left = "ann", 3
        @property
        def left(self): return self._left
        @functools.cached_property
        def double(self): return self._left * 2

    class Bag:
        def __iter__(self): return iter([1, 2])
        def __len__(self): return 2

    class Turn:
        @property
        def again(self): return Turn()

    class Coded(KeyError):
        def __init__(self): self.code = 7

    @contextlib.contextmanager
    def opened():
        yield 5

    def loop():
        items = [1]
        items.append({"up": items})
        return items

    def f(source): return eval(source)
"""

DONE = {"kind": "returned", "value": None}
SNAPSHOTS = {
    "Color.RED": {"$": "named", "name": "Color.RED"},
    "Card": {"$": "named", "name": "Card"},
    "Point(1)": instance("Point", [["x", 1]], content={"$": "tuple", "items": [1]}, data=True),
    "Slotted()": instance("Slotted", [["a", 1]], hidden=True, data=True),
    "Card()": instance("Card", [["owner", "ann"], ["double", 6], ["left", 3]], hidden=True),
    "Bag()": instance("Bag", [], content=[1, 2]),
    "Turn()": instance("Turn", [["again", instance("Turn", [["again", {"$": "named", "name": "Turn"}]])]]),
    "collections.Counter('a')": instance("Counter", [], content={"$": "object", "entries": [["a", 1]]}),
    "collections.deque([1])": instance("deque", [], content=[1]),
    "slice(1, 2)": instance("slice", [], content="slice(1, 2, None)"),
    "[Decimal('1.50'), Decimal('-0.0'), Decimal('1E+2')]": [scalar("decimal", text) for text in ("1.5", "0", "100")],
    "{3, 2, 1} | {1}": {"$": "set", "items": [1, 2, 3]},
    "loop()": [1, {"$": "object", "entries": [["up", {"$": "cycle", "up": 2}]]}],
    "lambda a, b=1: 0": {"$": "function", "arity": 1},
    "repr(Bag())": "<m.Bag object at 0x…>",
    "[__file__, os.environ['HOME']]": ["<root>/m.py", "<scratch>"],
    "map(abs, [-1])": {"$": "iterator", "items": [1], "end": DONE},
    "itertools.count()": {"$": "iterator", "items": list(range(1000))},
    "opened()": instance("contextmanager", [], content={"$": "iterator", "items": [5], "end": DONE}),
    "Coded()": {
        "$": "error",
        "classes": ["Coded", "KeyError", "LookupError", "Exception", "BaseException"],
        "message": "",
        "entries": [["code", 7]],
    },
}


def test_a_built_value_reads_back_as_its_recipe(start: Any) -> None:
    executor = start("def f(value): return value")
    for recipe in ROUND_TRIPS:
        value = executor.value(recipe)
        assert value == recipe
        assert type(value) is type(recipe)


def test_snapshots_show_public_state(start: Any) -> None:
    executor = start(CLASSES)
    assert {source: executor.value(source) for source in SNAPSHOTS} == SNAPSHOTS


def test_large_values_are_cut_short(start: Any) -> None:
    executor = start(CLASSES)
    assert executor.value("'a' * 10**6")["length"] == 10**6
    assert executor.value("'a' * 10**6") != executor.value("'a' * 999_999 + 'b'")
    assert executor.value("10**9999")["$"] == "long-text"
    assert executor.value("[0] * 10**6")[-1] == {"$": "opaque", "type": "more items", "length": 10**6}
    assert "opaque" in str(executor.value("functools.reduce(lambda inner, _: [inner], range(5000), [])"))


def test_arguments_are_shown_after_the_call_unless_all_are_primitive(start: Any) -> None:
    executor = start("def f(items, *, key=None): items and items.sort()")
    assert executor.call([2, 1], kwargs=[["key", "k"]])["args"] == [[1, 2], "k"]
    assert "args" not in executor.call(0)


def test_a_recipe_that_cannot_be_built_is_no_call(start: Any) -> None:
    outcome = start("def f(value): return 1").call({"$": "set", "items": [[]]})
    assert outcome["result"]["kind"] == "unbuilt"
    assert outcome["features"] == []


@pytest.mark.parametrize(
    "template",
    [
        "import xml.etree.ElementTree as tree; result = tree.fromstring('<a><b>{}</b></a>')",
        "import email; result = email.message_from_string('To: {}')",
        "import hashlib; result = hashlib.sha256(b'{}')",
        "import re; result = re.match('(.)', '{}')",
        "import io\nclass Body(io.StringIO): pass\nresult = Body('{}')",
        "import pydantic\nclass Open(pydantic.BaseModel, extra='allow'): pass\nresult = Open(more='{}')",
    ],
)
def test_what_a_library_object_holds_is_seen(script: Any, template: str) -> None:
    executor = script()
    if "ModuleNotFoundError" in str(executor.call(template)):
        pytest.skip("the library is not installed")
    one, again, other = (executor.value(template.format(text)) for text in "xxy")
    assert one == again != other
