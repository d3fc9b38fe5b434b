"""Goes through code in order, and notes each call with the local names that are bound when it is made."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..source.runtime import MISSING
from ..source.scopes import Scope
from ..source.syntax import (
    DEFINITIONS,
    assignments_of,
    dotted_name,
    items_of,
    last_name,
    returned_by,
    statements_in,
    text_of,
)
from .literals import WRITTEN, Binding, Evaluator, binding_of
from .numbers import counter_of

_MAX_ROWS = 40
_EXPECTS_ERROR = frozenset(("raises", "assertRaises", "assertRaisesRegex"))
_LEAVES = frozenset((ast.Name, ast.Constant, ast.Load, ast.Store, ast.Eq))
_MISUSE = frozenset(("TypeError", "AttributeError"))


class Site(NamedTuple):
    call: ast.Call
    names: Binding | None
    scope: Scope
    # The name of the class that the call is written in.
    within: str | None
    # A test expects the call to fail.
    fails: bool
    # It is in a test or in documentation.
    in_example: bool


class Decorated(NamedTuple):
    node: ast.ClassDef
    names: Binding | None
    scope: Scope


class Scan:
    def __init__(self, scope: Scope) -> None:
        # By the name of what is called.
        self.sites: defaultdict[str, list[Site]] = defaultdict(list)
        self.decorated: list[Decorated] = []
        self._is_example = False
        self._scope = scope
        self._names: Binding | None = None
        self._within: str | None = None
        self._fails = False
        self._fixtures: dict[str, ast.expr] = {}

    def read(self, body: list[ast.stmt], is_example: bool = True) -> None:
        """What an example defines may become an input. What other code does may not."""
        self._names, self._is_example = None, is_example
        for node in statements_in(body):
            if isinstance(node, DEFINITIONS) and "fixture" in map(last_name, node.decorator_list):
                self._fixtures.update((node.name, value) for value in returned_by(node))
        self._read_all(body)

    def _read_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            if type(node) not in _LEAVES:
                self._read(node)

    def _read(self, node: ast.AST) -> None:
        # These two are most of a test.
        if type(node) is ast.Attribute:
            self._read_all((node.value,))
        elif type(node) is ast.Call:
            self._read_all((node.func, *node.args, *node.keywords))
            site = Site(node, self._names, self._scope, self._within, self._fails, self._is_example)
            self.sites[last_name(node)].append(site)
        elif isinstance(node, (*DEFINITIONS, ast.ClassDef, ast.Lambda)):
            self._read_definition(node)
            if self._is_example and not isinstance(node, ast.Lambda):
                self._note_definition(node)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                self._bind(name, [self._scope.imported(node, alias, name).value])
                if self._is_example:
                    self._bind(WRITTEN + name, [node, alias])
        elif isinstance(node, ast.With):
            self._read_with(node)
        elif isinstance(node, (ast.For, ast.comprehension)):
            self._read(node.iter)
            self._bind_rows([dotted_name(each) for each in items_of(node.target)], node.iter)
            if counter := binding_of(self._names, counter_of(node)):
                self._names = counter._replace(earlier=self._names, counts=True)
            self._read_all(getattr(node, "body", ()))
        elif isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp)):
            self._read_all((*node.generators, node.elt))
        else:
            self._read_all(ast.iter_child_nodes(node))
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and not last_name(node.value).startswith("_")
        ):
            self._add_step(node.value)
        for target, value in assignments_of(node):
            if isinstance(target, ast.Subscript):
                self._add_step(ast.Call(ast.Attribute(target.value, "__setitem__"), [target.slice, value], []))
            elif isinstance(target, (ast.Tuple, ast.List)):
                self._bind_rows([dotted_name(each) for each in target.elts], ast.List([value]))
            else:
                self._bind(dotted_name(target), [value], getattr(node, "annotation", None))

    def _note_definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        if isinstance(node, ast.ClassDef) and node.decorator_list and not self._fails:
            self.decorated.append(Decorated(node, self._names, self._scope))
        if not node.name.lower().startswith("test"):
            self._bind(WRITTEN + node.name, [node])

    def _add_step(self, call: ast.Call) -> None:
        owner = binding_of(self._names, dotted_name(call.func.value)) if isinstance(call.func, ast.Attribute) else None
        if owner and owner.name != "self" and not self._fails:
            # It refers to the old binding, so that the names bound in between stay in reach.
            same = ast.Name(owner.name)
            self._names = Binding(owner.name, (same,), self._names, call, owner.annotation)

    def _read_with(self, node: ast.With) -> None:
        expected = [item.context_expr for item in node.items if last_name(item.context_expr) in _EXPECTS_ERROR]
        if any(last_name(part) in _MISUSE for call in expected for part in ast.walk(call)):
            return
        before, self._fails = self._fails, self._fails or bool(expected)
        for item in node.items:
            self._read(item.context_expr)
            self._bind(dotted_name(item.optional_vars or node), [MISSING])
        self._read_all(node.body)
        self._fails = before

    def _read_definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda) -> None:
        names, within = self._names, self._within
        if isinstance(node, ast.ClassDef):
            self._within = node.name
        else:
            for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs):
                self._bind(each.arg, [self._fixtures.get(each.arg, MISSING)], each.annotation)
        for decorator in getattr(node, "decorator_list", ()):
            self._read(decorator)
            if isinstance(decorator, ast.Call) and last_name(decorator) == "parametrize" and len(decorator.args) > 1:
                written = ",".join(text_of(each) or "" for each in items_of(decorator.args[0]))
                self._bind_rows(list(filter(None, map(str.strip, written.split(",")))), decorator.args[1])
        self._read_all(node.body if isinstance(node.body, list) else [node.body])
        # What a test's set-up leaves on `self` is there for the methods that follow.
        if getattr(node, "name", "") not in ("setUp", "setup_method"):
            self._names, self._within = names, within

    def _bind_rows(self, columns: list[Any], rows: ast.expr) -> None:
        written = self._written(rows)
        if isinstance(written, (ast.List, ast.Tuple)):
            table: list[Any] = [_cells(row, len(columns)) for row in written.elts[:_MAX_ROWS]]
        else:
            value = Evaluator(self._scope).value(rows, self._names)
            known = value[:_MAX_ROWS] if type(value) in (list, tuple) else []
            table = [[row] if len(columns) == 1 else row for row in known]
        table = [row for row in table if type(row) in (list, tuple) and len(row) == len(columns)]
        for index, column in enumerate(columns):
            self._bind(column, [row[index] for row in table] or [MISSING])

    def _written(self, node: ast.expr) -> Any:
        binding = binding_of(self._names, dotted_name(node))
        return binding.values[0] if binding and len(binding.values) == 1 else node

    def _bind(self, name: str | None, values: list[Any], annotation: ast.expr | None = None) -> None:
        if name:
            self._names = Binding(name, tuple(values), self._names, None, annotation)


def _cells(row: ast.expr, width: int) -> list[ast.expr]:
    if isinstance(row, ast.Call) and last_name(row) == "param":
        return row.args
    return [row] if width == 1 else items_of(row)
