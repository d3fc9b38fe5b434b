"""Puts back what an application keeps in its modules, so that what one input deletes is there for the next."""

from __future__ import annotations

import sys
from collections import OrderedDict, defaultdict
from operator import is_
from typing import Any

from ..channel import Message
from ..load import modules
from ..observe.shapes import members_of
from ..world import scene

_MOST_CONTAINERS = 3000
_CONTAINERS = (dict, list, set)


def _parts(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


class _Memory:
    def __init__(self) -> None:
        self._module_count = self._own_count = 0
        self._containers: list[tuple[Any, Any]] = []
        # As the next id. Each with its module's names.
        self._counters: list[tuple[dict[str, Any], str, int]] = []

    def keep(self) -> None:
        """To be called before each request."""
        if self._module_count != len(sys.modules) and self._put_back not in scene.clean_ups:
            self._note()
        scene.after_input(self._put_back)

    def _note(self) -> None:
        self._module_count, self._own_count = len(sys.modules), len(modules.own_modules())
        named = [(names, *item) for names in map(vars, modules.own_modules()) for item in names.items()]
        named = [each for each in named if not each[1].startswith("__")]
        self._counters = [each for each in named if type(each[2]) in (int, bool)]
        pending = [value for _, _, value in named]
        found: dict[int, tuple[Any, Any]] = {}
        for value in pending:
            held = members_of(value) if modules.is_own(type(value)) else value
            if (
                type(held) in (*_CONTAINERS, defaultdict, OrderedDict)
                and id(held) not in found
                and len(found) < _MOST_CONTAINERS
            ):
                found[id(held)] = held, next(kind for kind in _CONTAINERS if isinstance(held, kind))(held)
                pending += _parts(held)
        self._containers = list(found.values())

    def _put_back(self, _outcome: Message) -> None:
        # A module that was imported meanwhile may have registered itself, and will not do so again.
        if self._module_count != len(sys.modules) and self._own_count != len(modules.own_modules()):
            return
        for names, name, value in self._counters:
            names[name] = value
        for container, copy in self._containers:
            if len(container) != len(copy) or not all(map(is_, _parts(container), _parts(copy))):
                container.clear()
                (container.extend if isinstance(container, list) else container.update)(copy)


memory = _Memory()
