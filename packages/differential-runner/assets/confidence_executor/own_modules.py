"""Loads the executor's own modules: from the cache, and with builtins that the code under test cannot patch."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from .code_cache import CodeCache

_OWN_PREFIXES = ("confidence_executor.", "confidence_describe.")
_BUILTINS = dict(vars(builtins))


class _Loader(SourceFileLoader):
    cache: CodeCache

    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        code: CodeType = self.cache.fetch(self.path, source, lambda: self.source_to_code(source, self.path))
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _BUILTINS
        super().exec_module(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_OWN_PREFIXES) else None
        if spec is not None and spec.origin is not None:
            spec.loader = _Loader(name, spec.origin)
        return spec


def install(cache_folder: str | None) -> None:
    _Loader.cache = CodeCache(cache_folder)
    sys.meta_path.insert(0, _Finder())
