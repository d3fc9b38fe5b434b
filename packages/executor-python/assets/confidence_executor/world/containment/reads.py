"""Hides the files that a sandbox would hide."""

from __future__ import annotations

import errno
import os
import site
from collections.abc import Callable, Sequence
from typing import Any

from ...load.folders import is_inside


def reader(folders: Sequence[str]) -> Callable[[Any], None]:
    """Gives the check to make before a file or folder is read."""
    interpreter = (
        os.path.dirname(os.__file__),
        *(path for path in site.getsitepackages() if path.endswith("-packages")),
    )
    visible = [os.path.realpath(path) for path in (*folders, *interpreter, os.path.join(interpreter[0], "..", "DLLs"))]

    def check(given: Any) -> None:
        if given is None or isinstance(given, int):
            return
        path = os.path.realpath(os.fsdecode(given))
        if not any(is_inside(path, folder) for folder in visible) and not _is_own_process(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(given))

    return check


def _is_own_process(path: str) -> bool:
    """A fork changes where the link leads."""
    return is_inside(path, os.path.realpath("/proc/self"))
