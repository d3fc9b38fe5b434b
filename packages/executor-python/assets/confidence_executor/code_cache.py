"""Compiled code that the processes of one run share, since compiling is most of a start-up."""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType
from typing import Any

# The pinned process id would not tell two writers apart.
_WRITER = os.getpid()


class CodeCache:
    def __init__(self, folder: str | None) -> None:
        self._folder = folder

    def fetch(self, name: str, source: bytes, make: Callable[[], Any]) -> Any:
        """What `make` gives for this source. The hash is keyed by the interpreter's bytecode version."""
        if self._folder is None:
            return make()
        path = os.path.join(self._folder, source_hash(os.fsencode(name) + b"\0" + source).hex())
        try:
            with open(path, "rb") as file:
                return marshal.loads(file.read())
        except (OSError, EOFError, ValueError, TypeError):
            made = make()
        _store(path, marshal.dumps(made))
        return made


class CachingLoader(SourceFileLoader):
    """For source that may have no bytecode beside it, which no executor may write there."""

    def __init__(self, name: str, path: str, cache: CodeCache) -> None:
        super().__init__(name, path)
        self._cache = cache

    def source_to_code(self, data: Any, path: Any, *_rest: Any, **_options: Any) -> CodeType:  # type: ignore[override]
        code: CodeType = self._cache.fetch(path, data, lambda: compile(data, path, "exec", dont_inherit=True))
        return code


def _store(path: str, content: bytes) -> None:
    # Sandboxed processes can share an id, so the draft is opened exclusively.
    draft = f"{path}.{_WRITER}"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        os.replace(draft, path)
    except OSError:
        pass  # The next process compiles it again.
