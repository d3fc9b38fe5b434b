"""Both revisions of a library in one process."""

from __future__ import annotations

import functools
import importlib
import os
import sys
from types import ModuleType
from typing import Any

Json = dict[str, Any]


class Revision:
    def __init__(self, request: Json, side: str) -> None:
        self.root: str = request[side]
        self._imports: str = request["imports"]
        self._modules: dict[str, ModuleType] = {}

    def module(self, name: str) -> ModuleType:
        """By its path from the corpus's root, or by its import name."""
        if not name.endswith(".py"):
            return importlib.import_module(name or "builtins")
        dotted = os.path.relpath(name, self._imports).removesuffix(".py").replace("/", ".").removesuffix(".__init__")
        if dotted not in self._modules:
            self.activate()
            importlib.import_module(dotted)
            self._modules = {key: one for key, one in sys.modules.items() if _top(key) == _top(dotted)}
        return self._modules[dotted]

    def find(self, reference: Json) -> Any:
        return functools.reduce(getattr, reference["name"].split("."), self.module(reference["module"]))

    def activate(self) -> None:
        """Makes the library's name stand for this revision."""
        sys.path[:] = [os.path.join(self.root, self._imports), *(p for p in sys.path if not p.endswith(self._imports))]
        for key, module in list(sys.modules.items()):
            if f"/{self._imports}/" in (vars(module).get("__file__") or ""):
                del sys.modules[key]
        sys.modules.update(self._modules)


def _top(name: str) -> str:
    return name.partition(".")[0]


def load_both(request: Json) -> tuple[Revision, Revision]:
    """The base is left active."""
    base, head = Revision(request, "base"), Revision(request, "head")
    for revision in head, base:
        revision.module(request["subject"]["file"])
    return base, head
