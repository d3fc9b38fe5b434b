"""Patches a module once something imports it, so that start-up pays for no module that the code does not use."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Patch = Callable[[Any], None]

_waiting: dict[str, list[Patch]] = {}


def when_imported(name: str, patch: Patch) -> None:
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        _waiting.setdefault(name, []).append(patch)


def catch_up() -> None:
    """Patches what was imported before the import hook was there to see it."""
    for name in [name for name in _waiting if name in sys.modules]:
        for patch in _waiting.pop(name):
            patch(sys.modules[name])


def replace(owner: object, **members: object) -> None:
    """A builtin function should be replaced by a bound method, which likewise takes no `self` as a class attribute."""
    for name, member in members.items():
        setattr(owner, name, member)


def replace_in_os(**members: object) -> None:
    """Libraries ask what a function of `os` supports by looking for it in these sets."""
    for name, member in members.items():
        for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
            if getattr(os, name) in functions:
                functions.add(member)  # type: ignore[arg-type]
    replace(os, **members)


def watch(spec: ModuleSpec) -> ModuleSpec:
    if spec.name in _waiting and spec.loader is not None:
        replace(spec, loader=_PatchingLoader(spec))
    return spec


class _PatchingLoader:
    def __init__(self, spec: ModuleSpec) -> None:
        self._spec = spec
        self._loader: Any = spec.loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self._spec.loader = self._loader
        self._loader.exec_module(module)
        for patch in _waiting.pop(self._spec.name, ()):
            patch(module)
