"""Arguments that come from the database: a row as a model's instance, a query, a session."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Protocol

from .constants import Constants
from .declared.hints import Hint
from .source.functions import Function
from .source.project import Project
from .specs import Json


class Libraries(Protocol):
    """The executor's adapters, as its `adapters/hooks.py` lists them."""

    @property
    def makers(self) -> Sequence[Callable[..., list[Json] | None]]: ...

    @property
    def classes_by_name(self) -> Sequence[Callable[[str], Any]]: ...


class Stored:
    def __init__(self, project: Project, libraries: Libraries | None) -> None:
        self._project = project
        self._libraries = libraries
        self._targets: list[Function] = []

    def note_target(self, function: Function) -> None:
        self._targets.append(function)

    def makers(self, hint: Hint) -> list[Json] | None:
        arguments = [getattr(each, "origin", None) for each in hint.args]
        asked = self._libraries.makers if self._libraries else ()
        return next(
            filter(None, (ask(hint.origin, arguments, self._names, self._project.reference) for ask in asked)), None
        )

    def class_named(self, name: str) -> Any:
        asked = self._libraries.classes_by_name if self._libraries else ()
        return next((found for ask in asked if (found := ask(name)) is not None), None)

    @cached_property
    def _names(self) -> set[str]:
        """Those that the function and its helpers use, and their texts."""
        pending = [each.runtime.__code__ for each in Constants(self._project, self._targets).functions if each.runtime]
        for code in pending:
            pending += [inner for inner in code.co_consts if type(inner) is type(code)]
        return {name for code in pending for name in (*code.co_names, *code.co_consts) if type(name) is str}
