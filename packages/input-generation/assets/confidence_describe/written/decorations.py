"""Finds the classes that tests and documentation decorate with a function."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from ..reading import Reading
from ..source.files import SourceFile
from ..source.functions import Function, function_of
from ..untyped.literals import Evaluator
from ..untyped.scan import Decorated
from ..untyped.sites import is_example

_MAX_NEIGHBOURS = 60
_MAX_FURTHER_FILES = 8


def decorations(reading: Reading, function: Function) -> Iterator[tuple[Decorated, int]]:
    """Each class, with the place of the function among its decorators."""
    names = "|".join(map(re.escape, _names_of(function)))
    use = re.compile(rf"@(?:\w+\.)*(?:{names})\b(\([^@]{{0,400}}?\))?\s*(?:@.*\n\s*)*(?:\.\.\. )?class ")
    files = [file for file in reading.sites.files if "@" in file.text and use.search(file.text)]
    for file in [*files, *_with_other_options(reading, files, use)]:
        for decorated in reading.sites.scan_of(file).decorated:
            for place, decorator in enumerate(decorated.node.decorator_list):
                callee = decorator.func if isinstance(decorator, ast.Call) else decorator
                called = function_of(reading.project, Evaluator(decorated.scope).value(callee, decorated.names))
                if called and called.runtime is function.runtime:
                    yield decorated, place


def _names_of(function: Function) -> list[str]:
    """Its own, and those under which its packages offer it."""
    parts = str(function.scope.names.get("__name__")).split(".")
    modules = (sys.modules.get(".".join(parts[: count + 1])) for count in range(len(parts)))
    held = (name for module in modules if module for name, value in vars(module).items() if value is function.runtime)
    return sorted({function.name, *held})


def _with_other_options(reading: Reading, known: list[SourceFile], use: re.Pattern[str]) -> list[SourceFile]:
    """A library's tests all use its decorator, and each file tries other options of it."""

    def options_in(file: SourceFile) -> set[str]:
        return {name for arguments in use.findall(file.text) for name in re.findall(r"(\w+)=", arguments)}

    seen = {name for file in known for name in options_in(file)}
    folders = {os.path.dirname(file.path) for file in known if is_example(reading.project, file)}
    paths: list[str] = []
    for folder in sorted(folders):
        with suppress(OSError):
            paths += [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".py")]
    further: list[SourceFile] = []
    for file in map(reading.project.file, paths[:_MAX_NEIGHBOURS]):
        if len(further) < _MAX_FURTHER_FILES and (new := options_in(file) - seen):
            seen |= new
            further.append(file)
    return further
