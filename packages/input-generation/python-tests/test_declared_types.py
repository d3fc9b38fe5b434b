import sys

import pytest

IMPORTS = """
import collections, collections.abc as abc, datetime, decimal, enum, fractions, os, pathlib, re, uuid
from typing import *
class Size(enum.Enum):
    S = 1
    L = 2
UserId = NewType("UserId", int)
T = TypeVar("T")
Number = TypeVar("Number", bound="float")
Pair = Tuple[T, T]
Tree = Union[int, List["Tree"]]
"""

HINTS = {
    "bool": "booleans",
    "bytes": "bytes",
    "Optional[str]": "text | none",
    "Union[int, float]": "integers | floats",
    "Literal['a', 1, None, Size.S]": '"a" 1 null Size.S',
    "Size": "Size.S Size.L",
    "UserId": "integers",
    "Number": "floats",
    "AnyStr": "text",
    "T": "anything",
    "Any": "anything",
    "list": "list[anything]",
    "List[int]": "list[integers]",
    "dict[str, set[int]]": "dict[text, set[integers]]",
    "Tuple": "tuple[anything]",
    "tuple[int, ...]": "tuple[integers]",
    "tuple[int, str]": "(integers, text)",
    "Tuple[()]": "()",
    "Pair[str]": "(text, text)",
    "Sequence[int]": "list[integers] | tuple[integers]",
    "abc.Iterable[str]": "list[text] | tuple[text] | iterator[text]",
    "AsyncIterator[int]": "async-iterator[integers]",
    "collections.deque[int]": "deque(arg1: list[integers])",
    "DefaultDict[str, int]": "defaultdict(arg1: int, arg2: dict[text, integers])",
    "Callable[[int], str]": "-> text",
    "Callable[..., Awaitable[None]]": "async -> nothing",
    "Type[Size]": "Size",
    "IO[bytes]": "BytesIO",
    "TextIO": "StringIO",
    "decimal.Decimal": "decimal",
    "fractions.Fraction": "fraction",
    "datetime.date": "date",
    "datetime.timedelta": "timedelta",
    "uuid.UUID": "uuid",
    "pathlib.Path": "path",
    "re.Pattern[str]": "regexp",
    "Annotated[int, 'a note']": "integers",
}


@pytest.mark.parametrize("prefix", ["", "from __future__ import annotations"], ids=["objects", "text"])
@pytest.mark.parametrize("hint", HINTS)
def test_a_hint_reads_the_same_as_an_object_and_as_text(describe, hint, prefix):
    found = describe(f"{prefix}{IMPORTS}def f(x: {hint}): ...")
    assert (found.shape("x"), found.origins["x"]) == (HINTS[hint], "declared")


def test_a_recursive_alias_ends(describe):
    assert "itself" in describe(f"{IMPORTS}def f(x: Tree): ...").shape("x")


def test_syntax_that_the_interpreter_cannot_run(describe):
    assert describe("def f(x: 'int | list[str | None]'): ...").shape("x") == "integers | list[text | none]"


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs the `type` statement")
def test_type_statements_and_type_parameters(describe):
    found = describe("type Many[T] = list[T]\ndef f[N: int](x: Many[str], y: 'N'): ...")
    assert (found.shape("x"), found.shape("y")) == ("list[text]", "integers")


def test_an_unresolvable_name_spoils_only_its_own_place(describe):
    found = describe("def f(a: 'Gone', b: 'int', c: 'Gone | str', d: 'list[Gone]', e: 'not a type'): return a.size + 1")
    assert found.origins == {"a": "guessed", "b": "declared", "c": "declared", "d": "declared", "e": "guessed"}
    assert [found.shape(name) for name in "abcd"] == ["instance{size: integers}", "integers", "text", "list[]"]


def test_names_imported_for_type_checking_and_quoted_in_another_module(describe):
    source = """
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from .models import Boxes
            from missing import Gone
            Width = int | None
        def f(boxes: "Boxes", width: "Width", gone: "Gone"): ...
    """
    models = """
        import dataclasses, typing
        Boxes = typing.List["Box"]
        @dataclasses.dataclass
        class Box:
            width: int
    """
    found = describe(source, files={"shop/models.py": models})
    assert (found.shape("boxes"), found.shape("width")) == ("list[Box(width: integers)]", "integers | none")
    assert found["definitions"]["Box"]["makers"][0]["maker"] == {"module": "shop/models.py", "name": "Box"}
    assert found.origins["gone"] == "guessed"


def test_bounds_narrow_and_other_conditions_make_it_a_guess(describe):
    found = describe("""
        from types import SimpleNamespace as Meta
        from typing import Annotated
        def f(a: Annotated[int, Meta(gt=0), Meta(le=9.5)], b: "Annotated[str, Meta(max_length=3)]",
              c: Annotated[int, Meta(multiple_of=2)], d: Annotated[float, Meta(gt=0)]): ...
    """)
    assert found.spec("a") == {"kind": "integers", "min_value": 1, "max_value": 9}
    assert found.spec("b") == {"kind": "text", "max_size": 3}
    assert found.origins["c"] == "guessed"
    assert found.spec("d")["min_value"] > 0


def test_each_way_of_passing(describe):
    found = describe("def f(a: int, /, b: str = None, *c: float, d: bool, **e: bytes): ...")
    passing = [(each["passing"], "optional" in each) for each in found.parameters.values()]
    assert passing == [("position", False), ("either", True), ("rest", False), ("name", False), ("named-rest", False)]
    assert [found.shape(name) for name in "bce"] == ["text | none", "floats", "bytes"]


@pytest.mark.parametrize("decorator", ["functools.lru_cache", "plain", "Held", "functools.singledispatch"])
def test_a_decorated_function(describe, decorator):
    found = describe(f"""
        import functools
        def plain(inner):
            return lambda *args, **kwargs: inner(*args, **kwargs)
        class Held:
            def __init__(self, inner): self._inner = inner
            def __call__(self, *args): return self._inner(*args)
        @{decorator}
        def f(x: int): ...
    """)
    assert found.shape("x") == "integers"


def test_a_wrapper_that_supplies_an_argument(describe):
    found = describe("""
        import functools
        def with_rate(inner):
            return functools.wraps(inner)(lambda cents: inner(0.2, cents))
        @with_rate
        def f(rate: float, cents: int): ...
    """)
    assert list(found.parameters) == ["cents"]


def test_a_sibling_stub(describe):
    stub = "from decimal import Decimal\ndef f(x: Decimal, y: int = ...) -> None: ..."
    found = describe("def f(x, y=3): ...", files={"shop/code.pyi": stub})
    assert (found.shape("x"), found.spec("y")["examples"], found.origins["x"]) == ("decimal", [3], "declared")


def test_overloads_keep_their_arguments_together(describe):
    found = describe("""
        from typing import overload
        @overload
        def f(a: int, b: int): ...
        @overload
        def f(a: str, b: str): ...
        def f(a, b): return a + b
    """)
    kinds = [[each["spec"]["kind"] for each in form["parameters"]] for form in found["forms"]]
    assert kinds == [["integers", "integers"], ["text", "text"]]
