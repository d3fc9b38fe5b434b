"""Answers the engine's requests."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from . import adapters, text
from .adapters.start import import_in_application
from .build import stand_ins
from .channel import Channel, Message
from .database import drivers
from .instrument import comparisons, counters, tracing
from .load import modules, repository
from .load.finder import RevisionFinder
from .load.patching import catch_up
from .load.target import Target, Unreachable
from .observe.endings import explain
from .observe.module_state import state_of
from .run.describer import Describer
from .run.surrounded import run_surrounded
from .run.trial import Trials
from .run.warm import Forks
from .world import installation, randomness, scene, surroundings
from .world.asks import asks
from .world.containment import native

_SECONDS_BETWEEN_REPLIES = 0.25
_OBJECTS_BETWEEN_RARE_COLLECTIONS = 50_000


def serve(channel: Channel, load: Message) -> None:
    root = os.path.realpath(load["root"])
    settings = load["python"]
    _prepare_world(channel, load, root)
    finder = RevisionFinder(root, settings.get("workingTree"), settings.get("cache"))
    finder.slip_lines = settings.get("slipLines", {})
    finder.overlay = settings.get("overlay", {})
    describer = Describer(settings["describer"], root)
    forks = Forks(channel, [load["scratch"], *([root] if load["writable"] else [])])
    target = None
    if _import(channel, load, finder):
        load = forks.enter(load, describer.learn)
        target = _find_target(channel, load, finder)
    while (request := channel.receive()) is not None:
        if request["type"] == "release":
            forks.leave(describer.lesson())
        elif target is None:
            channel.send({"type": "failed", "stage": "load", "reason": "the function was not loaded"})
        elif request["type"] == "describe":
            with _rare_collections(), surroundings.unasked():
                channel.send(describer.describe(request["request"], target))
        else:
            _run(channel, target, request)


def _prepare_world(channel: Channel, load: Message, root: str) -> None:
    def end_with(reply: Message) -> None:
        channel.send(reply)
        channel.end()

    repository.root, repository.home = root, load["target"]["file"]
    text.hide_folders(load["root"], load["scratch"])
    for part in (counters, comparisons, tracing, stand_ins, adapters):
        part.install()
    installation.install(root, load, end_with)
    drivers.install(channel, load)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """For work that makes many objects and little garbage. What is left of it is never looked at again."""
    gc.freeze()
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_RARE_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        # Else it would be a matter of chance whether `__subclasses__` lists the classes that decorators replaced.
        gc.collect()
        gc.freeze()


def _import(channel: Channel, load: Message, finder: RevisionFinder) -> bool:
    try:
        with _rare_collections():
            modules.install(finder, load["python"]["paths"], load["side"])
            catch_up()
            surroundings.start_in(load, finder.root)
            drivers.leaves_schema_to_setup = True
            for file in load.get("setup", ()):
                modules.import_file(file)
            drivers.leaves_schema_to_setup = False
            module = import_in_application(load["target"]["file"])
            scene.finish_loading()
            scene.start_loading()
            state_of(module)
    except BaseException as error:
        channel.send(_load_failure(error, finder.root))
        return False
    return True


def _find_target(channel: Channel, load: Message, finder: RevisionFinder) -> Target | None:
    # A fork reseeds `random` if the interpreter imported that as it started.
    randomness.source.start_at(load["seed"])
    try:
        target = Target(modules.import_file(load["target"]["file"]), load["target"])
        probes = [probe for file in load["python"]["watch"] for probe in finder.probes_of(file)]
    except BaseException as error:
        channel.send(_load_failure(error, finder.root))
        return None
    scene.finish_loading()
    surroundings.keep()
    channel.send({"type": "loaded", "probes": probes})
    return target


def _load_failure(error: BaseException, root: str) -> Message:
    if isinstance(error, Unreachable):
        return {"type": "failed", "stage": "reach", "reason": str(error)}
    if (refused := native.refusal_behind(error)) is not None:
        return {"type": "uncontained", "what": refused}
    return {"type": "failed", "stage": "load", "reason": explain(error, root)}


def _run(channel: Channel, target: Target, request: Message) -> None:
    randomness.source.start_at(request["seed"])
    # The first outcome tells what was asked as modules loaded.
    scene.after_input(asks.report)
    run = Trials(target, request).run
    outcomes: list[Message] = []
    due = monotonic() + _SECONDS_BETWEEN_REPLIES
    counters.switch_slip(request.get("slip", -1))
    for given in request["inputs"]:
        if outcomes and monotonic() >= due:
            channel.send({"type": "outcomes", "outcomes": outcomes})
            outcomes = []
            due = monotonic() + _SECONDS_BETWEEN_REPLIES
        outcomes.append(run_surrounded(run, given) if "surroundings" in given else run(given))
    counters.switch_slip()
    channel.send({"type": "outcomes", "outcomes": outcomes})
