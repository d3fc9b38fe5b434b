"""Imports the revision's files, and resolves the references in recipes."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from ..channel import Message
from . import written
from .finder import RevisionFinder
from .folders import is_inside
from .import_paths import ImportPaths

_finder: RevisionFinder
_paths: ImportPaths
_by_file: dict[str, ModuleType] = {}

side = "base"


def install(finder: RevisionFinder, paths: Sequence[str], own_side: str) -> None:
    global _finder, _paths, side
    _finder, _paths, side = finder, ImportPaths(finder, paths), own_side
    sys.meta_path.insert(0, finder)


def is_own(cls: type) -> bool:
    """Whether the revision defines the class."""
    return is_own_file(getattr(sys.modules.get(cls.__module__), "__file__", None))


@lru_cache(maxsize=4096)
def is_own_file(path: str | None) -> bool:
    return _finder.owns(path or "")


def import_file(file: str) -> ModuleType:
    """`file` is a path from the root."""
    if file not in _by_file:
        path = os.path.normpath(os.path.join(_finder.root, file))
        _by_file[file] = _already_imported(path) or _import_path(path)
    return _by_file[file]


def name_of(file: str) -> str | None:
    """The name by which the project imports it."""
    return _paths.name_of(os.path.normpath(os.path.join(_finder.root, file)))


def own_modules() -> list[ModuleType]:
    """Those of the revision that have been imported."""
    loaded = (module for module in list(sys.modules.values()) if type(module) is ModuleType)
    return [module for module in loaded if is_own_file(vars(module).get("__file__"))]


def _already_imported(path: str) -> ModuleType | None:
    """Importing a file under a second name would make a second copy of its classes."""
    loaded = (module for module in list(sys.modules.values()) if type(module) is ModuleType)
    return next((module for module in loaded if vars(module).get("__file__") == path), None)


def _import_path(path: str) -> ModuleType:
    if not os.path.isfile(path):
        raise ModuleNotFoundError(f"{path} is not in this revision")
    name = _paths.name_of(path)
    if name is not None and _leads_to(name.partition(".")[0], path):
        return import_module(name)
    stem = os.path.splitext(os.path.relpath(path, _finder.root))[0]
    return _execute(_finder.spec_of_file("_" + "".join(c if c.isalnum() else "_" for c in stem), path))


def _leads_to(top: str, path: str) -> bool:
    """False where the name is taken, such as by an installed package."""
    if top in sys.modules:
        places = list(getattr(sys.modules[top], "__path__", ()))
    else:
        spec = find_spec(top)
        places = [] if spec is None else list(spec.submodule_search_locations or [spec.origin or os.devnull])
    return any(is_inside(path, place) for place in places)


def _execute(spec: ModuleSpec) -> ModuleType:
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[spec.name]
        raise
    return module


def import_package(name: str, folder: str) -> ModuleType:
    """Imports a package of the tool's own, without putting its folder on the path."""
    if name in sys.modules:
        return sys.modules[name]
    spec = PathFinder.find_spec(name, [folder])
    if spec is None:
        raise ModuleNotFoundError(f"No module named {name!r} in {folder}")
    return _execute(spec)


def resolve(reference: Message) -> Any:
    where: str = reference["headModule" if side == "head" and "headModule" in reference else "module"]
    value: Any
    if "source" in reference:
        value = written.module_of(reference, _finder.root)
    else:
        value = import_file(where) if where.endswith(".py") else import_module(where) if where else builtins
    for name in reference["name"].split("."):
        if name:
            value = getattr(value, member_name(value, name) if name[:2] == "__" else name)
    return value


def member_name(owner: object, name: str) -> str:
    """The name under which a member is stored: `__secret` of `Vault` is `_Vault__secret`."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    classes = owner.__mro__ if isinstance(owner, type) else type(owner).__mro__
    mangled = (f"_{cls.__name__.lstrip('_')}{name}" for cls in classes)
    return next((candidate for candidate in mangled if candidate in dir(owner)), name)
