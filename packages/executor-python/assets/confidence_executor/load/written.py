"""Classes and functions that come with their source, because a test or a page of documentation defines them."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from itertools import takewhile
from types import CodeType, ModuleType
from typing import Any

from ..channel import Message
from ..instrument import counters

_BY_TYPE = {"str": "a", "float": 1.5, "bool": True, "bytes": b"a"}
_MAX_FIELDS = 5


class Written:
    def __init__(self, reference: Message, root: str) -> None:
        from ..instrument.statements import instrument

        self._name: str = reference["module"]
        # Inside the root, so that its classes are looked into as the revision's own are.
        self._path = os.path.join(root, f"<{self._name}>")
        self._code: CodeType = instrument(reference["source"].encode(), self._path, self._name)[0]
        self._module: ModuleType | None = None
        self._members: list[tuple[type, dict[str, Any]]] = []
        classes = [node for node in ast.walk(ast.parse(reference["source"])) if isinstance(node, ast.ClassDef)]
        # A library's base class may make instances dear, and full of that library's own affairs.
        own = {"object", *(node.name for node in classes)}
        is_plain = all(not node.keywords and own.issuperset(map(ast.unparse, node.bases)) for node in classes)
        fields: dict[str, Message] = {}
        for node in classes if is_plain else ():
            inherited = {name: each for base in node.bases for name, each in fields.get(ast.unparse(base), {}).items()}
            fields[node.name] = _fields(node, inherited)
        # Values for the fields of each class that can be tried out. They end before a field that has none of its type.
        self.samples = {
            name: dict(takewhile(lambda field: field[1] is not None, list(each.items())[:_MAX_FIELDS]))
            for name, each in fields.items()
        }

    def module(self) -> ModuleType:
        """It stays from input to input, as an imported one does: defining a class is dear, and may register it."""
        if self._module is None:
            module = sys.modules[self._name] = ModuleType(self._name)
            # Left to itself, `exec` would hand it the executor's own copy of the builtins.
            vars(module).update(__file__=self._path, __builtins__=vars(builtins))
            counters.off_budget(lambda: exec(self._code, vars(module)))
            classes = (each for each in vars(module).values() if isinstance(each, type))
            self._members = [(cls, dict(vars(cls))) for cls in classes if cls.__module__ == self._name]
            self._module = module
        return self._module

    def forget_if_altered(self) -> None:
        for cls, members in self._members:
            now = vars(cls)
            if now.keys() != members.keys() or any(now[name] is not member for name, member in members.items()):
                self._module = None


_by_module: dict[str, Written] = {}
# Those that the last input used.
in_use: set[Written] = set()


def module_of(reference: Message, root: str) -> ModuleType:
    if reference["module"] not in _by_module:
        _by_module[reference["module"]] = Written(reference, root)
    written = _by_module[reference["module"]]
    in_use.add(written)
    return written.module()


def renew() -> None:
    """A decorator alters the class that it is given, and the next input needs it as it was written."""
    while in_use:
        in_use.pop().forget_if_altered()


def samples_for(cls: type) -> Message | None:
    """Nothing for a class that was not written for an input, nor made of one that was."""
    for base in cls.__mro__ if _by_module else ():
        home = vars(base).get("__module__")
        if type(home) is str and home in _by_module:
            return _by_module[home].samples.get(base.__name__)
    return None


def _fields(node: ast.ClassDef, fields: Message) -> Message:
    for member in node.body:
        declared: list[tuple[Any, Any]] = []
        if isinstance(member, ast.AnnAssign):
            declared = [(getattr(member.target, "id", "_"), member.annotation)]
        elif isinstance(member, ast.Assign):
            declared = [(getattr(member.targets[0], "id", "_"), None)]
        elif isinstance(member, ast.FunctionDef) and member.name == "__init__":
            fields = {}
            declared = [(each.arg, each.annotation) for each in member.args.args[1:]]
        for name, annotation in declared:
            hint = "int" if annotation is None else ast.unparse(annotation)
            if not name.endswith("_"):
                fields[name] = len(fields) + 1 if hint == "int" else _BY_TYPE.get(hint)
    return fields
