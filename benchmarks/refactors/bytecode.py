"""Reads a JSON list of functions' sources on standard input, and prints each one's instructions."""

import dis
import json
import sys
from types import CodeType


def instructions(code: CodeType) -> list[object]:
    return [
        (one.opname, instructions(one.argval) if isinstance(one.argval, CodeType) else repr(one.argval))
        for one in dis.get_instructions(code)
    ]


def compiled(source: str) -> str:
    # A method's text is indented.
    text = f"if True:\n{source}" if source[:1].isspace() else source
    try:
        return repr(instructions(compile(text, "", "exec")))
    except SyntaxError:
        return source


if __name__ == "__main__":
    print(json.dumps([compiled(source) for source in json.loads(sys.stdin.buffer.read())]))
