"""Arranges where imports are looked for, and works out the name by which a project imports a file."""

from __future__ import annotations

import builtins
import os
import re
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from . import editable, own_metadata
from .finder import RevisionFinder
from .folders import is_inside, is_installed, is_package

# The package under which a project's module lives when the standard library has one of the same name.
SHADOWING = "__project__"
# Python has imported these before a project's first line runs, so a project cannot shadow them.
_ALWAYS_STANDARD = frozenset(("abc", "codecs", "encodings", "io", "os", "site", "stat", "types"))


class ImportPaths:
    """The standard library, which the executor needs too, comes first; then the project; then what is installed."""

    def __init__(self, finder: RevisionFinder, paths: Sequence[str]) -> None:
        self._finder = finder
        _forget_working_tree_modules(finder)
        library = os.path.dirname(os.__file__)
        standard = [i for i, entry in enumerate(sys.path) if is_inside(entry, library) and not is_installed(entry)]
        self._standard = sys.path[: max(standard, default=-1) + 1]
        editable.redirect_setuptools_finders(finder.in_revision)
        installed = sys.path[len(self._standard) :]
        linked = [finder.in_revision(entry) for entry in (*installed, *editable.listed_folders())]
        given = [os.path.realpath(path) for path in paths] or [finder.root]
        self._project = list(dict.fromkeys([*given, *filter(finder.owns, linked)]))
        # The working tree's folders stay for their package metadata. The finder turns imports away from them.
        sys.path[:] = dict.fromkeys([*self._standard, *self._project, *installed])
        own_metadata.provide_for(self._project)
        self._shadowing = {name for folder in self._project for name in _modules_in(folder) if self._is_standard(name)}
        if self._shadowing:
            self._let_project_shadow()

    def _is_standard(self, name: str) -> bool:
        return name in sys.builtin_module_names or PathFinder.find_spec(name, self._standard) is not None

    def _let_project_shadow(self) -> None:
        """The project's own `calendar.py` is what the project's code means by `import calendar`, and only there."""
        package = sys.modules[SHADOWING] = ModuleType(SHADOWING)
        package.__path__ = self._project
        redirected = self._shadowing - _ALWAYS_STANDARD - set(sys.builtin_module_names)
        real_import = builtins.__import__

        def project_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            top = name.partition(".")[0]
            if level == 0 and top in redirected and self._means_own(globals or {}, top):
                module = real_import(f"{SHADOWING}.{name}", globals, locals, fromlist)
                return module if fromlist else sys.modules[f"{SHADOWING}.{top}"]
            return real_import(name, globals, locals, fromlist, level)

        vars(builtins)["__import__"] = project_import

    def _means_own(self, importer: dict[str, Any], name: str) -> bool:
        imports_itself = importer.get("__name__") == f"{SHADOWING}.{name}" and "__path__" not in importer
        return not imports_itself and self._finder.owns(importer.get("__file__") or "")

    def name_of(self, path: str) -> str | None:
        """Also makes the file's neighbours importable. None where no import statement can name the file."""
        home = os.path.dirname(path)
        while is_package(home) and home != self._finder.root:
            home = os.path.dirname(home)
        if home == self._finder.root and is_package(home):
            return self._name_in_root_package(path)
        folder = home if home in self._project else self._adopt(path, home)
        parts = _parts(path, folder)
        if parts is None:
            return None
        return ".".join([SHADOWING, *parts] if parts[0] in self._shadowing else parts)

    def _name_in_root_package(self, path: str) -> str | None:
        """A stray `__init__.py` at the top makes the repository a package only if its code climbs up to it."""
        root = self._finder.root
        parts = _parts(path, root)
        if parts is not None and _deepest_relative_import(path) < len(parts) + path.endswith("__init__.py"):
            return ".".join([SHADOWING, *parts] if parts[0] in self._shadowing else parts)
        package = sys.modules.setdefault("__repository__", ModuleType("__repository__"))
        package.__path__ = [root]
        return parts and ".".join([package.__name__, *parts]) or None

    def _adopt(self, path: str, home: str) -> str:
        """The folder to name a file from, when its package or its own folder is not one that the project lists."""
        above = max((folder for folder in self._project if is_inside(home, folder)), key=len, default=self._finder.root)
        parts = _parts(path, above)
        in_package = home != os.path.dirname(path)
        depth = os.path.relpath(path, home).count(os.sep)
        if parts is not None and (not in_package or _imports(path, parts[0]) or _deepest_relative_import(path) > depth):
            # A namespace package or a loose script. The script's siblings come last, so that they hide nothing.
            sys.path.extend(folder for folder in (above, home) if folder not in sys.path)
            return above
        sys.path.insert(len(self._standard) + len(self._project), home)
        self._project.append(home)
        return home


def _forget_working_tree_modules(finder: RevisionFinder) -> None:
    """A `.pth` file may have imported some before the executor started."""
    library = os.path.dirname(os.__file__)
    for name, module in list(sys.modules.items()):
        members = getattr(module, "__dict__", {})
        place = members.get("__file__") or next(iter(members.get("__path__", ())), None)
        if not place or place.startswith(library) or name.startswith(("confidence_", "__main__")):
            continue
        if finder.in_revision(place) != place:
            del sys.modules[name]


def _modules_in(folder: str) -> list[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return [name.removesuffix(".py") for name in names if name.endswith(".py") or is_package(f"{folder}/{name}")]


def _parts(path: str, folder: str) -> list[str] | None:
    parts = os.path.relpath(path, folder).removesuffix(".py").split(os.sep)
    if parts[-1] == "__init__":
        parts.pop()
    return parts if parts and not any("." in part for part in parts) and parts != ["__main__"] else None


def _source(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _imports(path: str, name: str) -> bool:
    return re.search(rb"(?m)^\s*(?:from|import)\s+%s\b" % re.escape(os.fsencode(name)), _source(path)) is not None


def _deepest_relative_import(path: str) -> int:
    return max(map(len, re.findall(rb"(?m)^\s*from\s+(\.+)", _source(path))), default=0)
