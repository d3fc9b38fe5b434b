"""Takes out of text what differs between two processes for no reason of the code's."""

from __future__ import annotations

import os
import re

from .channel import Message

_LONGEST = 20_000
_SHOWN_OF_LONG_TEXT = 200
_ADDRESS = re.compile(r"(?:(?<= at )|(?<= @ ))0x[0-9a-fA-F]{6,16}\b")
# A traceback's frames, with their source lines: they move whenever the code above them does.
_FRAMES = re.compile(r'(?:^([ |]*)File "[^"\n]+", line \d+.*\n(?:\1  .*\n)*)+', re.MULTILINE)
# The same inside JSON or a repr, where line breaks and perhaps quotes are escaped.
_ESCAPED_FRAMES = re.compile(r'(?:  File \\?"[^"]+", line \d+(?:(?!\\n).)*\\n(?:    (?:(?!\\n).)*\\n)*)+')
_WARNING_PLACE = re.compile(r"(<root>[^\s:]*\.py:)\d+(?=: \w*Warning)")

_folders: list[tuple[str, str]] = []


def hide_folders(root: str, scratch: str) -> None:
    labels = {root: "<root>", scratch: "<scratch>"}
    parent, name = os.path.split(root)
    # A folder that holds only this side's root is named after the side.
    if os.access(parent, os.R_OK) and os.listdir(parent) == [name]:
        labels[parent] = "<root>/.."
    for folder, label in labels.items():
        for path in (folder, os.path.realpath(folder)):
            # As it is, in a URL, and in a repr.
            forms = (path, path.replace("\\", "/"), path.replace("\\", "\\\\"))
            _folders.extend((form, label) for form in forms)
    # Longest first, since one may lie inside the other.
    _folders[:] = sorted(set(_folders), key=lambda pair: -len(pair[0]))


def scrub(text: str) -> str:
    if "/" in text or "\\" in text:
        for folder, label in _folders:
            text = text.replace(folder, label)
    if "<root>" in text:
        text = _WARNING_PLACE.sub(r"\1…", _ESCAPED_FRAMES.sub("…", _FRAMES.sub(r"\1…\n", text)))
    return _ADDRESS.sub("0x…", text) if " 0x" in text else text


def without_address(label: str, value: object) -> str:
    """An object's own text may name its address in any style."""
    address = id(value)
    return label.replace(f"{address:x}", "…").replace(f"{address:X}", "…").replace(str(address), "…")


def scrub_bytes(content: bytes) -> bytes:
    for folder, label in _folders:
        content = content.replace(os.fsencode(folder), label.encode())
    return content


def shorten(text: str) -> str:
    """For places where the protocol has only plain text."""
    text = scrub(text)
    return text if len(text) <= _LONGEST else f"{text[:_SHOWN_OF_LONG_TEXT]}… digest {digest(text)}"


def text_snapshot(text: str) -> str | Message:
    if "/" not in text and "\\" not in text and " 0x" not in text and "<root>" not in text and len(text) <= _LONGEST:
        return text
    text = scrub(text)
    return text if len(text) <= _LONGEST else long_text(text)


def long_text(text: str) -> Message:
    return {"$": "long-text", "length": len(text), "start": text[:_SHOWN_OF_LONG_TEXT], "digest": digest(text)}


def digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
