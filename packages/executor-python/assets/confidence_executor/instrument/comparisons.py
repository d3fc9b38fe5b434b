"""The comparison operators as instrumented code calls them: each gives the real result, and notes how it came out."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable
from typing import Any

from . import names, tracing
from .counters import marks

Compare = Callable[[int, Any, Any], Any]

_BELOW, _EQUAL, _ABOVE = 4, 5, 6
_NUMBERS = frozenset((int, float))
_mark = marks.add


def _comparison(symbol: str, operate: Callable[[Any, Any], Any], match: bool = True) -> Compare:
    def compare(site: int, left: Any, right: Any) -> Any:
        result = operate(left, right)
        # Only plain numbers are compared again: an overloaded operator must run just once.
        if type(left) in _NUMBERS and type(right) in _NUMBERS:
            _mark(site * 8 + (_BELOW if left < right else _EQUAL if left == right else _ABOVE))
        else:
            _mark(site * 8 + (_EQUAL if result is match else _BELOW))
        if tracing.active and site not in tracing.full:
            tracing.compared(site, symbol, left, right)
        return result

    return compare


def _is_in(site: int, key: Any, container: Any) -> bool:
    found = key in container
    _mark(site * 8 + (_EQUAL if found else _BELOW))
    if tracing.active and not (found and site in tracing.full):
        tracing.looked_up(site, key, container)
    return found


def _is_not_in(site: int, key: Any, container: Any) -> bool:
    return not _is_in(site, key, container)


_OPERATORS: dict[str, Compare] = {
    "Eq": _comparison("==", operator.eq),
    "NotEq": _comparison("==", operator.ne, match=False),
    "Lt": _comparison("<", operator.lt),
    "LtE": _comparison("<=", operator.le),
    "Gt": _comparison(">", operator.gt),
    "GtE": _comparison(">=", operator.ge),
    "In": _is_in,
    "NotIn": _is_not_in,
}


class _Link:
    """An operand of `a <= b == c`, which runs as `Link(a) < Link(b) < Link(c)`.

    Python itself then evaluates each operand once and stops early. A link holds the operator on its left.
    """

    __slots__ = ("operator", "site", "value")

    def __init__(self, site: int, operator: str, value: Any) -> None:
        self.site = site
        self.operator = operator
        self.value = value

    def __lt__(self, right: _Link) -> Any:
        return _OPERATORS[right.operator](right.site, self.value, right.value)


def install() -> None:
    vars(builtins).update({names.COMPARE[name]: compare for name, compare in _OPERATORS.items()})
    vars(builtins)[names.LINK] = _Link
