"""Before Python 3.12 the hash of `None` is its address, which differs from process to process."""

from __future__ import annotations

import builtins
import sys

from ..load.patching import replace

_HASH_OF_NONE = 0xFCA86420


class _Pinned:
    def hash(self, value: object, /) -> int:
        return _HASH_OF_NONE if value is None else hash(value)


def install() -> None:
    if sys.version_info < (3, 12):
        replace(builtins, hash=_Pinned().hash)
