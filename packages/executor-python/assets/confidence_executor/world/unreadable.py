"""The files that an input makes unreadable. Their mode would not do, since it does not hold the root user back."""

from __future__ import annotations

import errno
import os
from typing import Any

from .asks import absolute

unreadable: set[str] = set()


def is_unreadable(path: Any) -> bool:
    return bool(unreadable) and absolute(path) in unreadable


def refuse_if_unreadable(path: Any) -> None:
    if is_unreadable(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
