import ast
import colorsys
import fnmatch
import inspect
import shlex

import pytest
from confidence_mutate.decoys import decoys
from confidence_mutate.operators import mutants
from confidence_mutate.source import Source


def edited(text, list_edits):
    source = Source(text)
    return [
        (source.data[: e.start] + e.replacement.encode() + source.data[e.end :]).decode() for e in list_edits(source)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a not  in b", ["a in b"]),
        ("(a) + (b)", ["(a) - (b)"]),
        ("a //= b", ["a /= b"]),
        ("a and b and c", ["a or b and c", "a and b or c"]),
        ("x = not(a)", ["x = (a)"]),
        ("x = a.lower()", ["x = a.upper()"]),
        ("x = f'{a + 1}'", ['x = ""']),
        ("x = a if b else c", ["x = a if True else c", "x = a if False else c"]),
        ("def f(): return[a]", ["def f(): return None", "def f(): return []"]),
        ("while a: break", ["while False: break", "while a: continue"]),
        ("def f(a: Literal[1]) -> 'A':\n    'doc'\n    g()", ["def f(a: Literal[1]) -> 'A':\n    'doc'\n    pass"]),
    ],
)
def test_operators(text, expected):
    assert edited(text, mutants) == expected


@pytest.mark.parametrize("module", [colorsys, fnmatch, shlex])
def test_a_mutant_is_another_tree_and_a_decoy_the_same(module):
    text = inspect.getsource(module)
    tree = ast.dump(ast.parse(text))
    changed, same = edited(text, mutants)[::7], edited(text, decoys)[::3]
    assert changed and same
    assert tree not in {ast.dump(ast.parse(each)) for each in changed}
    assert {ast.dump(ast.parse(each)) for each in same} == {tree}
