"""A task that is put on a queue is an effect, and does not run."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from ...load.patching import replace
from .calls import note_call

_TASK_ID = "00000000-0000-4000-8000-000000000000"
_TIMING = ("countdown", "eta", "queue", "delay")


def _enqueue(function: Any, args: Any, kwargs: Any, options: dict[str, Any]) -> SimpleNamespace:
    """A task is known by its own name, so that moving it is no difference; and a keyword equals a position."""
    arguments: Any = [*(args or ()), *([kwargs] if kwargs else [])]
    with suppress(TypeError, ValueError):
        bound = inspect.signature(function).bind(*(args or ()), **(kwargs or {}))
        bound.apply_defaults()
        arguments = list(bound.arguments.values())
    timing = {name: options[name] for name in _TIMING if options.get(name)}
    name = str(getattr(function, "__name__", function)).rpartition(".")[2]
    note_call(f"{name}.enqueue", *arguments, *([timing] if timing else []))
    return SimpleNamespace(id=_TASK_ID, task_id=_TASK_ID)


def _celery_task(module: Any) -> None:
    def apply_async(self: Any, args: Any = None, kwargs: Any = None, **options: Any) -> Any:
        return _enqueue(self.run, args, kwargs, options)

    replace(module.Task, apply_async=apply_async)


def _celery(module: Any) -> None:
    def send_task(_self: Any, name: str, args: Any = None, kwargs: Any = None, **options: Any) -> Any:
        return _enqueue(name, args, kwargs, options)

    replace(module.Celery, send_task=send_task)


def _huey(module: Any) -> None:
    def enqueue(_self: Any, task: Any) -> Any:
        return _enqueue(task.name, task.args, task.kwargs, {"eta": task.eta})

    def create_storage(self: Any) -> Any:
        # Code may query a SQLite queue's own table.
        if "Sqlite" in getattr(self.storage_class, "__name__", ""):
            return self.storage_class(self.name, filename=":memory:")
        return module.MemoryStorage(self.name)

    replace(module.Huey, enqueue=enqueue, create_storage=create_storage)


def _rq(module: Any) -> None:
    def enqueue_call(_self: Any, func: Any, args: Any = None, kwargs: Any = None, **options: Any) -> Any:
        return _enqueue(func, args, kwargs, options)

    replace(module.Queue, enqueue_call=enqueue_call)


_PATCHES: dict[str, Callable[[Any], None]] = {
    "celery.app.task": _celery_task,
    "celery.app.base": _celery,
    "huey.api": _huey,
    "rq.queue": _rq,
}


def patch(module: Any) -> None:
    _PATCHES[module.__name__](module)
