"""What code takes from its module's scope."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from typing import Optional

from .nodes import (
    FUNCTIONS,
    TYPE_FIELDS,
    Json,
    dotted_path,
    imported_links,
    parameters_of,
    position_of,
    split_attributes,
    without_cast,
)

# What each local name stands for: a link, or None for a value that only a run could tell.
Scope = Mapping[str, Optional[Json]]
MAY_BE_PATH = re.compile(r"[\w@.*/\\ {}%+-]{2,200}")
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def extend(link: Json, rest: list[str]) -> Json:
    return {**link, "path": [*link["path"], *rest]}


class UseCollector:
    def __init__(self) -> None:
        self.uses: list[Json] = []
        self.member_uses: list[Json] = []
        self.types: list[Json] = []
        self.paths: list[Json] = []
        self._receiver: Json | None = None
        self._bases: list[Json] = []
        self._pinned: Json | None = None

    def add(self, node: ast.AST, siblings: Scope, receiver: Json | None, bases: list[Json]) -> None:
        """`siblings` are the members of the class around it, which a function's body does not see."""
        self._receiver, self._bases = receiver, bases
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            self._visit_function(node, siblings, {}, receiver)
        else:
            self._visit(node, siblings)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        node = without_cast(node)
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            self._visit_function(node, scope, scope, None)
        elif isinstance(node, (ast.Name, ast.Attribute)):
            self._visit_name(node, scope)
        elif isinstance(node, ast.JoinedStr) and not self._pinned:
            self._visit_at(node, node, scope)
        else:
            if MAY_BE_PATH.fullmatch(text := pattern_of(node)):
                self.paths.append({"text": text, **(self._pinned or position_of(node))})
            if isinstance(node, COMPREHENSIONS):
                self._visit(node.generators[0].iter, scope)
                scope = {**scope, **local_names([each.target for each in node.generators])}
            for field, value in ast.iter_fields(node):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST) and field in TYPE_FIELDS:
                        self.add_type(child)
                    elif isinstance(child, ast.AST):
                        self._visit(child, scope)

    def _visit_at(self, place: ast.AST, node: ast.AST, scope: Scope) -> None:
        outer, self._pinned = self._pinned, self._pinned or position_of(place)
        self._visit(node, scope)
        self._pinned = outer

    def _visit_function(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, around: Scope, outer: Scope, own: Json | None
    ) -> None:
        parameters = parameters_of(node.args)
        for evaluated in [*getattr(node, "decorator_list", []), *(default for _, _, default in parameters if default)]:
            self._visit_at(node, evaluated, around)
        for annotation in [getattr(node, "returns", None), *(arg.annotation for _, arg, _ in parameters)]:
            if annotation:
                self.add_type(annotation, position_of(node) if annotation is not getattr(node, "returns", None) else {})
        body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        scope = {**outer, **local_names(body), **{arg.arg: None for _, arg, _ in parameters}}
        if own and parameters:
            scope[parameters[0][1].arg] = own
        for statement in body:
            self._visit(statement, scope)

    def _visit_name(self, node: ast.Name | ast.Attribute, scope: Scope) -> None:
        root, names = split_attributes(node)
        at = self._pinned or position_of(node)
        link = scope.get(root.id, {"path": [root.id]}) if isinstance(root, ast.Name) else None
        on_field = link is not None and link is self._receiver
        if on_field and names[:1] == ["__class__"] and len(names) > 1:
            names = names[1:]
        if link and (names or not on_field):
            self.uses.append({**extend(link, names), **at})
            names = names[1:] if on_field else []
        elif self._receiver and isinstance(root, ast.Call) and dotted_path(root.func) == ["super"]:
            # The class itself is named too, for what it extends may be what changed.
            links = [*(extend(base, names) for base in self._bases), {"path": [*self._receiver["path"], "super"]}]
            self.uses += [{**each, **at} for each in links]
            names = []
        elif not isinstance(root, ast.Name):
            self._visit(root, scope)
        self.member_uses += [{"name": name, "onField": on_field, **at} for name in names]

    def add_type(self, annotation: ast.AST, at: Json | None = None) -> None:
        """`at` is the function's place, for the type of a parameter."""
        for node in ast.walk(annotation):
            quoted = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
            path = quoted.split("|")[0].strip().split(".") if quoted else dotted_path(node)
            if path:
                self.types.append({"path": path, **(at or {})})


def pattern_of(node: ast.AST) -> str:
    """A string's text, with a `*` for each part that is filled in. Empty for anything else."""
    if isinstance(node, ast.JoinedStr):
        return "".join(pattern_of(part) or "*" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def local_names(body: list[ast.AST]) -> dict[str, Json | None]:
    """The names that a function's body binds."""
    names: dict[str, Json | None] = {}
    shared: set[str] = set()
    pending = list(body)
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            shared.update(node.names)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            names.update(imported_links(node))
            continue
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.setdefault(node.id, None)
        elif isinstance(name := getattr(node, "name", None), str):
            names.setdefault(name, None)
        if not isinstance(node, (*FUNCTIONS, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)):
            pending.extend(ast.iter_child_nodes(node))
    return {name: link for name, link in names.items() if name not in shared}
