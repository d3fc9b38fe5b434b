"""What one description shares: the project, and the definitions of the types met so far."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from .declared.hints import Hint
from .source.files import SourceFile
from .source.project import Project
from .specs import UNKNOWN, Spec
from .stored import Stored
from .untyped.sites import CallSites

# Real class graphs reach most of a code base. The nearest types are described, and the rest are unknown.
_MAX_DEFINITIONS = 60
_MAX_DISTANCE = 8

Build = Callable[[], Spec]


class Reading:
    def __init__(
        self, project: Project, sites: CallSites, describe_class: Callable[[Reading, Hint], Spec], file: SourceFile
    ) -> None:
        self.project = project
        self.sites = sites
        self.stored = Stored(project, None)
        self.definitions: dict[str, Spec] = {}
        # What to try for a definition of which no value can be built.
        self.fallbacks: dict[str, Build] = {}
        # How far what is being described lies from the function under test.
        self.distance = 0
        # The attributes that the function's file names.
        self.mentioned = frozenset(re.findall(r"\.([A-Za-z_]\w*)", file.text))
        # The attributes that the function itself reads, and those of its receiver that it writes.
        self.read: frozenset[str] = frozenset()
        self.written: frozenset[str] = frozenset()
        self._describe_class = describe_class
        self._names: dict[Hashable, str] = {}
        self._pending: list[tuple[int, int, str, Build]] = []
        self._built: set[str] = set()
        self._queued = 0
        self._remembered: dict[Hashable, Any] = {}

    def class_spec(self, hint: Hint) -> Spec:
        return self._describe_class(self, hint)

    def named(self, key: Hashable, title: str, build: Build, fallback: Build | None = None) -> Spec:
        """A reference to a definition, which `build_definitions` fills in."""
        if key not in self._names:
            taken = sum(name.partition("#")[0] == title for name in self.definitions)
            self._names[key] = f"{title}#{taken + 1}" if taken else title
            self.definitions[self._names[key]] = UNKNOWN
            if fallback:
                self.fallbacks[self._names[key]] = fallback
        self._enqueue(self._names[key], build)
        return {"kind": "named", "name": self._names[key]}

    def fall_back(self, name: str) -> None:
        if name in self._built:
            self._built.remove(name)
            self._enqueue(name, self.fallbacks.pop(name))

    def build_definitions(self) -> None:
        """Nearest first. Each round has its own allowance, and there are only a few rounds."""
        allowance = _MAX_DEFINITIONS
        while self._pending and allowance > 0:
            self.distance, _, name, build = heapq.heappop(self._pending)
            if name not in self._built and self.distance <= _MAX_DISTANCE:
                self._built.add(name)
                allowance -= 1
                self.definitions[name] = _attempt(build)
        self._pending.clear()
        self.distance = 0

    @contextmanager
    def further(self, steps: int) -> Iterator[None]:
        """The types met inside matter less, and are the first to be cut off."""
        self.distance += steps
        try:
            yield
        finally:
            self.distance -= steps

    def remember(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    def _enqueue(self, name: str, build: Build) -> None:
        self._queued += 1
        heapq.heappush(self._pending, (self.distance + 1, self._queued, name, build))


def _attempt(build: Build) -> Spec:
    """A class may raise at any look, through its metaclass or a lazy annotation. That costs only its own definition."""
    try:
        return build()
    except Exception:
        return UNKNOWN
