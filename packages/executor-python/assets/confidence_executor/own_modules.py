"""Loads the executor's own modules: from the cache, and with builtins that the code under test cannot patch."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from .code_cache import CachingLoader, CodeCache

OWN_PREFIXES = ("confidence_executor.", "confidence_describe.")
_BUILTINS = dict(vars(builtins))


class _Loader(CachingLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _BUILTINS
        super().exec_module(module)


class _Finder:
    def __init__(self, cache: CodeCache) -> None:
        self._cache = cache

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(OWN_PREFIXES) else None
        if spec is not None and spec.origin is not None:
            spec.loader = _Loader(name, spec.origin, self._cache)
        return spec


def install(cache_folder: str | None) -> None:
    sys.meta_path.insert(0, _Finder(CodeCache(cache_folder)))
