"""Starlette runs plain functions in anyio's threads, which would make the order of events a matter of chance."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from ...load.patching import replace


async def _run_at_once(function: Callable[..., Any], *args: Any, **_options: Any) -> Any:
    import asyncio

    # In a thread no loop would be running, and the function may start one.
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return copy_context().run(function, *args)
    finally:
        asyncio._set_running_loop(loop)


def patch(to_thread: Any) -> None:
    replace(to_thread, run_sync=_run_at_once)
