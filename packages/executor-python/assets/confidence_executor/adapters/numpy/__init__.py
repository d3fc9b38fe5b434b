"""Pins NumPy's global random source."""

from __future__ import annotations

from typing import Any

from ...channel import Message
from ...world import scene


def patch(numpy_random: Any) -> None:
    def reseed(_outcome: Message) -> None:
        numpy_random.seed(0)

    # Its draws cannot be seen, so it is seeded after every input.
    reseed({})
    scene.after_every_input.append(reseed)
