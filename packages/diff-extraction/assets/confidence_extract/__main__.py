"""Answers each line of JSON on standard input, a file, with one on standard output: its summary or a problem."""

from __future__ import annotations

import ast
import base64
import json
import os
import sys
import warnings
from typing import Any

# An isolated interpreter does not look beside the script.
sys.path.append(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

from confidence_extract.nodes import Json  # noqa: E402
from confidence_extract.statements import summarize  # noqa: E402

FRAMES_PER_LEVEL = 6


def answer(request: dict[str, Any]) -> Json:
    file, limit = request["file"], request["maxNesting"]
    content = base64.b64decode(request["content"])
    sys.setrecursionlimit(limit * FRAMES_PER_LEVEL)
    try:
        tree = ast.parse(content)
        if not is_deeper(tree, limit):
            return {"summary": summarize(tree, file, content, request["syntax"])}
    except (SyntaxError, ValueError) as error:
        if not is_readable(content):
            remedy = "Save it as UTF-8, or name its encoding in a coding line."
            return {"problem": f"{file} is not in an encoding that Python reads. {remedy}", "invalid": True}
        version = "{}.{}".format(*sys.version_info)
        cause = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
        remedy = 'Fix the syntax error, or if the syntax is newer, name a newer interpreter in the "python" setting.'
        return {"problem": f"{file} does not parse in Python {version}: {cause}. {remedy}", "invalid": True}
    except (RecursionError, MemoryError):
        pass
    return {"problem": f"{file} is nested deeper than the limit of {limit} levels. Simplify or exclude it."}


def is_readable(content: bytes) -> bool:
    from importlib.util import decode_source

    try:
        return "\0" not in decode_source(content)
    except (SyntaxError, UnicodeError, LookupError):
        return False


def is_deeper(tree: ast.AST, limit: int) -> bool:
    level = [tree]
    for _ in range(limit):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return False
    return True


def main() -> None:
    warnings.simplefilter("ignore")
    for line in sys.stdin.buffer:
        print(json.dumps(answer(json.loads(line)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
