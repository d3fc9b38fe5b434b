"""Reads the statements of a module and of its classes, and those that conditions hold."""

from __future__ import annotations

import ast
import io
import re
import tokenize

from .draft import Draft, Owner, Part
from .nodes import (
    FUNCTIONS,
    Function,
    Json,
    dotted_path,
    imported_links,
    is_erased,
    is_type_checking,
    last_name,
    without_cast,
)
from .uses import local_names

CONSTRUCTORS = frozenset({"__init__", "__new__", "__post_init__", "__attrs_post_init__"})
ACCESSOR = re.compile(r"property$|^(setter|getter|deleter)$")
WRAPPER = re.compile(r"^(partial|wraps|singledispatch|staticmethod)$|cache|memo")
TYPE_FACTORIES = frozenset({"TypeVar", "ParamSpec", "TypeVarTuple"})


def summarize(tree: ast.Module, file: str, content: bytes, with_syntax: bool) -> Json:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    draft = Draft(re.split(r"\r\n?|\n", content.decode(encoding, "replace")))
    StatementReader(draft, is_package=file.rpartition("/")[2] == "__init__.py").read_all(tree.body, Owner([], [], {}))
    return draft.finish(with_syntax)


class StatementReader:
    def __init__(self, draft: Draft, is_package: bool) -> None:
        self._draft = draft
        self._is_package = is_package
        # The conditions around the statement that is being read.
        self._conditions: list[ast.AST] = []

    def read_all(self, statements: list[ast.stmt], owner: Owner) -> None:
        for node in statements:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self._read_import(node, owner)
            elif isinstance(node, ast.If) and is_type_checking(node):
                for each in node.body:
                    if isinstance(each, (ast.Import, ast.ImportFrom)):
                        self._draft.links.update(imported_links(each))
                self.read_all(node.orelse, owner)
            elif isinstance(node, ast.AnnAssign) and owner.path and not node.value:
                self._draft.add(
                    ".".join(owner.path),
                    Part("constant", self._class_of(owner), fields_of(node, owner), owner, types=[node.annotation]),
                )
            elif is_erased(node) or (not owner.path and self._read_export_list(node)):
                continue
            elif isinstance(node, FUNCTIONS):
                self._read_function(node, owner)
            elif isinstance(node, ast.ClassDef):
                self._read_class(node, owner)
            elif not self._read_assignment(node, owner) and not self._read_flow(node, owner):
                self._read_loose(node, owner)

    def _class_of(self, owner: Owner) -> ast.stmt:
        return self._draft.parts[".".join(owner.path)][0].shown

    def _read_import(self, node: ast.Import | ast.ImportFrom, owner: Owner) -> None:
        repeated = {alias.name for alias in node.names if alias.asname == alias.name}
        for name, link in imported_links(node).items():
            if name == "*":
                self._draft.stars.append(link["from"])
                continue
            # Of `try: import a` and its fallback, the first is the likelier.
            if not self._conditions or owner.name_of(name) not in self._draft.links:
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
        self._draft.add(name, Part(kind_of(node.name, decorators, owner), node, [node], owner, takes_receiver))
        self._enter(node.name, owner)

    def _read_class(self, node: ast.ClassDef, owner: Owner) -> None:
        # The parameters of a generic base are types.
        parents = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        parents = [parent for parent in parents if last_name(parent) not in ("Generic", "object")]
        bases = [{"path": dotted_path(parent)} for parent in parents if dotted_path(parent)]
        decorators = [each for each in node.decorator_list if last_name(each) != "final"]
        code = [*decorators, *parents, *node.keywords]
        self._draft.add(owner.name_of(node.name), Part("constant", node, code, owner, bases=bases))
        self._enter(node.name, owner)
        has_fields = bool(decorators) or any(
            re.search(r"Tuple|Model|Struct|Settings", last_name(each)) for each in parents
        )
        self.read_all(node.body, Owner([*owner.path, node.name], bases, {}, has_fields))

    def _enter(self, name: str, owner: Owner) -> None:
        if owner.path:
            owner.members[name] = {"path": [*owner.path, name]}

    def _read_assignment(self, node: ast.stmt, owner: Owner) -> bool:
        if not isinstance(node, (ast.Assign, ast.AnnAssign)) or not node.value:
            return False
        value = without_cast(node.value)
        if last_name(value) in TYPE_FACTORIES or last_name(getattr(node, "annotation", node)) == "TypeAlias":
            return True
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        names = local_names(list(targets))
        for name in names:
            is_whole = any(dotted_path(target) == [name] for target in targets)
            self._define(name, value if is_whole else node, node, owner)
            self._enter(name, owner)
        if isinstance(node, ast.AnnAssign) and owner.has_fields:
            self._draft.add(
                ".".join(owner.path), Part("constant", self._class_of(owner), fields_of(node, owner), owner)
            )
        return bool(names)

    def _define(self, name: str, value: ast.AST, shown: ast.stmt, owner: Owner) -> None:
        draft, full_name, path = self._draft, owner.name_of(name), dotted_path(value)
        is_new = full_name not in draft.parts and full_name not in draft.links and not self._conditions
        if path and is_new and self._is_alias(path, owner):
            draft.links[full_name] = {"path": [*owner.path, *path]}
            draft.offered.append(full_name)
        elif isinstance(value, ast.Lambda) or (not owner.path and self._wraps_function(value)):
            draft.add(full_name, Part(kind_of(name, [], owner), shown, [value], owner, bool(owner.path)))
        else:
            made_by = dotted_path(value.func) if isinstance(value, ast.Call) else []
            bases = [{"path": made_by}] if made_by else []
            code = [*self._conditions, value]
            draft.add(
                full_name, Part("constant", shown, code, owner, computed=isinstance(value, ast.Call), bases=bases)
            )

    def _is_alias(self, path: list[str], owner: Owner) -> bool:
        if owner.path:
            return self._draft.is_function(owner.name_of(path[0]))
        return path[0] in self._draft.parts or path[0] in self._draft.links

    def _wraps_function(self, value: ast.AST) -> bool:
        if not isinstance(value, ast.Call) or not value.args or not WRAPPER.search(last_name(value)):
            return False
        return isinstance(value.args[0], ast.Lambda) or self._draft.is_function(".".join(dotted_path(value.args[0])))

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
        self._conditions.append(condition)
        for block in blocks:
            self.read_all(block, owner)
        self._conditions.pop()
        return True

    def _read_loose(self, node: ast.stmt, owner: Owner) -> None:
        """A statement that may fill or alter a constant is part of it."""
        is_main = isinstance(node, ast.If)
        altered = (
            [] if is_main else [name for name in altered_names(node) if self._draft.is_constant(owner.name_of(name))]
        )
        bound = (
            [] if is_main else [name for name in local_names([node]) if owner.name_of(name) not in self._draft.parts]
        )
        for name in [*altered, *bound]:
            self._draft.add(owner.name_of(name), Part("constant", node, [*self._conditions, node], owner))
        if not altered:
            self._draft.loose.append(node)


def kind_of(name: str, decorators: list[str], owner: Owner) -> str:
    if not owner.path:
        return "function"
    if name in CONSTRUCTORS:
        return "constructor"
    if any(ACCESSOR.search(decorator) for decorator in decorators):
        return "accessor"
    return "static" if {"staticmethod", "classmethod"} & set(decorators) else "method"


def fields_of(node: ast.AnnAssign, owner: Owner) -> list[ast.AST]:
    """The names and the order of a dataclass's fields are its constructor's parameters."""
    return [ast.Constant(".".join(dotted_path(node.target)))] if owner.has_fields else []


def is_main_guard(test: ast.AST) -> bool:
    return isinstance(test, ast.Compare) and dotted_path(test.left) == ["__name__"]


def altered_names(statement: ast.stmt) -> list[str]:
    """The names that are assigned to or into, or that have a method called for its effect."""
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target: ast.AST = node.value.func
        elif isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
            target = node
        else:
            continue
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
        names += dotted_path(target)
    return list(dict.fromkeys(names))
