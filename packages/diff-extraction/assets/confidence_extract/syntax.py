"""Syntax trees without what cannot change behaviour: annotations, docstrings, layout and quotes."""

from __future__ import annotations

import ast

from .nodes import FUNCTIONS, TYPE_FIELDS, Json, is_erased, last_name, parameters_of, position_of, without_cast
from .outline import add_outline, as_block, as_unit

OPERATORS = (ast.operator, ast.unaryop, ast.boolop, ast.cmpop)
IGNORED_FIELDS = TYPE_FIELDS | {"ctx", "kind", "simple", "str"}
TYPING_DECORATORS = frozenset({"override", "final", "no_type_check"})


def group(parts: list[ast.AST]) -> Json:
    """The tree of a definition. A function's own name is left out."""
    start = {"line": 1, "column": 0}
    children = [{**syntax_of(part, start, named=False), **as_unit(without_cast(part))} for part in parts]
    return {"label": "parts", "role": "block", **start, "children": children}


def syntax_of(node: ast.AST, at: Json, pinned: bool = False, named: bool = True) -> Json:
    """`at` is the position of a node that has none, and with `pinned` of all that is in it."""
    node = without_cast(node)
    placed = getattr(node, "pattern", node) if type(node).__name__ == "match_case" else node
    if hasattr(placed, "lineno") and not pinned:
        at = position_of(placed)
    if isinstance(node, ast.AnnAssign) and node.value:
        node = ast.copy_location(ast.Assign(targets=[node.target], value=node.value), node)
    tree: Json = {"label": label_of(node, named), **at, "children": children_of(node, at, pinned)}
    if isinstance(node, (ast.stmt, ast.ExceptHandler)) or placed is not node and hasattr(node, "guard"):
        tree["role"] = "step"
    if not pinned:
        add_outline(tree, node)
    return tree


def label_of(node: ast.AST, named: bool) -> str:
    if isinstance(node, ast.Constant):
        # Unlike `repr`, `hex` takes an integer of any size.
        return hex(node.value) if type(node.value) is int else ascii(node.value)
    words = [type(node).__name__]
    for field, value in ast.iter_fields(node):
        if field in IGNORED_FIELDS or (field == "name" and not named and isinstance(node, FUNCTIONS)):
            continue
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, OPERATORS):
                words.append(type(item).__name__)
            elif isinstance(item, (str, int)):
                words.append(f"{field}={item}")
            elif item is not None and isinstance(node, ast.Slice):
                words.append(field)
    return " ".join(words)


def children_of(node: ast.AST, at: Json, pinned: bool) -> list[Json]:
    # Before Python 3.12 the positions inside an f-string are not those in the file.
    pinned = pinned or isinstance(node, ast.JoinedStr)

    def branch(label: str, *parts: ast.AST | None) -> Json:
        return {"label": label, **at, "children": [syntax_of(part, at, pinned) for part in parts if part]}

    if isinstance(node, ast.arguments):
        return [branch(f"{kind} {arg.arg}", default) for kind, arg, default in parameters_of(node)]
    if isinstance(node, ast.Dict):
        return [branch("entry", key, value) for key, value in zip(node.keys, node.values)]
    children: list[Json] = []
    for field, value in ast.iter_fields(node):
        items = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, ast.AST)]
        if field in IGNORED_FIELDS or not items or isinstance(items[0], OPERATORS):
            continue
        if field == "decorator_list":
            # A decorator stands above its function, and counts as its first line.
            kept = [item for item in items if last_name(item) not in TYPING_DECORATORS]
            children += [{"label": "@", **at, "children": [syntax_of(item, at, True)]} for item in kept]
        elif isinstance(items[0], ast.stmt):
            steps = [syntax_of(item, at, pinned) for item in items if not is_erased(item)]
            block = {"label": field, "role": "block", **at, "children": steps}
            children += [as_block(block, node)] if steps else []
        else:
            for index, item in enumerate(items):
                tree = syntax_of(item, at, pinned)
                if runs_only_sometimes(node, field, index):
                    tree.update(role="step", **({} if pinned else as_unit(item)))
                children.append(tree)
    return children


def runs_only_sometimes(parent: ast.AST, field: str, index: int) -> bool:
    if isinstance(parent, (ast.IfExp, ast.Lambda)):
        return field in ("body", "orelse")
    return isinstance(parent, ast.BoolOp) and index > 0
