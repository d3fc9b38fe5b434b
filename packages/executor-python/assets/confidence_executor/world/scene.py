"""What the current input has done to the world, and what has to be put back.

A part of the world asks for its clean-up only once it is touched, so an input that touches none pays for none.
"""

from __future__ import annotations

import errno
import sys
from collections.abc import Callable
from types import FrameType

from ..channel import Message
from ..observe.records import record, records
from ..text import scrub

CleanUp = Callable[[Message], None]

DEFAULT_REPLY: Message = {"status": 200, "body": "{}"}

loading = True
given: Message = {}
clean_ups: dict[CleanUp, None] = {}
after_every_input: list[CleanUp] = []
# Work of the code under test that is still under way, and may have effects yet.
unfinished: list[Callable[[], None]] = []


def is_importing() -> bool:
    """Also inside a call: moving an import into a function must not make that module's start-up the call's doing."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return loading or frame is not None


def reply() -> Message:
    """What requests and subprocesses are answered with."""
    answer: Message = DEFAULT_REPLY if is_importing() else given.get("reply", DEFAULT_REPLY)
    return answer


def record_effect(effect: Message) -> None:
    if not is_importing():
        record("effects", effect)


def record_left(place: str, content: object) -> None:
    """A file, or whatever else holds a value, is left other than it was found. None stands for its absence."""
    record_effect({"kind": "file", "path": place, "content": content})


def refuse(what: str) -> PermissionError:
    """Records the attempt, and gives the error with which the system would refuse it."""
    record_effect({"kind": "refused", "what": scrub(what)})
    return PermissionError(errno.EACCES, f"Permission denied: {what}")


def after_input(clean_up: CleanUp) -> None:
    """It runs once, and may add to the outcome."""
    clean_ups[clean_up] = None


def finish_input(outcome: Message) -> None:
    while unfinished:
        unfinished.pop()()
    while clean_ups:
        clean_ups.popitem()[0](outcome)
    for clean_up in after_every_input:
        clean_up(outcome)
    if records:
        outcome.update(records)
        records.clear()


def start_loading() -> None:
    global loading
    loading = True


def finish_loading() -> None:
    """What imports did is no part of any outcome. The files that they wrote stay."""
    global loading
    start_loading()
    finish_input({})
    loading = False
