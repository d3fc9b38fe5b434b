"""The pinned clock. It moves only when the code waits, so reading it a few times more makes no difference."""

from __future__ import annotations

import gc
import sys
import time
from _thread import get_ident
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

from ..channel import Message
from ..instrument import counters
from ..load.patching import replace, when_imported
from . import scene
from .asks import asks

_NANOSECONDS = 10**9
# PINNED_TIME of the protocol: 2024-05-15T10:20:30.400Z.
USUAL_START = 1_715_768_430_400_000_000
_UPTIME = 1000 * _NANOSECONDS
# After these a thread really sleeps, or a ticker in the background would spin and spend every input's steps.
_FREE_SLEEPS_OF_A_THREAD = 100
# Code that reads the clock more often than this in one input is waiting for it to move.
_FREE_READS = 5000
_SECONDS_PER_FURTHER_READ = 0.001

_MAIN_THREAD = get_ident()
_real = dict(vars(time))
# The interpreter's caches may still point at the methods that were replaced.
_replaced: list[object] = []


def on_main_thread() -> bool:
    return get_ident() == _MAIN_THREAD


def _note_reading(outcome: Message) -> None:
    outcome["readClock"] = True


class _Clock:
    def __init__(self) -> None:
        self.start = USUAL_START
        self._elapsed = 0
        self._reads = 0
        self._sleeps: Counter[int] = Counter()

    def advance(self, seconds: float) -> None:
        self._elapsed += round(seconds * _NANOSECONDS)
        scene.after_input(self._rewind)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        before = self._elapsed, self._reads
        try:
            yield
        finally:
            self._elapsed, self._reads = before

    def _rewind(self, outcome: Message) -> None:
        if self._elapsed:
            outcome["waited"] = self._elapsed * 1000 / _NANOSECONDS
        self._elapsed = self._reads = 0
        if not scene.loading:
            self._sleeps.clear()

    def sleep(self, seconds: float) -> None:
        if not (seconds if isinstance(seconds, float) else index(seconds)) >= 0:
            raise ValueError("sleep length must be non-negative")
        if on_main_thread():
            counters.step()
            self.advance(seconds)
            return
        self._sleeps[get_ident()] += 1
        free = not scene.loading and self._sleeps[get_ident()] <= _FREE_SLEEPS_OF_A_THREAD
        _real["sleep"](0 if free else seconds)

    def _read(self) -> int:
        if on_main_thread():
            self._reads += 1
            self.advance(_SECONDS_PER_FURTHER_READ if self._reads > _FREE_READS else 0)
        return self._elapsed

    def time_ns(self) -> int:
        if _note_reading not in scene.clean_ups and not scene.is_importing():
            scene.after_input(_note_reading)
        asks.note("instant")
        return self.start + self._read()

    def time(self) -> float:
        return self.time_ns() / _NANOSECONDS

    def monotonic_ns(self) -> int:
        return _UPTIME + self._read()

    def monotonic(self) -> float:
        return self.monotonic_ns() / _NANOSECONDS

    def uptime(self) -> float:
        """For the event loop, which reads the clock at every turn without waiting for it."""
        return (_UPTIME + self._elapsed) / _NANOSECONDS

    def gmtime(self, seconds: float | None = None) -> Any:
        return _real["gmtime"](self.time() if seconds is None else seconds)

    def localtime(self, seconds: float | None = None) -> Any:
        asks.note("zone")
        return _real["localtime"](self.time() if seconds is None else seconds)

    def ctime(self, seconds: float | None = None) -> Any:
        asks.note("zone")
        return _real["ctime"](self.time() if seconds is None else seconds)

    def mktime(self, moment: Any) -> Any:
        asks.note("zone")
        return _real["mktime"](moment)

    def asctime(self, *moment: Any) -> Any:
        return _real["asctime"](*moment or (self.localtime(),))

    def strftime(self, pattern: str, *moment: Any) -> Any:
        return _real["strftime"](pattern, *moment or (self.localtime(),))


pinned = _Clock()


def _put(cls: type, name: str, member: object) -> None:
    members = gc.get_referents(vars(cls))[0]
    _replaced.append(members[name])
    members[name] = member


def _watch_zone(datetime: Any) -> None:
    def watch(cls: type, name: str, is_local: Callable[..., bool], bind: Callable[[Any], object] | None = None) -> None:
        real = vars(cls)[name]

        def watched(owner: Any, *args: Any, **options: Any) -> Any:
            if is_local(owner, *args, **options):
                asks.note("zone")
            method = real.__get__(None, owner) if bind else real.__get__(owner)
            return method(*args, **options)

        watched.__name__ = name
        _put(cls, name, bind(watched) if bind else watched)

    def lacks_zone(_cls: object, *args: Any, **options: Any) -> bool:
        return options.get("tz", args[1] if len(args) > 1 else None) is None

    def is_naive(moment: Any, *_args: Any, **_options: Any) -> bool:
        return moment.tzinfo is None

    def converts_locally(moment: Any, *args: Any, **options: Any) -> bool:
        return is_naive(moment) or lacks_zone(moment, None, *args, **options)

    watch(datetime.date, "fromtimestamp", lacks_zone, classmethod)
    watch(datetime.datetime, "fromtimestamp", lacks_zone, classmethod)
    watch(datetime.datetime, "timestamp", is_naive)
    watch(datetime.datetime, "astimezone", converts_locally)


def _pin_datetime(datetime: Any) -> None:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(pinned.time(), tz)

    def utcnow(cls: Any) -> Any:
        return cls.fromtimestamp(pinned.time(), datetime.timezone.utc).replace(tzinfo=None)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(pinned.time())

    # The classes themselves are changed, behind their read-only view. A subclass in their place would show in
    # `type(x) is datetime`, in reprs and pickles, and to C extensions.
    for cls, method in ((datetime.datetime, now), (datetime.datetime, utcnow), (datetime.date, today)):
        _put(cls, method.__name__, classmethod(method))
    _watch_zone(datetime)
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def install() -> None:
    for name in ("sleep", "time", "time_ns", "gmtime", "localtime", "ctime", "mktime", "asctime", "strftime"):
        setattr(time, name, getattr(pinned, name))
    for name in ("monotonic", "perf_counter", "process_time", "thread_time"):
        replace(time, **{name: pinned.monotonic, f"{name}_ns": pinned.monotonic_ns})
    when_imported("datetime", _pin_datetime)
