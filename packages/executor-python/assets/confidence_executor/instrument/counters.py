"""What instrumented code counts while it runs: coverage, and the steps that it may still take."""

from __future__ import annotations

import builtins
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import NoReturn

from ..channel import Message
from . import names

# Enough to build large tables at import, and still an end to a module that loops for ever.
LOADING_STEPS = 50_000_000
_REMEMBERED_COUNTS = 4096
_PATH_MASK = 2**48 - 1
# Once, twice, or 3 to 7 times, by the count.
_BUCKETS = (-1, 0, 1, 2, 2, 2, 2, 2)

_builtins = vars(builtins)

counts: defaultdict[int, int] = defaultdict(int)
# The features of comparisons.
marks: set[int] = set()
# The result that ended the input early. It stands even if the code under test catches `Halt`.
ending: Message | None = None
charged = 0

_paths_by_counts: dict[tuple[object, ...], int] = {}
_known_paths: set[int] = set()


class Halt(BaseException):
    """Unwinds the code under test. Every later step raises it again, so no handler can keep a loop going."""


def halt(result: Message) -> NoReturn:
    global ending
    ending = ending or result
    _builtins[names.STEP] = _out_of_steps
    raise Halt


def _out_of_steps() -> NoReturn:
    halt({"kind": "hung", "why": "steps"})


_SPENT: Iterator[bool] = iter(_out_of_steps, None)
_steps_left = repeat(True, 0)


def allow(steps: int) -> None:
    """Starts a budget. A step is then a call into C that gives True until the budget is spent."""
    global ending, _steps_left
    ending = None
    _steps_left = repeat(True, steps)
    _builtins[names.STEP] = chain(_steps_left, _SPENT).__next__


def steps_left() -> int:
    return _steps_left.__length_hint__()


def step() -> None:
    _builtins[names.STEP]()


def charge(steps: int) -> None:
    """For a library's work, which the search pays for and which ends no input."""
    global charged
    charged += steps


def off_budget(work: Callable[[], None]) -> None:
    """For an import inside a call, which only the first input would pay for."""
    global ending, _steps_left
    saved = ending, _steps_left, _builtins[names.STEP]
    allow(LOADING_STEPS)
    try:
        work()
    finally:
        if ending is None:
            ending, _steps_left, _builtins[names.STEP] = saved


def _hit(site: int) -> None:
    counts[site] += 1


def report_path(outcome: Message) -> None:
    """Adds `path`, and `features` if the path is new."""
    key = (*counts, *counts.values(), None, *marks)
    path = _paths_by_counts.get(key)
    if path is None:
        features = [site * 8 + (_BUCKETS[count] if count < 8 else 3) for site, count in list(counts.items())]
        features += marks
        features.sort()
        path = hash(tuple(features)) & _PATH_MASK
        if len(_paths_by_counts) >= _REMEMBERED_COUNTS:
            _paths_by_counts.clear()
        _paths_by_counts[key] = path
        if path not in _known_paths:
            _known_paths.add(path)
            outcome["features"] = features
    outcome["path"] = path


def switch_slip(site: int = -1) -> None:
    """Turns one slip on, or by default all of them off."""
    _builtins[names.SLIP] = site


def install() -> None:
    switch_slip()
    _builtins.update({names.COUNTS: counts, names.HIT: _hit})
    allow(LOADING_STEPS)
