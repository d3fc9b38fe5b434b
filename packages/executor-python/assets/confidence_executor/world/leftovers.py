"""Lets the tasks and threads that an input left behind run out."""

from __future__ import annotations

import sys

from . import scene

# Some task was still going when its turns were up.
cut_short = False


def run_out() -> bool:
    """False if a thread goes on, so that what the input left may change at any moment."""
    global cut_short
    cut_short = False
    while scene.unfinished:
        scene.unfinished.pop()()
    return "threading" not in sys.modules or sys.modules["threading"].active_count() == 1
