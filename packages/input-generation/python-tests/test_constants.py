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
