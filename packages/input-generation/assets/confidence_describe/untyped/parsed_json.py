"""What code expects of the JSON text that it parses, from what it does with the result."""

from __future__ import annotations

import ast

from ..declared.hints import Hint, read_hint
from ..objects.makers import constructor_function
from ..reading import Reading
from ..source.callees import callee_in, value_in
from ..source.functions import Function
from ..source.runtime import MISSING, is_class, peek
from ..source.syntax import last_name, text_of
from ..specs import Spec, distinct
from .body import Body
from .calls import Calls
from .shapes import Shapes
from .usage import Usage

_MAX_DOCUMENTS = 3
_MAX_HELPERS = 24


def documents_in(reading: Reading, functions: list[Function]) -> list[Spec]:
    """`functions` are the one under test and then those that it reaches."""
    if not any("loads" in _names_in(each) for each in functions):
        return []
    parses = _Parses()
    for function in functions:
        parses.result_of(function)
    for usage in parses.found.values():
        # It is asked for keys that only a loop names.
        if usage.keys and usage.votes["sized"]:
            usage.indexed()
    shapes = (Shapes(reading).of(usage) for usage in parses.found.values() if usage.keys or usage.element)
    return distinct(filter(None, shapes))[:_MAX_DOCUMENTS]


def _names_in(function: Function) -> tuple[str, ...]:
    return function.runtime.__code__.co_names if function.runtime else ()


class _Parsing(Body):
    """Also notes what the body returns, and what its `match` statements expect."""

    returned: Usage | None = None

    def _Return(self, node: ast.Return) -> None:
        self.returned = self.follow(node.value) or self.returned

    def _Match(self, node: ast.Match) -> None:
        subject = self.follow(node.subject)
        for case in node.cases:
            if subject:
                self._match(case.pattern, subject)
            for part in (case.guard, *case.body):
                self.follow(part)

    def _match(self, pattern: ast.pattern, usage: Usage) -> None:
        inner: list[tuple[ast.pattern, Usage]] = []
        if isinstance(pattern, ast.MatchMapping):
            keys = map(text_of, pattern.keys)
            inner = [(each, usage.key(key)) for key, each in zip(keys, pattern.patterns) if key]
            for _, field in inner:
                field.optional = True
        elif isinstance(pattern, ast.MatchSequence):
            inner = [(each, usage.iterated()) for each in pattern.patterns]
        elif isinstance(pattern, (ast.MatchOr, ast.MatchClass)):
            inner = [(each, usage) for each in pattern.patterns]
        elif isinstance(pattern, ast.MatchValue):
            usage.equals(self.constant(pattern.value))
        elif isinstance(pattern, ast.MatchAs) and pattern.name:
            self._bind(ast.Name(pattern.name), usage)
        if isinstance(pattern, ast.MatchClass) and is_class(cls := self.constant(pattern.cls)):
            usage.passed.append(Hint(cls))
        for each, part in inner:
            self._match(each, part)


class _Parses(Calls):
    """Follows each parsed value, also out of the helper that returns it."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[ast.Call, Usage] = {}
        self._results: dict[object, Usage | None] = {}
        self._stored: dict[str, Usage] = {}

    def result_of(self, function: Function) -> Usage | None:
        if function.runtime not in self._results and len(self._results) < _MAX_HELPERS:
            self._results[function.runtime] = None
            body = _Parsing(function, {}, self._stored, self._read)
            body.read()
            self._results[function.runtime] = body.returned
        return self._results.get(function.runtime)

    def _read(self, body: Body, call: ast.Call) -> Usage | None:
        result = super()._read(body, call)
        callee = value_in(body.function, call.func)
        if last_name(call) == "loads" and "json" in str(peek(callee, "__module__")):
            return self.found.setdefault(call, Usage())
        helper = (
            constructor_function(body.function.scope.project, callee)
            if is_class(callee)
            else callee_in(body.function, call.func)
        )
        if helper is None or not helper.is_own:
            return result
        for spread in filter(None, (body.follow(each.value) for each in call.keywords if each.arg is None)):
            _note_keywords(spread, helper)
        return result or self.result_of(helper)

    def _read_helper(self, body: Body, helper: Function, call: ast.Call, given: dict[ast.expr, Usage | None]) -> None:
        # A hint such as `dict` says less than the helper's body does.
        formals = tuple(each._replace(annotation=MISSING) for each in helper.formals)
        super()._read_helper(body, helper._replace(formals=formals), call, given)


def _note_keywords(spread: Usage, callee: Function) -> None:
    """As in `Settings(**json.loads(text))`."""
    for formal in callee.formals:
        if formal.passing in ("either", "name"):
            field = spread.key(formal.name)
            field.optional = formal.default is not MISSING
            if formal.annotation is not MISSING:
                field.passed.append(read_hint(formal.annotation, callee.scope))
