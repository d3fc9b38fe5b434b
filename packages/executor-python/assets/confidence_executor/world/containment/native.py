"""Keeps native code from running with no sandbox, since no audit hook sees what it does."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import machinery
from types import FrameType
from typing import Any

from .. import scene

_INTERPRETER_FOLDERS = ("lib-dynload", "DLLs")
# The interpreter's own modules that open files or sockets and raise no event.
_UNAUDITED = frozenset(("_dbm", "_gdbm", "_tkinter", "_posixshmem", "syslog", "nis"))
_MARK = " needs a sandbox"

_refused: list[str] = []


def refusal_behind(error: BaseException | None) -> str | None:
    """What was refused, if this error of loading came of it. Packages wrap the error, or quote it."""
    while error is not None and _refused:
        quoted = [what for what in _refused if what + _MARK in repr(error.args)]
        if quoted:
            return quoted[0]
        error = error.__context__
    return None


def _prefer_source() -> None:
    """Cython and mypyc leave the source beside what they compile, and that can be watched."""
    loaders = [
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    ]
    sys.path_hooks.insert(0, machinery.FileFinder.path_hook(*loaders))
    sys.path_importer_cache.clear()


def _is_called_by(module: str) -> bool:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") != module:
        frame = frame.f_back
    return frame is not None


def handlers(give_up: Callable[[str], None]) -> dict[str, Callable[..., None]]:
    """The audit events to watch. `give_up` ends the function's check, and does not return."""

    def refuse(what: str, kind: type[Exception]) -> None:
        # A module that is loading gets an error, since many fall back on plain Python.
        if not scene.loading:
            give_up(what)
        _refused.append(what)
        raise kind(what + _MARK)

    def load_module(name: str, file: str | None, *_search: object) -> None:
        # `dbm`, which `shelve` uses, tries each kind of database and ends with one in plain Python.
        if name in _UNAUDITED and _is_called_by("dbm"):
            raise ImportError(name)
        is_foreign = file is not None and os.path.basename(os.path.dirname(file)) not in _INTERPRETER_FOLDERS
        if is_foreign or name in _UNAUDITED:
            refuse(f"the native module {name}", ImportError)

    def load_library(name: Any) -> None:
        if name is not None:
            refuse(f"the native library {os.path.basename(name)}", OSError)

    def find_function(_library: object, name: object) -> None:
        if not str(name).lstrip("_").startswith("Py"):
            refuse(f"the native function {name}", AttributeError)

    # On Windows it looks up system functions as it loads.
    with suppress(ImportError):
        import ctypes  # noqa: F401
    _prefer_source()
    return {
        "import": load_module,
        "ctypes.dlopen": load_library,
        "ctypes.dlsym": find_function,
        "sqlite3.load_extension": lambda _connection, name: load_library(name),
    }
