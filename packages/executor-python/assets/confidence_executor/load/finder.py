"""The import hook: instruments the revision's modules, and turns imports away from the user's working tree."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from ..channel import Message
from ..code_cache import CachingLoader, CodeCache
from ..instrument import counters
from ..own_modules import OWN_PREFIXES
from . import patching
from .folders import is_inside, is_installed


class RevisionFinder:
    """Asks the other finders and corrects their answer, so it holds for every kind of editable install."""

    def __init__(self, root: str, working_tree: str | None, cache_folder: str | None) -> None:
        self.root = root
        self._working_tree = working_tree and os.path.realpath(working_tree)
        self._cache = CodeCache(cache_folder)
        self.slip_lines: dict[str, list[int]] = {}
        # The text of modules, by their paths from the root, to be used in place of the files'.
        self.overlay: dict[str, str] = {}
        prefixes = {os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)}
        # An environment made at the top of the tree, or above it, does not make the whole tree an environment.
        self._environments = [prefix for prefix in prefixes if not is_inside(self._working_tree or root, prefix)]

    def in_revision(self, path: str) -> str:
        """The revision's own copy of a path in the working tree; any other path as it is."""
        if not self._working_tree:
            return path
        real = os.path.realpath(path)
        if not is_inside(real, self._working_tree) or is_inside(real, self.root):
            return path
        relative = os.path.relpath(real, self._working_tree)
        if is_installed(relative) or any(is_inside(real, prefix) for prefix in self._environments):
            return path
        return os.path.normpath(os.path.join(self.root, relative))

    def owns(self, path: str) -> bool:
        return is_inside(path, self.root) and not is_installed(path[len(self.root) :])

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        # The tool may be installed inside the working tree.
        spec = None if name.startswith(OWN_PREFIXES) else self._ask_others(name, path, target)
        if spec is None:
            return None
        if spec.has_location and spec.origin and not is_installed(spec.origin):
            spec = self._correct(spec, spec.origin)
        elif spec.origin is None and spec.submodule_search_locations is not None:
            folders = list(spec.submodule_search_locations)
            if (own := [self.in_revision(folder) for folder in folders]) != folders:
                spec.submodule_search_locations = own
        # Some installers, such as uv, leave packages uncompiled.
        if type(spec.loader) is SourceFileLoader and spec.origin and not os.path.exists(spec.cached or ""):
            spec.loader = CachingLoader(spec.name, spec.origin, self._cache)
        return patching.watch(spec)

    def _ask_others(self, name: str, path: Sequence[str] | None, target: ModuleType | None) -> ModuleSpec | None:
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                return spec
        return None

    def _correct(self, spec: ModuleSpec, origin: str) -> ModuleSpec:
        own = self.in_revision(origin)
        if own != origin:
            folder = os.path.dirname(own)
            found = PathFinder.find_spec(spec.name, [os.path.dirname(folder) if spec.parent == spec.name else folder])
            if found is None and not os.path.isfile(own):
                raise ModuleNotFoundError(f"No module named {spec.name!r} in this revision", name=spec.name)
            spec = found or self.spec_of_file(spec.name, own)
        if spec.origin and type(spec.loader) is SourceFileLoader and self.owns(spec.origin):
            spec.loader = _InstrumentingLoader(spec.name, spec.origin, self)
        return spec

    def spec_of_file(self, name: str, path: str) -> ModuleSpec:
        spec = ModuleSpec(name, _InstrumentingLoader(name, path, self), origin=path)
        spec.has_location = True
        if os.path.basename(path) == "__init__.py":
            spec.submodule_search_locations = [os.path.dirname(path)]
        return spec

    def instrumented(self, path: str) -> Any:
        """The code of a file, and the rows of its probes."""
        file = os.path.relpath(path, self.root).replace(os.sep, "/")
        with open(path, "rb") as stream:
            source = self.overlay[file].encode() if file in self.overlay else stream.read()

        slip_lines = [] if file in self.overlay else self.slip_lines.get(file, [])

        def make() -> Any:
            from ..instrument.statements import instrument

            return instrument(source, path, file, slip_lines)

        code, rows = self._cache.fetch(f"{file} {slip_lines}", source, make)
        # The cache may have been filled in another copy of the root.
        return code if code.co_filename == path else _moved(code, path), rows

    def probes_of(self, file: str) -> list[Message]:
        try:
            _, rows = self.instrumented(os.path.normpath(os.path.join(self.root, file)))
        except (OSError, SyntaxError, ValueError):
            return []  # It cannot be imported either, so nothing in it runs.
        return [
            {"site": site, "file": file, "start": span[:2], "end": span[2:]}
            | dict(zip(("kind", "slip"), kind.split()))
            | ({"guard": True} if guard else {})
            for site, *span, kind, guard in rows
        ]


class _InstrumentingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, finder: RevisionFinder) -> None:
        super().__init__(name, path)
        self._finder = finder

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = self._finder.instrumented(self.path)[0]
        return code

    def exec_module(self, module: ModuleType) -> None:
        counters.off_budget(partial(super().exec_module, module))


def _moved(code: CodeType, path: str) -> CodeType:
    constants = tuple(_moved(value, path) if isinstance(value, CodeType) else value for value in code.co_consts)
    return code.replace(co_filename=path, co_consts=constants)
