"""CrossHair's `diffbehavior`, called as its command calls it. What it reports is run again, as the other peers' is."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator

import crosshair.core_and_libs  # noqa: F401
from crosshair.diff_behavior import ExceptionEquivalenceType, diff_behavior
from crosshair.fnutil import FunctionInfo
from crosshair.options import DEFAULT_OPTIONS
from crosshair.pure_importer import prefer_pure_python_imports

from python_peers.outcomes import difference
from python_peers.revision import Json, Revision, load_both

# It stops by its own default rule, or here. Its time limit is wall time, which a busy machine would use up.
MAX_PATHS = 60


def attempt(request: Json) -> Json:
    with prefer_pure_python_imports():
        base, head = load_both(request)
    file, name = request["subject"]["file"], request["subject"]["name"]

    def trial(texts: dict[str, str], revision: Revision) -> Iterator[object]:
        function = getattr(revision.module(file), name)
        call = inspect.signature(function).bind_partial()
        call.arguments.update({key: eval(text, dict(vars(revision.module(file)))) for key, text in texts.items()})
        yield texts
        yield function(*call.args, **call.kwargs)

    old, new = (FunctionInfo.from_module(revision.module(file), name) for revision in (base, head))
    options = DEFAULT_OPTIONS.overlay(max_iterations=MAX_PATHS)
    found = diff_behavior(old, new, options, ExceptionEquivalenceType.SAME_TYPE)
    if isinstance(found, str):
        return {"killed": False, "fault": found}
    for one in found:
        witness = difference(functools.partial(trial, one.args), base, head)
        if witness is not None:
            return {"killed": True, "witness": witness}
    return {"killed": False}
