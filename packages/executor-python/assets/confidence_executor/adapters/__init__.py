"""What is particular to one library. Each is a folder here, with a `patch` that gets the library's module."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from types import ModuleType

from ..load.patching import when_imported

# The folder, by the module whose import calls for it.
_ADAPTERS = {
    "httpx": "httpx",
    "numpy.random": "numpy",
    "urllib3.connection": "urllib3",
}


def _adapt(folder: str, module: ModuleType) -> None:
    import_module(f"{__name__}.{folder}").patch(module)


def install() -> None:
    for name, folder in _ADAPTERS.items():
        when_imported(name, partial(_adapt, folder))
