"""Lifts a definition out of a test, with the imports and other definitions that it needs and nothing else."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from hashlib import sha256
from importlib.util import find_spec, resolve_name
from types import ModuleType
from typing import Any

from ..source.runtime import MISSING, is_a, peek
from ..source.scopes import Scope
from ..source.syntax import DEFINITIONS, last_name
from ..specs import Json
from ..untyped.literals import Binding, Evaluator, written_binding

_MAX_CHARACTERS = 2000
_MAX_DEPTH = 5
_TESTING = re.compile(r"(^|[._])(pytest|unittest|mock|hypothesis|tests?|testing|conftest)([._]|$)")
_MAKES_CLASS = re.compile(r"class$|^type$|named_?tuple$|model$|Enum$|^TypeVar$|^TypedDict$", re.IGNORECASE)
_CONSTANTS = (type(None), bool, int, str, bytes)


class Unliftable(Exception):
    """It needs something of the running test, such as a fixture, a mock or a list that it fills."""


def statement_of(binding: Binding) -> ast.stmt | None:
    """The `class` or `def` behind a name, or the assignment of a call that makes a class."""
    written = binding.values[0]
    if binding.is_written:
        return written if isinstance(written, (ast.ClassDef, *DEFINITIONS)) else None
    if len(binding.values) > 1 or not is_a(written, ast.Call) or not binding.name[0].isupper() or "." in binding.name:
        return None
    helper = written_binding(binding.earlier, last_name(written))
    nodes = ast.walk(helper.values[0]) if helper and isinstance(helper.values[0], ast.FunctionDef) else ()
    if not _MAKES_CLASS.search(last_name(written)) and not any(isinstance(each, ast.ClassDef) for each in nodes):
        return None
    return ast.Assign([ast.Name(binding.name, ast.Store())], written, lineno=0)


class Lifter:
    """Gathers the definitions of one call in one source, so that they know each other's classes."""

    def __init__(self, scope: Scope, variant: int) -> None:
        self._imports: set[str] = set()
        # In order, and each once.
        self._statements: dict[str, None] = {}
        self._references: list[Json] = []
        self._scope = scope
        self._variant = variant

    def reference_to(self, name: str, node: ast.stmt, names: Binding | None) -> Json:
        """It is whole once `finish` has run."""
        self._add(node, names, _MAX_DEPTH)
        self._references.append({"module": "", "name": name})
        return self._references[-1]

    def finish(self) -> str:
        source = "\n".join([*sorted(self._imports), *self._statements])
        if len(source) > _MAX_CHARACTERS:
            raise Unliftable
        for reference in self._references:
            reference.update(module=f"written_{sha256(source.encode()).hexdigest()[:12]}", source=source)
        return source

    def _add(self, node: ast.stmt, names: Binding | None, depth: int) -> None:
        parts = list(ast.walk(node))
        # What keeps a count from call to call would show how often it is called, which is no difference.
        if depth == 0 or any(isinstance(each, (ast.Global, ast.Nonlocal)) for each in parts):
            raise Unliftable
        variables: set[str | None] = {each.arg for each in parts if isinstance(each, ast.arg)}
        variables |= {each.name for each in parts if isinstance(each, (ast.ClassDef, ast.ExceptHandler, *DEFINITIONS))}
        used = [each for each in parts if isinstance(each, ast.Name)]
        variables |= {each.id for each in used if not isinstance(each.ctx, ast.Load)}
        for name in dict.fromkeys(each.id for each in used if isinstance(each.ctx, ast.Load)):
            binding = written_binding(names, name)
            # A field may have the name of its type, as in `date: date`.
            if name not in variables or (binding and isinstance(binding.values[0], (ast.Import, ast.ImportFrom))):
                self._provide(name, binding, depth)
        self._statements[re.sub(r"\n\n+", "\n", ast.unparse(node))] = None

    def _provide(self, name: str, binding: Binding | None, depth: int) -> None:
        if binding is None:
            if name not in vars(builtins):
                self._imports.add(self._import_of_global(name))
        elif (statement := statement_of(binding)) is not None:
            self._add(statement, binding.earlier, depth - 1)
        elif binding.is_written:
            self._imports.add(self._import_line(*binding.values))
        else:
            value = Evaluator(self._scope, self._variant).value(ast.Name(name), binding)
            if type(value) not in _CONSTANTS:
                raise Unliftable
            self._statements[f"{name} = {value!r}"] = None

    def _import_line(self, node: Any, alias: ast.alias) -> str:
        if isinstance(node, ast.Import):
            _require_importable(alias.name)
            return ast.unparse(ast.Import([alias]))
        try:
            module = resolve_name("." * node.level + (node.module or ""), self._scope.names.get("__package__"))
        except ImportError:
            raise Unliftable from None
        _require_importable(module)
        return ast.unparse(ast.ImportFrom(module, [alias], 0))

    def _import_of_global(self, name: str) -> str:
        """Documentation leaves out the imports of the package that it is about."""
        value = self._scope.value(ast.Name(name))
        value = sys.modules.get(name, MISSING) if value is MISSING else value
        if is_a(value, ModuleType):
            return f"import {name}" if value.__name__ == name else f"import {value.__name__} as {name}"
        home = peek(value, "__module__")
        if not isinstance(home, str) or peek(sys.modules.get(home), name, MISSING) is not value:
            raise Unliftable
        return f"from {home} import {name}"


def _require_importable(module: str) -> None:
    top = module.partition(".")[0]
    if _TESTING.search(module) or (top not in sys.modules and find_spec(top) is None):
        raise Unliftable
