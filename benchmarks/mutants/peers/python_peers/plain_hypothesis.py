"""The property "both versions do the same", as one would write it by hand."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from confidence_describe import describe
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from python_peers.outcomes import Trial, difference
from python_peers.revision import Json, Revision, load_both
from python_peers.strategies import Strategies, use

# Hypothesis's default.
EXAMPLES = 100
CPU_SECONDS = 2


class Finished(BaseException):
    """Carries the answer past Hypothesis, which would run a failing input again to explain it."""


def trials_of(subject: Json, signature: Json) -> st.SearchStrategy[Trial]:
    strategies = Strategies(signature["definitions"])
    receiver = signature.get("receiver")
    owner_name, _, member = subject["name"].rpartition(".")

    def owner_in(revision: Revision) -> Any:
        module = subject["file"]
        return revision.find({"module": module, "name": owner_name}) if owner_name else revision.module(module)

    def to_trial(make_owner: Any, form: Any, later: Any, on_result: Any) -> Trial:
        def trial(revision: Revision) -> Iterator[object]:
            access, arguments = form
            owner, (args, named) = make_owner(revision), arguments(revision)
            yield arguments(revision)
            result = use(owner, "" if subject["kind"] == "constructor" and owner_name else member, access, args, named)
            yield result
            yield [one for one in [*args, *named.values()] if not isinstance(one, Iterator)]
            yield from (one(result, revision) for one in on_result)
            yield from (one(owner, revision) for one in later)

        return trial

    forms = [st.tuples(st.just(one["access"]), strategies.arguments(one["parameters"])) for one in signature["forms"]]
    return st.builds(
        to_trial,
        strategies.of(receiver) if receiver else st.just(owner_in),
        st.one_of(forms),
        strategies.uses(receiver["members"] if receiver else []),
        strategies.uses(signature.get("resultMembers", [])),
    )


def attempt(request: Json) -> Json:
    subject = request["subject"]
    base, head = load_both(request)
    signature = describe(subject, base.root, base.module(subject["file"]))
    if "unbuildable" in signature:
        return {"killed": False, "fault": signature["unbuildable"]}

    @seed(request["seed"])
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(trials_of(subject, signature))
    def both_do_the_same(trial: Trial) -> None:
        witness = difference(trial, base, head)
        if witness is not None:
            raise Finished({"killed": True, "witness": witness})
        if time.process_time() > CPU_SECONDS:
            raise Finished({"killed": False})

    try:
        both_do_the_same()
    except Finished as finished:
        return dict(finished.args[0])
    return {"killed": False}


def _warm_up() -> None:
    """Hypothesis builds its tables on first use, which each fork would otherwise do again."""
    settings(max_examples=20, database=None, deadline=None, suppress_health_check=list(HealthCheck))(
        given(st.text(), st.floats())(lambda text, number: None)
    )()


_warm_up()
