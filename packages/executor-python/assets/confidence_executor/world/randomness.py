"""The pinned random source. Seeding costs more than a whole small input, so it is done again only after a draw."""

from __future__ import annotations

import os
from _random import Random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..channel import Message
from ..load.patching import replace, when_imported
from . import scene

_APART_FROM_ENTROPY = 1 << 64
_PROCESS_ID = 4242
_HARDWARE_ADDRESS = 0x02_00_00_00_00_01


class _Source:
    def __init__(self) -> None:
        self.seed = 0
        self._entropy = Random(0)
        self._entropy_of_imports = Random(0)
        self._is_apart = False
        self._seeders: list[Callable[[int], object]] = []

    def start_at(self, seed: int) -> None:
        self.seed = abs(int(seed))
        self._entropy.seed(self.seed)
        for seeder in self._seeders:
            seeder(self.seed + _APART_FROM_ENTROPY)

    def follow(self, seeder: Callable[[int], object]) -> None:
        """Has a generator that outlives an input start each one afresh. All get one seed, whatever their order."""
        self._seeders.append(seeder)
        seeder(self.seed + _APART_FROM_ENTROPY)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Draws in the block are the same every time, are none of the input's, and leave its draws as they were."""
        before = self._entropy, self._is_apart
        self._entropy, self._is_apart = Random(_APART_FROM_ENTROPY), True
        try:
            yield
        finally:
            self._entropy, self._is_apart = before

    def note_draw(self) -> None:
        if not self._is_apart:
            scene.after_input(self._report)

    def _report(self, outcome: Message) -> None:
        outcome["random"] = True
        self.start_at(self.seed)

    def bits(self, count: int) -> int:
        # An import inside a call happens once, so it must not move that input's draws.
        if not scene.loading and scene.is_importing():
            return self._entropy_of_imports.getrandbits(count)
        self.note_draw()
        return self._entropy.getrandbits(count)

    def urandom(self, size: int) -> bytes:
        return self.bits(size * 8).to_bytes(size, "big")

    def getpid(self) -> int:
        return _PROCESS_ID


source = _Source()


class _Noted:
    """A generator's method, whose use counts as a draw."""

    def __init__(self, method: Callable[..., Any]) -> None:
        self._method = method

    def call(self, *args: Any, **kwargs: Any) -> Any:
        source.note_draw()
        return self._method(*args, **kwargs)


def _pin_random(random: Any) -> None:
    real_seed, real_init = random.Random.seed, random.Random.__init__

    def follow(generator: Any) -> None:
        source.follow(lambda value: real_seed(generator, value))
        # Every other method draws through these two.
        replace(generator, random=_Noted(generator.random).call, getrandbits=_Noted(generator.getrandbits).call)

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        real_seed(self, source.bits(64) if a is None else a, version)

    def init(self: Any, x: Any = None) -> None:
        real_init(self, x)
        if x is None and type(self) is random.Random and scene.is_importing():
            follow(self)

    shared = random._inst
    follow(shared)
    replace(random.Random, seed=seed, __init__=init)
    replace(random, random=shared.random, getrandbits=shared.getrandbits, _urandom=source.urandom)
    replace(random, seed=_Noted(shared.seed).call, setstate=_Noted(shared.setstate).call)


def _pin_uuid(uuid: Any) -> None:
    def forget_last_times(_seed: int) -> None:
        replace(uuid, _last_timestamp=None, _last_timestamp_v6=None, _last_timestamp_v7=None)

    replace(uuid, _generate_time_safe=None, _node=_HARDWARE_ADDRESS)
    source.follow(forget_last_times)


def _pin_tempfile(tempfile: Any) -> None:
    tempfile._name_sequence = iter(lambda: f"{source.bits(32):08x}", None)
    # Left to itself it would try out the folder with a random name, during whichever input came first.
    tempfile.tempdir = os.environ.get("TMPDIR")


def install(seed: int) -> None:
    source.start_at(seed)
    replace(os, urandom=source.urandom, getpid=source.getpid)
    when_imported("random", _pin_random)
    when_imported("uuid", _pin_uuid)
    when_imported("tempfile", _pin_tempfile)
