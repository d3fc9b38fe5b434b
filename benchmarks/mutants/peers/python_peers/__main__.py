"""Answers each JSON line of standard input on descriptor 3, from a fork that has the tools loaded already."""

from __future__ import annotations

import gc
import importlib
import json
import os
import resource
import sys

from python_peers.revision import Json

MODULES = {"tests": "own_tests", "hypothesis": "plain_hypothesis", "crosshair": "diffbehavior"}
ANSWERS = 3
MEMORY_BYTES = 2**30
# For a loop inside the interpreter's own code, which no signal handler interrupts.
CPU_SECONDS = {"tests": 10, "hypothesis": 4, "crosshair": 10}


def answer(request: Json) -> None:
    peer = importlib.import_module(f"python_peers.{MODULES[request['peer']]}")
    gc.freeze()
    child = os.fork()
    if child == 0:
        try:
            for limit, value in (resource.RLIMIT_CPU, CPU_SECONDS[request["peer"]]), (resource.RLIMIT_AS, MEMORY_BYTES):
                resource.setrlimit(limit, (value, value))
            reply(peer.attempt(request))
        except BaseException as error:
            reply({"killed": False, "fault": repr(error)[:200]})
        os._exit(0)
    if os.waitpid(child, 0)[1] != 0:
        reply({"killed": False, "fault": "its process died"})


def reply(attempt: Json) -> None:
    os.write(ANSWERS, json.dumps(attempt).encode() + b"\n")


if __name__ == "__main__":
    for line in sys.stdin:
        answer(json.loads(line))
