"""Tells whole numbers from fractions, by what a caller computes and by how the body formats them."""

from __future__ import annotations

import ast
import re

from ..source.syntax import dotted_name, items_of, last_name
from .literals import Binding, binding_of

_BY_CALL: dict[str, type] = {
    **dict.fromkeys(("len", "int", "ord", "count", "index", "floor", "ceil", "randint", "randrange"), int),
    **dict.fromkeys(("float", "time", "monotonic", "perf_counter", "total_seconds", "random", "uniform"), float),
}
_BY_NAME: dict[str | None, type] = {"int": int, "float": float}
_CONVERSION = re.compile(r"%(?!%)[#0 +-]*\d*(?:\.\d+)?([a-zA-Z])")


def number_type(node: object, names: Binding | None) -> type | None:
    """`int` or `float`, where the expression shows which."""
    if isinstance(node, ast.Constant):
        return type(node.value) if type(node.value) in (int, float) else None
    if isinstance(node, ast.Call):
        return int if last_name(node) == "round" and len(node.args) == 1 else _BY_CALL.get(last_name(node))
    if isinstance(node, ast.BinOp):
        types = {number_type(node.left, names), number_type(node.right, names)}
        return float if float in types or isinstance(node.op, ast.Div) else int if types == {int} else None
    binding = binding_of(names, dotted_name(node)) if isinstance(node, ast.Name) else None
    if binding is None:
        return None
    if binding.counts:
        return int
    if binding.annotation:
        return _BY_NAME.get(dotted_name(binding.annotation))
    return number_type(binding.values[0], binding.earlier) if len(binding.values) == 1 else None


def counter_of(loop: ast.For | ast.comprehension) -> str | None:
    """The name that counts the loop's turns."""
    source = last_name(loop.iter) if isinstance(loop.iter, ast.Call) else None
    if source == "enumerate" and isinstance(loop.target, ast.Tuple) and loop.target.elts:
        return dotted_name(loop.target.elts[0])
    return dotted_name(loop.target) if source == "range" else None


def formatted_as_whole(template: str, values: ast.expr) -> list[ast.expr]:
    """The operands of `template % values` that are written with `%d`."""
    conversions = _CONVERSION.findall(template.replace("%%", ""))
    operands = items_of(values)
    paired = zip(conversions, operands) if len(conversions) == len(operands) else ()
    return [operand for conversion, operand in paired if conversion in "dixXo"]
