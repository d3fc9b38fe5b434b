"""Puts slips on some lines. Each leaves its code as it is until a request switches it on."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import Any

from . import names
from .guards import called_name, checks_types
from .sites import Sites, place_of

_DROPPABLE = (
    ast.Expr,
    ast.Assign,
    ast.AnnAssign,
    ast.AugAssign,
    ast.Return,
    ast.Raise,
    ast.Break,
    ast.Continue,
    ast.Delete,
)
_LOGGING = re.compile(r"(\w+\.)*_*(log|logger|logging|warnings)\.", re.IGNORECASE)
_OTHER_SIDE: dict[type, str] = {ast.Lt: "LtE", ast.LtE: "Lt", ast.Gt: "GtE", ast.GtE: "Gt"}
_OPPOSITES: dict[type, type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
}
# Annotations and patterns take no slip, and defaults and decorators have run before one is on.
_SKIPPED_FIELDS = frozenset(("annotation", "returns", "type_params", "pattern", "decorator_list", "format_spec"))


class Slips:
    """Chooses its places in the plain tree, and then wraps each once it has been instrumented."""

    def __init__(self, tree: ast.Module, lines: Sequence[int], sites: Sites) -> None:
        self._lines = lines
        self._sites = sites
        self._places: dict[ast.AST, list[str]] = {}
        self._walk(tree)

    def _walk(self, node: Any, tested: bool = False, repeated: bool = False, wordy: bool = False) -> None:
        if hasattr(node, "end_lineno") and not any(node.lineno <= line <= node.end_lineno for line in self._lines):
            return
        if _is_left_alone(node):
            return
        self._places[node] = _kinds_of(node, tested, repeated, wordy)
        passes_truth_on = _passes_truth_on(node)
        wordy = wordy or isinstance(node, (ast.Raise, ast.JoinedStr)) or called_name(node) == "cast"
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in _SKIPPED_FIELDS:
                    is_test = field in ("test", "ifs", "guard")
                    in_loop = isinstance(node, ast.While) if is_test else passes_truth_on and repeated
                    self._walk(child, is_test or (passes_truth_on and tested), in_loop, wordy)

    def wrap(self, plain: Any, instrumented: Any) -> Any:
        """`plain` may be the very node that was instrumented, so only its own fields are still as they were."""
        code = instrumented
        for kind in self._places.get(plain, ()):
            place = place_of(plain)
            site = ast.Constant(self._sites.add_slip(kind, plain), **place)
            is_on = ast.Compare(ast.Name(names.SLIP, ast.Load(), **place), [ast.Eq()], [site], **place)
            slipped = _slipped(kind, plain, instrumented)
            choice = (
                ast.If(is_on, [slipped], [code]) if isinstance(plain, ast.stmt) else ast.IfExp(is_on, slipped, code)
            )
            code = ast.copy_location(choice, plain)
        return code


def _is_left_alone(node: ast.AST) -> bool:
    """What no caller sees, and a set, whose order may follow from whether its items are constants."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant) or _is_left_alone(node.value)
    if isinstance(node, ast.Call):
        return _LOGGING.match(ast.unparse(node.func)) is not None
    return isinstance(node, (ast.Assert, ast.Set, ast.arguments))


def _passes_truth_on(node: ast.AST) -> bool:
    return isinstance(node, ast.BoolOp) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


def _kinds_of(node: Any, tested: bool, repeated: bool, wordy: bool) -> list[str]:
    if isinstance(node, _DROPPABLE):
        does_nothing = isinstance(node, ast.AnnAssign) and node.value is None
        return [] if does_nothing else ["arithmetic", "dropped"] if _is_arithmetic(node) else ["dropped"]
    if isinstance(node, ast.Constant):
        kind = {bool: "negated", int: "number", float: "number", str: None if wordy else "text"}.get(type(node.value))
        return [kind] if kind else []
    if not isinstance(node, ast.Compare) and not (tested and not _passes_truth_on(node)):
        return ["arithmetic"] if _is_arithmetic(node) else []
    # The declared types may let a guard go only one way.
    if checks_types(node):
        return ["negated"]
    is_ordering = isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _OTHER_SIDE
    return [*(["boundary"] if is_ordering else []), "always-false", *([] if repeated else ["always-true"])]


def _is_arithmetic(node: ast.AST) -> bool:
    """Only the innermost operator counts, since its operands are written twice."""
    if not isinstance(node, (ast.BinOp, ast.AugAssign)) or type(node.op) not in _OPPOSITES:
        return False
    operands = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.value,)
    return not any(
        isinstance(operand, (ast.JoinedStr, ast.List, ast.Tuple))
        or isinstance(getattr(operand, "value", None), (str, bytes))
        or any(isinstance(part, ast.BinOp) for part in ast.walk(operand))
        for operand in operands
    )


def _slipped(kind: str, plain: Any, code: Any) -> Any:
    place = place_of(plain)
    if kind == "boundary":
        compare = ast.Name(names.COMPARE[_OTHER_SIDE[type(plain.ops[0])]], ast.Load(), **place)
        return ast.Call(compare, code.args, [], **place)
    if kind == "arithmetic":
        opposite = _OPPOSITES[type(code.op)]()
        return type(code)(**{**dict(ast.iter_fields(code)), "op": opposite}, **place)
    if kind == "dropped":
        return ast.Pass(**place)
    if kind == "negated":
        return ast.UnaryOp(ast.Not(), code, **place)
    if kind in ("number", "text"):
        return ast.Constant(plain.value + (1 if kind == "number" else "~"), **place)
    return ast.Constant(kind == "always-true", **place)
