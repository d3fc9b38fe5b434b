"""Searches the revision's files, for what an application's framework would be told on its command line."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache

_NOT_THE_APPLICATION = re.compile(
    r"\..*|node_modules|venv|site-packages|__pycache__|tests?(_\w+)?|e2e|docs?|docs_src|examples?|fixtures|vendor"
)
_TEST_FILE = re.compile(r"test_.*|.*_tests?\.py|tests\.py|conftest\.py")
_MOST_FILES = 20_000

root = ""
# The file of the function under test. Of several applications in one repository, the nearest to it counts.
home = ""


def text_of(file: str) -> str:
    """Empty for a file that is not there, and for a link, which could lead to the user's own."""
    path = os.path.join(root, file)
    if os.path.islink(path) or not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as stream:
        return stream.read()


def folders_above() -> Iterator[str]:
    """From the function's own to the root, which is the empty one."""
    folder = home
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


@cache
def _files() -> list[str]:
    found: list[str] = []
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not _NOT_THE_APPLICATION.fullmatch(name))
        prefix = f"{folder[len(root) + 1 :]}/".replace(os.sep, "/").lstrip("/")
        found += [prefix + name for name in sorted(names) if not _TEST_FILE.fullmatch(name)]
        if len(found) > _MOST_FILES:
            break
    return found


def files_with(ending: str, pattern: str) -> Iterator[str]:
    """The nearest first, and of those the highest."""

    def distance(file: str) -> tuple[int, int]:
        shared = os.path.commonprefix([file.split("/")[:-1], home.split("/")[:-1]])
        return -len(shared), file.count("/")

    search = re.compile(pattern, re.MULTILINE).search
    ordered = sorted((file for file in _files() if file.endswith(ending)), key=distance)
    return (file for file in ordered if search(text_of(file)))


def depends_on(packages: str) -> bool:
    """Whether a list of dependencies above the function names one that the pattern matches."""
    lists = ("pyproject.toml", "requirements.txt", "requirements/base.txt", "Pipfile", "setup.py", "setup.cfg")
    return any(re.search(packages, text_of(os.path.join(folder, name))) for folder in folders_above() for name in lists)
