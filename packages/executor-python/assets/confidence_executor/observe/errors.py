"""What an error holds beside its instance's own fields, and who made it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from ..load.modules import is_own, is_own_file

_USUAL_DATA = ("code", "status", "status_code", "errno", "exceptions")


class Lineage:
    """What the classes of an error say of it. A library's do not change, so they are read once."""

    def __init__(self, cls: type) -> None:
        self.names = [base.__name__ for base in cls.__mro__ if issubclass(base, BaseException)]
        # With the names that count of each class, from the furthest. All count of one that the revision defines.
        self._sources: list[tuple[Mapping[str, Any], Iterable[str]]] = []
        for base in reversed(cls.__mro__):
            members = vars(base)
            if names := members if is_own(base) else [name for name in members if name in _USUAL_DATA]:
                self._sources.append((members, names))

    def further_data(self, error: BaseException, stored: Container[object]) -> dict[str, object]:
        """A status is often kept on the class, and an `OSError` keeps its number outside its `__dict__`."""
        found: dict[str, object] = {}
        for members, names in self._sources:
            for name in names:
                if name in _USUAL_DATA and name not in stored:
                    found[name] = getattr(error, name, None)
                elif name[:1] != "_" and name not in stored and not hasattr(members[name], "__get__"):
                    found[name] = members[name]
        data = found and {name: value for name, value in found.items() if value is not None and not callable(value)}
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
