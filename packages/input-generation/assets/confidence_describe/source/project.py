"""The revision being described: what belongs to it, and how a recipe refers to its classes and constants."""

from __future__ import annotations

import builtins
import os
import sys
from functools import reduce
from typing import Any

from ..specs import Json
from .files import SourceFile
from .runtime import is_class, peek

_INSTALLED = frozenset(("site-packages", "dist-packages"))


class Project:
    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)
        self._files: dict[str, SourceFile] = {}
        self._relative: dict[str, str | None] = {}

    def file(self, path: str) -> SourceFile:
        """`path` is absolute, or from the root."""
        path = os.path.normpath(os.path.join(self.root, path))
        if path not in self._files:
            self._files[path] = SourceFile(path)
        return self._files[path]

    def relative(self, path: object) -> str | None:
        """The path from the root, if it is one of the revision's own files."""
        if not isinstance(path, str) or not os.path.isabs(path):
            return None
        if path not in self._relative:
            real = os.path.realpath(path)
            parts = real[len(self.root) + 1 :].split(os.sep)
            own = real.startswith(self.root + os.sep) and _INSTALLED.isdisjoint(parts)
            self._relative[path] = "/".join(parts) if own else None
        return self._relative[path]

    def owns(self, value: object) -> bool:
        """Whether the revision defines the class or function."""
        return self.relative(peek(_module_of(value), "__file__")) is not None

    def reference(self, value: Any) -> Json | None:
        """Nothing for a class or function that no module holds."""
        module, name = _module_of(value), peek(value, "__qualname__")
        if module is None or not isinstance(name, str):
            return None
        if reduce(peek, name.split("."), module) is not value:
            held = vars(module).items() if is_class(value) else ()
            name = next((key for key, other in held if other is value), None)
        return self.reference_in(module, name) if name else None

    def reference_in(self, module: object, name: str) -> Json:
        file = self.relative(peek(module, "__file__"))
        if file and file.endswith(".py"):
            return {"module": file, "name": name}
        return {"module": "" if module is builtins else peek(module, "__name__"), "name": name}


def _module_of(value: object) -> Any:
    name = peek(value, "__module__")
    return sys.modules.get(name) if isinstance(name, str) else None
