"""Captures the console, logs and warnings, in bounded memory. Standard input is empty."""

from __future__ import annotations

import io
import sys
import warnings
from typing import Any
from zlib import crc32

from ..channel import Message
from ..load.patching import replace, when_imported
from ..text import scrub
from . import scene

_SHOWN_CHARACTERS = 2000
_BUFFERED_BYTES = 1 << 16


class _Transcript:
    def __init__(self) -> None:
        self.is_muted = False
        self.clear()

    def clear(self) -> None:
        self._pending = bytearray()
        self._start = ""
        self._rest_length = 0
        self._rest_digest = 0

    def write(self, data: bytes) -> None:
        if self.is_muted:
            return
        if not self._pending:
            scene.after_input(self._report)
        self._pending += data
        if len(self._pending) > _BUFFERED_BYTES:
            # At the end of a line where there is one, so that no path is cut in two before it is scrubbed.
            self._fold(self._pending.rfind(b"\n") + 1 or len(self._pending))

    def write_line(self, line: str) -> None:
        self.write(f"{line}\n".encode(errors="backslashreplace"))

    def _fold(self, size: int) -> None:
        text = scrub(self._pending[:size].decode(errors="replace"))
        del self._pending[:size]
        room = _SHOWN_CHARACTERS - len(self._start)
        self._start += text[:room]
        rest = text[room:].encode()
        self._rest_length += len(rest)
        self._rest_digest = crc32(rest, self._rest_digest)

    def _report(self, outcome: Message) -> None:
        self._fold(len(self._pending))
        if self._start:
            rest = f"… {self._rest_length} more bytes, digest {self._rest_digest:08x}" if self._rest_length else ""
            outcome["output"] = self._start + rest
        self.clear()


transcript = _Transcript()


class _Sink(io.BufferedIOBase):
    def __init__(self, name: str, descriptor: int) -> None:
        self.name = name
        self._descriptor = descriptor

    def write(self, data: Any) -> int:
        transcript.write(data)
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """Stays open for the next input."""


def _stream(name: str, descriptor: int) -> io.TextIOWrapper:
    sink: Any = _Sink(name, descriptor)
    return io.TextIOWrapper(sink, "utf-8", "backslashreplace", newline="\n", write_through=True)


def _show_warning(message: object, category: type, *_place: object, **_options: object) -> None:
    """Without its file and line, which any edit moves."""
    transcript.write_line(f"{category.__name__}: {message}")


def _capture_logging(logging: Any) -> None:
    call_handlers = logging.Logger.callHandlers

    def capture(self: Any, record: Any) -> None:
        try:
            message = record.getMessage()
        except Exception:
            message = "(a message that does not format)"
        transcript.write_line(f"{record.levelname}: {message}")
        call_handlers(self, record)

    logging.Logger.callHandlers = capture
    logging.lastResort = logging.NullHandler()
    logging.root.setLevel(logging.DEBUG)


def install() -> None:
    stdout, stderr = _stream("<stdout>", 1), _stream("<stderr>", 2)
    replace(sys, stdout=stdout, __stdout__=stdout, stderr=stderr, __stderr__=stderr)
    replace(warnings, showwarning=_show_warning)
    warnings.simplefilter("always")
    # These come when the collector happens to run, which may be during another input.
    warnings.simplefilter("ignore", ResourceWarning)
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")
    sys.unraisablehook = lambda _unraisable: None
    when_imported("logging", _capture_logging)
