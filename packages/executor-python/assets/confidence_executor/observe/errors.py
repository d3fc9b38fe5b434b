"""What an error holds beside its instance's own fields, and who made it."""

from __future__ import annotations

from ..load.modules import is_own, is_own_file

_USUAL_DATA = ("code", "status", "status_code", "errno", "exceptions")


def further_data(error: BaseException, stored: set[object]) -> dict[str, object]:
    """A status is often kept on the class, and an `OSError` keeps its number outside its `__dict__`."""
    found: dict[str, object] = {}
    for cls in reversed(type(error).__mro__):
        for name, value in vars(cls).items():
            if name in _USUAL_DATA and name not in stored:
                found[name] = getattr(error, name, None)
            elif name[:1] != "_" and name not in stored and not hasattr(value, "__get__") and is_own(cls):
                found[name] = value
    data = {name: value for name, value in found.items() if value is not None and not callable(value)}
    # A single argument is the message.
    return {"args": error.args} if not stored and not data and len(error.args) > 1 else data


def is_foreign(error: BaseException) -> bool:
    """Whether it is of a library's or the language's class, and began outside the revision's code."""
    last = error.__traceback__
    if last is None or is_own(type(error)):
        return False
    while last.tb_next is not None:
        last = last.tb_next
    return not is_own_file(last.tb_frame.f_code.co_filename)
