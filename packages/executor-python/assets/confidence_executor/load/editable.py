"""Finds editable installs of the working tree, also where a sandbox hides that tree from Python's own start-up."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from .folders import is_installed


def listed_folders() -> Iterator[str]:
    """What the environment's `.pth` files put on the path. Python leaves out the folders that it cannot see."""
    for site in filter(is_installed, list(sys.path)):
        with suppress(OSError):
            for name in sorted(name for name in os.listdir(site) if name.endswith(".pth")):
                with open(os.path.join(site, name), encoding="utf-8-sig", errors="replace") as file:
                    lines = [line.strip() for line in file if not line.startswith(("#", "import ", "import\t"))]
                yield from (os.path.normpath(os.path.join(site, line)) for line in lines if line)


def redirect_setuptools_finders(in_revision: Callable[[str], str]) -> None:
    """These find only what exists, so they would miss a module that the working tree has lost."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            packages, namespaces = getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})
            packages.update({package: in_revision(path) for package, path in packages.items()})
            namespaces.update({package: list(map(in_revision, paths)) for package, paths in namespaces.items()})
