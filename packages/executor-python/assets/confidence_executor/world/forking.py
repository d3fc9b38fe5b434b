"""Copies of this process that behave as the process itself would. Only Linux can make them safely."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from os import _exit
from types import SimpleNamespace
from typing import Any, NoReturn

from ..load.patching import replace

_SET_PARENT_DEATH_SIGNAL = 1
_KILLED_BY = 128
# The system gives out the lowest free descriptor, so any that are left open begin among these.
_FIRST_DESCRIPTORS = 128
# The folder of a process's threads has two links, and one for each thread.
_LINKS_WITH_ONE_THREAD = 3

# As they were before the world was pinned, and before the code under test could patch them.
_os = SimpleNamespace(**vars(os))
# What `signal` wraps, without the cost of its enums.
_signal: Any = import_module("_signal")

# Tells the guard that the fork is the executor's own.
is_forking = False
_set_process_option: Callable[..., int] | None = None
_own_descriptors: list[int] = []
_has_mapping = False
_sees_itself = True


def real_id() -> int:
    return int(_os.getpid())


def note_mapping(*_details: object) -> None:
    global _has_mapping
    _has_mapping = True


def is_faithful() -> bool:
    """A copy would lack the threads and timers, and would share open files and mapped memory with later copies."""
    if sys.platform != "linux" or _has_mapping or _open_descriptors() != _own_descriptors:
        return False
    if _signal.getsignal(_signal.SIGCHLD) != _signal.SIG_DFL or _signal.getitimer(_signal.ITIMER_REAL)[0]:
        return False
    try:
        return bool(_os.stat("/proc/self/task").st_nlink == _LINKS_WITH_ONE_THREAD)
    except OSError:
        return False


def is_hidden(path: object) -> bool:
    """Landlock lets a copy read its parent's folder in /proc, and not its own."""
    return not _sees_itself and str(path).startswith("/proc/self/")


def fork() -> int:
    global is_forking, _sees_itself
    parent = _os.getpid()
    is_forking = True
    try:
        child: int = _os.fork()
    finally:
        is_forking = False
    if child == 0:
        _die_with_parent()
        if _os.getppid() != parent:
            _exit(0)
        try:
            _os.close(_os.open("/proc/self/stat", os.O_RDONLY))
        except OSError:
            _sees_itself = False
    return child


def end_as(status: int) -> NoReturn:
    """Ends this process as the copy with this wait status did."""
    code = _os.waitstatus_to_exitcode(status)
    if code < 0:
        with suppress(OSError):
            _signal.signal(-code, _signal.SIG_DFL)
        # The first process of a namespace lives through this.
        _signal.raise_signal(-code)
    _exit(code if code >= 0 else _KILLED_BY - code)


def _open_descriptors() -> list[int]:
    found = []
    for descriptor in range(_FIRST_DESCRIPTORS):
        try:
            _os.get_inheritable(descriptor)
        except OSError:
            continue
        found.append(descriptor)
    return found


def _die_with_parent() -> None:
    """A call that is stuck in C code never sees the channel close."""
    if _set_process_option is not None:
        _set_process_option(_SET_PARENT_DEATH_SIGNAL, _signal.SIGKILL)


def install() -> None:
    """Comes before the guard, which may refuse to look up a native function."""
    global _set_process_option
    if sys.platform != "linux":
        return
    # The first processes of a namespace end with their sandbox, and need not pay for this import.
    if _os.getpid() > 2:
        with suppress(ImportError, OSError):
            import ctypes

            _set_process_option = ctypes.CDLL(None).prctl
            _set_process_option.argtypes = (ctypes.c_int, ctypes.c_ulong)
    _die_with_parent()
    # The code under test may never fork, and what its libraries reset in a child must stay as the import left it.
    replace(os, register_at_fork=lambda **_hooks: None)
    _own_descriptors.extend(_open_descriptors())
