"""A package that asks `importlib.metadata` for its own version loads from a fresh clone, where it is not installed."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

from .folders import is_package
from .patching import replace, when_imported


def provide_for(folders: Sequence[str]) -> None:
    """`folders` are those from which the project's packages are imported. The list may still grow."""

    def patch(metadata: Any) -> None:
        find_installed = metadata.Distribution.from_name

        def from_name(name: str) -> Any:
            try:
                return find_installed(name)
            except metadata.PackageNotFoundError:
                module = re.sub(r"\W+", "_", name)
                if not any(is_package(os.path.join(folder, module)) for folder in folders):
                    raise
                return metadata.PathDistribution(_Record(f"Name: {name}\nVersion: 0.0.0\n"))

        replace(metadata.Distribution, from_name=staticmethod(from_name))

    when_imported("importlib.metadata", patch)


class _Record:
    """Stands for a `.dist-info` folder that holds only its `METADATA`, alike in every revision."""

    def __init__(self, text: str | None) -> None:
        self._text = text

    def joinpath(self, name: str) -> _Record:
        return self if name == "METADATA" else _Record(None)

    def read_text(self, encoding: str) -> str | None:
        return self._text
