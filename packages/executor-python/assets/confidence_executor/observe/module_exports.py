"""Finds the public names that may show a module's state, by reading its source."""

from __future__ import annotations

import ast
import re
from collections import deque
from collections.abc import Callable
from functools import partial
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from ..load.modules import is_own, is_own_file
from .plain import PLAIN
from .shapes import shape_of

_CHAIN = r"(?:\.\w+|\[[^\]\n]*\])"
_MUTATORS = "append|appendleft|extend|insert|pop|popleft|popitem|remove|discard|clear|add|update|setdefault|sort"
# Indented lines only: what a module does as it loads is no call's doing.
_WRITE = re.compile(
    rf"^[ \t]+(?:global ([\w, ]+)|del (\w+)|(\w+){_CHAIN}+ *[-+*/|&%]*=(?!=)"
    rf"|.*?(?<![\w.])(\w+){_CHAIN}*\.(?:{_MUTATORS})\()",
    re.MULTILINE,
)
_HARMLESS_CALL = re.compile(
    "get|keys|values|items|copy|deepcopy|count|index|join|lower|upper|strip|len|list|dict|set|frozenset|tuple|sorted"
    r"|reversed|sum|min|max|any|all|abs|round|str|int|float|bool|isinstance|enumerate|zip|\w*Error"
)
_NOT_IN_A_READER = (
    ast.Global,
    ast.Import,
    ast.ImportFrom,
    ast.Yield,
    ast.YieldFrom,
    ast.With,
    ast.Delete,
    ast.AugAssign,
)


class Export(NamedTuple):
    name: str
    read: Callable[..., object]
    # The module's source changes what it shows.
    written: bool
    # Of a function: whether it takes a key.
    arity: int | None = None


def _is_state(value: object) -> bool:
    """A library's object, such as a client or a logger, is not the module's state."""
    cls = type(value)
    if issubclass(cls, (list, dict, set, tuple, deque, SimpleNamespace)) or (type(cls) is type and cls in PLAIN):
        return True
    shape = shape_of(cls)
    return shape.scalar is not None or (shape.own and shape.form in ("instance", "named"))


def _public_state(owner: object) -> SimpleNamespace:
    return SimpleNamespace(**{key: each for key, each in vars(owner).items() if key[:1] != "_" and _is_state(each)})


def _names_read(function: ast.FunctionDef, functions: dict[str, ast.FunctionDef]) -> set[str] | None:
    """With those that its helpers read. None if it may do more than read."""
    names: set[str] = set()
    todo = [function]
    for current in todo:
        if current.decorator_list:
            return None
        for node in (inner for statement in current.body for inner in ast.walk(statement)):
            if isinstance(node, _NOT_IN_A_READER):
                return None
            if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
                return None
            if isinstance(node, ast.Call):
                callee = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                if not _HARMLESS_CALL.fullmatch(callee) and not (type(node.func) is ast.Name and callee in functions):
                    return None
            elif isinstance(node, ast.Name):
                names.add(node.id)
                if node.id in functions and functions[node.id] not in todo:
                    todo.append(functions[node.id])
    return names


def find_exports(module: ModuleType) -> list[Export]:
    try:
        return _read_exports(module)
    except Exception:
        # A class that refuses to be asked what it is, or a module that has no source.
        return []


def _read_exports(module: ModuleType) -> list[Export]:
    members: dict[str, Any] = vars(module)
    state = {name for name, value in members.items() if not name.startswith("__") and _is_state(value)}
    with open(members["__file__"], "rb") as file:
        source = file.read()
    writes = _WRITE.findall(source.decode(errors="replace"))
    written = {name for groups in writes for name in re.findall(r"\w+", " ".join(groups))}
    if not state and written.isdisjoint(members):
        return []

    functions = {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
    listed = members.get("__all__")
    found: list[Export] = []
    for name, value in list(members.items()):
        if name[:1] == "_" or (type(listed) in (list, tuple) and name not in members["__all__"]):
            continue
        if name in state:
            found.append(Export(name, partial(members.get, name), name in written))
        elif name in written and issubclass(type(value), (type, ModuleType)):
            if is_own_file(vars(value).get("__file__")) if type(value) is ModuleType else is_own(value):
                found.append(Export(name, partial(_public_state, value), True))
        elif type(value) is FunctionType and name in functions:
            arity = value.__code__.co_argcount - len(value.__defaults__ or ())
            read = (_names_read(functions[name], functions) or set()) & state if arity <= 1 else set()
            # A look into a `defaultdict` would add to it.
            if read and not any(hasattr(type(members[each]), "__missing__") for each in read if arity):
                found.append(Export(name, value, not read.isdisjoint(written), arity))
    return found
