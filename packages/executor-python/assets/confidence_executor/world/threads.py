"""Makes waiting free where no other thread could end the wait, and lets an input's threads finish with it."""

from __future__ import annotations

from typing import Any

from ..instrument import counters
from ..load.patching import replace, when_imported
from . import scene
from .clock import on_main_thread, pinned

# Only a thread that never ends, such as a pool's worker, costs this much.
_SECONDS_FOR_LEFTOVERS = 0.05


def _patch_starting(threading: Any) -> None:
    real_start = threading.Thread.start

    def start(self: Any) -> None:
        real_start(self)
        if not scene.is_importing():
            scene.unfinished.append(lambda: self.join(_SECONDS_FOR_LEFTOVERS))

    replace(threading.Thread, start=start)


def _patch_waiting(threading: Any) -> None:
    real_wait = threading.Condition.wait

    def wait(self: Any, timeout: float | None = None) -> Any:
        alone = on_main_thread() and threading.active_count() == 1
        if alone and timeout is None:
            counters.halt({"kind": "hung", "why": "never-settles"})
        notified = real_wait(self, 0 if alone else timeout)
        # Callers read the clock to see whether their time is up.
        if not notified and timeout is not None and on_main_thread():
            pinned.advance(max(timeout, 0))
        return notified

    replace(threading.Condition, wait=wait)
    replace(threading, _time=pinned.monotonic)


def install() -> None:
    when_imported("threading", _patch_starting)
    when_imported("threading", _patch_waiting)
