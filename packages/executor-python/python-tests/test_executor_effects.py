"""What a call leaves changed is reported and put back, and an installed package stays as it is."""

FILES = {"data/a.txt": "own", "vendor/dep/a.txt": "other"}
IMPORTS = "import os, shutil, subprocess; from pathlib import Path\n"


def test_no_call_changes_a_folder_outside_through_its_link(script, tmp_path):
    real = tmp_path / "installed" / "dep"
    real.mkdir(parents=True)
    (real / "a.txt").write_text("real")
    executor = script(FILES, writable=True)
    (executor.root / "dep").symlink_to(real)

    def look():
        return [(path.name, path.stat().st_mode, path.stat().st_mtime_ns, path.read_text()) for path in real.iterdir()]

    before = look()
    folder = "folder = os.open('dep', os.O_RDONLY); "
    for source in (
        "shutil.rmtree('dep/')",
        "shutil.rmtree('dep/../dep', ignore_errors=True)",
        "shutil.copytree('vendor', '.', dirs_exist_ok=True)",
        "shutil.move('dep/', 'taken')",
        "Path('dep/a.txt').unlink()",
        "Path('dep/a.txt').touch()",
        "os.truncate('dep/a.txt', 0)",
        "os.mkfifo('dep/pipe')",
        "os.link('dep/a.txt', 'second'); open('second', 'w').close()",
        "os.fchmod(os.open('dep/a.txt', os.O_RDONLY), 0o777)",
        folder + "os.open('a.txt', os.O_WRONLY | os.O_TRUNC, dir_fd=folder)",
        folder + "os.chmod('a.txt', 0o777, dir_fd=folder)",
        folder + "os.unlink('a.txt', dir_fd=folder)",
    ):
        kinds = [effect["kind"] for effect in executor.call(IMPORTS + source)["effects"]]
        assert ("refused" in kinds, look()) == (True, before), source
    for source in (
        "os.rename('data', 'moved'); os.symlink('dep', 'data')",
        "os.remove('dep'); shutil.copytree('vendor/dep', 'dep')",
    ):
        assert (executor.call(IMPORTS + source)["result"]["kind"], look()) == ("returned", before), source
        assert [(executor.root / name / "a.txt").read_text() for name in ("dep", "data")] == ["real", "own"]


def test_what_a_call_leaves_changed_is_reported_and_put_back(script):
    executor = script(FILES, writable=True)
    for source, left in {
        "os.environ['A'] = '1'; del os.environ['TZ']; os.putenv('B', 'x')": {"$A": "1", "$B": "x", "$TZ": None},
        "os.environ['A'] = '1'; os.environ.pop('A')": {},
        "os.chdir('data'); os.umask(0o77)": {"the umask": "077", "the working folder": "<root>/data"},
        "Path('a').touch(0o644)": {"<root>/a": ""},
        "os.fchmod(os.open('data/a.txt', os.O_RDONLY), 0o700)": {"the mode of <root>/data/a.txt": "700"},
        "os.makedirs('a/b')": {"<root>/a/b/": {"$": "named", "name": "an empty folder"}},
        "os.symlink('data', 'a')": {"<root>/a": {"$": "named", "name": "a link to data"}},
        "shutil.rmtree('gone', ignore_errors=True)": {"<root>/gone, if it is there": None},
        "Path('a').unlink(missing_ok=True); Path('a').touch()": {"<root>/a": ""},
    }.items():
        expected = [{"kind": "file", "path": path, "content": content} for path, content in left.items()]
        assert [executor.call(IMPORTS + source).get("effects", []) for _ in range(2)] == [expected] * 2, source


def test_a_subprocess_is_recorded_with_its_folder_environment_and_input(script):
    executor = script(FILES)
    options = "['tool'], cwd='data', env={**os.environ, 'A': '1'}"
    for source in (
        f"subprocess.run({options}, input='own', text=True)",
        f"subprocess.check_call({options}, stdin=open('data/a.txt'))",
        f"with subprocess.Popen({options}, stdin=subprocess.PIPE) as child: child.stdin.write(b'own')",
        f"import asyncio\nasync def main():\n child = await asyncio.create_subprocess_exec(*{options}, stdin=-1)\n"
        " child.stdin.write(b'o'); await child.stdin.drain(); await child.communicate(b'wn')\nasyncio.run(main())",
        "os.chdir('data'); os.environ['A'] = '1'; subprocess.run(['tool'], input=b'own')",
    ):
        command = ["env", "-C", "<root>/data", "A=1", "tool", "<<<", "own"]
        assert executor.call(IMPORTS + source)["effects"][0] == {"kind": "subprocess", "command": command}, source
