"""Drives the executor as the engine does: a real process, spoken to over descriptors 3 and 4."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

import pytest

PACKAGES = Path(__file__).resolve().parents[2]
ENTRY = PACKAGES / "executor-python/assets/confidence_executor/__main__.py"
# Set EXECUTOR_PYTHON to test the executor on an interpreter that has no pytest.
PYTHON = os.environ.get("EXECUTOR_PYTHON", sys.executable)


class Executor:
    def __init__(self, root: Path, scratch: Path, python: str) -> None:
        self.root = root
        self.scratch = scratch
        self.loaded: Any = None
        env = {"PYTHONHASHSEED": "0", "TZ": "UTC", "PYTHONUTF8": "1", "HOME": str(scratch), "TMPDIR": str(scratch)}
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", python, "-B", str(ENTRY)],
            cwd=root,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def ask(self, request: dict[str, Any]) -> Any:
        assert self.process.stdin
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return self.receive()

    def load(self, request: dict[str, Any]) -> None:
        self.request = request
        self.loaded = self.ask(request)

    def move_on(self, name: str = "f") -> None:
        """To another function of the same file, in the same executor."""
        assert self.ask({"type": "release"}) == {"type": "released"}
        self.load({**self.request, "target": {**self.request["target"], "name": name}})

    def receive(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def run(self, inputs: list[dict[str, Any]], **options: Any) -> list[Any]:
        assert self.loaded["type"] == "loaded", self.loaded
        inputs = [{"args": [], **given} for given in inputs]
        outcomes = self.ask({"type": "run", "inputs": inputs, "seed": 1, "steps": 10_000, **options})["outcomes"]
        while len(outcomes) < len(inputs):
            outcomes += self.receive()["outcomes"]
        return list(outcomes)

    def call(self, *args: Any, **rest: Any) -> Any:
        """The outcome of one input."""
        return self.run([{"args": args, **rest}])[0]

    def value(self, *args: Any, **rest: Any) -> Any:
        result = self.call(*args, **rest)["result"]
        assert result["kind"] == "returned", result
        return result["value"]

    def close(self) -> int:
        self.process.communicate(timeout=60)
        return self.process.returncode


@pytest.fixture
def start(tmp_path: Path) -> Iterator[Callable[..., Executor]]:
    """Writes a revision and loads a function of it. Source alone is the file `m.py`."""
    if os.name == "nt":
        pytest.skip("Python's subprocess module cannot hand descriptors 3 and 4 to a child on Windows")
    started: list[Executor] = []

    def start_executor(
        files: str | dict[str, str],
        name: str = "f",
        kind: str = "function",
        file: str = "m.py",
        python: str = PYTHON,
        paths: tuple[str, ...] = (".",),
        settings: dict[str, Any] | None = None,
        **load: Any,
    ) -> Executor:
        root, scratch, cache = tmp_path / f"root{len(started)}", tmp_path / f"scratch{len(started)}", tmp_path / "cache"
        for folder in (root, scratch, cache):
            folder.mkdir(exist_ok=True)
        for path, source in ({file: files} if isinstance(files, str) else files).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(dedent(source).lstrip("\n"), encoding="utf-8")
        executor = Executor(root, scratch, python)
        started.append(executor)
        own_settings = {
            "paths": [str(root / path) for path in paths],
            "watch": [file],
            "describer": str(PACKAGES / "input-generation/assets"),
            "cache": str(cache),
        }
        executor.load(
            {
                "type": "load",
                "side": "base",
                "root": str(root),
                "scratch": str(scratch),
                "writable": False,
                "target": {"file": file, "name": name, "kind": kind, "line": 1},
                "seed": 1,
                "memoryMegabytes": 512,
                "python": {**own_settings, **(settings or {})},
                **load,
            }
        )
        return executor

    yield start_executor
    for executor in started:
        executor.process.kill()
        executor.process.wait()


@pytest.fixture
def script(start: Callable[..., Executor]) -> Callable[..., Executor]:
    """Loads a function that runs the statements which it is given, and returns their `result`."""

    def start_script(files: dict[str, str] | None = None, **load: Any) -> Executor:
        source = "def f(source):\n    exec(source, scope := {})\n    return scope.get('result')"
        return start({"m.py": source, **(files or {})}, **load)

    return start_script


@pytest.fixture(scope="session")
def python() -> str:
    return PYTHON


@pytest.fixture(scope="session")
def version() -> tuple[int, ...]:
    printed = subprocess.check_output([PYTHON, "-c", "import sys; print(*sys.version_info[:2])"])
    return tuple(map(int, printed.split()))
