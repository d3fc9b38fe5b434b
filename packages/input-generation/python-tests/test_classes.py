import pytest


def member_names(members):
    return [(each["name"], each["access"]) for each in members]


def test_records_and_generics(describe):
    found = describe("""
        from __future__ import annotations
        from dataclasses import dataclass, field
        from typing import Generic, NamedTuple, TypedDict, TypeVar
        T = TypeVar("T")
        class Point(NamedTuple):
            x: int
        class Extras(TypedDict, total=False):
            note: str
        class Row(Extras):
            at: Point
        @dataclass
        class Page(Generic[T]):
            items: list[T] = field(default_factory=list)
            seen: int = field(init=False, default=0)
            next: Page[T] | None = None
        def f(page: Page[Row]): ...
    """)
    assert found.shape("page") == "Page(items?: list[{note?: text, at: Point(x: integers)}], next?: itself | none)"
    assert found.origins == {"page": "declared"}


def test_pydantic_and_attrs_models(describe):
    pytest.importorskip("pydantic")
    pytest.importorskip("attrs")
    found = describe("""
        import attrs, pydantic
        class User(pydantic.BaseModel):
            age: int = pydantic.Field(ge=18, alias="years")
            tags: list[str] = []
        @attrs.define
        class Team:
            _lead: User
        def f(team: Team): ...
    """)
    assert found.shape("team") == "Team(lead: User(years: integers, tags?: list[text]))"
    assert found["definitions"]["User"]["makers"][0]["parameters"][0]["spec"]["min_value"] == 18


BASKET = """
    class Basket:
        def __init__(self, size: int): self._size = size
        @classmethod
        def small(cls): return cls(1)
        @staticmethod
        def limit(count: int) -> int: return count
        @property
        def size(self) -> int: return self._size
        @size.setter
        def size(self, value: int): self._size = value
        def add(self, sku: str): ...
        def __len__(self): return self._size
        def __repr__(self): return "Basket"
        def __hide(self, depth: int): ...
"""
PUBLIC = [("size", "get"), ("size", "set"), ("add", "call"), ("__len__", "call")]


@pytest.mark.parametrize(("name", "parameter"), [("Basket.add", "sku"), ("Basket.__hide", "depth")])
def test_a_receiver_has_makers_and_public_members(describe, name, parameter):
    found = describe(BASKET, name, "method")
    assert list(found.parameters) == [parameter]
    assert found.written(found["receiver"]) == "Basket(size: integers) / Basket.small()"
    assert member_names(found["receiver"]["members"]) == PUBLIC


def test_constructors_accessors_and_static_methods(describe):
    assert member_names(describe(BASKET, "Basket.__init__", "constructor")["resultMembers"]) == PUBLIC
    assert [form["access"] for form in describe(BASKET, "Basket.size", "accessor")["forms"]] == ["get", "set"]
    static = describe(BASKET, "Basket.limit", "static")
    assert (list(static.parameters), "receiver" in static) == (["count"], False)


def test_a_constructor_takes_what_it_forwards(describe):
    source = """
        class Base:
            def __init__(self, name: str, size: int = 1): ...
        class Box(Base):
            def __init__(self, lid: bool, **kwargs): super().__init__("box", **kwargs)
    """
    found = describe(source, "Box.__init__", "constructor")
    assert {name: each["passing"] for name, each in found.parameters.items()} == {"lid": "either", "size": "name"}


ABSTRACT = """
    import abc
    class Shape(abc.ABC):
        @abc.abstractmethod
        def area(self) -> float: ...
        def label(self) -> str: return str(self.area())
    class NamedMixin:
        def greet(self): return self.name
"""


@pytest.mark.parametrize("name", ["Shape.label", "NamedMixin.greet"])
def test_an_incomplete_class_is_received_by_a_subclass_in_a_module_not_yet_loaded(describe, name):
    square = """
        from .code import NamedMixin, Shape
        class Square(NamedMixin, Shape):
            def __init__(self, side: float): self.side, self.name = side, "square"
            def area(self): return self.side ** 2
    """
    found = describe(ABSTRACT, name, "method", {"shop/square.py": square})
    assert found.written(found["receiver"]) == "Square(side: floats)"


@pytest.mark.parametrize("name", ["Shape.label", "NamedMixin.greet"])
def test_an_incomplete_class_without_a_subclass_is_unbuildable(describe, name):
    assert "no subclass" in describe(ABSTRACT, name, "method")["unbuildable"]


def test_an_enum_member_receives(describe):
    found = describe("import enum\nclass Size(enum.Enum):\n S = 1\n L = 2\n def big(self): ...", "Size.big", "method")
    assert found.written(found["receiver"]) == "Size(arg1: 1 2)"


@pytest.mark.parametrize("head", ["Mailer(Protocol)", "Mailer(ABC)", "Mailer"])
def test_a_service_gets_a_stand_in(describe, head):
    found = describe(f"""
        from abc import ABC
        from typing import Protocol
        class {head}:
            sender: str
            async def send(self, to: str, *, urgent: bool = False) -> int: ...
        def f(mailer: Mailer): ...
    """)
    assert found.shape("mailer") == "stand-in{sender: text, send: async -> integers}"
    assert found.spec("mailer")["members"]["send"]["parameters"] == [
        {"name": "to"},
        {"name": "urgent", "default": False},
    ]
    assert found.origins == {"mailer": "declared"}


def test_what_rests_on_a_guess_is_not_declared(describe):
    found = describe("""
        from typing import Protocol
        class Loose:
            def __init__(self, size): self.size = size
        class Vague(Protocol):
            def fetch(self): ...
        def f(loose: list[Loose], vague: Vague): ...
    """)
    assert found.origins == {"loose": "guessed", "vague": "guessed"}


def test_a_class_that_needs_itself_gets_a_stand_in(describe):
    found = describe("""
        class Node:
            def __init__(self, parent: "Node", depth: int): self.depth = depth
        def f(node: Node): ...
    """)
    assert found.shape("node") == "stand-in{depth: integers}"


def test_leaving_out_an_unbuildable_parameter_does_not_shift_the_next(describe):
    found = describe("def f(a: int, b: 'Gone' = object(), c: int = 0, *d: int): ...")
    assert {name: each["passing"] for name, each in found.parameters.items()} == {"a": "either", "c": "name"}


def test_a_large_class_graph_is_cut_off(describe):
    def cls(index):
        links = ", ".join(f"p{step}: 'C{(index * 7 + step) % 400} | None'" for step in range(1, 8))
        return f"class C{index}:\n def __init__(self, {links}): ...\n"

    found = describe("".join(map(cls, range(400))) + "def f(x: C0): ...")
    assert 10 < len(found["definitions"]) <= 60
    assert found.origins == {"x": "declared"}


def test_a_proxy_that_raises_on_every_look_is_passed_over(describe):
    found = describe("""
        class Proxy:
            def __getattribute__(self, name): raise RuntimeError("outside a request")
            def __call__(self): ...
        request = Proxy()
        def f(count): return request.args.get(count + 1, request())
    """)
    assert found.shape("count") == "integers"


@pytest.mark.parametrize(
    ("source", "members"),
    [
        ("def f():\n def add(x): return x + 1\n return add", [""]),
        ("import typing\ndef f() -> typing.Callable[[int], int]: ...", [""]),
        ("class A:\n def go(self): ...\ndef f():\n made = A()\n return made", ["go"]),
        ("import contextlib\n@contextlib.contextmanager\ndef f(): yield", ["__enter__", "__exit__", "__exit__"]),
        ("def f(x):\n if x: return lambda: 1\n return 2", []),
    ],
)
def test_what_can_be_done_with_the_result(describe, source, members):
    assert [each["name"] for each in describe(source).get("resultMembers", ())] == members


def test_members_that_change_what_the_function_reads_prepare_it(describe):
    source = """
        from typing import Generic, TypeVar
        T = TypeVar("T")
        class Setting(Generic[T]):
            def __set__(self, owner, value): ...
        class Bus:
            retries = Setting[int]()
            def __init__(self): self._handlers, self._name = {}, ""
            def rename(self, name: str): self._name = name
            def on(self, topic: str): self._add(topic)
            def _add(self, topic): self._handlers.setdefault(topic, []).append(print)
            def emit(self): return len(self._handlers) * self.retries
    """
    members = describe(source, "Bus.emit", "method")["receiver"]["members"]
    assert member_names(each for each in members if each.get("prepares")) == [("on", "call"), ("retries", "set")]


def test_errors_include_the_kinds_that_the_body_tests_for(describe):
    found = describe("""
        import os
        from types import TracebackType
        HERE = os.path.dirname(__file__)
        def f(error: Exception, trace: TracebackType, folder: str = HERE):
            return isinstance(error, (KeyError, int)) and folder == HERE
    """)
    assert [found.resolved(each)["class"]["name"] for each in found.spec("error")["options"]] == [
        "Exception",
        "KeyError",
    ]
    assert found.shape("trace").startswith("TracebackType(")
    assert found.spec("folder") == {"kind": "text"}
    assert found["constants"]["strings"] == []
