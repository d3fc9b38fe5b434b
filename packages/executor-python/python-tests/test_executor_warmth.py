"""One executor serves the functions of a module in turn, each as a new process would."""

import json
import signal
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

STATEFUL = """
    import os, random, uuid
    with open(os.path.expanduser("~/imports"), "a") as file: file.write("x")
    os.register_at_fork(after_in_child=lambda: seen.append("forked"))
    seen = []

    def f():
        seen.append(1)
        with open(os.path.expanduser("~/note"), "a") as file: file.write("x")
        return [seen, random.random(), str(uuid.uuid4()), open(os.path.expanduser("~/imports")).read()]

    def g(n: int): return len(seen)
    def forks(): return os.fork()
"""


def release(executor):
    """All that it says after `release`, and its exit code."""
    printed, _ = executor.process.communicate(b'{"type":"release"}\n', timeout=60)
    return printed, executor.process.returncode


def test_the_next_function_finds_the_module_as_its_one_import_left_it(start):
    executor = start(STATEFUL)
    first = executor.run([{}, {}])
    assert first[0]["result"]["value"][::3] == [[1], "x"]
    executor.move_on("g")
    assert executor.value(1) == 0
    executor.move_on("f")
    assert executor.run([{}, {}]) == first
    assert executor.close() == 0


def test_the_code_still_cannot_fork(start):
    assert start(STATEFUL, "forks").call()["effects"] == [{"kind": "refused", "what": "starting a process"}]


def test_an_unreachable_function_leaves_it_warm(start):
    executor = start(STATEFUL, "missing")
    assert executor.loaded["stage"] == "reach"
    executor.move_on("g")
    assert executor.value(1) == 0


def test_a_signature_does_not_depend_on_what_was_described_before(start):
    files = {"m.py": "def f(a): return a\ndef g(b): return b", "test_m.py": "from m import f, g\nf(31)\ng('x')"}

    def describe(executor, name):
        request = {"file": "m.py", "name": name, "kind": "function", "line": 1, "mentionedIn": ["test_m.py"]}
        return executor.ask({"type": "describe", "request": request})["signature"]

    executor = start(files)
    assert describe(executor, "f")["examples"] == [{"args": [31]}]
    executor.move_on("g")
    assert describe(executor, "g") == describe(start(files, "g"), "g")


def test_requests_may_be_sent_ahead(start):
    executor = start(STATEFUL, "g")
    run = {"type": "run", "inputs": [{"args": [1]}], "seed": 1, "steps": 100}
    lines = [json.dumps(each) + "\n" for each in [{"type": "release"}, executor.request, run] * 2]
    printed, _ = executor.process.communicate("".join(lines).encode(), timeout=60)
    assert [json.loads(line)["type"] for line in printed.splitlines()] == ["released", "loaded", "outcomes"] * 2


@pytest.mark.parametrize(
    "left",
    [
        "import threading; threading.Timer(3600, print).start()",
        "source = open(__file__)",
        "import mmap; shared = mmap.mmap(-1, 8)",
        "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
    ],
)
def test_a_process_that_a_fork_would_not_equal_serves_one_function(start, left):
    executor = start(f"{left}\ndef f(): return 1")
    assert executor.value() == 1
    assert release(executor) == (b"", 0)


def test_a_file_that_was_not_put_back_ends_the_executor(start):
    executor = start({"m.py": "def f(): import late", "late.py": "import os; os.mkdir(os.path.expanduser('~/x'))"})
    assert executor.value() is None
    assert release(executor) == (b"", 0)


def test_the_executor_ends_as_its_fork_does(start):
    executor = start("import signal\ndef f(): signal.raise_signal(signal.SIGTERM)")
    run = {"type": "run", "inputs": [{"args": []}], "seed": 1, "steps": 100}
    assert executor.process.communicate(json.dumps(run).encode() + b"\n", timeout=60)[0] == b""
    assert executor.process.returncode == -signal.SIGTERM

    executor = start("def f(): open('x', 'w')")
    assert executor.ask(run) == {"type": "needs-copy"}
    assert executor.process.wait(60) == 0


def test_with_no_sandbox_a_fork_reads_its_own_process(start, tmp_path):
    source = "def f(): return open('/proc/self/status').read(5)"
    tools = str(Path(__file__).parents[2])
    assert start(source, visible=[str(tmp_path), tools, "/proc/self"]).value() == "Name:"
