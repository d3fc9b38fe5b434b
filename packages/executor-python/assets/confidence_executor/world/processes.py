"""Subprocesses, which are recorded and never started, and the ways in which a process ends itself."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import Any, NoReturn

from ..channel import Message
from ..instrument import counters
from ..load.patching import replace, when_imported
from ..text import scrub, shorten
from . import scene
from .output import transcript
from .removals import shown
from .settings import settings

CHILD_ID = 4243
_COMMAND_NOT_FOUND = 127
_ABORTED = 134
_PIPE = -1


def words_of(command: Any, shell: bool) -> list[str]:
    given = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
    words = [os.fsdecode(word) for word in given]
    return ["sh", "-c", *words] if shell else words


class Input(io.BytesIO):
    """A subprocess's standard input, which is read when the call is over."""

    def close(self) -> None:
        """What was written is still needed."""

    def feed(self, data: str | bytes | None) -> None:
        self.write(data.encode(errors="replace") if isinstance(data, str) else data or b"")


def answer(words: list[str], options: Message, fed: Input) -> tuple[int, bytes]:
    """Records the command as the engine's `protocol/effect-forms.ts` words it, and gives its exit code and output."""
    own = [*_folder_words(options.get("cwd")), *_variable_words(options.get("env"))]
    command = [scrub(word) for word in [*(["env", *own] if own else []), *words]]
    fed.feed(_content_of(options.get("stdin")))
    scene.record_effect({"kind": "subprocess", "command": command})
    scene.after_input(lambda _outcome: command.extend(_input_words(fed.getvalue())))
    reply = scene.reply()
    if reply["status"] == 0:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), *words[:1])
    printed = reply["body"].encode(errors="replace")
    if (file := _descriptor_of(options.get("stdout"))) is not None:
        os.write(file, printed)
    return int(reply["status"] >= 400), printed


def _folder_words(given: Any) -> list[str]:
    folder = shown(os.path.realpath(os.fsdecode(given or os.curdir)))
    return [] if folder == "<root>" else ["-C", folder]


def _variable_words(given: Any) -> list[str]:
    variables = settings.variables()
    if given is not None:
        variables = {os.fsdecode(name): os.fsdecode(value) for name, value in given.items()}
    inherited = settings.variables_as_loaded()
    drops_some = not inherited.keys() <= variables.keys()
    own = sorted(f"{name}={value}" for name, value in variables.items() if drops_some or value != inherited.get(name))
    return ["-i", *own] if drops_some else own


def _input_words(content: bytes) -> list[str]:
    return ["<<<", shorten(content.decode(errors="backslashreplace"))] if content else []


def _descriptor_of(stream: Any) -> int | None:
    """Of a file that the code has opened and gives as one of the standard streams."""
    with suppress(AttributeError, OSError, ValueError):
        descriptor = stream if isinstance(stream, int) else stream.fileno()
        if isinstance(descriptor, int) and descriptor > 2 and stat.S_ISREG(os.fstat(descriptor).st_mode):
            return descriptor
    return None


def _content_of(stream: Any) -> str | bytes | None:
    """A file, or what an earlier subprocess printed."""
    if isinstance(stream, (io.BytesIO, io.StringIO)):
        return stream.read()
    descriptor = _descriptor_of(stream)
    return None if descriptor is None else os.read(descriptor, os.fstat(descriptor).st_size)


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

        words = words_of(args, bool(options.get("shell")))
        if options.get("executable"):
            words[:1] = [os.fsdecode(options["executable"])]
        fed = Input()
        self.returncode, printed = answer(words, options, fed)
        replace(self, args=args, pid=CHILD_ID, text_mode=as_text, _sigint_wait_secs=0, stdin=None)
        replace(self, stdout=pipe("stdout", printed), stderr=pipe("stderr", b""))
        if options.get("stdin") == _PIPE:
            encoding = options.get("encoding") or "utf-8"
            self.stdin = io.TextIOWrapper(fed, encoding, "replace", write_through=True) if as_text else fed
        if options.get("stdout") is None:
            transcript.write(printed)

    def communicate(self: Any, input: object = None, timeout: object = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def ended(self: Any, timeout: object = None) -> Any:
        return self.returncode

    replace(subprocess.Popen, __init__=start, communicate=communicate, wait=ended, poll=ended)


class _System:
    def system(self, command: Any) -> int:
        try:
            code, printed = answer(words_of(command, shell=True), {}, Input())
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


def install() -> None:
    system = _System()
    replace(os, system=system.system, _exit=system.exit, abort=system.abort)
    when_imported("subprocess", _patch_popen)
    # SDKs ask this for their headers, and it would start `uname` in whichever input came first.
    when_imported("platform", lambda module: replace(module._Processor, get=lambda: ""))
    # multiprocessing calls this directly, and it raises no audit event.
    when_imported("_posixsubprocess", lambda module: replace(module, fork_exec=system.fork_exec))
