"""JSON lines to and from the engine."""

from __future__ import annotations

import gc
import json
import os
from typing import Any, NoReturn

Message = dict[str, Any]

_REQUESTS = 3
_REPLIES = 4
_CHUNK_BYTES = 1 << 16


class Channel:
    """Takes the engine's descriptors out of the way of the code under test, whose standard streams lead nowhere."""

    def __init__(self) -> None:
        self._requests = open(os.dup(_REQUESTS), "rb", buffering=0)  # noqa: SIM115
        # In the open, since a fork has to hand back what it has read past its own last request.
        self.unread = b""
        self._replies = open(os.dup(_REPLIES), "wb")  # noqa: SIM115
        self._errors = os.dup(2)
        # Bound now, since the code under test may patch their modules.
        self._encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode
        self._decode = json.JSONDecoder().raw_decode
        self._exit = os._exit
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2, _REQUESTS, _REPLIES):
            os.dup2(nowhere, descriptor)

    def receive(self) -> Message | None:
        chunks = [self.unread]
        while b"\n" not in chunks[-1]:
            chunks.append(self._requests.read(_CHUNK_BYTES))
            if not chunks[-1]:
                return None
        line, _, self.unread = b"".join(chunks).partition(b"\n")
        # A batch of recipes is many objects and no garbage.
        was_collecting = gc.isenabled()
        gc.disable()
        request: Message = self._decode(line.decode())[0]
        if was_collecting:
            gc.enable()
        return request

    def send(self, reply: Message) -> None:
        try:
            self._replies.write(self._encode(reply).encode() + b"\n")
            self._replies.flush()
        except OSError:
            self.end()

    def ask(self, request: Message) -> Message:
        self.send(request)
        return self.receive() or self.end()

    def end(self) -> NoReturn:
        """Ends at once: threads and exit handlers of the code under test get no say."""
        self._exit(0)

    def crash(self, error: BaseException) -> NoReturn:
        """For a fault of the executor's own."""
        try:
            import traceback

            lines = traceback.format_exception(type(error), error, error.__traceback__)
            os.write(self._errors, "".join(lines).encode(errors="replace"))
        finally:
            self._exit(1)
