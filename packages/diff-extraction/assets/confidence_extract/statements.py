"""Reads the statements of a module and of its classes, and those that conditions hold."""

from __future__ import annotations

import ast
import io
import re
import tokenize

from .assignments import read_assignment, read_field, read_loose
from .draft import Draft, Owner, Part
from .frameworks import (
    evaluated_hints,
    find_mounts,
    hooked_into,
    is_called_by_framework,
    is_checked_whole,
    is_handler,
    names_guard,
    role_of,
)
from .loading import evaluated_annotations, find_handovers
from .nodes import (
    FUNCTIONS,
    Function,
    Json,
    dotted_path,
    imported_links,
    is_erased,
    is_type_checking,
    last_name,
)


def summarize(tree: ast.Module, file: str, content: bytes, with_syntax: bool) -> Json:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    draft = Draft(re.split(r"\r\n?|\n", content.decode(encoding, "replace")))
    StatementReader(draft, is_package=file.rpartition("/")[2] == "__init__.py").read_all(tree.body, Owner([], [], {}))
    summary = {**draft.finish(with_syntax), "handovers": find_handovers(tree), "mounts": find_mounts(tree, draft.links)}
    return {**summary, "annotations": evaluated_annotations(tree)} if with_syntax else summary


class StatementReader:
    def __init__(self, draft: Draft, is_package: bool) -> None:
        self._draft = draft
        self._is_package = is_package

    def read_all(self, statements: list[ast.stmt], owner: Owner) -> None:
        for node in statements:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self._read_import(node, owner)
            elif isinstance(node, ast.If) and is_type_checking(node):
                for each in node.body:
                    if isinstance(each, (ast.Import, ast.ImportFrom)):
                        self._draft.links.update(imported_links(each))
                        self._draft.type_imports.extend(imported_links(each))
                self.read_all(node.orelse, owner)
            elif isinstance(node, ast.AnnAssign) and owner.path and not node.value:
                read_field(self._draft, node, owner)
            elif is_erased(node) or (not owner.path and self._read_export_list(node)):
                continue
            elif isinstance(node, FUNCTIONS):
                self._read_function(node, owner)
            elif isinstance(node, ast.ClassDef):
                self._read_class(node, owner)
            elif not read_assignment(self._draft, node, owner) and not self._read_flow(node, owner):
                read_loose(self._draft, node, owner)

    def _read_import(self, node: ast.Import | ast.ImportFrom, owner: Owner) -> None:
        repeated = {alias.name for alias in node.names if alias.asname == alias.name}
        for name, link in imported_links(node).items():
            if name == "*":
                self._draft.stars.append(link["from"])
                continue
            # Of `try: import a` and its fallback, the first is the likelier.
            if not self._draft.conditions or owner.name_of(name) not in self._draft.links:
                self._draft.links[owner.name_of(name)] = link
            if name in repeated or (self._is_package and isinstance(node, ast.ImportFrom)):
                self._draft.offered.append(owner.name_of(name))

    def _read_export_list(self, node: ast.stmt) -> bool:
        if not isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr)) or not node.value:
            return False
        target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node.value)
        if dotted_path(target.func if isinstance(target, ast.Call) else target)[:1] != ["__all__"]:
            return False
        names = [
            each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
        # A list that is computed says nothing that can be read.
        if names or isinstance(node.value, (ast.List, ast.Tuple)):
            self._draft.listed = [*(self._draft.listed or []), *names]
        return True

    def _read_function(self, node: Function, owner: Owner) -> None:
        decorators = [last_name(each) for each in node.decorator_list]
        name = owner.name_of(node.name)
        for decorator in node.decorator_list:
            # An implementation of a generic function is reached only through that function.
            path = dotted_path(decorator.func if isinstance(decorator, ast.Call) else decorator)
            if path[1:] == ["register"] and self._draft.is_function(owner.name_of(path[0])):
                name = owner.name_of(path[0])
        takes_receiver = bool(owner.path) and "staticmethod" not in decorators
        code = [node, *evaluated_hints(node, self._draft.libraries)]
        is_implied = is_called_by_framework(decorators, owner.role)
        kind = owner.kind_of(node.name, decorators)
        self._draft.add(name, Part(kind, node, code, owner, takes_receiver, is_implied=is_implied))
        if is_handler(node, owner.role):
            is_generic = self._draft.parts[".".join(owner.path)][0].computed
            # The class's own check covers the rest, which concerns the handlers that it inherits.
            guards = [[*owner.path, member] for member in owner.members if names_guard(member)]
            for path in guards if is_generic else [owner.path]:
                self._draft.imply(name, path)
        for holder in hooked_into(node):
            self._draft.imply(holder, [node.name])
        owner.enter(node.name)

    def _read_class(self, node: ast.ClassDef, owner: Owner) -> None:
        # The parameters of a generic base are types.
        parents = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        parents = [parent for parent in parents if last_name(parent) not in ("Generic", "object")]
        bases = [{"path": dotted_path(parent)} for parent in parents if dotted_path(parent)]
        decorators = [each for each in node.decorator_list if last_name(each) != "final"]
        code: list[ast.AST] = [*decorators, *parents, *node.keywords]
        part = Part("constant", node, code, owner, bases=bases, traits=traits_of(node, code))
        role = role_of(node, self._draft.libraries) or (owner.role and "nested")
        is_checked = is_checked_whole(node, role)
        self._draft.add(owner.name_of(node.name), part._replace(computed=is_checked, validates=role == "model"))
        owner.enter(node.name)
        has_fields = bool(decorators) or any(
            re.search(r"Tuple|Model|Struct|Settings", last_name(each)) for each in parents
        )
        self.read_all(node.body, Owner([*owner.path, node.name], bases, {}, has_fields, role))

    def _read_flow(self, node: ast.stmt, owner: Owner) -> bool:
        if isinstance(node, ast.If) and not is_main_guard(node.test):
            condition: ast.AST = node.test
            blocks = [node.body, node.orelse]
            self._draft.loose.append(condition)
        elif isinstance(node, ast.Try):
            condition = ast.Tuple(elts=[each.type for each in node.handlers if each.type], ctx=ast.Load())
            blocks = [node.body, node.orelse, *(each.body for each in node.handlers), node.finalbody]
        else:
            return False
        self._draft.conditions.append(condition)
        for block in blocks:
            self.read_all(block, owner)
        self._draft.conditions.pop()
        return True


def traits_of(node: ast.ClassDef, heading: list[ast.AST]) -> dict[str, str]:
    traits = {"": ", ".join(ast.unparse(each) for each in heading)}
    if any(re.search(r"(Enum|Flag|Choices)$", last_name(base)) for base in node.bases):
        members = [each for each in node.body if isinstance(each, ast.Assign)]
        traits.update({ast.unparse(each.targets[0]): ast.unparse(each.value) for each in members})
    return traits


def is_main_guard(test: ast.AST) -> bool:
    return isinstance(test, ast.Compare) and dotted_path(test.left) == ["__name__"]
