"""Recording stand-ins for callbacks and collaborators."""

from __future__ import annotations

import builtins
import re
from collections.abc import AsyncIterator, Callable, Iterable
from functools import cache
from types import FunctionType
from typing import Any

from ..channel import Message
from ..instrument import counters, names
from ..load.modules import resolve
from ..observe import identity
from ..observe.records import record, records
from ..observe.snapshot import snapshot

Build = Callable[[Any], Any]

_LEFT_OUT = {"$": "undefined"}
# Python looks these up on the class, but giving them to a stand-in would break the stand-in itself.
_RESERVED = frozenset(
    f"__{name}__" for name in ("class", "init", "new", "del", "dict", "getattr", "getattribute", "setattr", "slots")
)
_REMOVES_LISTENER = re.compile(
    r"\.(off|un(subscribe|register|listen|watch|bind)|disconnect|remove_\w*(listener|handler|observer|callback))$"
)


def make_error(cls: type[BaseException], message: str) -> BaseException:
    try:
        error = cls(message)
    except Exception:
        # Its constructor wants more than a message.
        error = cls.__new__(cls)
        error.args = (message,)
    return error


class _Callback:
    def __init__(self, recipe: Message, build: Build, owner: object) -> None:
        self._recipe = recipe
        self._build = build
        self._owner = owner
        self._turn = 0

    def answer(self, args: tuple[Any, ...], kwargs: dict[str, Any], ignored: bool) -> Any:
        counters.step()
        values, shown = self._bind(args, kwargs)
        if self._owner is not None:
            self._note_listeners(values, shown)
        call = {"name": self._recipe["name"], "args": shown, "role": self._recipe["role"]}
        answer = self._choose(call)
        if ignored:
            call["ignored"] = True
        record("calls", call)
        if "throws" in answer:
            call["threw"] = True
            raise make_error(resolve(answer["throws"]), f"{self._recipe['name']} failed")
        if "argument" in answer:
            return values.get(answer["argument"])
        return self._owner if "self" in answer else self._build(answer.get("returns"))

    def _note_listeners(self, values: dict[int, Any], shown: list[Any]) -> None:
        """A listener is removed by equality, so one that is wrapped anew stays on."""
        for position, seen in enumerate(shown):
            if type(seen) is dict and seen["$"] == "function" and position in values:
                handed = vars(self._owner).setdefault("__handed__", [])
                if not _REMOVES_LISTENER.search(self._recipe["name"]):
                    handed.append(values[position])
                elif handed and values[position] not in handed:
                    seen["stranger"] = True

    def _choose(self, call: Message) -> Message:
        """Notes in the call which of several answers its arguments chose."""
        answers: list[Message] = self._recipe["answers"] or [{}]
        if self._recipe.get("cursor"):
            self._turn += 1
            return answers[min(self._turn, len(answers)) - 1]
        if len(answers) == 1:
            return answers[0]
        call["answer"] = chosen = identity.choice(call["args"], len(answers))
        return answers[chosen]

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[dict[int, Any], list[Any]]:
        """The values by position, and their snapshots. Keywords that no parameter names come last, as one object."""
        parameters = self._recipe.get("parameters", ())
        values = dict(enumerate(args))
        for position, parameter in enumerate(parameters):
            if position >= len(args) and parameter["name"] in kwargs:
                values[position] = kwargs.pop(parameter["name"])
        defaults = {i: snapshot(self._build(each["default"])) for i, each in enumerate(parameters) if "default" in each}
        # A real callee would read a generator that it is given, unless it hands it back.
        consume = not any("argument" in answer for answer in self._recipe["answers"])
        shown = [
            snapshot(values[i], consume and _is_generator(values[i])) if i in values else defaults.get(i, _LEFT_OUT)
            for i in range(max(values, default=-1) + 1)
        ]
        while shown and _is_same(shown[-1], defaults.get(len(shown) - 1, _LEFT_OUT)):
            shown.pop()
        if kwargs:
            shown.append(snapshot(dict(sorted(kwargs.items()))))
        return values, shown


def _is_generator(value: object) -> bool:
    return type(value).__name__ in ("generator", "map", "filter", "zip")


def _is_same(one: object, other: object) -> bool:
    return type(one) is type(other) and one == other


def _function(callback: _Callback, ignored: bool) -> Any:
    def stand_in(*args: Any, **kwargs: Any) -> Any:
        return callback.answer(args, kwargs, ignored)

    return stand_in


def _coroutine_function(callback: _Callback, ignored: bool) -> Any:
    # As with a real one, nothing happens unless the call is awaited.
    async def stand_in(*args: Any, **kwargs: Any) -> Any:
        return callback.answer(args, kwargs, ignored)

    return stand_in


def make_callback(recipe: Message, build: Build, owner: object = None) -> Any:
    """A real function, so that `inspect` and `functools.wraps` take it for one."""
    callback = _Callback(recipe, build, owner)
    make = _coroutine_function if recipe.get("async") else _function
    function = make(callback, False)
    function.__qualname__ = recipe["name"]
    function.__name__ = recipe["name"].rpartition(".")[2]
    function.__discarding__ = make(callback, True)
    return function


def _discard(callee: Any) -> Any:
    """Instrumented code passes through here each callee whose result it throws away."""
    if type(callee) is FunctionType and callee.__code__.co_name == "stand_in" and identity.stand_in_name(callee):
        return vars(callee)["__discarding__"]
    return callee


class _Collaborator:
    """It passes for its class through `__class__`, so none of that class's code runs on an object never built."""

    __stand_in__: str

    def __getattr__(self, name: str) -> Any:
        gap = f"{self.__stand_in__}.{name}"
        if not name.startswith("__") and gap not in records.get("gaps", ()):
            record("gaps", gap)
        raise AttributeError(f"{self.__stand_in__} has no attribute {name!r}")

    def __repr__(self) -> str:
        return f"<{self.__stand_in__}>"

    def __deepcopy__(self, _memo: object = None) -> _Collaborator:
        return self

    __copy__ = __deepcopy__


async def iterate_async(items: Iterable[Any]) -> AsyncIterator[Any]:
    for item in items:
        yield item


def _special_method(name: str) -> Callable[..., Any]:
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        answer = vars(self)[name](*args, **kwargs)
        if name == "__iter__" and answer is not self:
            return iter(answer or ())
        return iterate_async(answer) if name == "__aiter__" and isinstance(answer, list) else answer

    return method


@cache
def _collaborator_class(passes_for: type | None, special: tuple[str, ...]) -> type:
    members: dict[str, Any] = {name: _special_method(name) for name in special}
    members.update(__stand_in__="", __hash__=members.get("__hash__", object.__hash__))
    if passes_for is not None:
        members["__class__"] = property(lambda _self: passes_for)
    return type(passes_for.__name__ if passes_for else "StandIn", (_Collaborator,), members)


def make_collaborator(recipe: Message, build: Build) -> Any:
    members = {name: member for name, member in recipe["members"] if name not in _RESERVED}
    if "" in members:
        members["__call__"] = members.pop("")
    callbacks = [name for name, member in members.items() if type(member) is dict and member["$"] == "callback"]
    special = tuple(name for name in callbacks if name.startswith("__") and name.endswith("__"))
    collaborator = _collaborator_class(resolve(recipe["class"]) if "class" in recipe else None, special)()
    collaborator.__stand_in__ = recipe["name"]
    for name, member in members.items():
        vars(collaborator)[name] = make_callback(member, build, collaborator) if name in callbacks else build(member)
    return collaborator


def install() -> None:
    nobody = _Callback({}, snapshot, None)
    identity.stand_in_code.extend(make(nobody, False).__code__ for make in (_function, _coroutine_function))
    vars(builtins)[names.DISCARD] = _discard
