"""Questions about single nodes."""

from __future__ import annotations

import ast
from typing import Any, Union

Json = dict[str, Any]
Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
TYPE_FIELDS = frozenset({"annotation", "returns", "type_params", "type_comment"})


def position_of(node: ast.AST) -> Json:
    return {"line": getattr(node, "lineno", 1), "column": getattr(node, "col_offset", 0)}


def split_attributes(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """`a.b.c` as the node `a` and the names that follow it."""
    names: list[str] = []
    while isinstance(node, ast.Attribute):
        names.insert(0, node.attr)
        node = node.value
    return node, names


def dotted_path(node: ast.AST) -> list[str]:
    """Empty for anything but a dotted name."""
    root, names = split_attributes(node)
    return [root.id, *names] if isinstance(root, ast.Name) else []


def last_name(node: ast.AST) -> str:
    """The name of a decorator or a callee, without its module and its arguments."""
    while isinstance(node, ast.Call):
        node = node.func
    return (dotted_path(node) or [""])[-1]


def without_cast(node: ast.AST) -> ast.AST:
    while (
        isinstance(node, ast.Call)
        and len(node.args) == 2
        and dotted_path(node.func) in (["cast"], ["typing", "cast"], ["t", "cast"])
        and not isinstance(node.args[0], ast.Call)
    ):
        node = node.args[1]
    return node


def is_erased(node: ast.AST) -> bool:
    """Whether a statement does nothing when it runs: a docstring, `pass`, an annotation, an overload."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.AnnAssign):
        return node.value is None
    if isinstance(node, FUNCTIONS):
        return any(last_name(decorator) == "overload" for decorator in node.decorator_list)
    return type(node).__name__ in ("Pass", "TypeAlias") or (
        is_type_checking(node) and not getattr(node, "orelse", None)
    )


def is_type_checking(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and dotted_path(node.test)[-1:] == ["TYPE_CHECKING"]


def is_private(name: str) -> bool:
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__"))


def parameters_of(arguments: ast.arguments) -> list[tuple[str, ast.arg, ast.expr | None]]:
    """Each parameter with its kind and its default."""
    positional = [*(("positional", arg) for arg in arguments.posonlyargs), *(("any", arg) for arg in arguments.args)]
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults]
    return [
        *((kind, arg, default) for (kind, arg), default in zip(positional, defaults)),
        *(("*", arg, None) for arg in [arguments.vararg] if arg),
        *(("keyword", arg, default) for arg, default in zip(arguments.kwonlyargs, arguments.kw_defaults)),
        *(("**", arg, None) for arg in [arguments.kwarg] if arg),
    ]


def imported_links(node: ast.Import | ast.ImportFrom) -> dict[str, Json]:
    """What each name that an import binds stands for. A star is the name `*`."""
    if isinstance(node, ast.ImportFrom):
        source = "." * node.level + (node.module or "")
        return {alias.asname or alias.name: {"from": source, "path": [alias.name]} for alias in node.names}
    modules = [(alias.asname, alias.name if alias.asname else alias.name.split(".")[0]) for alias in node.names]
    return {name or module: {"from": module, "path": []} for name, module in modules}
