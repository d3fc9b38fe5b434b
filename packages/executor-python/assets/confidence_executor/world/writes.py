"""Works out which file a call is about to change, however it names it, for the guard to admit or refuse."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from os.path import lexists
from typing import Any

from ..load.folders import is_inside
from ..load.patching import replace, replace_in_os, when_imported
from . import scene, settings
from .asks import asks
from .files import journal
from .removals import removals, watch_looks

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGING_BY_PATH = ("os.truncate", "os.chflags", "os.setxattr", "os.removexattr")
_real_open = os.open

Admit = Callable[[str], None]
Handlers = dict[str, Callable[..., None]]


class _Writes:
    def __init__(self, admit: Admit, admit_file: Admit, folders: Sequence[str | None]) -> None:
        self._admit = admit
        self._admit_file = admit_file
        self._folders = [folder for folder in folders if folder]

    def install(self) -> Handlers:
        """Gives the handlers of the audit events, and wraps the functions whose events say too little."""
        makers = {name: partial(self._make_node, getattr(os, name)) for name in ("mkfifo", "mknod") if name in dir(os)}
        replace_in_os(open=self._open_in_folder, **makers)
        when_imported("shutil", self._patch_shutil)
        return {
            "os.mkdir": self._make_folder,
            "os.remove": self._remove,
            "os.rmdir": self._remove,
            "os.rename": self._rename,
            "os.link": self._link,
            "os.symlink": lambda _source, path, folder: self._write(_entry(path, folder)),
            **dict.fromkeys(("os.chmod", "os.chown", "os.utime"), lambda path, *rest: self._change(path, rest[-1])),
            **dict.fromkeys(_CHANGING_BY_PATH, lambda path, *_rest: self._change(path)),
        }

    def _change(self, path: Any, folder: int | None = None) -> None:
        """Of the file that the path or descriptor leads to. One that was opened for reading can still be changed."""
        if not isinstance(path, int):
            self._admit_file(_within(folder, path))
        # Only Linux can tell what a descriptor stands for. A file that has no name any more is nobody's.
        elif sys.platform == "linux" and os.fstat(path).st_nlink > 0:
            self._admit_file(_descriptor(path))

    def _is_own(self, path: str) -> bool:
        return any(is_inside(path, folder) for folder in self._folders)

    def _write(self, entry: str, what: str | None = None) -> None:
        if what is not None and not self._is_own(entry):
            raise scene.refuse(what)
        self._admit(entry)

    def _open_in_folder(self, path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
        """The event leaves out the folder, so that goes into the path."""
        if dir_fd is not None and flags & _WRITING:
            return _real_open(_within(dir_fd, path), flags, mode)
        return _real_open(path, flags, mode, dir_fd=dir_fd)

    def _make_node(self, make: Callable[..., None], path: Any, *args: Any, **options: Any) -> None:
        self._write(_entry(path, options.get("dir_fd")))
        make(path, *args, **options)

    def _make_folder(self, path: Any, _mode: int, folder: int | None) -> None:
        asks.note_file(entry := _entry(path, folder), "folder")
        if not lexists(entry):
            self._write(entry)

    def _remove(self, path: Any, folder: int | None) -> None:
        if not os.fspath(path):
            return
        asks.note_file(entry := _entry(path, folder), "look")
        if lexists(entry):
            self._write(entry, f"removing {entry}")
        else:
            self._note_missing(entry, recursive=False)
            # A sandbox would answer that the folder is read-only.
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))

    def _note_missing(self, entry: str, recursive: bool) -> None:
        # What the input itself made and has moved or removed since is not there on any machine.
        if not journal.restoring and not journal.has_made(entry):
            removals.note(entry, recursive)

    def _rename(self, source: Any, destination: Any, source_folder: int | None, folder: int | None) -> None:
        source, destination = _entry(source, source_folder), _entry(destination, folder)
        for path in (source, destination):
            self._write(path, f"moving {source} to {destination}")
        journal.note_move(source, destination)

    def _link(self, source: Any, path: Any, source_folder: int | None, folder: int | None) -> None:
        """A second name for a file outside would be a way to write it."""
        self._change(source, source_folder)
        self._write(_entry(path, folder))

    def _patch_shutil(self, shutil: Any) -> None:
        real_remove_tree = shutil.rmtree

        @wraps(real_remove_tree)
        def remove_tree(path: Any, ignore_errors: bool = False, *args: Any, **options: Any) -> None:
            """A tree outside is refused whole, where `shutil` would walk it and try each file."""
            tree = os.path.realpath(_within(options.get("dir_fd"), path))
            asks.note_file(tree, "folder")
            if not lexists(tree):
                self._note_missing(tree, recursive=True)
            elif os.fspath(path) and not self._is_own(os.path.dirname(tree)):
                refusal = scene.refuse(f"removing {tree}")
                if ignore_errors:
                    return
                raise refusal
            real_remove_tree(path, ignore_errors, *args, **options)

        replace(shutil, rmtree=remove_tree)
        if sys.platform != "linux":
            replace(shutil, _use_fd_functions=False, _rmtree_impl=shutil._rmtree_unsafe)


def _descriptor(number: int) -> str:
    return f"/proc/self/fd/{number}"


def _within(folder: int | None, path: Any) -> str:
    return os.fsdecode(path) if folder is None or folder < 0 else os.path.join(_descriptor(folder), os.fsdecode(path))


def _entry(path: Any, folder: int | None) -> str:
    """The absolute path of a folder's entry. A link stands for itself, unless a slash follows it."""
    parent, last = os.path.split(_within(folder, path))
    return os.path.normpath(os.path.join(os.path.realpath(parent), last))


def install(admit: Admit, admit_file: Admit, folders: Sequence[str | None]) -> Handlers:
    """`admit` takes a path that is free of links, and `admit_file` any. `folders` are those that they let through."""
    watch_looks()
    return {**_Writes(admit, admit_file, folders).install(), **settings.install()}
