"""Slips do nothing until a request switches one on."""

import pytest

AWKWARD = '''
    def f(n, names=("a", 1)):
        """Doc."""
        total: int = n * 2 + 1
        total -= n
        table = {"k": [1, 2, 3][1:], **{}}
        del table["k"][0]
        def inner(m=2):
            yield m + 1
        class Local:
            size = 1 + 2
        while (left := total - 1) > 2 and not n in {1, 2}:
            total = left
            if 0 < n <= 3 or n is None:
                continue
        try:
            raise KeyError("x" if n else "y")
        except KeyError as error:
            text = f"{error!r:>{n + 5}} and {table['k'][0] - 1}"
        return [text, total, Local.size, f.__doc__, *inner(), [m for m in range(n) if m % 2], (lambda: 4.5)()]
'''


def with_slips(start, source):
    return start(source, settings={"slipLines": {"m.py": list(range(1, 30))}})


def slips_of(executor):
    return [probe for probe in executor.loaded["probes"] if probe["kind"] == "slip"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "return n < 3",
            {"dropped": None, "always-false": False, "always-true": True, "boundary": True, "number": True},
        ),
        ("return n * n", {"dropped": None, "arithmetic": 1}),
        ("return [True, 'a']", {"dropped": None, "negated": [False, "a"], "text": [True, "a~"]}),
        ("return n is None", {"dropped": None, "negated": True}),
        ("import logging; logging.debug('a', n + 1)", {}),
    ],
)
def test_each_slip_is_on_for_one_request(start, body, expected):
    executor = with_slips(start, f"def f(n):\n    {body}")
    before = executor.value(3)
    seen = {}
    for probe in slips_of(executor):
        seen[probe["slip"]] = executor.run([{"args": [3]}], slip=probe["site"])[0]["result"]["value"]
        assert executor.value(3) == before
    assert seen == expected


def test_slips_that_are_off_change_no_count_and_no_trace(start):
    plain, slipped = start(AWKWARD), with_slips(start, AWKWARD)
    assert len(slips_of(slipped)) > 30
    assert [probe for probe in slipped.loaded["probes"] if probe["kind"] != "slip"] == plain.loaded["probes"]
    inputs = [{"args": [n]} for n in range(6)]
    outcomes = plain.run(inputs, trace=True)
    assert {outcome["result"]["kind"] for outcome in outcomes} == {"returned"}
    assert slipped.run(inputs, trace=True) == outcomes
