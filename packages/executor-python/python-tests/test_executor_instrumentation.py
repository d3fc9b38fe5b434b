"""What instrumented code reports, and that it does what the plain code does."""

import json
import subprocess

import pytest

BRANCHES = """
    def f(n, label=None):
        if label is None:
            label = "none"
        for _ in range(n):
            n += 1
        return "big" if n > 10 else label and "small"
"""


def reached(executor, outcome):
    """How often each probe ran, as a bucket, by its line and kind."""
    probes = {probe["site"]: probe for probe in executor.loaded["probes"]}
    places = [(probes[feature // 8], feature % 8) for feature in outcome["features"]]
    return [(probe["start"][0], probe["kind"], detail) for probe, detail in places]


def test_features_say_what_ran_and_how_often(start):
    executor = start(BRANCHES)
    assert sorted(reached(executor, executor.call(3, "x"))) == [
        *((line, "statement", 0) for line in (1, 2, 4)),
        (5, "statement", 2),
        *((6, "arm", 0), (6, "comparison", 4), (6, "operand", 0), (6, "statement", 0)),
    ]
    assert (6, "comparison", 5) in reached(executor, executor.call(5, "x"))
    assert [probe["start"][0] for probe in executor.loaded["probes"] if probe.get("guard")] == [3]


def test_features_are_sent_once_for_a_path_and_steps_always(start):
    first, same, other = start(BRANCHES).run([{"args": [3]}, {"args": [4]}, {"args": [0]}])
    assert first["path"] == same["path"] != other["path"]
    assert ["features" in outcome for outcome in (first, same, other)] == [True, False, True]
    assert [outcome["steps"] for outcome in (first, same, other)] == [4, 5, 1]


def test_an_import_inside_a_call_takes_none_of_its_steps(start):
    executor = start({"m.py": "def f():\n    import table", "table.py": "T = [n for n in range(50_000)]"})
    assert [executor.call()["steps"], executor.call()["steps"]] == [1, 1]


@pytest.mark.parametrize(
    ("expression", "given", "expected"),
    [
        ("x * 2 == 987654", 1, [["==", 2, 987654]]),
        ("0 <= x < 10", 3, [["<=", 0, 3], ["<", 3, 10]]),
        ("x in ('a', 'b')", "c", [["in", "c", ["a", "b"]]]),
        ("{'k': 1}.get(x)", "c", [["in", "c", ["k"]]]),
        ("{'k': 1}[x]", "c", [["in", "c", ["k"]]]),
        ("x.startswith(('a', 'b'))", "c", [["startsWith", "c", "a"], ["startsWith", "c", "b"]]),
        ("re.fullmatch('a+', x)", "c", [["matches", "c", "^(?:a+)$"]]),
        ("re.compile('a+').search(x)", "c", [["matches", "c", "a+"]]),
        ("json.loads(x)", "c", [["parses", "c", "json"]]),
        ("x > float('inf') or x > 10**400", 1, []),
    ],
)
def test_tracing_shows_the_operands(start, expression, given, expected):
    executor = start(f"import json, re\ndef f(x): return {expression}")
    [traced] = executor.run([{"args": [given]}], trace=True)
    assert [entry[1:] for entry in traced.pop("comparisons", []) if entry[2] != "inf"] == expected
    assert traced["result"] == executor.call(given)["result"]


def test_tracing_is_bounded(start):
    [outcome] = start("def f(): return sum(n == -1 for n in range(5000))").run([{}], trace=True)
    assert len(outcome["comparisons"]) == 6


SUBTLE = """
    from __future__ import annotations
    import dataclasses, enum, inspect, sys, traceback, types

    LOG = []

    class Loud:
        def __init__(self, name): self.name = name
        def __lt__(self, other): LOG.append("lt " + self.name); return self
        def __eq__(self, other): LOG.append("eq " + self.name); return "not a bool"
        def __bool__(self): LOG.append("bool " + self.name); return self.name != "b"
        def __contains__(self, item): LOG.append("in"); return []
        @property
        def __class__(self): LOG.append("class"); return str
        def __int__(self): return 7
        def __getitem__(self, key): LOG.append("item"); return key.upper()

    @dataclasses.dataclass(order=True)
    class Row:
        size: int | None = 0
        tags: list[str] = dataclasses.field(default_factory=lambda: ["new"])
        def __secret(self): return self.size
        def shown(self): return self.__secret(), super().__repr__() is not None

    class Level(enum.IntEnum):
        LOW, HIGH = [n for n in (1, 2)]

    def documented(a: dict[str, int] = {}) -> tuple[int, ...]:
        "Stays first."
        global LOG
        local: Missing[a] = 1
        return sorted(locals())

    def f():
        a, b, c = Loud("a"), Loud("b"), Loud("c")
        results = [(a < b < c < a).name, a == b, 1 not in a, (a and b or c).name, (c if a else b).name, int(a)]
        results.append(types.MappingProxyType(a)["key"])
        try:
            {}["absent"]
        except KeyError as error:
            results.append(traceback.extract_tb(error.__traceback__)[0].lineno)
        results += [[last := n for n in range(3) if n], last, f"{1 == 1=}", sys._getframe().f_lineno]
        results += [Row(1) < Row(2), Row().tags, Row(3).shown(), Level(2).name, documented(), documented.__doc__]
        results += [inspect.getsource(documented), inspect.getsource(Row), str(inspect.signature(documented))]
        return repr([results, LOG, Row.__annotations__, [name for name in globals() if "confidence" in name]])
"""

MATCHING = """
    def kind(value):
        match value:
            case 0 | -1 | 1j | "zero" as same: return same
            case [first, *rest] if first > 0: return rest
            case {"key": int(number)}: return number
            case str(): return "text"
            case _: return None

    def f(): return repr([kind(value) for value in (0, -1, 1j, "zero", "a", [1, 2], [0], {"key": 3}, 2.5)])
"""


@pytest.mark.parametrize(("source", "needs"), [(SUBTLE, (3, 9)), (MATCHING, (3, 10))], ids=["subtle", "match"])
def test_instrumented_code_does_what_plain_code_does(start, python, version, source, needs):
    if version < needs:
        pytest.skip("the syntax is newer than this Python")
    for trace in (False, True):
        executor = start(source)
        plain = subprocess.check_output(
            [python, "-B", "-c", "import json, m; print(json.dumps(m.f()))"], cwd=executor.root
        )
        assert executor.run([{}], trace=trace)[0]["result"] == {"kind": "returned", "value": json.loads(plain)}


@pytest.mark.parametrize(
    "saved",
    ["\ufeffdef f():\r\n    return 'é'\r\n".encode(), "# coding: latin-1\ndef f():\n    return 'é'".encode("latin-1")],
)
def test_source_is_read_as_it_was_saved(script, saved):
    executor = script()
    (executor.root / "saved.py").write_bytes(saved)
    assert executor.value("import saved; result = saved.f()") == "é"


def test_the_search_is_not_steered_to_one_sides_folder(start):
    executor = start("import os\ndef f(path): return path == os.getcwd() or path == 'home'")
    [outcome] = executor.run([{"args": ["x"]}], trace=True)
    assert [entry[1:] for entry in outcome["comparisons"]] == [["==", "x", "home"]]
