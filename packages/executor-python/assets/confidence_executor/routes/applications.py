"""Finds the object that a server would be told to serve: a module's own, or one that a factory makes."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from itertools import islice
from types import ModuleType
from typing import Any, NamedTuple

from ..channel import Message
from ..load import modules, repository
from ..observe.endings import explain
from .reach import is_own_function, words_in

_MOST_FILES = 4
_FACTORY = re.compile(r"(create|make|get|build|init)_?\w*(app|application|api)")
# The engine then starts it again, with the example files' variables or a guess.
_NAMES_VARIABLE = re.compile(r"\b[A-Z][A-Z\d]*_[A-Z\d_]+\b|KeyError: '[A-Z]|[Ff]ield required")


class Found(NamedTuple):
    application: Any
    # For a test to import it by.
    reference: Message | None = None
    trouble: str | None = None


def instances_in(module: ModuleType, cls: type | tuple[type, ...]) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if issubclass(type(value), cls)}


def _make(factory: Any) -> Any:
    """One that must be told its configuration is usually told its name."""
    needed = [each for each in inspect.signature(factory).parameters.values() if each.default is each.empty]
    return factory(*("testing" for each in needed if each.kind == each.POSITIONAL_OR_KEYWORD))


def _applications_in(file: str, cls: type) -> Iterator[Found]:
    module = modules.import_file(file)
    held = instances_in(module, cls)
    yield from (Found(value, {"module": file, "name": name}) for name, value in held.items())
    for name, value in () if held else list(vars(module).items()):
        is_factory = is_own_function(value) and (cls.__name__ in words_in(value) or _FACTORY.fullmatch(name))
        if is_factory and isinstance(made := _make(value), cls):
            yield Found(made, {"module": file, "name": name, "factory": True})


def find(cls: type, serves: Callable[[Any], bool], assemble: Callable[[], Any], is_needed: bool) -> Found:
    """The nearest application that `serves` the module. Without one, `assemble` makes one of its routes."""
    trouble = None
    made_there = rf"^[^#\n]*(=|\breturn)\s*(\w+\.)?{cls.__name__}\(|^class \w+\({cls.__name__}\)"
    # A module that calls the factory has made the application already, and a second one may not be possible.
    calling = repository.files_with(".py", rf"^\w+\s*(:.*)?=\s*{_FACTORY.pattern}\(")
    making = [*islice(repository.files_with(".py", made_there), _MOST_FILES)]
    own = [repository.home] if re.search(made_there, repository.text_of(repository.home), re.M) else []
    files = dict.fromkeys([*islice(calling, 1), *making, *own])
    for file in files:
        try:
            if found := next((each for each in _applications_in(file, cls) if serves(each.application)), None):
                return found
        except Exception as error:
            if is_needed and _NAMES_VARIABLE.search(explain(error)) and not isinstance(error, (ImportError, NameError)):
                raise
            trouble = trouble or explain(error, repository.root)
    return Found(assemble(), None, trouble)
