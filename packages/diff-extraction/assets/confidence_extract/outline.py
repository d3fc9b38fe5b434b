"""What a syntax tree needs beyond its labels in order to be split into edits."""

from __future__ import annotations

import ast
from typing import Any

from .nodes import FUNCTIONS, Json, imported_links, parameters_of


def span_of(first: Any, last: Any) -> list[int]:
    line = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])])
    return [line, first.col_offset, last.end_lineno, last.end_col_offset]


def as_unit(node: ast.AST) -> Json:
    """The marks of a node whose text can be exchanged. One that was made up has no text."""
    if getattr(node, "end_lineno", None) is None:
        return {}
    return {"span": span_of(node, node), **({"form": "expression"} if isinstance(node, ast.expr) else {})}


def as_block(block: Json, parent: Any) -> Json:
    first, last = block["children"][0], block["children"][-1]
    if "span" not in first:
        return block
    if isinstance(parent, ast.If) and block["label"] == "orelse" and first["span"][1] == parent.col_offset:
        first["form"] = "chained"
        return block
    return {**block, "span": first["span"][:2] + last["span"][2:], "filler": "pass"}


def add_outline(tree: Json, node: ast.AST) -> None:
    if isinstance(node, (ast.stmt, ast.ExceptHandler)):
        tree.update(as_unit(node))
    if binds := _bound_by(node):
        tree["binds"] = binds
    items = _items_of(node)
    if items and getattr(node, "end_lineno", None) is not None:
        tree.update(span=span_of(node, node), filler="**{}" if isinstance(node, ast.Dict) else "*()")
        for child, (first, last) in zip(tree["children"], items):
            child["span"] = span_of(first, last)
            if isinstance(node, ast.Dict) and isinstance(first, ast.Constant):
                child["key"] = child["children"][0]["label"]


def _items_of(node: ast.AST) -> list[tuple[Any, Any]]:
    """The first and the last node of each."""
    if isinstance(node, ast.Dict):
        return list(zip(node.keys, node.values)) if all(node.keys) else []
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)) and not isinstance(getattr(node, "ctx", None), ast.Store):
        return [(item, item) for item in node.elts]
    return []


def _bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, FUNCTIONS):
        return [node.name, *(arg.arg for _, arg, _ in parameters_of(node.args))]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return list(imported_links(node))
    if isinstance(node, ast.Assign):
        targets: list[ast.AST] = list(node.targets)
    elif isinstance(node, (ast.For, ast.AsyncFor, ast.NamedExpr, ast.comprehension)):
        targets = [node.target]
    elif isinstance(node, ast.withitem) and node.optional_vars:
        targets = [node.optional_vars]
    else:
        return []
    names = (each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
