"""Answers the engine's requests."""

from __future__ import annotations

import os
import sys
from time import monotonic

from .channel import Channel, Message
from .containment import native
from .instrumentation import comparisons, counters, tracing
from .loading import modules
from .loading.finder import RevisionFinder
from .loading.target import Target, Unreachable
from .running.endings import explain
from .running.trial import Trials
from .values import stand_ins, text
from .world import clock, guard, hashing, http, output, processes, randomness, scene, servers, threads
from .world.patching import catch_up, when_imported

_SECONDS_BETWEEN_REPLIES = 0.25


def serve(channel: Channel, load: Message) -> None:
    root = os.path.realpath(load["root"])
    _prepare_world(channel, load, root)
    target = _load(channel, load, root)
    while (request := channel.receive()) is not None and request["type"] != "release":
        if target is None:
            channel.send({"type": "failed", "stage": "load", "reason": "the function was not loaded"})
        elif request["type"] == "describe":
            channel.send(_describe(request["request"], load["python"]["describer"], root))
        else:
            _run(channel, target, request)


def _prepare_world(channel: Channel, load: Message, root: str) -> None:
    def end_with(reply: Message) -> None:
        channel.send(reply)
        channel.end()

    text.hide_folders(load["root"], load["scratch"])
    for part in (counters, comparisons, tracing, stand_ins, clock, output, threads, servers, processes, http, hashing):
        part.install()
    randomness.install(load["seed"])
    when_imported("asyncio", _use_virtual_loop)
    processes.limit_memory(load["memoryMegabytes"])
    guard.install(root, load, end_with)


def _use_virtual_loop(_asyncio: object) -> None:
    from .world import event_loop

    event_loop.install()


def _load(channel: Channel, load: Message, root: str) -> Target | None:
    settings = load["python"]
    sys.argv[:] = [os.path.join(root, load["target"]["file"])]
    finder = RevisionFinder(root, settings.get("workingTree"), settings.get("cache"))
    try:
        modules.install(finder, settings["paths"], load["side"])
        catch_up()
        for file in load.get("setup", ()):
            modules.import_file(file)
        target = Target(modules.import_file(load["target"]["file"]), load["target"])
        probes = [probe for file in settings["watch"] for probe in finder.probes_of(file)]
    except Unreachable as error:
        channel.send({"type": "failed", "stage": "reach", "reason": str(error)})
        return None
    except BaseException as error:
        refused = native.refusal_behind(error)
        failed = {"type": "failed", "stage": "load", "reason": explain(error, root)}
        channel.send(failed if refused is None else {"type": "uncontained", "what": refused})
        return None
    scene.finish_loading()
    channel.send({"type": "loaded", "probes": probes})
    return target


def _describe(request: Message, describer: str, root: str) -> Message:
    counters.allow(counters.LOADING_STEPS)
    try:
        describe = modules.import_package("confidence_describe", describer).describe
        return {"type": "described", "signature": describe(request, root, modules.import_file(request["file"]))}
    except BaseException as error:
        return {"type": "failed", "stage": "describe", "reason": explain(error, root)}
    finally:
        scene.finish_loading()


def _run(channel: Channel, target: Target, request: Message) -> None:
    randomness.source.start_at(request["seed"])
    run = Trials(target, request).run
    outcomes: list[Message] = []
    due = monotonic() + _SECONDS_BETWEEN_REPLIES
    for given in request["inputs"]:
        if outcomes and monotonic() >= due:
            channel.send({"type": "outcomes", "outcomes": outcomes})
            outcomes = []
            due = monotonic() + _SECONDS_BETWEEN_REPLIES
        outcomes.append(run(given))
    channel.send({"type": "outcomes", "outcomes": outcomes})
