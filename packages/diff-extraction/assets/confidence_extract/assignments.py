"""Statements that give a name a value, or alter that value."""

from __future__ import annotations

import ast
import re

from .draft import Draft, Owner, Part
from .frameworks import injects, makes_router
from .nodes import FUNCTIONS, dotted_path, last_name, without_cast
from .uses import local_names

WRAPPER = re.compile(r"^(partial|wraps|singledispatch|staticmethod)$|cache|memo")
COMPUTED = (ast.Call, ast.IfExp, ast.BoolOp, ast.Subscript, ast.Attribute)
TYPE_FACTORIES = frozenset({"TypeVar", "ParamSpec", "TypeVarTuple"})


def read_assignment(draft: Draft, node: ast.stmt, owner: Owner) -> bool:
    if not isinstance(node, (ast.Assign, ast.AnnAssign)) or not node.value:
        return False
    value = without_cast(node.value)
    if last_name(value) in TYPE_FACTORIES or (
        last_name(getattr(node, "annotation", node)) == "TypeAlias" and not injects(value)
    ):
        return True
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = local_names(list(targets))
    for name in names:
        is_whole = any(dotted_path(target) == [name] for target in targets)
        define(draft, name, value if is_whole else node, node, owner)
        owner.enter(name)
    if isinstance(node, ast.AnnAssign) and owner.path:
        read_field(draft, node, owner)
    return bool(names)


def define(draft: Draft, name: str, value: ast.AST, shown: ast.stmt, owner: Owner) -> None:
    full_name, path = owner.name_of(name), dotted_path(value)
    is_new = full_name not in draft.parts and full_name not in draft.links and not draft.conditions
    if path and is_new and is_alias(draft, path, owner):
        draft.links[full_name] = {"path": [*owner.path, *path]}
        draft.offered.append(full_name)
    elif isinstance(value, ast.Lambda) or (not owner.path and wraps_function(draft, value)):
        draft.add(full_name, Part(owner.kind_of(name, []), shown, [value], owner, bool(owner.path)))
    else:
        made_by = dotted_path(value.func) if isinstance(value, ast.Call) else []
        bases = [{"path": made_by}] if made_by else []
        code = [*draft.conditions, value]
        # As `Annotated[User, Depends(current_user)]`.
        validates = isinstance(value, ast.Subscript) and last_name(value.value) == "Annotated" and injects(value)
        # A router's routes stand for it.
        computed = isinstance(value, COMPUTED) and not validates and not makes_router(value)
        draft.add(full_name, Part("constant", shown, code, owner, computed=computed, bases=bases, validates=validates))


def is_alias(draft: Draft, path: list[str], owner: Owner) -> bool:
    if owner.path:
        return draft.is_function(owner.name_of(path[0]))
    return path[0] in draft.parts or path[0] in draft.links


def wraps_function(draft: Draft, value: ast.AST) -> bool:
    if isinstance(value, (ast.IfExp, ast.BoolOp)):
        choices = [value.body, value.orelse] if isinstance(value, ast.IfExp) else value.values
        return any(names_function(draft, each) or wraps_function(draft, each) for each in choices)
    if isinstance(value, ast.Call) and is_factory(draft, value.func):
        return True
    if not isinstance(value, ast.Call) or not value.args or not WRAPPER.search(last_name(value)):
        return False
    return names_function(draft, value.args[0])


def names_function(draft: Draft, value: ast.AST) -> bool:
    return isinstance(value, ast.Lambda) or draft.is_function(".".join(dotted_path(value)))


def is_factory(draft: Draft, callee: ast.AST) -> bool:
    """Whether it names a plain function of this module that ends by returning a function of its own."""
    parts = draft.parts.get(".".join(dotted_path(callee)), [])
    node = parts[-1].shown if parts else None
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    last = node.body[-1]
    if not isinstance(last, ast.Return) or not last.value:
        return False
    nested = [[each.name] for each in node.body if isinstance(each, FUNCTIONS)]
    return isinstance(last.value, ast.Lambda) or dotted_path(last.value) in nested


def read_loose(draft: Draft, node: ast.stmt, owner: Owner) -> None:
    """A statement that may fill or alter a constant is part of it."""
    is_main = isinstance(node, ast.If)
    called = draft.parts.get(last_name(node.value), []) if isinstance(node, ast.Expr) else []
    names = [] if is_main else altered_names([node, *(part.shown for part in called if part.kind == "function")])
    altered = [name for name in names if draft.is_constant(owner.name_of(name))]
    bound = [] if is_main else [name for name in local_names([node]) if owner.name_of(name) not in draft.parts]
    for name in [*altered, *bound]:
        draft.add(owner.name_of(name), Part("constant", node, [*draft.conditions, node], owner))
    if not altered or called:
        draft.loose.append(node)


def read_field(draft: Draft, node: ast.AnnAssign, owner: Owner) -> None:
    """The names and the order of a dataclass's fields are its constructor's parameters, and so part of the class."""
    name = ".".join(owner.path)
    code: list[ast.AST] = [ast.Constant(".".join(dotted_path(node.target)))] if owner.has_fields else []
    if owner.role in ("model", "table"):
        code = [ast.Constant(".".join(dotted_path(node.target))), node.annotation]
    draft.add(name, Part("constant", draft.parts[name][0].shown, code, owner, types=[node.annotation]))


def altered_names(statements: list[ast.stmt]) -> list[str]:
    """The names that are assigned to or into, or that have a method called for its effect."""
    names = []
    for node in ast.walk(ast.Module(statements, [])):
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
