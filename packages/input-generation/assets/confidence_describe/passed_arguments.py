"""What the repository's own code passes to a function or a class, as recipes that give the very same things."""

from __future__ import annotations

import ast
import builtins
import os
import re
from collections.abc import Iterator

from .recipes import recipe_of
from .source.files import SourceFile
from .source.project import Project
from .source.runtime import MISSING
from .source.syntax import FUNCTIONS, assignments_of, dotted_name, last_name, statements_in, text_of
from .specs import Json, Recipe

_HOLE: Recipe = {"$": "hole"}
_NOT_SOURCE = re.compile(
    r"^(\.|tests?$|testing$|test_|conftest\.|node_modules$|site-packages$|venv$)|_test\.py$|^tests\.py$"
)
_MAX_FILES = 5000
_MAX_DEPTH = 6


def calls_of(project: Project, callees: list[Json]) -> list[list[Json]]:
    """Tests are left out, since they pass doubles. A part that only running the code would tell is a hole."""
    paths = sorted(_modules_in(project.root))[:_MAX_FILES]
    found: list[list[Json]] = []
    for callee in callees:
        files = (path for path in paths if f"{callee['name']}(" in project.file(path).text)
        found.append([call for path in files for call in _Caller(project, paths, path).calls_of(callee["name"])])
    return found


def _modules_in(root: str) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not _NOT_SOURCE.search(name)]
        for name in names:
            if name.endswith(".py") and not _NOT_SOURCE.search(name):
                yield os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/")


class _Caller:
    """One file, which is read and never imported."""

    def __init__(self, project: Project, paths: list[str], path: str) -> None:
        self._project = project
        self._paths = paths
        self._path = path
        self._file: SourceFile = project.file(path)
        # The names that the function around the call binds. Those that it binds once have their expression.
        self._locals: dict[str, ast.expr | None] = {}

    def calls_of(self, name: str) -> Iterator[Json]:
        for statement in self._file.body:
            yield from self._calls_in(statement, name)

    def _calls_in(self, node: ast.AST, name: str) -> Iterator[Json]:
        outer = self._locals
        if isinstance(node, FUNCTIONS):
            self._locals = {**outer, **_locals_of(node)}
        if isinstance(node, ast.Call) and last_name(node) == name.rpartition(".")[2]:
            callee = self._reference(node.func)
            if callee and callee["module"] in self._paths:
                yield self._call(node, _MAX_DEPTH)
        for child in ast.iter_child_nodes(node):
            yield from self._calls_in(child, name)
        self._locals = outer

    def _call(self, call: ast.Call, depth: int) -> Json:
        if any(isinstance(each, ast.Starred) for each in call.args) or any(each.arg is None for each in call.keywords):
            return {"args": [_HOLE]}
        keywords = [[each.arg, self._recipe(each.value, depth)] for each in call.keywords]
        return {"args": [self._recipe(each, depth) for each in call.args], **({"kwargs": keywords} if keywords else {})}

    def _recipe(self, node: ast.expr, depth: int) -> Recipe:
        if depth == 0:
            return _HOLE
        if isinstance(node, (ast.Name, ast.Attribute)):
            to, made = self._reference(node), self._value_of(node)
            return {"$": "reference", "to": to} if to else self._recipe(made, depth - 1) if made else _HOLE
        if isinstance(node, ast.Call) and (maker := self._reference(node.func)):
            return {"$": "instance", "maker": maker, **self._call(node, depth - 1), "steps": []}
        if isinstance(node, ast.Lambda) and not _locals_of(node):
            # As `lambda: datetime.now(UTC)`: an answer is built afresh on each call.
            answers = [{"returns": self._recipe(node.body, depth - 1)}]
            return {"$": "callback", "name": "lambda", "role": "read", "answers": answers}
        if isinstance(node, ast.Dict) and all(map(text_of, node.keys)):
            entries = [[text_of(key), self._recipe(item, depth - 1)] for key, item in zip(node.keys, node.values)]
            return {"$": "object", "entries": entries}
        try:
            literal = recipe_of(self._project, ast.literal_eval(node))
        except (ValueError, TypeError):
            return _HOLE
        return _HOLE if literal is MISSING else literal

    def _value_of(self, node: ast.expr) -> ast.expr | None:
        """The expression behind a local name, or behind one that only a script's main block binds."""
        if not isinstance(node, ast.Name):
            return None
        value = self._locals.get(node.id, self._file.bindings.get(node.id, (None,))[0])
        return value if isinstance(value, ast.expr) else None

    def _reference(self, node: ast.expr) -> Json | None:
        root, *members = (dotted_name(node) or "").split(".")
        if not root or root in self._locals:
            return None
        statement, alias = self._file.bindings.get(root, (None, None))
        if isinstance(statement, ast.ImportFrom) and alias:
            return self._imported(statement.module or "", [alias.name, *members], statement.level)
        if alias:
            return self._imported(alias.name if alias.asname else root, members, 0)
        if any(root in _names_bound(each) for each in self._file.body):
            return {"module": self._path, "name": ".".join([root, *members])}
        return {"module": "", "name": ".".join([root, *members])} if root in vars(builtins) else None

    def _imported(self, module: str, members: list[str], level: int) -> Json | None:
        """A module of the repository goes by its file, and a member may be such a module too."""
        parts = [*filter(None, module.split(".")), *members]
        folders = self._path.split("/")[:-1]
        above = ["/".join([*folders[:length], ""]) for length in range(len(folders), -1, -1)]
        for length in range(len(parts), -1 if level else 0, -1):
            stem = "".join(f"{part}/" for part in parts[:length])
            for start in above[level - 1 : level] if level else above[::-1]:
                for path in (f"{start}{stem}__init__.py", f"{start}{stem[:-1]}.py"):
                    if path in self._paths:
                        return {"module": path, "name": ".".join(parts[length:])}
        return None if level else {"module": module, "name": ".".join(members)}


def _names_bound(statement: ast.stmt) -> list[str | None]:
    return [getattr(statement, "name", None), *(dotted_name(target) for target, _ in assignments_of(statement))]


def _locals_of(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> dict[str, ast.expr | None]:
    stored = [each.id for each in ast.walk(function) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
    stored += [each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)]
    statements = statements_in(function.body) if isinstance(function.body, list) else ()
    values = {dotted_name(target): value for each in statements for target, value in assignments_of(each)}
    return {name: values.get(name) if stored.count(name) == 1 else None for name in stored}
