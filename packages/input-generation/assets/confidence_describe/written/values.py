"""Works out arguments in which a test's own classes and functions take part."""

from __future__ import annotations

import ast
import re
from typing import Any

from ..recipes import Built
from ..source.scopes import Scope
from ..source.syntax import DEFINITIONS
from ..untyped.literals import WRITTEN, Binding, Evaluator, written_binding
from .sources import Lifter, Unliftable, statement_of

_OF_DATA = re.compile(r"__(init|post_init|attrs_\w+|repr|str|eq|hash|lt)__")


class WrittenEvaluator(Evaluator):
    """For one call."""

    def __init__(self, scope: Scope, variant: int = 0) -> None:
        super().__init__(scope, variant)
        self._lifter = Lifter(scope, variant)
        self._met_class = False
        self._met_instance = False

    def lifted(self, name: str, statement: ast.stmt, names: Binding | None) -> Built:
        self._met_class = self._met_class or not isinstance(statement, DEFINITIONS)
        return Built({"$": "reference", "to": self._lifter.reference_to(name, statement, names)})

    def finish(self) -> None:
        """Completes the references. Raises `Unliftable` for a call that is not worth having, or not safe to have."""
        if not self._met_class or (_has_methods(self._lifter.finish()) and self._met_instance):
            raise Unliftable

    def _named(self, node: ast.AST, names: Binding | None) -> Any:
        found = _definition(node, names)
        return self.lifted(*found) if found else super()._named(node, names)

    def _result(self, node: ast.Call, names: Binding | None) -> Any:
        found = _definition(node.func, names)
        if found is None:
            return super()._result(node, names)
        if isinstance(found[1], DEFINITIONS):
            raise Unliftable
        self._met_instance = True
        maker = self.lifted(*found).recipe["to"]
        return Built({"$": "instance", "maker": maker, **self._call_recipe(node, names), "steps": []})


def _definition(node: ast.AST, names: Binding | None) -> tuple[str, ast.stmt, Binding | None] | None:
    binding = written_binding(names, node.id) if isinstance(node, ast.Name) else None
    if binding is None or (statement := statement_of(binding)) is None:
        return None
    return binding.name.removeprefix(WRITTEN), statement, binding.earlier


def _has_methods(source: str) -> bool:
    """An object with them is a fake collaborator, whose records would turn a harmless extra read into a difference."""
    classes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef))
    members = (member for cls in classes for member in cls.body if isinstance(member, DEFINITIONS))
    return any(not member.decorator_list and not _OF_DATA.fullmatch(member.name) for member in members)
