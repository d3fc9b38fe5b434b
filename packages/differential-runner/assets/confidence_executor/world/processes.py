"""Subprocesses, which are recorded and never started, and the ways in which a process ends itself."""

from __future__ import annotations

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

from ..instrumentation import counters
from ..values.text import scrub
from . import scene
from .output import transcript
from .patching import replace, when_imported

CHILD_ID = 4243
_SHELL_SYNTAX = frozenset("|&;<>()$`*?~\n")
_COMMAND_NOT_FOUND = 127
_ABORTED = 134
_PIPE = -1
_SET_PARENT_DEATH_SIGNAL = 1
_SIGKILL = 9
# Read before the process id is pinned.
_REAL_ID = os.getpid()


def words_of(command: Any, shell: bool) -> list[str]:
    """A plain command reads the same whether or not a shell was to split it."""
    given = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
    words = [os.fsdecode(word) for word in given]
    if not shell:
        return words
    if len(words) == 1 and _SHELL_SYNTAX.isdisjoint(words[0]):
        import shlex

        with suppress(ValueError):
            return shlex.split(words[0])
    return ["sh", "-c", *words]


def answer(command: list[str]) -> tuple[int, bytes]:
    """Records the command, and gives its exit code and output."""
    scene.record_effect({"kind": "subprocess", "command": [scrub(word) for word in command]})
    reply = scene.reply()
    if reply["status"] == 0:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), *command[:1])
    return int(reply["status"] >= 400), reply["body"].encode(errors="replace")


def _patch_popen(subprocess: Any) -> None:
    code = subprocess.Popen.__init__.__code__
    positions = code.co_varnames[2 : code.co_argcount]

    def start(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        options.update(zip(positions, rest))
        as_text = any(options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))

        def pipe(name: str, content: bytes) -> Any:
            if options.get(name) != _PIPE:
                return None
            return io.StringIO(content.decode()) if as_text else io.BytesIO(content)

        self.returncode, printed = answer(words_of(args, bool(options.get("shell"))))
        replace(self, args=args, pid=CHILD_ID, text_mode=as_text, _sigint_wait_secs=0)
        replace(self, stdin=pipe("stdin", b""), stdout=pipe("stdout", printed), stderr=pipe("stderr", b""))
        if options.get("stdout") is None:
            transcript.write(printed)

    def communicate(self: Any, input: object = None, timeout: object = None) -> tuple[Any, Any]:
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def ended(self: Any, timeout: object = None) -> Any:
        return self.returncode

    replace(subprocess.Popen, __init__=start, communicate=communicate, wait=ended, poll=ended)


class _System:
    def system(self, command: Any) -> int:
        try:
            code, printed = answer(words_of(command, shell=True))
            transcript.write(printed)
        except FileNotFoundError:
            code = _COMMAND_NOT_FOUND
        return code if os.name == "nt" else code << 8

    def exit(self, status: int) -> NoReturn:
        counters.halt({"kind": "exited", "code": int(status)})

    def abort(self) -> NoReturn:
        self.exit(_ABORTED)

    def fork_exec(self, *_args: object) -> NoReturn:
        raise scene.refuse("starting a process")


def limit_memory(megabytes: int) -> None:
    """Where the system has no such limit, the engine's backstop ends a runaway."""
    # NumPy's library reserves memory for a thread on each core, which on a large machine passes any limit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def _die_with_parent() -> None:
    """A call that is stuck in C code never sees the channel close."""
    # The first processes of a namespace end with their sandbox, and need not pay for this import.
    if sys.platform == "linux" and _REAL_ID > 2:
        with suppress(ImportError, OSError):
            import ctypes

            ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(_SIGKILL))


def install() -> None:
    _die_with_parent()
    system = _System()
    replace(os, system=system.system, _exit=system.exit, abort=system.abort)
    when_imported("subprocess", _patch_popen)
    # multiprocessing calls this directly, and it raises no audit event.
    when_imported("_posixsubprocess", lambda module: replace(module, fork_exec=system.fork_exec))
