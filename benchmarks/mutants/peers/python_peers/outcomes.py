"""Runs one input on both revisions, and says whether they differ."""

from __future__ import annotations

import contextlib
import itertools
import random
import re
import signal
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from python_peers.revision import Revision

MAX_DEPTH = 8
MAX_ITEMS = 200
CALL_SECONDS = 0.3
# A head that runs out of time is a kill only where the base took no longer than this on the same input.
AT_ONCE_SECONDS = 0.002
# On these the input was not of the function's type after all, or far too large.
INVALID = (TypeError, AttributeError, MemoryError, RecursionError)

# Yields its arguments once it has built them, then all that the call shows.
Trial = Callable[[Revision], Iterator[object]]


class OutOfTime(BaseException):
    pass


@contextlib.contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    def strike(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, strike)
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def observe(value: Any, depth: int = 0) -> object:
    """A value's public content as plain data: floats to nine digits, keys in order, an object by its public fields."""
    kind = type(value).__name__
    if value is None or isinstance(value, (int, str, bytes)):
        return kind, value
    if isinstance(value, float):
        return kind, f"{value + 0.0:.9g}"
    if callable(value) or depth > MAX_DEPTH:
        return kind
    if isinstance(value, (Mapping, set, frozenset)):
        members = value.items() if isinstance(value, Mapping) else value
        return kind, sorted(repr(observe(member, depth + 1)) for member in members)
    if hasattr(value, "__iter__"):
        return kind, [observe(item, depth + 1) for item in itertools.islice(value, MAX_ITEMS)]
    if hasattr(value, "__dict__"):
        return kind, observe({key: field for key, field in vars(value).items() if key[0] != "_"}, depth + 1)
    return re.sub(r" at 0x\w+", "", repr(value))


def _run(trial: Trial, revision: Revision) -> tuple[list[object], bool]:
    """What it showed, and whether the input was a valid one."""
    seen: list[object] = []
    random.seed(0)
    try:
        with cpu_limit(CALL_SECONDS):
            for value in trial(revision):
                seen.append(observe(value))
    except Exception as error:
        return [*seen, f"raises {type(error).__name__}"], len(seen) > (1 if isinstance(error, INVALID) else 0)
    except OutOfTime:
        return [*seen, "never ends"], False
    return seen, True


def difference(trial: Trial, base: Revision, head: Revision) -> str | None:
    started = time.process_time()
    before, valid = _run(trial, base)
    at_once = time.process_time() - started < AT_ONCE_SECONDS
    if not valid:
        return None
    after, _ = _run(trial, head)
    # A base that disagrees with itself proves nothing.
    if before == after or (after[-1] == "never ends" and not at_once) or _run(trial, base)[0] != before:
        return None
    return " / ".join(repr(part)[:200] for part in (before[0], before[1:], after[1:]))
