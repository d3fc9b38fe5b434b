"""A revision is imported as its project would import it."""

import json
import subprocess

import pytest

WHO = "def f(): return [__name__, VALUE]\n"
LAYOUTS = {
    "package": ("shop/cart.py", ".", "shop.cart", {"shop/__init__.py": "VALUE = 1"}, "from . import VALUE"),
    "package itself": ("shop/__init__.py", ".", "shop", {"shop/v.py": "VALUE = 1"}, "from .v import VALUE"),
    "src": ("src/shop/cart.py", "src", "shop.cart", {"src/shop/__init__.py": "VALUE = 1"}, "from shop import VALUE"),
    "unlisted": ("lib/shop/cart.py", ".", "shop.cart", {"lib/shop/__init__.py": "VALUE = 1"}, "from shop import *"),
    "namespace": ("ns/shop/cart.py", ".", "ns.shop.cart", {"ns/v.py": "VALUE = 1"}, "from ..v import VALUE"),
    "script": ("tools/run.py", ".", "tools.run", {"tools/v.py": "VALUE = 1"}, "from v import VALUE"),
    "dotted folder": ("v1.2/run.py", ".", "run", {"v1.2/v.py": "VALUE = 1"}, "from v import VALUE"),
    "main": ("shop/__main__.py", ".", "shop.__main__", {"shop/__init__.py": "VALUE = 1"}, "from . import VALUE"),
    "standard name": ("shop/json.py", ".", "shop.json", {"shop/__init__.py": ""}, "import json\nVALUE=json.loads('1')"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_is_imported_under_its_own_name(start, layout):
    file, path, name, others, imports = LAYOUTS[layout]
    executor = start({file: f"{imports}\n{WHO}", **others}, file=file, paths=(path,))
    assert executor.value() == [name, 1]
    assert not list(executor.root.rglob("__pycache__"))


def test_a_module_named_like_a_standard_one_shadows_it_for_the_project_only(start):
    source = "import calendar, http.cookiejar\ndef f(): return [calendar.OWN, http.cookiejar.timegm.__module__]"
    assert start({"m.py": source, "calendar.py": "OWN = 1"}).value() == [1, "calendar"]


def test_setup_is_imported_first(start):
    files = {"m.py": "import os\nMODE = os.environ['MODE']\ndef f(): return MODE"}
    executor = start({**files, "boot.py": "import os\nos.environ['MODE'] = 'on'"}, setup=["boot.py"])
    assert [executor.value(), executor.value()] == ["on", "on"]


@pytest.mark.parametrize(
    ("source", "stage", "reason"),
    [
        ("\nx = 1\nraise RuntimeError('no key')", "load", "RuntimeError: no key (m.py:2)"),
        ("import absent_package", "load", "No module named 'absent_package'"),
        ("def f(:", "load", "SyntaxError"),
        ("import sys\nsys.exit(3)", "load", "it exits with code 3"),
        ("import os\nos._exit(4)", "load", "it exits with code 4"),
        ("import threading\nthreading.Event().wait()", "load", "it does not finish"),
        ("if False:\n    def f(): pass", "reach", "f does not exist once m.py has been imported"),
    ],
)
def test_a_failure_says_why(start, source, stage, reason):
    loaded = start(source).loaded
    assert (loaded["type"], loaded["stage"]) == ("failed", stage)
    assert reason in loaded["reason"]


def test_cached_code_serves_another_copy_of_the_root_but_not_other_source(start):
    source = "def f(): return f.__code__.co_filename"
    first, second = start(source), start(source)
    assert first.value() == second.value() == "<root>/m.py"
    assert first.loaded == second.loaded
    assert start("def f(): return 2").value() == 2


def test_describe_hands_the_imported_module_to_the_describer(start, tmp_path):
    (tmp_path / "confidence_describe").mkdir()
    describer = "def describe(request, root, module, _): return {'doc': getattr(module, request['name']).__doc__}"
    (tmp_path / "confidence_describe/__init__.py").write_text(describer)
    executor = start("def f(): 'Says.'", settings={"describer": str(tmp_path)})
    described = executor.ask({"type": "describe", "request": {"file": "m.py", "name": "f"}})
    assert described == {"type": "described", "signature": {"doc": "Says."}}
    assert executor.ask({"type": "describe", "request": {"file": "m.py", "name": "g"}})["stage"] == "describe"
    assert executor.close() == 0


# Each is how one family of build tools links an environment to the package in {source}.
REDIRECTING_FINDER = """
import importlib.util, os, sys
MAPPING = {{"shop": {source!r} + "/shop"}}
class Finder:
    def find_spec(name, path=None, target=None):
        if name in MAPPING and os.path.exists(MAPPING[name]):
            return importlib.util.spec_from_file_location(name, MAPPING[name] + "/__init__.py")
sys.meta_path.{add}Finder)
"""
EDITABLE_STYLES = {
    "path": lambda source: {"shop.pth": source},
    "imported at start-up": lambda source: {"shop.pth": f"{source}\nimport shop"},
    "last finder": lambda source: {
        "shop.pth": "import __editable___shop_finder",
        "__editable___shop_finder.py": REDIRECTING_FINDER.format(source=source, add="append("),
    },
    "first finder": lambda source: {
        "shop.pth": "import _shop_finder",
        "_shop_finder.py": REDIRECTING_FINDER.format(source=source, add="insert(0, "),
    },
}


@pytest.fixture
def start_beside_editable(start, python, tmp_path):
    """The environment lies in the working tree, and the revision's package in a folder that the project never lists."""

    def start_executor(style, source, visible=True):
        tree = tmp_path / "tree"
        subprocess.run([python, "-m", "venv", "--without-pip", tree / ".venv"], check=True)
        [site] = tree.glob(".venv/lib/*/site-packages")
        files = {site / name: text for name, text in EDITABLE_STYLES[style](str(tree / "lib")).items()}
        files[site / "installed.py"] = "VALUE = 'installed'"
        if visible:
            files[tree / "lib/shop/__init__.py"] = files[tree / "lib/shop/added.py"] = "VALUE = 'working tree'"
            files[tree / "lib/shop.egg-info/PKG-INFO"] = "Name: shop\nVersion: 1.2"
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        revision = {"m.py": source, "lib/shop/__init__.py": "VALUE = 'revision'"}
        return start(revision, python=str(tree / ".venv/bin/python"), settings={"workingTree": str(tree)})

    return start_executor


@pytest.mark.parametrize("style", EDITABLE_STYLES)
def test_an_editable_install_leads_to_the_revision(start_beside_editable, style, tmp_path):
    source = "import importlib, installed\ndef f(name): return importlib.import_module(name).VALUE"
    executor = start_beside_editable(style, source)
    assert [executor.value("shop"), executor.value("installed")] == ["revision", "installed"]
    assert "ModuleNotFoundError" in json.dumps(executor.call("shop.added"))
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize("style", ["path", "last finder"])
def test_an_editable_install_is_followed_where_the_working_tree_is_hidden(start_beside_editable, style):
    assert start_beside_editable(style, "import shop\ndef f(): return shop.VALUE", visible=False).value() == "revision"


def test_package_metadata_in_the_working_tree_is_still_found(start_beside_editable):
    source = "from importlib.metadata import version\ndef f(): return version('shop')"
    assert start_beside_editable("path", source).value() == "1.2"
