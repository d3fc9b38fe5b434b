"""Finds the calls of a function in its own module, in tests, in other callers and in documentation."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..recipes import Built
from ..source.files import SourceFile
from ..source.functions import Function, function_of
from ..source.project import Project
from ..source.runtime import MISSING, inherits
from ..source.scopes import Scope
from ..source.syntax import last_name, statements_in, text_of
from .literals import Evaluator
from .scan import Scan, Site
from .snippets import statements_of

_MAX_FILES = 12
_MAX_CALLS = 60
_MAX_VARIANTS = 40
_EXAMPLE = re.compile(r"(^|[/._-])(tests?|examples?|docs?)([/._-]|$)")
# A call of one of these on an object of unknown class is most likely a builtin's.
_COMMON_METHODS = frozenset(name for kind in (str, list, dict, set) for name in dir(kind)) | {"read", "write", "close"}


class SeenCall(NamedTuple):
    """One call, with one choice among the values that its names take."""

    site: Site
    evaluator: Evaluator
    # Whether it is surely a call of this function, and one that is meant to work.
    sure: bool
    receiver: Built | None = None
    variant: int = 0

    def value(self, node: ast.expr) -> Any:
        return self.evaluator.value(node, self.site.names)


class CallSites:
    def __init__(self, home: Scope, files: list[str]) -> None:
        self._home = home
        self.files = list(dict.fromkeys((home.file, *map(home.project.file, files[:_MAX_FILES]))))
        self._scans: dict[SourceFile, Scan] = {}

    def of_class(self, cls: type) -> list[SeenCall]:
        sites = [site for site in self._named(cls.__name__) if not site.fails]
        return _expanded([(site, True) for site in sites if _callee(site) is cls])

    def of_function(self, function: Function) -> list[SeenCall]:
        """Rows of a table come after the first row of every other call."""
        judged = ((site, _is_call_of(site, function)) for site in self._named(function.name))
        return _expanded([(site, sure and not site.fails) for site, sure in judged if sure is not None])

    def _named(self, name: str) -> Iterator[Site]:
        for file in self.files:
            if f"{name}(" in file.text:
                yield from self.scan_of(file).sites.get(name, ())

    def scan_of(self, file: SourceFile) -> Scan:
        if file not in self._scans:
            self._scans[file] = self._scan(file)
        return self._scans[file]

    def _scan(self, file: SourceFile) -> Scan:
        if not file.path.endswith(".py"):
            scan = Scan(self._home)
            scan.read(statements_of(file.text))
            return scan
        scan = Scan(self._home if file is self._home.file else Scope(self._home.project, _names_of(file), file))
        for node in statements_in(file.body, nested=True):
            text = text_of(node.value) if isinstance(node, ast.Expr) else None
            if text and "(" in text:
                scan.read(statements_of(text))
        scan.read(file.body, is_example(self._home.project, file))
        return scan


def is_example(project: Project, file: SourceFile) -> bool:
    return _EXAMPLE.search(project.relative(file.path) or "") is not None


def _names_of(file: SourceFile) -> dict[str, Any]:
    """A file that is not loaded stays so: importing a test or a script could do anything."""
    parts: list[str] = []
    folder, stem = os.path.split(file.path.removesuffix(".py"))
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.dirname(folder) != folder:
        folder, part = os.path.split(folder)
        parts.insert(0, part)
    module = sys.modules.get(".".join(parts if stem == "__init__" else [*parts, stem]))
    loaded = module is not None and vars(module).get("__file__") == file.path
    return vars(module) if loaded else {"__package__": ".".join(parts)}


def _callee(site: Site) -> Any:
    return Evaluator(site.scope).value(site.call.func, site.names)


def _is_call_of(site: Site, function: Function) -> bool | None:
    """True where it is, False where it may be, and nothing where it is not."""
    target, callee = site.call.func, _callee(site)
    if callee is not MISSING:
        called = function_of(site.scope.project, callee)
        # `Class.method(instance)` has one argument more.
        return True if called and called.runtime is function.runtime and called.receiver == function.receiver else None
    if function.owner is None:
        return False if isinstance(target, ast.Name) else None
    if not isinstance(target, ast.Attribute):
        return None
    owner = Evaluator(site.scope).value(target.value, site.names)
    if type(owner) is Built:
        return True if inherits(owner.cls, function.owner) else None
    if last_name(target.value) in ("self", "cls", "super"):
        within = site.scope.names.get(site.within or "")
        return True if inherits(within, function.owner) else None
    return False if owner is MISSING and function.name not in _COMMON_METHODS else None


def _expanded(sites: list[tuple[Site, bool]]) -> list[SeenCall]:
    ranked: list[tuple[int, SeenCall]] = []
    for site, sure in sorted(sites, key=lambda pair: not pair[1])[:_MAX_CALLS]:
        first = Evaluator(site.scope)
        for node in (site.call.func, *site.call.args, *(keyword.value for keyword in site.call.keywords)):
            first.value(
                getattr(node, "value", node) if isinstance(node, (ast.Starred, ast.Attribute)) else node, site.names
            )
        for variant in range(min(first.variants, _MAX_VARIANTS)):
            evaluator, target = Evaluator(site.scope, variant), site.call.func
            owner = evaluator.value(target.value, site.names) if isinstance(target, ast.Attribute) else None
            ranked.append((variant, SeenCall(site, evaluator, sure, owner if type(owner) is Built else None, variant)))
    return [seen for _, seen in sorted(ranked, key=lambda pair: pair[0])][: 2 * _MAX_CALLS]
