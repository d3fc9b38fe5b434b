"""Notices when the code reads its command line, and tells the engine what its parser takes."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import wraps
from typing import Any

from ..channel import Message
from ..load.patching import when_imported
from . import scene
from .asks import asks

_MOST_USAGES = 24
_MOST_CHOICES = 24
_MOST_VALUES = 4
_COUNTS = {None: (1, 1), "?": (0, 1), "*": (0, 3), "+": (1, 3), "...": (0, 3)}


class _Argv(list[str]):
    def __getitem__(self, index: Any) -> Any:
        if index != 0:
            asks.note("argv")
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[str]:
        asks.note("argv")
        return super().__iter__()

    def __len__(self) -> int:
        asks.note("argv")
        return super().__len__()

    def __contains__(self, word: object) -> bool:
        asks.note("argv")
        return super().__contains__(word)


argv = _Argv()


def _word_of(action: Any) -> Message:
    nargs = action.nargs
    values = (min(nargs, _MOST_VALUES),) * 2 if isinstance(nargs, int) else _COUNTS.get(nargs, (0, 1))
    word: Message = {"values": values, "required": bool(action.required)}
    if action.option_strings:
        word["flag"] = action.option_strings[-1]
    if isinstance(action.choices, (list, tuple, range, dict, set, frozenset)):
        word["choices"] = sorted(str(choice) for _, choice in zip(range(_MOST_CHOICES), action.choices))
    if action.type is int or action.type is float:
        word["type"] = "integer" if action.type is int else "float"
    return word


def _usages_of(parser: Any) -> list[list[Message]]:
    actions = [action for action in parser._actions if action.dest not in ("help", "version")]
    commands = next((action for action in actions if action.nargs == "A..."), None)
    own = [_word_of(action) for action in actions if action is not commands]
    if commands is None or not isinstance(commands.choices, dict):
        return [own]
    return [
        [*own, {"values": (1, 1), "required": True, "choices": [str(name)]}, *usage]
        for name, inner in commands.choices.items()
        for usage in _usages_of(inner)
    ][:_MOST_USAGES]


def _watch_parsers(argparse: Any) -> None:
    parse = argparse.ArgumentParser.parse_known_args
    is_told = False

    @wraps(parse)
    def parse_known_args(self: Any, *args: Any, **options: Any) -> Any:
        nonlocal is_told
        if not is_told and not scene.loading:
            is_told = True
            asks.note("argv", usages=_usages_of(self))
        return parse(self, *args, **options)

    argparse.ArgumentParser.parse_known_args = parse_known_args


def install(program: str) -> None:
    argv.append(program)
    sys.argv = argv
    when_imported("argparse", _watch_parsers)
