import ast
import sys

import pytest
from confidence_extract.statements import summarize


def shapes(source):
    """Each definition's tree, without positions."""

    def shape(node):
        return (node["label"], [shape(child) for child in node["children"]])

    summary = summarize(ast.parse(source), "a.py", source.encode(), True)
    return {each["name"]: shape(each["syntax"]) for each in summary["definitions"]}, shape(summary["rest"])


@pytest.mark.parametrize(
    ("base", "head"),
    [
        ("def f(a): return a", 'def f(a):\n    """Docs."""\n    # why\n    return (a)'),
        ("def f(a, b=1): c = a", "def f(a: int, b: 'T' = 1) -> None:\n    d: int\n    c: int = cast(int, a)"),
        ("X = 'ab', 16", 'X: Final = (u"a" "b", 0x10)'),
        (
            "class C:\n    def f(self): pass",
            "@final\nclass C(Generic[T]):\n    n: int\n    @override\n    def f(self): ...",
        ),
        ("", "T = TypeVar('T')\nif TYPE_CHECKING:\n    from a import B\n    C = B"),
    ],
)
def test_what_cannot_change_behaviour_is_left_out(base, head):
    assert shapes(base) == shapes(head)


@pytest.mark.parametrize(
    ("base", "head"),
    [
        ("X = 1", "X = 1.0"),
        ("X = 1", "X = True"),
        ("X = 'a'", "X = b'a'"),
        ("X = a[1:]", "X = a[:1]"),
        ("X = a < b", "X = a <= b"),
        ("X = f(a=1)", "X = f(b=1)"),
        ("X = {**a, b: c}", "X = {a: b, **c}"),
        ("X = f'{a!r}'", "X = f'{a}'"),
        ("def f(a, b): pass", "def f(a, *, b): pass"),
        ("def f(): pass", "async def f(): pass"),
        ("def f():\n    if a: pass\n    else: b()", "def f():\n    if a: b()"),
        ("@dataclass\nclass C:\n    a: int\n    b: int", "@dataclass\nclass C:\n    b: int\n    a: int"),
        ("if a: X = 1\nelse: X = 2", "if b: X = 1\nelse: X = 2"),
    ],
)
def test_what_can_change_behaviour_is_kept(base, head):
    assert shapes(base)[0] != shapes(head)[0]


@pytest.mark.skipif(sys.version_info < (3, 10), reason="needs the match statement")
def test_a_case_is_a_step_at_its_pattern():
    source = "def f(a):\n    match a:\n        case None: return 1"
    [definition] = summarize(ast.parse(source), "a.py", source.encode(), True)["definitions"]
    [match] = definition["syntax"]["children"][0]["children"][1]["children"]
    case = match["children"][1]
    assert (case["role"], case["line"], case["column"]) == ("step", 3, 13)
