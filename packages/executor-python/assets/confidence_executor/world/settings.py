"""What an input changes of its own process: environment variables, the working folder and the mask for file modes."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..channel import Message
from ..load.patching import replace
from ..text import text_snapshot
from . import scene

# With the user's own mask, two modes could be alike on one machine and differ on the next.
_MASK = 0o022
_real_umask = os.umask

Read = Callable[[], "str | None"]
Write = Callable[[Any], object]


class _Settings:
    def __init__(self) -> None:
        self._restoring = False
        self._before_input: dict[str, tuple[str | None, Write]] = {}
        self._before_call: dict[str, tuple[str | None, Read]] = {}
        # `os.putenv` goes round `os.environ`, and subprocesses still inherit what it sets.
        self._variables: dict[str, str | None] = {}

    def _note(self, place: str, read: Read, write: Write) -> bool:
        """To be called before the change. False if it is no part of an input."""
        if self._restoring or scene.is_importing():
            return False
        self._before_input.setdefault(place, (read(), write))
        self._before_call.setdefault(place, (read(), read))
        scene.after_input(self._report_and_restore)
        return True

    def set_variable(self, key: Any, value: Any = None) -> None:
        name = os.fsdecode(key)

        def read() -> str | None:
            return self._variables.get(name, os.environ.get(name))

        def write(old: str | None) -> None:
            os.environ[name] = old or ""
            if old is None:
                del os.environ[name]

        if self._note(f"${name}", read, write):
            self._variables[name] = None if value is None else os.fsdecode(value)

    def change_folder(self, _path: object) -> None:
        self._note("the working folder", working_folder, os.chdir)

    def umask(self, mask: int) -> int:
        self._note("the umask", _read_mask, lambda old: _real_umask(int(old, 8)))
        return _real_umask(mask)

    def variables(self) -> dict[str, str]:
        """What a subprocess would inherit now."""
        return _present({**os.environ, **self._variables})

    def variables_as_loaded(self) -> dict[str, str]:
        return _present({**os.environ, **{name: self._before_input[f"${name}"][0] for name in self._variables}})

    def start_call(self) -> None:
        self._before_call.clear()

    def _report_and_restore(self, _outcome: Message) -> None:
        for place, (before, read) in sorted(self._before_call.items()):
            if (after := read()) != before:
                scene.record_left(place, None if after is None else text_snapshot(after))
        self._restoring = True
        for before, write in self._before_input.values():
            with suppress(OSError, ValueError, TypeError):
                write(before)
        self._restoring = False
        self._before_input.clear()
        self._before_call.clear()
        self._variables.clear()


def _present(variables: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in variables.items() if value is not None}


def working_folder() -> str | None:
    """None where the code has removed it."""
    try:
        return os.getcwd()
    except OSError:
        return None


def _read_mask() -> str:
    _real_umask(mask := _real_umask(0))
    return f"{mask:03o}"


settings = _Settings()


def install() -> dict[str, Callable[..., None]]:
    """Gives the handlers of the audit events."""
    _real_umask(_MASK)
    replace(os, umask=settings.umask)
    return {
        "os.putenv": settings.set_variable,
        "os.unsetenv": settings.set_variable,
        "os.chdir": settings.change_folder,
    }
