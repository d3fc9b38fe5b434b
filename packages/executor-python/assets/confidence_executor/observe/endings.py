"""Says how a call ended, when it did not return."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from opcode import opmap
from types import TracebackType

from ..channel import Message
from ..instrument import counters
from ..load.folders import is_inside
from ..text import scrub

_LONGEST_REASON = 400
# They follow each field that pydantic names, and would leave no room for the others.
_PYDANTIC_DETAILS = re.compile(r" \[type=\w+, input_value=.*|\n +For further information visit .*")
_RAISE = opmap["RAISE_VARARGS"]


def failure(error: BaseException, take: Callable[[object], object]) -> Message:
    """`take` makes the error's snapshot."""
    if counters.ending is not None:
        return counters.ending
    if isinstance(error, SystemExit):
        return {"kind": "exited", "code": _exit_code(error.code)}
    if isinstance(error, (RecursionError, MemoryError)):
        # The frames hold whatever filled the memory.
        error.__traceback__ = None
        return {"kind": "hung", "why": "stack" if isinstance(error, RecursionError) else "memory"}
    result: Message = {"kind": "threw", "error": take(error)}
    if isinstance(error, (TypeError, AttributeError)) and not _was_raised(error):
        result["native"] = True
    elif type(error) in (KeyError, IndexError) and not _was_raised(error):
        result["lookup"] = True
    return result


def _exit_code(code: object) -> int:
    """As the interpreter reads the argument of `sys.exit`."""
    if isinstance(code, int):
        return int(code) if abs(code) < 2**31 else -1
    return 0 if code is None else 1


def _frames(error: BaseException) -> list[TracebackType]:
    frames = []
    traceback = error.__traceback__
    while traceback is not None:
        frames.append(traceback)
        traceback = traceback.tb_next
    return frames


def _was_raised(error: BaseException) -> bool:
    """Whether a `raise` statement made it. The innermost frame is where it began, however often it was re-raised."""
    frames = _frames(error)
    return bool(frames) and frames[-1].tb_frame.f_code.co_code[frames[-1].tb_lasti] == _RAISE


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def explain(error: BaseException, root: str | None = None) -> str:
    """One line on why something could not be loaded or built, with the last place in the revision that it passed."""
    if counters.ending is not None:
        exited = counters.ending["kind"] == "exited"
        reason = f"it exits with code {counters.ending['code']}" if exited else "it does not finish"
    elif isinstance(error, SystemExit):
        reason = f"it exits with code {_exit_code(error.code)}"
    else:
        message = _PYDANTIC_DETAILS.sub("", message_of(error))
        reason = " ".join(scrub(f"{type(error).__name__}: {message}").split())[:_LONGEST_REASON]
    for frame in reversed(_frames(error)):
        path = frame.tb_frame.f_code.co_filename
        if root is not None and is_inside(path, root):
            return f"{reason} ({os.path.relpath(path, root).replace(os.sep, '/')}:{frame.tb_lineno})"
    return reason
