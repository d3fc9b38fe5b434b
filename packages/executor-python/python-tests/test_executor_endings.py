"""However a call ends, the executor says how and goes on with the next input."""

import select
import sys

import pytest

MISBEHAVING = """
    import asyncio, builtins, itertools, os, queue, sys, time

    def swallows():
        while True:
            try:
                while True: pass
            except BaseException:
                continue

    def hides():
        try:
            while True: pass
        finally:
            return 1

    def catches_exit():
        try: os._exit(2)
        except BaseException: return 1

    def counts(): return sum(n for n in itertools.count())
    def recurses(): return recurses()
    def exits(): sys.exit("message")
    def blocks(): queue.Queue().get()
    def fills(): return bytearray(2**30)
    def polls(): any(map(time.sleep, itertools.repeat(1)))
    async def pends(): await asyncio.Event().wait()
    def fine(): return "fine"

    def f(name): return globals()[name]()
"""

ENDINGS = {
    **dict.fromkeys(("swallows", "hides", "counts", "polls"), {"kind": "hung", "why": "steps"}),
    **dict.fromkeys(("blocks", "pends"), {"kind": "hung", "why": "never-settles"}),
    "recurses": {"kind": "hung", "why": "stack"},
    "catches_exit": {"kind": "exited", "code": 2},
    "exits": {"kind": "exited", "code": 1},
    **({"fills": {"kind": "hung", "why": "memory"}} if sys.platform == "linux" else {}),
}


def test_a_call_that_does_not_return_leaves_the_next_one_unharmed(start):
    executor = start(MISBEHAVING)
    for name, ending in ENDINGS.items():
        assert executor.call(name)["result"] == ending, name
        assert executor.value("fine") == "fine"
    assert executor.call("swallows")["steps"] == 10_000


def test_only_a_type_error_of_the_language_is_native(start):
    executor = start("def f(x):\n    if x == 0: raise TypeError('own')\n    return x.upper() < 1")
    assert [executor.call(x)["result"].get("native") for x in (0, 1, "a")] == [None, True, True]


def test_standard_input_is_empty_and_floods_are_cut_short(script):
    executor = script()
    assert executor.call("input()")["result"]["error"]["classes"][0] == "EOFError"
    flood = "import os; os.write(1, b'{}\\n'); print('x' * 5_000_000, %r)"
    one, other = executor.call(flood % "a")["output"], executor.call(flood % "b")["output"]
    assert one != other
    assert len(one) < 2100
    assert "output" not in executor.call("pass")


def test_logs_and_warnings_are_output_without_their_place(script):
    source = "import logging, warnings; logging.getLogger('a').info('n=%d', 1); warnings.warn('old')"
    assert script().call(source)["output"] == "INFO: n=1\nUserWarning: old\n"


def test_patched_builtins_do_not_reach_the_executor(start):
    executor = start("""
        import builtins, json
        json.dumps = json.loads = None
        def f(items):
            builtins.sorted = builtins.len = builtins.print = builtins.type = builtins.open = None
            return {*items}
    """)
    assert [executor.value([2, 1]), executor.value([3])] == [{"$": "set", "items": [1, 2]}, {"$": "set", "items": [3]}]


def test_threads_and_servers_started_at_import_hold_nothing_up(start):
    executor = start("""
        import atexit, http.server, threading, time
        server = http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler)
        threading.Thread(target=server.serve_forever).start()
        threading.Timer(3600, print).start()
        atexit.register(time.sleep, 3600)
        def f(): return server.server_port
    """)
    assert executor.value() == 0
    assert executor.close() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux signals the death of a parent")
def test_the_executor_dies_with_its_parent(start, python, tmp_path):
    parent = tmp_path / "parent"
    parent.write_text(f'#!/bin/sh\n"{python}" "$@"\nexit')
    parent.chmod(0o755)
    process = start("def f(): pass", python=str(parent)).process
    process.kill()
    assert select.select([process.stdout], [], [], 60)[0]
    assert process.stdout.read() == b""


LAZY = """
    import asyncio, time

    async def after(seconds):
        await asyncio.sleep(seconds)
        return seconds

    async def race():
        started = time.monotonic()
        order = [await done for done in asyncio.as_completed([after(3600), after(60)])]
        return [order, round(time.monotonic() - started)]

    async def times_out(): await asyncio.wait_for(after(10), 1)
    def runs(): return asyncio.run(after(5))

    def generates():
        yield 1
        raise ValueError

    async def streams():
        for n in (1, 2): yield await after(n)

    def f(name): return globals()[name]()
"""


@pytest.fixture
def lazy(start):
    return start(LAZY)


def test_coroutines_run_on_the_pinned_clock(lazy):
    assert lazy.call("race")["result"] == {"kind": "returned", "value": [[60, 3600], 3600], "promise": True}
    assert lazy.call("runs")["result"] == {"kind": "returned", "value": 5}
    timed_out = lazy.call("times_out")["result"]
    assert (timed_out["error"]["classes"][0], timed_out["promise"]) == ("TimeoutError", True)


def test_generators_give_their_values_and_their_end(lazy):
    generated = lazy.value("generates")
    assert (generated["items"], generated["end"]["error"]["classes"][0]) == ([1], "ValueError")
    end = {"kind": "returned", "value": None}
    assert lazy.value("streams") == {"$": "iterator", "items": [1, 2], "async": True, "end": end}
