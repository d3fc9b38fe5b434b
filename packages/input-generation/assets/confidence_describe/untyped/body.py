"""Follows values through a function's body, and notes in their `Usage` what is done with them.

Branches are not told apart: a name that a branch rebinds may still hold the old value after it, and so keeps it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from ..source.callees import value_in
from ..source.functions import Function
from ..source.runtime import MISSING
from ..source.syntax import FUNCTIONS, body_of, dotted_name, items_of, last_name
from .known_calls import RESULTS
from .literals import constant_of
from .numbers import formatted_as_whole
from .operations import note_container, note_index, note_member, note_operation
from .usage import Usage


class Body:
    """`names` holds the followed locals. `stored` holds the followed attributes of `self`, across methods."""

    def __init__(
        self,
        function: Function,
        names: dict[str, Usage],
        stored: dict[str, Usage],
        read_call: Callable[[Body, ast.Call], Usage | None],
    ) -> None:
        self.function = function
        self.stored = stored
        self._names = names
        self._read_call = read_call
        self._certain = True
        self._is_walking = False
        self._expects_missing_keys = False

    def read(self) -> None:
        for statement in body_of(self.function.node) if self.function.node else ():
            self._certain = isinstance(statement, (ast.Assign, ast.AnnAssign))
            self.follow(statement)

    def follow(self, node: ast.AST | None) -> Usage | None:
        """Reads a statement or an expression; gives the usage of the expression's value, if it is followed."""
        if node is None:
            return None
        # As in `ast.NodeVisitor`, a method is named after the kind of node that it reads.
        reader = getattr(self, f"_{type(node).__name__}", self._children)
        usage: Usage | None = reader(node)
        if usage:
            usage.used = True
        return usage

    def constant(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr):
            return ""
        if isinstance(node, (ast.Name, ast.Attribute)):
            return MISSING if dotted_name(node) in self._names else value_in(self.function, node)
        return MISSING if isinstance(node, ast.Call) else constant_of(node, self.function.scope)

    def _children(self, node: ast.AST) -> None:
        if not isinstance(node, FUNCTIONS):
            for child in ast.iter_child_nodes(node):
                self.follow(child)
            return
        outer = self._names
        shadowed = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        self._names = {name: usage for name, usage in outer.items() if name not in shadowed}
        for statement in body_of(node):
            self.follow(statement)
        self._names = outer

    def _bind(self, target: ast.expr, usage: Usage | None, certain: bool = True) -> None:
        if isinstance(target, ast.Name):
            if usage and (certain or target.id not in self._names):
                usage.name = usage.name or target.id
                self._names[target.id] = usage
            elif certain:
                self._names.pop(target.id, None)
        elif isinstance(target, (ast.Tuple, ast.List)):
            fixed = usage if not any(isinstance(each, ast.Starred) for each in target.elts) else None
            for index, each in enumerate(target.elts):
                self._bind(each, fixed.position(index) if fixed else usage and usage.iterated(), certain)
            if fixed:
                fixed.arity = len(target.elts)
        elif isinstance(target, ast.Attribute) and self._is_self(target.value):
            if usage:
                self.stored.setdefault(target.attr, usage)
        elif isinstance(target, ast.Subscript):
            self._store_item(target)

    def _store_item(self, target: ast.Subscript) -> None:
        self.follow(target.slice)
        owner = self.follow(target.value)
        if owner and type(self.constant(target.slice)) is str:
            owner.votes["mapping"] += 1
        elif owner:
            owner.indexed()

    def _is_self(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == self.function.receiver

    def _Name(self, node: ast.Name) -> Usage | None:
        return self._names.get(node.id)

    def _Attribute(self, node: ast.Attribute) -> Usage | None:
        if self._is_self(node.value):
            return self.stored.get(node.attr)
        owner = self.follow(node.value)
        return owner.attribute(node.attr) if owner and not node.attr.startswith("__") else None

    def _Subscript(self, node: ast.Subscript) -> Usage | None:
        owner, index = self.follow(node.value), self.follow(node.slice)
        if owner is None:
            if index:
                note_index(index, self.constant(node.value))
            return None
        if isinstance(node.slice, ast.Slice):
            owner.votes["sequence"] += 1
            return owner
        if isinstance(node.slice, ast.JoinedStr):
            owner.votes["mapping"] += 1
            return owner.indexed()
        key = self.constant(node.slice)
        if type(key) is str:
            owner.key(key).optional |= self._expects_missing_keys
            return owner.key(key)
        return owner.position(key) if type(key) is int else owner.indexed()

    def _Slice(self, node: ast.Slice) -> None:
        for bound in filter(None, map(self.follow, (node.lower, node.upper, node.step))):
            bound.votes["integer"] += 1

    def _Call(self, node: ast.Call) -> Usage | None:
        return self._read_call(self, node)

    def _Expr(self, node: ast.Expr) -> None:
        value = node.value.value if isinstance(node.value, ast.Await) else node.value
        if not isinstance(value, ast.Call):
            self.follow(node.value)
        elif (result := self._Call(value)) and value is not node.value:
            result.awaited = True

    def _Await(self, node: ast.Await) -> Usage | None:
        if usage := self.follow(node.value):
            usage.awaited = True
        return usage

    def _Assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> Usage | None:
        usage = self.follow(node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if not self._certain and not self._is_walking and isinstance(target, ast.Name):
                self._note_links(target.id, node.value)
            self._bind(target, usage, self._certain)
        return usage

    _AnnAssign = _NamedExpr = _Assign

    def _note_links(self, name: str, value: ast.expr | None) -> None:
        methods: list[str] = []
        while isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
            methods.insert(0, value.func.attr)
            value = value.func.value
        usage = self._names.get(name) if isinstance(value, ast.Name) and value.id == name else None
        for method in methods:
            member = usage and usage.attributes.get(method)
            if usage := member and member.result:
                usage.replaces_owner = True

    def _While(self, node: ast.While) -> None:
        """In such a loop, `node = node.next()` walks on to another object."""
        outer, self._is_walking = self._is_walking, True
        self._children(node)
        self._is_walking = outer

    def _For(self, node: ast.For | ast.AsyncFor | ast.comprehension) -> None:
        source = self.follow(node.iter)
        self._bind(node.target, source and source.iterated())
        for part in node.ifs if isinstance(node, ast.comprehension) else (*node.body, *node.orelse):
            self.follow(part)

    _AsyncFor = _comprehension = _For

    def _ListComp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Usage:
        outer = dict(self._names)
        made = Usage()
        for part in (*node.generators, *((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))):
            made.element = self.follow(part)
        self._names = outer
        return made

    _SetComp = _GeneratorExp = _DictComp = _ListComp

    def _withitem(self, node: ast.withitem) -> None:
        manager = self.follow(node.context_expr)
        if manager:
            manager.attribute("__exit__").called()
        entered = manager and manager.attribute("__enter__").called()
        if node.optional_vars:
            self._bind(node.optional_vars, entered)

    def _Starred(self, node: ast.Starred | ast.YieldFrom) -> None:
        if usage := self.follow(node.value):
            usage.iterated()

    _YieldFrom = _Starred

    def _BoolOp(self, node: ast.BoolOp) -> Usage | None:
        first, *_ = [self.follow(value) for value in node.values]
        if first and isinstance(node.op, ast.Or):
            first.vote_like(self.constant(node.values[-1]))
        return first if isinstance(node.op, ast.Or) else None

    def _test(self, node: ast.expr) -> None:
        if usage := self.follow(node):
            usage.is_condition = True

    def _If(self, node: ast.If) -> None:
        self._test(node.test)
        for statement in (*node.body, *node.orelse):
            self.follow(statement)

    def _Try(self, node: ast.Try) -> None:
        caught = (last_name(each) for handler in node.handlers if handler.type for each in items_of(handler.type))
        outer, self._expects_missing_keys = self._expects_missing_keys, "KeyError" in caught
        for statement in node.body:
            self.follow(statement)
        self._expects_missing_keys = outer
        for part in (*node.handlers, *node.orelse, *node.finalbody):
            self.follow(part)

    def _IfExp(self, node: ast.IfExp) -> Usage | None:
        self._test(node.test)
        chosen, other = map(self.follow, (node.body, node.orelse))
        return chosen or other

    def _UnaryOp(self, node: ast.UnaryOp) -> None:
        if isinstance(node.op, ast.Not):
            self._test(node.operand)
        elif usage := self.follow(node.operand):
            usage.votes["number"] += 1

    def _BinOp(self, node: ast.BinOp | ast.AugAssign) -> None:
        left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        for side, other in ((left, right), (right, left)):
            if usage := self.follow(side):
                note_operation(usage, node.op, self._kind_of(other), other is left)
        if isinstance(node.op, ast.Mod) and type(template := self.constant(left)) is str:
            for usage in filter(None, map(self.follow, formatted_as_whole(template, right))):
                usage.printed_whole = True
            if isinstance(right, ast.Name) and template.count("%") == 1 and (usage := self.follow(right)):
                usage.printed_alone = True

    _AugAssign = _BinOp

    def _kind_of(self, node: ast.expr) -> Any:
        """A constant of the same kind as the expression, if one shows."""
        if isinstance(node, ast.BinOp):
            kinds = [kind for kind in map(self._kind_of, (node.left, node.right)) if kind is not MISSING]
            return next((kind for kind in kinds if type(kind) is str), kinds[0] if kinds else MISSING)
        return RESULTS.get(last_name(node), MISSING) if isinstance(node, ast.Call) else self.constant(node)

    def _Compare(self, node: ast.Compare) -> None:
        operands = [(self.follow(each), each) for each in (node.left, *node.comparators)]
        for op, (left, left_node), (right, right_node) in zip(node.ops, operands, operands[1:]):
            if isinstance(op, (ast.In, ast.NotIn)):
                if left:
                    note_member(left, self.constant(right_node))
                if right:
                    note_container(right, self.constant(left_node))
                continue
            for usage, other in ((left, right_node), (right, left_node)):
                if usage and isinstance(op, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
                    usage.vote_like(0 if (like := self._kind_of(other)) is MISSING else like)
                elif usage:
                    usage.equals(self.constant(other))
