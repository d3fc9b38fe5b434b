"""Locks and shared values of `multiprocessing`, kept inside the process.

The real ones live in /dev/shm, which a sandbox may lack, and no other process can start to share them.
"""

from __future__ import annotations

from _thread import get_ident
from typing import Any, NoReturn

from ..load.patching import replace, when_imported
from . import scene

_RECURSIVE = 0


class _Semaphore:
    """Stands for `_multiprocessing.SemLock`."""

    SEM_VALUE_MAX = 2**31 - 1
    handle = 0
    # One with a name would be registered with a tracking process.
    name = None

    def __init__(self, kind: int, value: int, maxvalue: int, _name: str, _unlink: bool) -> None:
        from threading import Condition

        if value < 0:
            raise ValueError("a semaphore cannot start below zero")
        self.kind, self.maxvalue = kind, maxvalue
        self._value = value
        self._held = 0
        self._owner: int | None = None
        self._changed = Condition()

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        with self._changed:
            if self.kind != _RECURSIVE or not self._is_mine():
                if not (self._value or (block and self._changed.wait_for(self._get_value, timeout))):
                    return False
                self._value -= 1
                self._owner = get_ident()
            self._held += 1
            return True

    def release(self) -> None:
        with self._changed:
            if self.kind == _RECURSIVE and not self._is_mine():
                raise AssertionError("attempt to release recursive lock not owned by thread")
            if self._value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self._held -= 1
            if self.kind != _RECURSIVE or self._held == 0:
                self._value += 1
                self._changed.notify()

    __enter__ = acquire

    def __exit__(self, *_error: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == get_ident()

    def _get_value(self) -> int:
        return self._value

    def _is_zero(self) -> bool:
        return self._value == 0


class _Arena:
    def __init__(self, size: int) -> None:
        self.size = size
        self.buffer = bytearray(size)


def _patch_locks(synchronize: Any) -> None:
    replace(synchronize._multiprocessing, SemLock=_Semaphore)
    # Making up a name would count as a draw from the random source.
    replace(synchronize.SemLock, _make_name=staticmethod(str))


def _start(_process: object) -> NoReturn:
    # As the engine's `protocol/effect-forms.ts` words it.
    raise scene.refuse("start a worker process")


def install() -> None:
    when_imported("multiprocessing.process", lambda process: replace(process.BaseProcess, start=_start))
    when_imported("multiprocessing.synchronize", _patch_locks)
    when_imported("multiprocessing.heap", lambda heap: replace(heap, Arena=_Arena))
