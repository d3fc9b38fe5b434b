"""The clock and the random source are pinned; effects are recorded, answered and undone."""

import json
import socket

import pytest

DRAWS = (
    "import random, secrets, uuid\n"
    "result = [random.random(), random.Random().random(), secrets.token_hex(), str(uuid.uuid4()), str(uuid.uuid1())]"
)


def test_the_clock_moves_only_by_sleeping_and_is_put_back(script):
    executor = script()
    source = (
        "import datetime as d, time; first = d.datetime.now(); time.sleep(86400)\n"
        "result = [str(first), str(d.date.today()), time.strftime('%d'), type(first) is d.datetime]"
    )
    assert executor.value(source) == executor.value(source) == ["2024-05-15 10:20:30.400000", "2024-05-16", "16", True]


def test_a_loop_that_watches_the_clock_ends(script):
    source = "import time; end = time.monotonic() + 1\nwhile time.monotonic() < end: pass\nresult = 'waited'"
    assert script().value(source) == "waited"


def test_draws_depend_on_the_seed_alone(script):
    executor = script()
    first, again, calm = executor.run([{"args": [DRAWS]}, {"args": [DRAWS]}, {"args": ["pass"]}])
    assert first["result"] == again["result"] == script().call(DRAWS)["result"]
    assert (first["random"], calm.get("random")) == (True, None)
    other = executor.run([{"args": [DRAWS]}], seed=2)[0]["result"]["value"]
    assert not set(other) & set(first["result"]["value"])


def test_the_order_of_imports_does_not_move_the_draws(start):
    source = "import {}\ndef f(): return random.random()"
    assert start(source.format("random")).value() == start(source.format("uuid, random")).value()


def test_a_write_in_a_shared_root_asks_for_a_copy(script):
    executor = script()
    request = {"type": "run", "inputs": [{"args": ["open('new.txt', 'w')"]}], "seed": 1, "steps": 100}
    assert executor.ask(request) == {"type": "needs-copy"}
    assert not (executor.root / "new.txt").exists()


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("open('data/a.txt', 'a').write('!')", {"data/a.txt": "old!"}),
        ("import pathlib; pathlib.Path('data/a.txt').write_text('old')", {}),
        ("import os; os.remove('data/a.txt')", {"data/a.txt": None}),
        ("import shutil; shutil.rmtree('data')", {"data/": None, "data/a.txt": None}),
        ("import os; os.rename('data', 'moved')", {"data/": None, "data/a.txt": None, "moved/a.txt": "old"}),
        ("import os; os.makedirs('x/y'); os.chdir('x'); open('y/b', 'w').write('b'); os.chdir('..')", {"x/y/b": "b"}),
        ("import tempfile; tempfile.NamedTemporaryFile().close()", {}),
    ],
)
def test_files_left_behind_are_reported_and_restored(script, source, left):
    executor = script({"data/a.txt": "old"}, writable=True)
    expected = [{"kind": "file", "path": f"<root>/{path}", "content": content} for path, content in left.items()]
    for _ in range(2):
        outcome = executor.call(source)
        assert (outcome["result"]["kind"], outcome.get("effects", [])) == ("returned", expected)
    assert sorted(path.name for path in executor.root.rglob("*")) == ["a.txt", "data", "m.py"]
    assert (executor.root / "data/a.txt").read_text() == "old"


def test_the_environment_is_restored(script):
    executor = script()
    executor.call("import os; os.environ['LEFT'] = '1'")
    assert executor.value("import os; result = os.getenv('LEFT')") is None


def test_writes_outside_are_refused(script, tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("kept")
    executor = script(writable=True)
    (executor.root / "link").symlink_to(kept)
    for source in (f"open({str(kept)!r}, 'w')", f"import os; os.remove({str(kept)!r})", "open('link', 'w')"):
        outcome = executor.call(source)
        assert outcome["result"]["error"]["classes"][0] == "PermissionError"
        assert outcome["effects"] == [
            {"kind": "refused", "what": f"{'removing' if 'remove' in source else 'writing'} {kept}"}
        ]
    assert kept.read_text() == "kept"


@pytest.fixture
def port():
    """A listener of the test's own, which nothing may reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_sockets_are_refused(script, port):
    outcome = script().call(f"import socket; socket.socket().connect(('127.0.0.1', {port}))")
    assert outcome["effects"] == [{"kind": "refused", "what": f"a socket for 127.0.0.1:{port}"}]


CLIENTS = {
    "urllib.request": "result = client.urlopen(client.Request(url, b'{\"n\": 1}', headers)).read().decode()",
    "requests": "result = client.post(url, json={'n': 1}, headers=headers).text",
    "httpx": "result = client.post(url, json={'n': 1}, headers=headers).text",
}


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("client", CLIENTS)
def test_a_request_reads_the_same_from_every_client(script, port, client, scheme):
    executor = script()
    if executor.call(f"import {client}")["result"]["kind"] == "threw":
        pytest.skip(f"{client} is not installed")
    url, headers = f"{scheme}://127.0.0.1:{port}/a?b=1", {"content-type": "application/json", "x-key": "k"}
    source = f"import {client} as client; url, headers = {url!r}, {headers!r}\n{CLIENTS[client]}"
    outcome = executor.call(source, reply={"status": 201, "body": "made"})
    assert outcome["result"] == {"kind": "returned", "value": "made"}
    body = {"$": "object", "entries": [["n", 1]]}
    sent = {"kind": "request", "method": "POST", "url": url, "headers": [*map(list, headers.items())], "body": body}
    assert outcome["effects"] == [sent]
    assert "refused" in json.dumps(executor.call(source, reply={"status": 0, "body": ""})["result"])


def test_a_subprocess_is_recorded_and_never_started(script):
    executor = script(writable=True)
    for source in (
        "import subprocess; result = subprocess.check_output(['touch', 'a b'], text=True) == 'said'",
        "import subprocess; result = subprocess.run('touch \"a b\"', shell=True).returncode == 0",
        "import os; result = os.popen('touch \"a b\"').read() == 'said'",
        "import os; result = os.system('touch \"a b\"') == 0",
        "import asyncio; result = asyncio.run(asyncio.create_subprocess_exec('touch', 'a b')).returncode == 0",
    ):
        outcome = executor.call(source, reply={"status": 200, "body": "said"})
        assert outcome["result"] == {"kind": "returned", "value": True}
        words = ["sh", "-c", 'touch "a b"'] if '"a b"' in source else ["touch", "a b"]
        assert outcome["effects"] == [{"kind": "subprocess", "command": words}]
    assert not (executor.root / "a b").exists()


def test_what_an_import_does_inside_a_call_is_no_effect(script):
    executor = script({"noisy.py": "import os\nos.system('uname')\nopen('table', 'w').close()"}, writable=True)
    assert "effects" not in executor.call("import noisy")
    assert (executor.root / "table").exists()


def test_work_left_running_belongs_to_its_input(start):
    executor = start("""
        import asyncio, os
        async def later():
            await asyncio.sleep(60)
            os.system("task")
        async def f():
            asyncio.ensure_future(later())
    """)
    assert executor.call()["effects"] == [{"kind": "subprocess", "command": ["sh", "-c", "task"]}]


def test_a_thread_left_running_belongs_to_its_input(script):
    outcome = script().call("import os, threading; threading.Thread(target=os.system, args=['thread']).start()")
    assert outcome["effects"] == [{"kind": "subprocess", "command": ["sh", "-c", "thread"]}]


def test_an_import_inside_a_call_does_not_move_its_draws(script):
    executor = script({"keyed.py": "import os\nKEY = os.urandom(8)"})
    source = "import keyed, uuid; result = uuid.uuid4()"
    assert executor.value(source) == executor.value(source)


def test_context_variables_start_afresh_and_none_hashes_alike(start):
    executor = start("""
        from contextvars import ContextVar
        depth = ContextVar("depth")
        depth.set(1)
        def f():
            depth.set(depth.get() + 1)
            return [depth.get(), hash(None)]
    """)
    assert [executor.value(), executor.value()] == [[2, 0xFCA86420]] * 2


def test_the_locks_and_values_of_multiprocessing_need_no_shared_memory(start):
    executor = start("""
        import multiprocessing as mp

        def f():
            lock, again, count, queue, event = mp.Lock(), mp.RLock(), mp.Value("i", 1), mp.Queue(), mp.Event()
            with lock, again, again, count.get_lock():
                count.value += 1
                queue.put(lock.acquire(timeout=60))
            return [count.value, queue.get(), lock.acquire(False), event.wait(0), event.set(), event.is_set()]
    """)
    outcome = executor.call()
    assert outcome["result"] == {"kind": "returned", "value": [2, False, True, False, None, True]}
    assert "effects" not in outcome
