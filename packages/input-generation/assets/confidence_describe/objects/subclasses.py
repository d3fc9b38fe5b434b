"""Finds the concrete classes that can take the place of an abstract class or a mixin."""

from __future__ import annotations

import os
import re
import sys

from ..declared.types import is_abstract
from ..reading import Reading
from ..source.runtime import peek, subclasses_of
from ..source.scopes import find_module

_MAX_NEIGHBOURS = 200
_MAX_IMPORTS = 3
_NOT_LIBRARY = re.compile(r"test_.*|.*_test|tests|conftest|setup|__main__")


def concrete_subclasses(reading: Reading, cls: type) -> list[type]:
    """The project's own, the nearest first."""
    found: list[type] = []
    level = [cls]
    while level:
        level = [sub for base in level for sub in subclasses_of(base) if sub not in found]
        found += dict.fromkeys(level)
    project = reading.project
    return [sub for sub in found if project.owns(sub) and project.reference(sub) and not is_abstract(sub)]


def load_subclasses(reading: Reading, cls: type) -> None:
    """Imports the modules in and around the package of a class that derive from it."""
    module = sys.modules.get(cls.__module__)
    package, folder = str(peek(module, "__package__") or ""), os.path.dirname(peek(module, "__file__") or "")
    if not reading.project.owns(cls):
        return
    derives = re.compile(rf"^class \w+(\[.*\])?\([^)]*\b{re.escape(cls.__name__)}\b", re.MULTILINE)
    names = [name for path, name in _neighbours(folder, package) if derives.search(reading.project.file(path).text)]
    for name in names[:_MAX_IMPORTS]:
        find_module(name, load=True)


def _neighbours(folder: str, package: str) -> list[tuple[str, str]]:
    """Paths with their import names: the package's own tree, then the modules of its parent."""
    found = _modules_in(folder, package, depth=2 if package else 0)
    if "." in package:
        found += _modules_in(os.path.dirname(folder), package.rpartition(".")[0], depth=0)
    return found[:_MAX_NEIGHBOURS]


def _modules_in(folder: str, package: str, depth: int) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    for entry in sorted(os.listdir(folder)):
        path, stem = os.path.join(folder, entry), entry.removesuffix(".py")
        if not stem.isidentifier() or _NOT_LIBRARY.fullmatch(stem):
            continue
        name = ".".join(part for part in (package, stem) if part not in ("", "__init__"))
        if entry.endswith(".py"):
            found.append((path, name))
        elif depth > 0 and os.path.isdir(path):
            found += _modules_in(path, name, depth - 1)
    return found
