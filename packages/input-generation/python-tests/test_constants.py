def test_constants_of_the_function_its_module_and_its_helpers(describe):
    found = describe('''
        import re
        LIMIT = 60 * 60
        UNUSED = 777
        CODES = {"eu": 0.2}
        SKU = re.compile("[a-z]+", re.IGNORECASE)
        def helper(text): return re.match(r"\\d{3}", text) or text == "helped"
        def f(text: "str", floor=-5):
            """Not a constant."""
            if len(text) > LIMIT: raise ValueError("a message")
            return CODES.get(text) or SKU.match(text) or helper(text)
    ''')["constants"]
    assert found["numbers"] == [-5, 3600, 0.2]
    assert found["strings"] == ["eu", r"\d{3}", "helped"]
    assert found["patterns"] == [{"source": "[a-z]+", "flags": "i"}, {"source": r"\d{3}", "flags": ""}]


def test_caught_errors(describe):
    found = describe("""
        from contextlib import suppress
        class Declined(Exception): ...
        def f(pay):
            try:
                with suppress(KeyError): pay()
            except (Declined, KeyboardInterrupt): ...
    """)
    assert found["caught"] == [{"module": "", "name": "KeyError"}, {"module": "shop/code.py", "name": "Declined"}]


def test_the_shape_of_parsed_json_through_helpers(describe):
    found = describe("""
        import json
        from dataclasses import dataclass
        @dataclass
        class Buyer:
            name: str
            age: int = 0
        def load(raw): return json.loads(raw)["event"]
        def count(data: dict): return sum(item["quantity"] for item in data["items"])
        def f(raw: str):
            event = load(raw)
            return (count(event["data"]), Buyer(**event["buyer"])) if event.get("version") == "2" else None
    """)
    assert [found.written(each) for each in found["documents"]] == [
        "{event: {version?: text, data: {items: list[{quantity: integers}]}, buyer: {name: text, age?: integers}}}"
    ]


def test_capacities_are_limits_on_what_is_kept(describe):
    source = """
        from collections import deque
        class Cache:
            LIMIT = 8
            def __init__(self): self.items, self.log = {}, deque(maxlen=50)
            def get(self, key): return self.items.get(key) if len(key) < 30 else None
            def put(self, key):
                if len(self.items) > self.LIMIT: self.items.popitem()
        def f(items): return len(items) > 9
    """
    assert describe(source, "Cache.get", "method")["capacities"] == [50, 8]
    assert "capacities" not in describe(source)


def test_closures_in_a_tuple_or_a_dict_are_members(describe):
    source = """
        def f():
            def put(key: str): ...
            return put, 3, lambda: 1
        def g(): return {"get": lambda key: key}
    """
    assert [each["name"] for each in describe(source)["resultMembers"]] == ["[0]", "[2]"]
    assert [each["name"] for each in describe(source, "g")["resultMembers"]] == ['["get"]']


def test_the_shape_of_json_that_is_matched(describe):
    found = describe("""
        import json
        def f(text):
            match json.loads(text):
                case {"v": 2, "args": [str(first), *_]}: return first
    """)
    assert [found.written(each) for each in found["documents"]] == ["{v?: integers | floats, args?: list[text]}"]
