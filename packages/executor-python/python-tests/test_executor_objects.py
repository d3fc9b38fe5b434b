"""Receivers, sequences of calls and stand-ins."""

ACCOUNT = """
    class Account:
        def __init__(self, total=0, bonus=0): self._total = total + bonus
        @property
        def total(self): return self._total
        @total.setter
        def total(self, value): self._total = max(value, 0)
        def add(self, amount):
            if amount < 0: raise ValueError
            self._total += amount
            return self._total
        def __halve(self): return self._total // 2

    def counter(seen=[]):
        seen.append(1)
        return lambda n: len(seen) + n
"""


def reference(name, module="m.py"):
    return {"module": module, "name": name}


def step(member, *args, access="call"):
    return {"member": member, "access": access, "args": args}


def account(*args, steps=()):
    return {"$": "instance", "maker": reference("Account"), "args": args, "steps": steps}


def returned(value):
    return {"kind": "returned", "value": value}


def callback(name, *answers, **rest):
    return {"$": "callback", "name": name, "role": "read", "answers": answers, **rest}


def test_a_method_runs_among_the_receivers_steps(start):
    executor = start(ACCOUNT, "Account.add", "method")
    given = {"receiver": account(1, steps=[step("add", -1), step("add", 2)]), "later": [step("total", access="get")]}
    outcome = executor.call(4, **given)
    assert [result["kind"] for result in outcome["before"]] == ["threw", "returned"]
    assert (outcome["result"], outcome["later"]) == (returned(7), [returned(7)])
    assert outcome["state"]["entries"] == [["total", 7]]
    [without] = executor.run([{"args": [4], **given}], withoutCall=True)
    assert (without["result"], without["later"]) == (returned(None), [returned(3)])


def test_accessors_private_methods_and_constructors(start):
    total = start(ACCOUNT, "Account.total", "accessor")
    assert total.value(receiver=account(5), access="get") == 5
    assert total.call(-3, receiver=account(5), access="set")["state"]["entries"] == [["total", 0]]
    assert start(ACCOUNT, "Account.__halve", "method").value(receiver=account(8)) == 4
    made = start(ACCOUNT, "Account.__init__", "constructor").call(2, onResult=[step("add", 1)])
    assert (made["result"]["value"]["entries"], made["onResult"]) == ([["total", 2]], [returned(3)])


def test_an_argument_for_one_side_is_left_out_on_the_other(start):
    receiver = account(1, {"$": "only", "side": "head", "value": 10})
    totals = [
        start(ACCOUNT, "Account.add", "method", side=side).value(0, receiver=receiver) for side in ("base", "head")
    ]
    assert totals == [1, 11]


def test_earlier_calls_come_first_and_a_returned_function_is_called(start):
    outcome = start(ACCOUNT, "counter").call(earlier=[{"args": []}], onResult=[step("", 10)])
    assert outcome["onResult"] == [returned(12)]


def test_a_stand_in_answers_by_its_bound_arguments(start):
    executor = start("def f(get): return [[get(n), get(key=n), get(n, fresh=False)] for n in range(20)]")
    parameters = [{"name": "key"}, {"name": "fresh", "default": False}]
    outcome = executor.call(callback("get", {"returns": "a"}, {"returns": "b"}, parameters=parameters))
    assert {"".join(answers) for answers in outcome["result"]["value"]} == {"aaa", "bbb"}
    assert outcome["calls"][:3] == [{"name": "get", "args": [0], "role": "read", "answer": 0}] * 3


def test_a_cursor_runs_out(start):
    cursor = callback("read", {"returns": 1}, {"returns": None}, cursor=True)
    assert start("def f(read): return [read(), read(), read()]").value(cursor) == [1, None, None]


def test_a_collaborator_passes_for_its_class_and_records_how_it_was_used(start):
    executor = start("""
        class Store:
            def __init__(self): raise AssertionError
        class Down(Exception):
            def __init__(self, host, port): pass
        async def f(store):
            items = [1]
            await store.save(items)
            items.append(2)
            store.save("never awaited")
            with store as entered:
                try: found = entered.find()
                except Down: found = "down"
            return [isinstance(store, Store), store.limit, found, hasattr(store, "find_many")]
    """)
    members = {
        "limit": 3,
        "save": callback("store.save", {"returns": None}, **{"async": True}),
        "find": callback("store.find", {"throws": reference("Down")}),
        "__enter__": callback("store.__enter__", {"self": True}),
        "__exit__": callback("store.__exit__", {"returns": None}),
    }
    store = {"$": "collaborator", "name": "store", "class": reference("Store"), "members": list(members.items())}
    outcome = executor.call(store)
    assert outcome["result"]["value"] == [True, 3, "down", False]
    assert [call for call in outcome["calls"] if "__" not in call["name"]] == [
        {"name": "store.save", "args": [[1]], "role": "read", "ignored": True},
        {"name": "store.find", "args": [], "role": "read", "threw": True},
    ]
    assert (outcome["gaps"], outcome["args"]) == (["store.find_many"], [{"$": "stand-in", "name": "store"}])


def test_looking_at_an_object_does_not_change_it(start):
    source = """
        import functools
        class Account:
            def __init__(self): self.items = []
            @functools.cached_property
            def size(self): return len(self.items)
            def add(self): self.items.append(1); return self
    """
    outcome = start(source, "Account.add", "method").call(receiver=account(steps=[step("add")]))
    assert outcome["state"]["entries"] == [["items", [1, 1]], ["size", 2]]


def test_state_has_a_library_bases_fields_and_no_entries_that_a_look_left(start):
    made = start("""
        from collections import defaultdict
        class Foreign:
            __module__ = "json"
            status = property(lambda self: self._status)
            body = property(lambda self: 1 / 0)
        class Reply(Foreign):
            def __init__(self):
                self._status, self.hooks = 303, defaultdict(list, sent=[1])
                self.hooks["closed"]
        def f(): return Reply()
    """).value()
    entries = dict(made["entries"])
    assert entries.keys() == {"hooks", "status"}
    assert entries["status"] == 303
    assert entries["hooks"]["content"]["entries"] == [["sent", [1]]]
