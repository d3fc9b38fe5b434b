"""An event loop on the pinned clock. It is imported only once the code under test needs asyncio."""

from __future__ import annotations

import asyncio
import math
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from ..instrument import counters
from ..load.patching import replace
from . import leftovers, processes, scene
from .clock import on_main_thread, pinned

# How long tasks that nobody awaits may go on after the last call.
_TURNS_FOR_LEFTOVERS = 100
# How long a real thread gets to wake a loop that has nothing else to wait for.
_SECONDS_FOR_THREADS = 1.0


class VirtualLoop(asyncio.BaseEventLoop):
    """It is its own selector: instead of waiting for the next timer, it moves the clock there."""

    _scheduled: list[asyncio.TimerHandle]
    _ready: Any

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._clock_resolution = 1e-6
        self._woken = threading.Event()

    def time(self) -> float:
        return pinned.uptime()

    def select(self, timeout: float | None) -> list[object]:
        if not on_main_thread():
            self._woken.wait(timeout)
            self._woken.clear()
        elif timeout != 0:
            counters.step()
            self._wait()
        return []

    def _wait(self) -> None:
        if self._scheduled and math.isfinite(when := self._scheduled[0].when()):
            pinned.advance(when - self.time())
            # Far in the future, floats are too coarse for the usual resolution.
            self._clock_resolution = max(1e-6, 4 * math.ulp(when))
        elif threading.active_count() > 1 and self._woken.wait(_SECONDS_FOR_THREADS):
            self._woken.clear()
        else:
            counters.halt({"kind": "hung", "why": "never-settles"})

    def _process_events(self, events: object) -> None:
        """There are no descriptors to watch."""

    def _write_to_self(self) -> None:
        self._woken.set()

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        """Unretrieved errors are reported when the collector runs, which may be during another input."""

    def add_signal_handler(self, *_args: Any) -> None:  # type: ignore[override]
        """No signal is ever delivered."""

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> Any:  # type: ignore[override]
        """Runs it at once, since a thread would make the order of events a matter of chance."""
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    async def sock_connect(self, sock: Any, address: Any) -> None:
        sock.connect(address)

    def is_idle(self) -> bool:
        return not self._ready and all(timer.cancelled() for timer in self._scheduled)

    def turn_until_idle(self) -> None:
        for _ in range(_TURNS_FOR_LEFTOVERS):
            if self.is_idle():
                return
            self.call_at(self.time() if self._ready else self._scheduled[0].when(), self.stop)
            self.run_forever()


_loop: VirtualLoop | None = None
_is_loop_kept = False


def keep_loop_if_loading() -> None:
    """What the application makes as it starts may belong to its loop, which then serves every input."""
    global _is_loop_kept
    _is_loop_kept = _is_loop_kept or (scene.loading and asyncio._get_running_loop() is _loop)


def drive(awaitable: Awaitable[Any]) -> Any:
    """Runs it on the input's loop, which lasts from one of its calls to the next."""
    global _loop
    if asyncio._get_running_loop() is not None:
        return _drive_without_waiting(awaitable)
    if _loop is None or _loop.is_closed():
        _loop = VirtualLoop()
    if _finish not in scene.unfinished:
        scene.unfinished.append(_finish)
    asyncio.set_event_loop(_loop)
    return _loop.run_until_complete(awaitable)


def _drive_without_waiting(awaitable: Awaitable[Any]) -> Any:
    """For the steps that build a stand-in's answer while the loop is running."""
    try:
        awaitable.__await__().send(None)
    except StopIteration as stop:
        return stop.value
    raise RuntimeError("a value that has to wait cannot be built inside a running event loop")


def _finish() -> None:
    """Lets tasks that were left behind have their effects, and ends the rest."""
    global _loop
    loop, _loop = _loop, None
    if loop is None or loop.is_closed():
        return
    with suppress(BaseException):
        loop.turn_until_idle()
    leftovers.cut_short = not loop.is_idle()
    with suppress(BaseException):
        for task in asyncio.all_tasks(loop):
            task.cancel()
        loop.turn_until_idle()
    if _is_loop_kept:
        _loop = loop
        return
    loop.close()
    asyncio.set_event_loop(VirtualLoop())


class _Writer:
    def __init__(self, stream: processes.Input) -> None:
        self.write, self.writelines = stream.write, stream.writelines
        self.close = self.write_eof = stream.close

    async def drain(self) -> None:
        """Nothing is ever held back."""

    wait_closed = drain


class _Process:
    """What asyncio's subprocess functions give."""

    def __init__(self, command: list[str], options: dict[str, Any]) -> None:
        self._input = processes.Input()
        self.returncode, printed = processes.answer(command, options, self._input)
        self.pid = processes.CHILD_ID
        self.stdin = _Writer(self._input) if options.get("stdin") == asyncio.subprocess.PIPE else None
        self.stdout = _reader(printed) if options.get("stdout") == asyncio.subprocess.PIPE else None
        self.stderr = _reader(b"") if options.get("stderr") == asyncio.subprocess.PIPE else None

    async def wait(self) -> int:
        return self.returncode

    async def communicate(self, input: bytes | None = None) -> tuple[bytes | None, ...]:
        self._input.feed(input)
        return tuple([await stream.read() if stream else None for stream in (self.stdout, self.stderr)])

    def kill(self) -> None:
        """It has already ended."""

    terminate = kill


def _reader(content: bytes) -> asyncio.StreamReader:
    reader = asyncio.StreamReader()
    reader.feed_data(content)
    reader.feed_eof()
    return reader


async def _start_program(*command: Any, **options: Any) -> _Process:
    return _Process(processes.words_of(command, shell=False), options)


async def _start_shell(cmd: Any, **options: Any) -> _Process:
    return _Process(processes.words_of(cmd, shell=True), options)


def install() -> None:
    events: Any = asyncio.events
    policy = (getattr(events, "_get_event_loop_policy", None) or events.get_event_loop_policy)()
    replace(type(policy), _loop_factory=VirtualLoop)
    for module in (asyncio, asyncio.subprocess):
        replace(module, create_subprocess_exec=_start_program, create_subprocess_shell=_start_shell)
