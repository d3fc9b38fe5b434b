"""What a name suggests about its value. It is the weakest evidence, and the last to be used."""

from __future__ import annotations

import re

from ..declared.standard import LOGGER
from ..specs import (
    ANYTHING,
    BOOLEANS,
    FLOATS,
    INTEGERS,
    TEXT,
    TEXT_STREAM,
    Spec,
    callbacks,
    dictionaries,
    lists,
    one_of,
    scalars,
)
from ..words import words

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SERVICES = words(
    "service repository repo client gateway mailer notifier publisher producer dao api db database connection "
    "conn bus broker emailer store"
)
_QUESTIONS = words("is has can should allow use enable include ignore skip exists keep with")
_BY_LAST_WORD: dict[str, Spec] = {
    word: spec
    for listed, spec in (
        (
            "name text title message msg label prefix suffix url uri email word string str s line pattern sep "
            "separator delimiter path filename slug description host domain token query char subject content fmt "
            "format template address username password currency sku comment language locale",
            TEXT,
        ),
        (
            "count n num index idx i j size length len width height limit offset page depth year month day hour minute "
            "age port quantity qty pos position level maxsize cents retries attempts indent digits precision places "
            "start stop step capacity days hours minutes months years",
            INTEGERS,
        ),
        (
            "number amount price total rate ratio percent weight score seconds timeout ttl delay factor duration "
            "threshold time timestamp balance cost",
            one_of([INTEGERS, FLOATS]),
        ),
        ("flag enabled verbose strict reverse force debug recursive", BOOLEANS),
        ("items values iterable seq sequence list elements rows args array", lists(ANYTHING)),
        ("names words lines keys paths strings tags labels patterns headers", lists(TEXT)),
        ("numbers nums counts amounts prices scores ids", lists(INTEGERS)),
        ("options config settings params kwargs mapping dict attrs context env", dictionaries(TEXT, ANYTHING)),
        ("callback func fn function handler hook factory", callbacks(ANYTHING)),
        ("predicate", callbacks(BOOLEANS)),
        ("stream fp fileobj", TEXT_STREAM),
        ("date", scalars("date")),
        ("datetime dt", scalars("datetime")),
        ("logger", LOGGER),
        ("key id", one_of([TEXT, INTEGERS])),
    )
    for word in listed.split()
}
_ANSWERS = {"key": INTEGERS, "timer": FLOATS, "clock": FLOATS, "now": FLOATS, "getsizeof": INTEGERS}


def _words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(name)] or [""]


def names_service(name: str) -> bool:
    """Whether it is the kind of object that is injected, and talks to something outside the program."""
    return _words_of(name)[-1] in _SERVICES


def names_measure(name: str) -> bool:
    """Whether it is a number that is measured rather than counted."""
    return spec_by_name(name) == one_of([INTEGERS, FLOATS]) and _words_of(name)[-1] not in ("number", "total")


def spec_by_name(name: str) -> Spec | None:
    parts = _words_of(name)
    if len(parts) > 1 and parts[0] in _QUESTIONS:
        return BOOLEANS
    return _BY_LAST_WORD.get(parts[-1]) or (INTEGERS if parts[0] in ("num", "n", "max", "min") else None)


def answer_by_name(name: str) -> Spec | None:
    """What a function of this name returns."""
    parts = _words_of(name)
    if parts[0] in _QUESTIONS or parts[-1] in ("predicate", "filter", "condition"):
        return BOOLEANS
    found = _ANSWERS.get(parts[-1]) or spec_by_name(name)
    return found if found and found["kind"] not in ("callbacks", "collaborators") else None


def singular(name: str) -> str:
    return name.removesuffix("s") if name.endswith("s") and not name.endswith("ss") else ""
