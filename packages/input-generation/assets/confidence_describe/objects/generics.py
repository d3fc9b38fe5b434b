"""What the type variables of a class and its bases stand for."""

from __future__ import annotations

from typing import Any

from ..declared.hints import Hint, Variables, read_hint, substitute
from ..source.project import Project
from ..source.runtime import is_class, peek
from ..source.scopes import scope_around


def variables_of(project: Project, hint: Hint) -> Variables:
    variables: dict[Any, Hint] = {"Self": hint, **_arguments(hint)}
    for cls in hint.origin.__mro__:
        for written in vars(cls).get("__orig_bases__", ()):
            base = substitute(read_hint(written, scope_around(project, cls)), variables)
            if is_class(base.origin):
                variables = {**_arguments(base), **variables}
    return variables


def _arguments(hint: Hint) -> dict[Any, Hint]:
    declared = peek(hint.origin, "__parameters__")
    pairs = zip(declared, hint.args) if isinstance(declared, tuple) else ()
    return {variable: argument for variable, argument in pairs if argument.origin is not variable}


def as_base(project: Project, cls: type, base: type) -> Hint:
    """`dict[str, int]` for `class Counts(dict[str, int])`."""
    written = (read_hint(each, scope_around(project, cls)) for each in getattr(cls, "__orig_bases__", ()))
    return next((hint for hint in written if hint.origin is base), Hint(base))
