"""The spec of a type hint."""

from __future__ import annotations

from collections import abc
from enum import Enum
from typing import Any, TypeVar

from ..reading import Reading
from ..recipes import recipes_of
from ..source.runtime import inherits, is_a, is_class, subclasses_of
from ..source.scopes import scope_around
from ..specs import ANYTHING, BOOLEANS, TEXT, UNKNOWN, Spec, callbacks, lists, one_of, sampled_from
from .bounds import bounded
from .hints import ANY, ELLIPSIS, NONE, Hint, alternatives, read_hint
from .standard import standard_name, standard_spec
from .typeshed import TYPESHED

_TRANSPARENT = ("Final", "ClassVar", "Required", "NotRequired", "ReadOnly")
_PLAIN_FORMS = {**TYPESHED, "Any": ANYTHING, "LiteralString": TEXT, "TypeGuard": BOOLEANS, "TypeIs": BOOLEANS}
_SOME_CLASSES = [int, str, float, list, dict]
_MAX_MEMBERS = 200


def spec_of(reading: Reading, hint: Hint) -> Spec:
    origin = hint.origin
    if isinstance(origin, str):
        return _special_form(reading, origin, hint.args)
    if is_a(origin, TypeVar):
        return spec_of(reading, _stand_for(reading, origin))
    if origin is tuple:
        return _tuple(reading, hint.args)
    if origin is type:
        return _classes(reading, hint.args[0] if hint.args else ANY)
    if origin is abc.Callable:
        return callback_of(reading, hint.args[-1] if hint.args else ANY)
    if origin is abc.Coroutine:
        return spec_of(reading, Hint(abc.Awaitable, hint.args[-1:]))
    if inherits(origin, Enum):
        return sampled_from(recipes_of(reading.project, list(origin.__members__.values())[:_MAX_MEMBERS]))
    if not reading.project.owns(origin):
        known = standard_spec(standard_name(origin), lambda index: spec_of(reading, (*hint.args, ANY, ANY)[index]))
        if known is not None:
            return known
    return reading.class_spec(hint)


def callback_of(reading: Reading, returns: Hint, is_async: bool = False) -> Spec:
    if not is_async and returns.origin in (abc.Awaitable, abc.Coroutine):
        return callback_of(reading, returns.args[-1] if returns.args else ANY, is_async=True)
    return callbacks(None if returns == NONE else spec_of(reading, returns), is_async)


def _special_form(reading: Reading, name: str, args: tuple[Any, ...]) -> Spec:
    if name == "Union":
        return one_of(spec_of(reading, each) for each in args)
    if name == "Literal":
        return sampled_from(recipes_of(reading.project, list(args)))
    if name == "Annotated" and args:
        return bounded(spec_of(reading, args[0]), args[1:])
    if name == "Alias":
        annotation, scope = args
        return reading.named(id(annotation), "Alias", lambda: spec_of(reading, read_hint(annotation, scope)))
    if name in _TRANSPARENT and args:
        return spec_of(reading, args[0])
    return _PLAIN_FORMS.get(name, UNKNOWN)


def _stand_for(reading: Reading, variable: Any) -> Hint:
    """Of several constraints it is always the same one, since each use of the variable must agree."""
    constraints = variable.__constraints__
    limit = str if str in constraints else constraints[0] if constraints else variable.__bound__
    return ANY if limit is None else read_hint(limit, scope_around(reading.project, variable))


def _tuple(reading: Reading, args: tuple[Hint, ...]) -> Spec:
    if not args or args[-1] == ELLIPSIS:
        return lists(spec_of(reading, args[0] if args else ANY), "tuple")
    return {"kind": "tuples", "elements": [spec_of(reading, each) for each in args if each.origin != "[]"]}


def _classes(reading: Reading, hint: Hint) -> Spec:
    wanted = _stand_for(reading, hint.origin) if is_a(hint.origin, TypeVar) else hint
    if wanted.origin in ("Any", object):
        return sampled_from(recipes_of(reading.project, _SOME_CLASSES))
    classes = [each.origin for each in alternatives(wanted) if is_class(each.origin)]
    own = [sub for cls in classes if reading.project.owns(cls) for sub in subclasses_of(cls)]
    concrete = [cls for cls in (*classes, *own) if not is_abstract(cls)]
    return sampled_from(recipes_of(reading.project, concrete))


def is_protocol(cls: type) -> bool:
    return bool(vars(cls).get("_is_protocol"))


def is_abstract(cls: type) -> bool:
    return is_protocol(cls) or bool(vars(cls).get("__abstractmethods__"))
