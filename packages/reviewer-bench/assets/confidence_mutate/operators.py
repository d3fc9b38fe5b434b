"""The mutation operators. Where Stryker has a like one, it lends its name."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from confidence_mutate.source import Edit, Source, logic

COMPARISONS: dict[type[ast.cmpop], tuple[str, ...]] = {
    ast.Lt: ("<=", ">="),
    ast.LtE: ("<", ">"),
    ast.Gt: (">=", "<="),
    ast.GtE: (">", "<"),
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.Is: ("is not",),
    ast.IsNot: ("is",),
    ast.In: ("not in",),
    ast.NotIn: ("in",),
}
ARITHMETIC: dict[type[ast.operator], str] = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Mult: "/",
    ast.Div: "*",
    ast.FloorDiv: "/",
    ast.Mod: "*",
}


def both_ways(*pairs: tuple[str, str]) -> dict[str, str]:
    return {**dict(pairs), **{second: first for first, second in pairs}}


FUNCTIONS = {**both_ways(("min", "max"), ("any", "all")), "sorted": "list", "reversed": "iter"}
METHODS = {**both_ways(("startswith", "endswith"), ("lower", "upper"), ("lstrip", "rstrip")), "strip": "lstrip"}


def mutants(source: Source) -> Iterator[Edit]:
    for node in logic(source.tree):
        for family in (operators, literals, calls, conditions, statements):
            yield from family(source, node)


def operators(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Compare):
        for left, comparison, right in zip([node.left, *node.comparators], node.ops, node.comparators):
            for other in COMPARISONS[type(comparison)]:
                yield from source.replace_between("EqualityOperator", left, right, other)
    elif isinstance(node, ast.BinOp) and type(node.op) in ARITHMETIC:
        yield from source.replace_between("ArithmeticOperator", node.left, node.right, ARITHMETIC[type(node.op)])
    elif isinstance(node, ast.AugAssign) and type(node.op) in ARITHMETIC:
        yield from source.replace_between(
            "AssignmentOperator", node.target, node.value, ARITHMETIC[type(node.op)] + "="
        )
    elif isinstance(node, ast.BoolOp):
        other = "or" if isinstance(node.op, ast.And) else "and"
        for left, right in zip(node.values, node.values[1:]):
            yield from source.replace_between("LogicalOperator", left, right, other)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield source.replace("BooleanLiteral", node, source.text(node)[len("not") :].lstrip(" "))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield source.replace("UnaryOperator", node, "+" + source.text(node)[1:])


def literals(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.JoinedStr):
        yield source.replace("StringLiteral", node, '""')
    elif isinstance(node, ast.List) and node.elts and isinstance(node.ctx, ast.Load):
        yield source.replace("ArrayDeclaration", node, "[]")
    elif isinstance(node, ast.Dict) and node.keys:
        yield source.replace("ObjectLiteral", node, "{}")
    elif isinstance(node, ast.Constant):
        if isinstance(node.value, bool):
            yield source.replace("BooleanLiteral", node, str(not node.value))
        elif isinstance(node.value, (int, float)) and abs(node.value) < 2**53:
            yield source.replace("NumberLiteral", node, repr(node.value + 1))
        elif isinstance(node.value, str):
            yield source.replace("StringLiteral", node, '""' if node.value else '"x"')


def calls(source: Source, node: ast.AST) -> Iterator[Edit]:
    callee = node.func if isinstance(node, ast.Call) else None
    if isinstance(callee, ast.Name) and callee.id in FUNCTIONS:
        yield source.replace("MethodExpression", callee, FUNCTIONS[callee.id])
    elif isinstance(callee, ast.Attribute) and callee.attr in METHODS:
        end = source.span(callee)[1]
        yield Edit("MethodExpression", end - len(callee.attr), end, METHODS[callee.attr])


def conditions(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, (ast.If, ast.IfExp, ast.While)) and not isinstance(node.test, ast.Constant):
        for value in ("False",) if isinstance(node, ast.While) else ("True", "False"):
            yield source.replace("ConditionalExpression", node.test, value)


def statements(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Return) and node.value and not isinstance(node.value, ast.Constant):
        yield source.replace("ReturnValue", node.value, "None")
    elif isinstance(node, (ast.Break, ast.Continue)):
        yield source.replace("LoopControl", node, "continue" if isinstance(node, ast.Break) else "break")
    elif isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and isinstance(node.value, (ast.Call, ast.Await))):
        yield source.replace("StatementRemoval", node, "pass")
