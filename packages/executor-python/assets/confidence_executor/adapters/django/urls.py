"""The routes of a URLconf."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

from django.urls import URLResolver, path
from django.urls.resolvers import RegexPattern
from django.utils.regex_helper import normalize
from django.views import View

from ...channel import Message
from ...routes.reach import Reach, is_own_function, words_in
from ...routes.server import Route
from .tables import kind_of

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_CONVERTER = re.compile(r"<(?:(\w+):)?(\w+)>")
_GROUP = re.compile(r"\(\?P<(\w+)>((?:[^()]|\([^()]*\))*)\)")
_BY_KIND = {
    "integer": {"type": "integer", "minimum": 0},
    "uuid": {"type": "string", "format": "uuid"},
    "slug": {"type": "string", "pattern": "^[a-z0-9-]+$"},
}
_ANY_TEXT = ("[^/.]+", "[^/]+", ".+", ".*")


def _template(pattern: Any) -> tuple[str, Message]:
    """With the schemas of the parameters whose form it tells."""
    text = str(pattern)
    if not isinstance(pattern, RegexPattern):
        kinds = {name: "integer" if kind == "int" else kind for kind, name in _CONVERTER.findall(text)}
        return _CONVERTER.sub(r"{\2}", text), {name: _BY_KIND[kind] for name, kind in kinds.items() if kind in _BY_KIND}
    known = {
        name: _BY_KIND["integer"] if inner in (r"\d+", "[0-9]+") else {"type": "string", "pattern": f"^(?:{inner})$"}
        for name, inner in _GROUP.findall(text)
        if inner not in _ANY_TEXT
    }
    form, names = max(normalize(text), key=lambda choice: len(choice[1]))
    return form % {name: f"{{{name}}}" for name in names}, known


def _methods_of(view: Any) -> list[str]:
    """A function takes any method, so it is asked with those that it or its decorators name."""
    found = Reach().of([view])
    listed = {word for each, distance in found if distance == 0 and type(each) is list for word in map(str, each)}
    words = {word for each, distance in found if distance <= 2 and is_own_function(each) for word in words_in(each)}
    if listed.intersection(_METHODS) or not words.isdisjoint(("FILES", "body")):
        listed.add("POST")
    return [method for method in _METHODS if method in {"GET", *listed, *words}]


def _parts(cls: Any, known: Message, template: str, words: set[str]) -> Message:
    model = getattr(cls, "model", None) or getattr(getattr(cls, "queryset", None), "model", None)
    model = model or getattr(getattr(getattr(cls, "serializer_class", None), "Meta", None), "model", None)
    if model is not None and "{pk}" in template and kind_of(model._meta.pk) in _BY_KIND:
        known = {"pk": _BY_KIND[kind_of(model._meta.pk)], **known}
    is_api = hasattr(cls, "parser_classes")
    takes_json = "FILES" not in words if is_api else {"body", "loads"} <= words
    return {"params": {"type": "object", "properties": known}, **({} if takes_json else {"encoding": "form"})}


def _routes_of(view: Any, template: str, known: Message) -> Iterator[Route]:
    cls = getattr(view, "cls", None) or getattr(view, "view_class", None)
    parts = partial(_parts, cls, known, template)
    if cls is None:
        yield from (Route(method, template, view, (), parts) for method in _methods_of(view))
        return
    actions = getattr(view, "actions", None) or {name: name for name in cls.http_method_names}
    options = getattr(view, "initkwargs", None) or getattr(view, "view_initkwargs", {})
    guards = [getattr(cls, f"{kind}_classes", ()) for kind in ("authentication", "permission", "throttle")]
    for method in _METHODS:
        handler = getattr(cls, actions.get(method.lower(), ""), None)
        # Django's own forms take a PUT for a POST.
        if handler is not None and not (method == "PUT" and handler.__module__.startswith("django.")):
            yield Route(method, template, handler, (cls, view, options, *guards), parts)


def routes_in(patterns: Any, prefix: str = "/", known: Message | None = None) -> Iterator[Route]:
    for entry in patterns:
        try:
            text, own = _template(entry.pattern)
        except (ValueError, NotImplementedError):
            continue
        if isinstance(entry, URLResolver):
            yield from routes_in(entry.url_patterns, prefix + text, {**(known or {}), **own})
        elif "{format}" not in text:
            yield from _routes_of(entry.callback, prefix + text, {**(known or {}), **own})


def patterns_for(module: ModuleType) -> list[Any]:
    """With no URLconf, each view of the module is served under its own name."""
    patterns = []
    for name, value in vars(module).items():
        if getattr(value, "__module__", None) != module.__name__ or not callable(value):
            continue
        if isinstance(value, type) and issubclass(value, View) and hasattr(value, "get_extra_actions"):
            from rest_framework.routers import SimpleRouter

            (router := SimpleRouter()).register(name, value, basename=name)
            patterns += router.urls
        elif isinstance(value, type) and issubclass(value, View):
            handler = next((vars(value)[each.lower()] for each in _METHODS if each.lower() in vars(value)), None)
            patterns.append(
                path(_path_for(name, _parameters(handler)[2:] if handler else []), vars(module)[name].as_view())
            )
        elif hasattr(value, "cls") or (_parameters(value)[:1] == ["request"] and _gives_response(value)):
            # `api_view` keeps the function in a class of its own.
            held = Reach().of([value, list(vars(value.cls).values()) if hasattr(value, "cls") else None])
            inner = next((each for each, _ in held if is_own_function(each) and each.__code__.co_name == name), value)
            patterns.append(path(_path_for(name, _parameters(inner)[1:]), value))
    return patterns


def _parameters(function: Any) -> list[str]:
    listed = inspect.signature(function).parameters.values() if inspect.isfunction(function) else ()
    return [each.name for each in listed if each.default is each.empty and each.kind == each.POSITIONAL_OR_KEYWORD]


def _gives_response(view: Any) -> bool:
    words = (word for each, far in Reach().of([view]) if far == 0 and is_own_function(each) for word in words_in(each))
    return any(re.search("Response|^(render|redirect)$", word) for word in words)


def _path_for(name: str, parameters: list[str]) -> str:
    return "".join(
        [f"{name}/", *(f"<{'int' if re.search('(^|_)(id|pk)$', each) else 'str'}:{each}>/" for each in parameters)]
    )
