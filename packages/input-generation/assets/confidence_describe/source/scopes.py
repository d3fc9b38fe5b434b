"""What a name means in a module, including the names that only a type checker sees."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from .files import SourceFile
from .project import Project
from .runtime import MISSING, is_a, peek

_MAX_HOPS = 8


class Found(NamedTuple):
    """`value` is an object, `MISSING`, or the expression of an assignment that never ran, to be read in `scope`."""

    value: Any
    scope: Scope


class Scope(NamedTuple):
    project: Project
    names: Mapping[str, Any]
    file: SourceFile
    # Type parameters, and the classes nested in a class.
    inner: Mapping[str, Any] = {}

    def value(self, node: ast.AST) -> Any:
        """What a dotted name is among the modules that are already loaded."""
        value = self.find(node, load=False).value
        return MISSING if is_a(value, ast.AST) else value

    def find(self, node: ast.AST, load: bool = True) -> Found:
        """With `load`, an import that has not run, such as one under `TYPE_CHECKING`, is carried out."""
        if isinstance(node, ast.Name):
            found = self._find_name(node.id, load, _MAX_HOPS)
            return found if found.value is not MISSING else Found(vars(builtins).get(node.id, MISSING), self)
        if isinstance(node, ast.Attribute):
            owner = self.find(node.value, load).value
            if is_a(owner, ModuleType):
                return self._find_in(owner, node.attr, load, _MAX_HOPS)
            if owner is not MISSING and not is_a(owner, ast.AST):
                return Found(peek(owner, node.attr, MISSING), self)
        return Found(MISSING, self)

    def home_of(self, name: str) -> Scope:
        """The module that defines an imported name. The quoted names inside an alias have their meaning there."""
        scope = self
        for _ in range(_MAX_HOPS):
            node, alias = scope.file.bindings.get(name, (None, None))
            module = scope._source_of(node, load=False) if isinstance(node, ast.ImportFrom) else None
            if module is None or alias is None:
                break
            scope, name = scope_of(self.project, vars(module)), alias.name
        return scope

    def evaluate(self, node: ast.expr) -> Any:
        """Runs a part of an annotation, such as `Field(ge=0)`, as Python would have."""
        names = {part.id: self.find(part).value for part in ast.walk(node) if isinstance(part, ast.Name)}
        known = {name: value for name, value in names.items() if value is not MISSING and not is_a(value, ast.AST)}
        try:
            return eval(compile(ast.Expression(node), self.file.path, "eval"), known)
        except Exception:
            return MISSING

    def _find_name(self, name: str, load: bool, hops: int) -> Found:
        for names in (self.inner, self.names):
            if name in names:
                return Found(names[name], self)
        if hops == 0 or name in vars(builtins):
            return Found(MISSING, self)
        node, alias = self.file.bindings.get(name) or self.file.bindings.get("*") or (MISSING, None)
        return Found(node, self) if alias is None else self.imported(node, alias, name, load, hops - 1)

    def imported(self, node: ast.AST, alias: ast.alias, name: str, load: bool = False, hops: int = 0) -> Found:
        """What an import statement binds to `name`."""
        if isinstance(node, ast.ImportFrom):
            module = self._source_of(node, load)
            wanted = name if alias.name == "*" else alias.name
            return self._find_in(module, wanted, load, hops) if module else Found(MISSING, self)
        module = find_module(alias.name, load)
        return Found((module if alias.asname else sys.modules.get(name)) or MISSING, self)

    def _find_in(self, module: ModuleType, name: str, load: bool, hops: int) -> Found:
        scope = scope_of(self.project, vars(module))
        value = peek(module, name, MISSING) if load else vars(module).get(name, MISSING)
        if value is MISSING and "__path__" in vars(module):
            value = find_module(f"{module.__name__}.{name}", load) or MISSING
        return scope._find_name(name, load, hops) if value is MISSING and load else Found(value, scope)

    def _source_of(self, node: ast.ImportFrom, load: bool) -> ModuleType | None:
        package = str(self.names.get("__package__") or "").split(".")
        parents = package[: len(package) - node.level + 1] if node.level else []
        return find_module(".".join(filter(None, (*parents, node.module))), load)


def find_module(name: str, load: bool) -> ModuleType | None:
    if name in sys.modules or not load:
        return sys.modules.get(name)
    try:
        return import_module(name)
    except (Exception, SystemExit):
        return None


def scope_of(project: Project, names: Mapping[str, Any]) -> Scope:
    return Scope(project, names, project.file(str(names.get("__file__") or "")))


def scope_around(project: Project, value: Any) -> Scope:
    """The scope in which a class, an alias or a type variable was written."""
    module = sys.modules.get(str(peek(value, "__module__")))
    return inside(scope_of(project, vars(module) if module else {}), value)


def inside(scope: Scope, value: Any) -> Scope:
    nested = {name: part for name, part in vars(value).items() if is_a(part, type)} if is_a(value, type) else {}
    variables = peek(value, "__type_params__")
    named = {variable.__name__: variable for variable in variables} if isinstance(variables, tuple) else {}
    return scope._replace(inner={**scope.inner, **nested, **named})
