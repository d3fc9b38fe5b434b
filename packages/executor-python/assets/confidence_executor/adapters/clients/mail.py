"""A mail server that takes everything. Django, Flask-Mail and most others send through `smtplib`."""

from __future__ import annotations

import re
from typing import Any

from ...load.patching import replace
from .calls import note_call

_SHOWN_HEADERS = ("subject", "from", "to", "cc", "reply-to")
_ANSWERS = {
    b"EHLO": b"250-mail\r\n250-STARTTLS\r\n250-SMTPUTF8\r\n250 AUTH PLAIN",
    b"AUTH": b"235 ok",
    b"QUIT": b"221 ok",
}
_END_OF_DATA = b"\r\n.\r\n"


def _as_read(data: bytes) -> dict[str, object]:
    """Its id, its date and the marks between its parts are new each time."""
    from email import message_from_bytes, policy

    message: Any = message_from_bytes(re.sub(rb"(?m)^\.", b"", data), policy=policy.default)
    shown: dict[str, object] = {name: str(message[name]) for name in _SHOWN_HEADERS if name in message}
    for part in message.walk():
        if not part.is_multipart():
            content = part.get_payload(decode=True).decode(errors="replace")
            shown[part.get_filename() or part.get_content_type()] = content.replace("\r\n", "\n").rstrip()
    return shown


class _Server:
    """Stands for the socket, and for the file that reads from it."""

    def __init__(self) -> None:
        self._lines = [b"220 mail\r\n"]
        self._recipients: list[str] = []
        self._data: bytes | None = None

    def sendall(self, sent: bytes) -> None:
        answer = _ANSWERS.get(sent[:4].upper(), b"250 ok")
        if self._data is not None:
            self._data += sent
            if not self._data.endswith(_END_OF_DATA):
                return
            note_call("mail.send", sorted(self._recipients), _as_read(self._data[: -len(_END_OF_DATA)]))
            self._recipients, self._data, answer = [], None, b"250 ok"
        elif sent[:4].upper() == b"RCPT":
            self._recipients += re.findall("<(.*?)>", sent.decode(errors="replace"))
        elif sent[:4].upper() == b"DATA":
            self._data, answer = b"", b"354 ok"
        self._lines += [line + b"\r\n" for line in answer.split(b"\r\n")]

    def readline(self, _most: int = -1) -> bytes:
        return self._lines.pop(0) if self._lines else b""

    def makefile(self, _mode: str) -> _Server:
        return self

    def close(self) -> None:
        """There is no connection."""


def patch(smtplib: Any) -> None:
    for name in ("SMTP", "SMTP_SSL"):
        if hasattr(smtplib, name):
            replace(getattr(smtplib, name), _get_socket=lambda *_args: _Server())
    replace(smtplib.SMTP, starttls=lambda *_args, **_options: (220, b"ok"))
    # The real one asks a name server.
    replace(smtplib.socket, getfqdn=lambda name="": name or "localhost.localdomain")
