"""aiosqlite gives each connection a thread, which would make the order of events a matter of chance."""

from __future__ import annotations

import logging
from typing import Any

from ...load.patching import replace


class _AtOnce:
    """Stands for the queue of the thread's work."""

    def put_nowait(self, work: Any) -> None:
        if type(work) is not tuple:
            return
        future, function = work
        try:
            result = function()
        except Exception as error:
            if future is not None:
                future.set_exception(error)
        else:
            if future is not None:
                future.set_result(result)


def patch(core: Any) -> None:
    def wait(self: Any) -> Any:
        self._tx = _AtOnce()
        return self._connect().__await__()

    replace(core.Connection, __await__=wait)
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)
