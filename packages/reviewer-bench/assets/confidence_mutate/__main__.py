"""Reads a JSON list of sources on standard input, and prints each one's edits, or null where it does not parse."""

from __future__ import annotations

import json
import os
import sys
import warnings

# An isolated interpreter does not look beside the script.
sys.path.append(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

from confidence_mutate.decoys import decoys  # noqa: E402
from confidence_mutate.operators import mutants  # noqa: E402
from confidence_mutate.source import Source  # noqa: E402

TASKS = {"mutants": mutants, "decoys": decoys}


def answer(task: str, text: str) -> list[dict[str, object]] | None:
    try:
        source = Source(text)
        return [] if task == "parse" else [source.export(edit) for edit in TASKS[task](source)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(json.dumps([answer(sys.argv[1], text) for text in json.loads(sys.stdin.buffer.read())]))
