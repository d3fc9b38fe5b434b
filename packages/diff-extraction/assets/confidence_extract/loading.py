"""What a module does as it loads, beside defining names."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .nodes import FUNCTIONS, Json, dotted_path, is_type_checking, parameters_of


def run_at_load(node: ast.AST, into_classes: bool) -> Iterator[ast.AST]:
    """The nodes under it, but for what is in functions or only a type checker sees."""
    for child in getattr(node, "orelse", []) if is_type_checking(node) else ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.Lambda)) and (into_classes or not isinstance(child, ast.ClassDef)):
            yield from run_at_load(child, into_classes)


def find_handovers(tree: ast.Module) -> list[Json]:
    """The names that top-level code gives to a call or a decorator."""
    nodes = list(run_at_load(tree, into_classes=False))
    statements = {node.value for node in nodes if isinstance(node, ast.Expr)}
    handovers = []
    for node in nodes:
        if isinstance(node, FUNCTIONS):
            takers = [taker_of(each) for each in node.decorator_list]
            handovers += [{"link": {"path": [node.name]}, "taker": taker, "named": False} for taker in takers]
        elif isinstance(node, ast.Call):
            is_method = node in statements and isinstance(node.func, ast.Attribute)
            named = is_method and any(isinstance(getattr(each, "value", None), str) for each in node.args[:1])
            paths = [path for each in [*node.args, *node.keywords] for path in names_in(each)]
            handovers += [{"link": {"path": path}, "taker": taker_of(node), "named": named} for path in paths]
    return handovers


def taker_of(node: ast.AST) -> str:
    while isinstance(node, ast.Call):
        node = node.func
    return getattr(node, "attr", None) or getattr(node, "id", "")


def names_in(argument: ast.AST) -> list[list[str]]:
    """An argument, or what it wraps or lists."""
    if isinstance(argument, ast.keyword):
        return names_in(argument.value)
    if isinstance(argument, (ast.Call, ast.List, ast.Tuple)):
        inner = argument.args if isinstance(argument, ast.Call) else argument.elts
        return [path for each in inner for path in names_in(each)]
    return [path] if (path := dotted_path(argument)) else []


def evaluated_annotations(tree: ast.Module) -> str:
    """An annotation changes no result, but one that names something unknown stops the import."""
    futures = [each for each in tree.body if isinstance(each, ast.ImportFrom) and each.module == "__future__"]
    if any(alias.name == "annotations" for each in futures for alias in each.names):
        return ""
    annotations: list[ast.AST | None] = []
    for node in run_at_load(tree, into_classes=True):
        if isinstance(node, FUNCTIONS):
            annotations += [node.returns, *(arg.annotation for _, arg, _ in parameters_of(node.args))]
        elif isinstance(node, ast.AnnAssign):
            annotations.append(node.annotation)
    return "\n".join(sorted({ast.unparse(each) for each in annotations if each}))
