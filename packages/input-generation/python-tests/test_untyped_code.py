import pytest

USES = {
    "return '[' + x": "text",
    "return x.strip().lower()": "text",
    "return x / 2": "integers | floats",
    "return list(range(x))": "integers",
    "return re.sub('a', 'b', x)": "text",
    "return ', '.join(x)": "list[text]",
    "return sum(x)": "list[integers | floats]",
    "return [a.upper() for a, b in x if b & 1]": "list[(text, integers)]",
    "return [r['qty'] << 1 for i, r in enumerate(sorted(x))]": "list[{qty: integers}]",
    "return x['a'].upper() + x.get('b', '')": "{a: text, b?: text}",
    "return [k + v.strip() for k, v in x.items()]": "dict[text, text]",
    "return x.owner.email.lower()": "instance{owner: instance{email: text}}",
    "x.save(1); return x.find_user(2).upper()": "stand-in{save: -> nothing, find_user: -> text}",
    "return x(1) << 2": "-> integers",
    "return '' if x is None else x.upper()": "text | none",
    "return untyped(x)": "text",
    "return typed(x)": "list[floats]",
    "x = str(x); return x.upper()": "anything",
}


@pytest.mark.parametrize("body", USES)
def test_the_body_shows_the_shape(describe, body):
    found = describe(f"import re\ndef untyped(a): return a.title()\ndef typed(a: list[float]): ...\ndef f(x): {body}")
    assert (found.shape("x"), found.origins["x"]) == (USES[body], "guessed")


def test_what_a_constructor_stores_is_shaped_by_the_other_methods(describe):
    source = """
        class Orders:
            def __init__(self, repo): self._repo = repo
            def total(self): return self._repo.get("a")["cents"] >> 1
    """
    found = describe(source, "Orders.total", "method")
    assert found.written(found["receiver"]) == "Orders(repo: stand-in{get: -> {cents: integers}})"


def test_defaults_names_and_keywords(describe):
    found = describe("def f(email, thing, mode=2, *, _cache={}, **options): return options.get('sep', ' ')")
    assert {name: found.shape(name) for name in ("email", "thing", "mode", "sep")} == {
        "email": "text",
        "thing": "anything",
        "mode": "integers",
        "sep": "text",
    }
    assert found.origins["mode"] == "shown"
    assert "_cache" not in found.parameters


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        (":type x: list of strings", "list[text]"),
        (":param int x: how many", "integers"),
        ("x (float or None, optional): a rate", "floats | none"),
        ("x : {'up', 'down'}", '"up" "down"'),
        (":param x: The size (an integer).", "integers"),
    ],
)
def test_docstring_types(describe, line, shape):
    found = describe(f'def f(x):\n    """Does it.\n\n    {line}\n    """')
    assert (found.shape("x"), found.origins["x"]) == (shape, "shown")


def test_a_type_comment(describe):
    assert describe("def f(a, b):\n    # type: (bytes, List[int]) -> None\n    pass").shape("b") == "list[integers]"


def test_doctests_and_documentation(describe):
    source = '''
        def f(x):
            """
            >>> rows = [1,
            ...         2]
            >>> f(rows)
            3
            """
    '''
    page = "```sh\nf(9)\n```\nThen:\n```python\nfrom shop.code import f\nf(x=[2 ** 3])\n```\n"
    found = describe(source, files={"README.md": page})
    assert found["examples"] == [{"args": [[1, 2]]}, {"args": [], "kwargs": [["x", [8]]]}]
    assert (found.shape("x"), found.origins["x"]) == ("like [[1, 2], [8]]", "shown")


def test_the_rows_of_a_parametrized_test_stay_together_and_misuse_is_left_out(describe):
    test = """
        import pytest
        from shop import code
        from json import loads as f
        raise SystemExit("a test file is never imported")
        ROWS = [("a", 1), pytest.param("b", -2, id="negative")]
        @pytest.mark.parametrize("a, b", ROWS)
        def test_f(a, b):
            code.f(a, b)
            f("another", "function")
            with pytest.raises(TypeError):
                code.f(None, None)
    """
    found = describe("def f(a, b): ...", files={"tests/test_f.py": test})
    assert found["examples"] == [{"args": ["a", 1]}, {"args": ["b", -2]}]


def test_a_test_shows_a_receiver_with_its_steps(describe):
    source = """
        class Stock:
            def __init__(self, size): ...
            def put(self, sku): ...
            def take(self, sku): ...
    """
    test = """
        from shop.code import Stock
        class TestStock:
            def setUp(self):
                self.stock = Stock(3)
            def test_take(self):
                self.stock.put("a")
                assert self.stock.take("b")
    """
    (example,) = describe(source, "Stock.take", "method", {"tests/test_stock.py": test})["examples"]
    assert (example["args"], example["receiver"]["args"]) == (["b"], [3])
    assert example["receiver"]["steps"] == [{"member": "put", "access": "call", "args": ["a"]}]


def test_a_typed_caller_shows_the_type(describe):
    assert describe("def f(x): ...\ndef caller(sizes: set[int]): f(sizes)").shape("x") == "set[integers]"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_page_as_people_save_it(describe, encoding):
    page = ">>> f('é')\r\n".encode(encoding)
    assert describe("def f(x): ...", files={"usage.txt": page})["examples"] == [{"args": ["é"]}]


def test_a_huge_expression_is_not_computed(describe):
    assert describe("def f(x): ...\ndef g(): f('a' * 10**12); f(9 ** 9 ** 9)")["examples"] == []


def test_what_functools_is_given_is_a_function(describe):
    found = describe("""
        import functools
        def f(key, owner): return functools.partial(key, owner)
    """)
    assert found.spec("key")["kind"] == "callbacks"


def test_a_key_function_is_not_only_the_one_that_examples_show(describe):
    found = describe("""
        def f(items, key=abs): return sorted(items, key=key)
        def g(): return f([1], key=round)
    """)
    assert "-> integers" in found.shape("key")
