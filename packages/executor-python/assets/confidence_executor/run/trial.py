"""Runs one input from start to end, and gives its outcome."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from types import AsyncGeneratorType, FunctionType, GeneratorType
from typing import Any

from ..adapters import hooks
from ..build.handed_on import hand_on
from ..build.recipes import Arguments, build_arguments, construct, take_step, use
from ..build.requests import Request
from ..channel import Message
from ..database import drivers
from ..instrument import counters, tracing
from ..load import written
from ..load.target import Target
from ..observe import digests
from ..observe.endings import explain, failure
from ..observe.lazy import as_promised, is_promise, wait_for
from ..observe.module_state import state_of
from ..observe.plain import PLAIN
from ..observe.records import record, records
from ..observe.sharing import sharing_of
from ..observe.snapshot import Silent, add_answers, snapshot
from ..world import leftovers, scene
from ..world.files import journal
from ..world.output import transcript
from . import frameworks

_PRIMITIVES = frozenset((type(None), bool, int, float, str, bytes, Request))
_EXITS = ("__exit__", "__aexit__")
_NOT_CALLED: Message = {"kind": "returned", "value": None}


class _Refused(Exception):
    """The class of an argument does not accept its fields."""


class _Played:
    """What is still to be looked at once an input has run."""

    receiver: Any = None
    # The result is a function or a context manager, whose work may be to change the call's arguments.
    used_closure = False
    # It is kept, since a generator's `finally` would run as soon as it is dropped.
    result: Any = None
    look_at_module: Callable[[], list[Message]] | None = None

    def __init__(self) -> None:
        self.built_from: list[Any] = []
        self.earlier_results: list[Any] = []
        self.silent: Silent = []


class Trials:
    """The inputs of one `run` request."""

    def __init__(self, target: Target, request: Message) -> None:
        self._target = target
        self._steps = int(request["steps"])
        self._trace: bool = request.get("trace", False)
        self._without_call: bool = request.get("withoutCall", False)
        self._glance: bool = request.get("glance", False)
        self._passed: list[Any] = []
        self._validator = frameworks.validator_of(target) if hooks.validators else None
        self._module_state = state_of(target.module)

    def run(self, given: Message) -> Message:
        scene.given = given
        if written.in_use:
            written.renew()
        counters.counts.clear()
        counters.marks.clear()
        digests.work = counters.charged = 0
        counters.allow(self._steps)
        if self._trace:
            tracing.start()
        # A context variable that one input sets is gone for the next.
        outcome = copy_context().run(
            self._observe_in_adapters if hooks.around_input or drivers.preparations else self._observe, given
        )
        scene.finish_input(outcome)
        if self._trace and (comparisons := tracing.finish()):
            outcome["comparisons"] = comparisons
        left = counters.steps_left()
        outcome["steps"] = (self._steps - left if left < self._steps else 0) + digests.work + counters.charged
        counters.report_path(outcome)
        if self._passed:
            copy_context().run(self._ask_arguments, outcome["args"])
        return outcome

    def _ask_arguments(self, snapshots: list[Any]) -> None:
        """In a scene of their own, so that what their methods do is no part of the outcome."""
        passed, self._passed = self._passed, []
        asked = [add_answers(seen, argument) for seen, argument in zip(snapshots, passed)]
        if any(asked):
            counters.allow(self._steps)
            scene.finish_input({})

    def _observe_in_adapters(self, given: Message) -> Message:
        # A database that has gone says so at the first query.
        with suppress(OSError):
            for prepare in drivers.preparations:
                prepare()
        outcome: Message = {"result": {"kind": "unbuilt", "reason": "its application could not be entered"}}
        # The code that an adapter runs as the input ends may find no steps left.
        with suppress(Exception, counters.Halt), ExitStack() as adapters:
            for around in hooks.around_input:
                adapters.enter_context(around())
            outcome = self._observe(given)
        return outcome

    def _observe(self, given: Message) -> Message:
        outcome: Message = {}
        played = _Played()
        try:
            receiver = played.receiver = (
                construct(given["receiver"], played.built_from) if "receiver" in given else None
            )
            if "receiver" in given or "earlier" in given:
                self._run_before(given, played, outcome)
                if counters.ending is not None:
                    return {**outcome, "result": counters.ending}
            args, kwargs = _arguments_for(given)
            if "handedOn" in given:
                hand_on(given, played.earlier_results, args)
        except _Refused as refused:
            _start_call()
            return {**outcome, "result": failure(refused.args[0], snapshot)}
        except BaseException as error:
            _start_call()
            return {"result": {"kind": "unbuilt", "reason": explain(error)}}
        if scene.clean_ups or records:
            _start_call()
        if self._without_call:
            outcome["result"] = _NOT_CALLED
            _look_at_arguments(args, kwargs, outcome)
        else:
            self._run_call(given, played, args, kwargs, outcome)
        if "receiver" in given and not self._glance and counters.ending is None:
            _run_steps(receiver, given.get("later", ()), "later", outcome)
            if counters.ending is None:
                outcome["state"] = snapshot(receiver)
        if not self._glance and counters.ending is None:
            _look_at_aftermath(played, args, kwargs, outcome)
        if "args" in outcome and counters.ending is None:
            self._passed = [*args, *kwargs.values()]
        return outcome

    def _run_before(self, given: Message, played: _Played, outcome: Message) -> None:
        receiver = played.receiver

        def call_earlier(call: Message) -> Any:
            return self._call(given, receiver, *_arguments_for(call))

        if "receiver" in given:
            played.earlier_results = _run_steps(receiver, given["receiver"]["steps"], "before", outcome)
        for call in given.get("earlier", ()):
            if counters.ending is None:
                result, value = _attempt(call_earlier, (call,), receiver)
                outcome.setdefault("before", []).append(result)
                played.earlier_results.append(value)

    def _run_call(self, given: Message, played: _Played, args: list[Any], kwargs: Message, outcome: Message) -> None:
        receiver = played.receiver
        steps = given.get("onResult")
        keep = bool(steps) or self._target.kind == "constructor"
        look_at_module = None if self._glance else self._module_state.watch(args)
        result, value = _attempt(self._call, (given, receiver, args, kwargs), receiver, keep, played.silent)
        played.result = value
        if silent := played.silent:
            played.silent = [each for each in silent if each[1] is not receiver and not (keep and each[1] is value)]
        outcome["result"] = result
        if counters.ending is not None or result["kind"] == "hung":
            return
        if not self._glance:
            _look_at_arguments(args, kwargs, outcome)
            outcome.update(sharing_of(value, receiver, [*args, *kwargs.values()], played.earlier_results))
        if steps and result["kind"] == "returned":
            _run_steps(value, steps, "onResult", outcome)
            played.used_closure = type(value) is FunctionType or any(step["member"] in _EXITS for step in steps)
        # What later steps on the receiver do to the module is not this call's doing.
        if "receiver" not in given:
            played.look_at_module = look_at_module
        elif look_at_module is not None and counters.ending is None:
            outcome["module"] = look_at_module()

    def _call(self, given: Message, receiver: Any, args: list[Any], kwargs: Message) -> Any:
        target = self._target
        if args and type(args[0]) is Request:
            return frameworks.respond(args[0])
        if self._validator is not None and "receiver" not in given:
            return self._validator.validate(*args)
        if "receiver" not in given or target.kind == "constructor":
            return target.function(*args, **kwargs)
        access = given.get("access", "get" if target.kind == "accessor" else "call")
        return use(receiver, target.member, access, args, kwargs)


def _arguments_for(call: Message) -> Arguments:
    try:
        args, kwargs = build_arguments(call)
    except tuple(hooks.refusals) as error:
        raise _Refused(error) from None
    for adapt in hooks.on_arguments:
        passed = adapt([*args, *kwargs.values()])
        args, kwargs = passed[: len(args)], dict(zip(kwargs, passed[len(args) :]))
    return args, kwargs


def _look_at_arguments(args: list[Any], kwargs: Message, outcome: Message) -> None:
    passed = [*args, *kwargs.values()] if kwargs else args
    if not _PRIMITIVES.issuperset(map(type, passed)):
        outcome["args"] = [snapshot(argument) for argument in passed]


def _look_at_aftermath(played: _Played, args: list[Any], kwargs: Message, outcome: Message) -> None:
    left_work = bool(scene.unfinished)
    if left_work and not leftovers.run_out():
        outcome["aftermath"] = {"unfinished": True}
        return
    if counters.ending is not None:
        return
    unfinished = left_work and leftovers.cut_short
    aftermath: Message = {}
    if left_work or played.used_closure:
        _look_at_arguments(args, kwargs, aftermath)
    if left_work and played.receiver is not None:
        aftermath["state"] = snapshot(played.receiver)
    if played.built_from and any(hasattr(type(played.receiver), name) for name in _EXITS):
        aftermath["given"] = snapshot(played.built_from)
    if aftermath or unfinished:
        outcome["aftermath"] = {**aftermath, "unfinished": unfinished}
    if played.look_at_module is not None and not unfinished:
        outcome["module"] = played.look_at_module()
    if played.silent:
        counters.off_budget(lambda: _ask_silent(played.silent))


def _ask_silent(silent: Silent) -> None:
    for seen, instance in silent:
        add_answers(seen, instance)
    counters.allow(0)


def _start_call() -> None:
    """What building the input did is not the call's doing. Gaps stay: they may be why the object is in a bad way."""
    for call in records.pop("calls", ()):
        if isinstance(call, dict) and "answer" in call:
            record("earlierCalls", call)
    records.pop("effects", None)
    transcript.clear()
    journal.start_call()


def _run_steps(owner: Any, steps: list[Message], field: str, outcome: Message) -> list[Any]:
    """Gives what the steps gave."""
    values = []
    for step in steps:
        if counters.ending is None:
            result, value = _attempt(take_step, (owner, step), owner)
            outcome.setdefault(field, []).append(result)
            values.append(value)
    return values


def _attempt(
    action: Callable[..., Any], args: tuple[Any, ...], owner: Any, keep: bool = False, silent: Silent | None = None
) -> tuple[Message, Any]:
    """How the action ended, and what it gave. With `keep`, an object that is its own iterator is not used up."""
    value = None
    promised = False
    try:
        value = action(*args)
        if type(kind := type(value)) is type and kind in PLAIN:
            return counters.ending or {"kind": "returned", "value": PLAIN[kind](value)}, value
        if promised := is_promise(value):
            value = wait_for(value)
        result = counters.ending
        if result is None:
            is_generator = type(value) is GeneratorType or type(value) is AsyncGeneratorType
            result = {
                "kind": "returned",
                "value": snapshot(value, is_generator or not (keep or value is owner), silent),
            }
    except BaseException as error:
        result = failure(error, snapshot)
    return as_promised(result) if promised else result, value
