"""What a class that an input brought along shows of itself. A decorator's whole work is there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..channel import Message
from ..text import without_address

_PLAIN = (type(None), bool, int, float, str)


def uses_of(cls: type, samples: Message) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each with the source that follows the class's name, or the name of an attribute."""
    yield "__name__", lambda: cls.__name__
    for name, value in sorted(vars(cls).items()):
        if name[:1] != "_" and type(value) in _PLAIN:
            yield name, partial(getattr, cls, name)
    values = list(samples.values())
    calls: list[tuple[list[Any], Message]] = [(values[:count], {}) for count in range(len(values) + 1)]
    for args, kwargs in [*calls, ([], samples)] if samples else calls:
        yield _written(args, kwargs), partial(_unless_refused, partial(cls, *args, **kwargs))
    make, made = partial(cls, *values), _written(values, {})
    yield f"{made}.__repr__()", partial(_unless_refused, lambda: _shown(make()))
    yield f"{made} == {cls.__name__}{made}", partial(_unless_refused, lambda: make() == make())
    yield f"{made} < {cls.__name__}{made}", partial(_unless_refused, lambda: make() < make())


def _written(args: list[Any], kwargs: Message) -> str:
    return f"({', '.join([*map(repr, args), *(f'{name}={value!r}' for name, value in kwargs.items())])})"


def _shown(instance: object) -> object:
    return without_address(repr(instance), instance)


def _unless_refused(use: Callable[[], object]) -> object:
    """Most of these calls do not fit the class, and the wording of that is nobody's behaviour."""
    try:
        return use()
    except TypeError:
        return TypeError
