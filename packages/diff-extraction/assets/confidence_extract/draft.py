"""A module's summary while its statements are read."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from .frameworks import libraries_of
from .nodes import Json, is_private, position_of
from .syntax import group
from .uses import Scope, UseCollector

CONSTRUCTORS = frozenset({"__init__", "__new__", "__post_init__", "__attrs_post_init__"})
ACCESSOR = re.compile(r"property$|^(setter|getter|deleter)$")


class Owner(NamedTuple):
    """The class that a statement is in; with an empty path, the module."""

    path: list[str]
    bases: list[Json]
    members: dict[str, Json | None]
    # Whether an annotation alone makes a field, as in a dataclass.
    has_fields: bool = False
    # What a framework takes the class for. A class inside it, such as `Meta`, is `nested`.
    role: str | None = None

    def name_of(self, member: str) -> str:
        return ".".join([*self.path, member])

    def enter(self, member: str) -> None:
        if self.path:
            self.members[member] = {"path": [*self.path, member]}

    def kind_of(self, name: str, decorators: list[str]) -> str:
        if not self.path:
            return "function"
        if name in CONSTRUCTORS:
            return "constructor"
        if any(ACCESSOR.search(decorator) for decorator in decorators):
            return "accessor"
        return "static" if {"staticmethod", "classmethod"} & set(decorators) else "method"


class Part(NamedTuple):
    """One of the places that make up a definition: a getter and a setter are two, as are a table and its filling."""

    kind: str
    shown: ast.stmt
    code: Sequence[ast.AST]
    owner: Owner
    takes_receiver: bool = False
    computed: bool = False
    bases: Sequence[Json] = ()
    types: Sequence[ast.AST] = ()
    traits: dict[str, str] | None = None
    # A framework runs it whenever its class is used.
    is_implied: bool = False
    # Naming it in an annotation puts it to work.
    validates: bool = False


class Draft:
    def __init__(self, lines: list[str]) -> None:
        self.parts: dict[str, list[Part]] = {}
        self.links: dict[str, Json] = {}
        self.stars: list[str] = []
        self.type_imports: list[str] = []
        # Imports that the module means to pass on.
        self.offered: list[str] = []
        self.listed: list[str] | None = None
        self.loose: list[ast.AST] = []
        # The conditions around the statement that is being read.
        self.conditions: list[ast.AST] = []
        # What a definition runs or is shaped by, though it does not name it: the paths, by the definition's name.
        self.implied: dict[str, list[list[str]]] = {}
        self._lines = lines

    def add(self, name: str, part: Part) -> None:
        self.parts.setdefault(name, []).append(part)
        # A framework's class is checked as a whole, so it changes with its parts.
        is_member = name.rpartition(".")[0] == ".".join(part.owner.path)
        if part.owner.role not in (None, "table") and is_member and (part.kind == "constant" or part.is_implied):
            self.imply(".".join(part.owner.path), name.split("."))

    def imply(self, name: str, path: list[str]) -> None:
        self.implied.setdefault(name, []).append(path)

    @property
    def libraries(self) -> set[str]:
        return libraries_of(self.links)

    def is_constant(self, name: str) -> bool:
        return name in self.parts and all(part.kind == "constant" for part in self.parts[name])

    def is_function(self, name: str) -> bool:
        return name in self.parts and not self.is_constant(name)

    def finish(self, with_syntax: bool) -> Json:
        names = [*self.parts, *self.offered] if self.listed is None else self.listed
        rest = UseCollector()
        for node in self.loose:
            rest.add(node, {}, None, [])
        summary = {
            "definitions": [self._define(name, parts, with_syntax) for name, parts in self.parts.items()],
            "links": self.links,
            "exports": {name: {"path": [name]} for name in names if "." not in name and not is_private(name)},
            "stars": self.stars,
            "typeImports": self.type_imports,
            "restUses": rest.uses,
            "closedList": self.listed is not None,
        }
        return {**summary, "rest": group(self.loose)} if with_syntax else summary

    def _define(self, name: str, parts: list[Part], with_syntax: bool) -> Json:
        lead = next((part for part in parts if part.kind != "constant"), parts[0])
        found = UseCollector()
        for part in parts:
            receiver = {"path": part.owner.path, "memberOnly": True} if part.takes_receiver else None
            siblings: Scope = {key: link for key, link in part.owner.members.items() if part.owner.name_of(key) != name}
            for node in part.code:
                found.add(node, siblings, receiver, part.owner.bases)
            for node in part.types:
                found.add_type(node)
        found.uses += [{"path": path, **position_of(lead.shown)} for path in self.implied.get(name, ())]
        spans = list(dict.fromkeys(span_of(part.shown) for part in parts))
        definition = {
            "name": name,
            "kind": lead.kind,
            "hidden": is_private(name.rpartition(".")[2]),
            "partOfOwner": lead.is_implied
            or lead.kind == "constructor"
            or (lead.kind == "constant" and bool(lead.owner.path)),
            "line": span_of(lead.shown)[0],
            "endLine": max(last for _, last in spans),
            "source": "\n".join(line for first, last in spans for line in self._lines[first - 1 : last]),
            "uses": found.uses,
            "memberUses": found.member_uses,
            "types": found.types,
            "paths": found.paths,
            "bases": [base for part in parts for base in part.bases],
        }
        if lead.traits:
            definition["traits"] = lead.traits
        if lead.validates:
            definition["validates"] = True
        if lead.computed:
            definition["computed"] = True
        if with_syntax:
            definition["syntax"] = group([node for part in parts for node in part.code])
        return definition


def span_of(statement: ast.stmt) -> tuple[int, int]:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return first, statement.end_lineno or first
