"""The executor's own work in the middle of an input, such as making a schema."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ..instrument import counters, tracing
from . import randomness, scene
from .asks import asks
from .clock import pinned
from .output import transcript

_T = TypeVar("_T")


def aside(work: Callable[[], _T]) -> _T:
    """Nothing of it shows in the outcome, so the input that happens to come first is like any other."""
    done: list[_T] = []
    counts, marks = dict(counters.counts), set(counters.marks)
    before = scene.loading, asks.watching, tracing.active, transcript.is_muted
    scene.loading, asks.watching, tracing.active, transcript.is_muted = True, False, False, True
    try:
        with randomness.source.apart(), pinned.stopped():
            counters.off_budget(lambda: done.append(work()))
    finally:
        scene.loading, asks.watching, tracing.active, transcript.is_muted = before
        counters.counts.clear()
        counters.counts.update(counts)
        counters.marks.intersection_update(marks)
    return done[0]
