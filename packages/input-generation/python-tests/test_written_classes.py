"""Calls that need a class which only a test or a page of documentation defines."""

import pytest

TAKES = "def f(item):\n    return vars(item)"
DECORATES = "def mark(cls=None, **options):\n    return cls\n\nshort = mark"


def written(describe, source, test, name="f", file="tests/test_code.py"):
    return describe(source, name, files={file: test}).get("written", [])


def test_a_class_comes_with_what_it_needs_and_no_more(describe):
    test = """
        import os
        from dataclasses import dataclass
        from shop.code import f

        SIZE = 3

        @dataclass
        class Inner:
            size: int = SIZE

        def test_it():
            os.remove("x")
            @dataclass
            class Outer:
                inner: Inner
            f(Outer(Inner(1)))
    """
    [call] = written(describe, TAKES, test)
    [outer] = call["args"]
    assert outer["maker"]["source"].splitlines() == [
        "from dataclasses import dataclass",
        "SIZE = 3",
        *("@dataclass", "class Inner:", "    size: int = SIZE"),
        *("@dataclass", "class Outer:", "    inner: Inner"),
    ]
    assert outer["args"][0]["maker"] == {**outer["maker"], "name": "Inner"}


@pytest.mark.parametrize(
    "body",
    [
        "class C:\n        def save(self): pass",
        "class C:\n        path = tmp_path",
        "seen = []\n    class C:\n        log = seen",
        "from unittest.mock import Mock\n    class C:\n        store = Mock()",
        "from absent_package import Base\n    class C(Base): pass",
    ],
)
def test_what_needs_the_running_test_is_left_out(describe, body):
    assert written(describe, TAKES, f"from shop.code import f\ndef test_it(tmp_path):\n    {body}\n    f(C())") == []


def test_a_class_of_other_code_is_not_copied(describe):
    assert written(describe, TAKES, "from shop.code import f\nclass C: pass\nf(C())", file="shop/user.py") == []


def test_a_decorator_gets_the_class_as_it_reaches_it(describe):
    test = """
        from dataclasses import dataclass
        from functools import total_ordering
        from shop import code

        @total_ordering
        @code.short(frozen=True)
        @dataclass
        class C:
            x: int
    """
    [call] = written(describe, DECORATES, test, "mark")
    assert call["kwargs"] == [["frozen", True]]
    source = call["onResult"][0]["args"][0]["to"]["source"]
    assert source == "from dataclasses import dataclass\n@dataclass\nclass C:\n    x: int"


def test_documentation_needs_no_import(describe):
    [call] = written(describe, DECORATES, ">>> @mark\n... class C:\n...     x = 1\n", "mark", "docs/use.md")
    assert call["args"][0]["to"]["source"] == "class C:\n    x = 1"
