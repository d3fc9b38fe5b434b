"""Runs an input that has surroundings of its own."""

from __future__ import annotations

from collections.abc import Callable

from ..channel import Message
from ..world import scene, surroundings


def run_surrounded(run: Callable[[Message], Message], given: Message) -> Message:
    try:
        surroundings.enter(given["surroundings"])
        return run(given)
    except surroundings.Unarrangeable as obstacle:
        scene.finish_input({})
        return {"result": {"kind": "unbuilt", "reason": str(obstacle)}, "path": 0, "features": []}
    finally:
        surroundings.leave()
