"""Chooses the routes through which a function is checked."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from ..build.requests import CROSS_SITE, SITE_HEADER
from ..channel import Message
from ..load.modules import is_own
from .reach import Reach, codes_in, is_own_function, words_in
from .secrets import with_secrets
from .server import Route, Server

_MOST_FOR_A_HELPER = 6
_MOST_FOR_A_VIEW = 16
_MOST_FUNCTIONS_READ = 12
_TOLD = ("application", "trouble", "refused")


class Selection(NamedTuple):
    # A `Route` of `route.ts`.
    route: Message
    # The revision's functions whose constants matter, the nearest first.
    functions: list[FunctionType]


class _Selector:
    def __init__(self, server: Server, name: str) -> None:
        self._name = name
        self._server = server
        self._reach = Reach()
        reached = ((route, self._reach.of([route.handler], route.helpers)) for route in server.routes())
        self._reached = {id(route): (route, found) for route, found in reached}

    def select(self, value: Any, owner: type | None) -> Selection | None:
        used = self._reach.of([value])
        own = [each for each, distance in used if distance == 0 and is_own_function(each)]
        if issubclass(type(value), type):
            routes = self._of_class(value)[:_MOST_FOR_A_VIEW]
        else:
            routes = self._of_function(own, owner, [each for each, distance in used if distance <= 3]) if own else []
        if not routes:
            return None
        functions = sorted((each for route in routes for each in self._functions(route)), key=lambda each: each[1])
        route = {"framework": self._server.framework, "endpoints": list(map(self._endpoint, routes)), "probed": True}
        told = {name: getattr(self._server, name) for name in _TOLD if getattr(self._server, name)}
        nearest = dict.fromkeys([*own, *(function for function, _ in functions), *self._own_middleware()])
        return Selection({**route, **told, "signsIn": self._server.signs_in()}, list(nearest)[:_MOST_FUNCTIONS_READ])

    def _of_class(self, cls: type) -> list[Route]:
        def is_view(route: Route) -> bool:
            return any(issubclass(type(each), type) and cls in each.__mro__ for each in route.helpers)

        return [route for route, _ in self._reached.values() if is_view(route)]

    def _of_function(self, own: list[FunctionType], owner: type | None, used: list[Any]) -> list[Route]:
        # Of the layers of a decorated function, the others are shared with whatever else has that decorator.
        function = next((each for each in own if each.__code__.co_name == self._name), own[0])
        if handled := self._nearest(lambda each: each is function, at_most=0):
            return handled[:_MOST_FOR_A_VIEW]
        of_view = self._of_class(owner) if owner else []
        is_helper = any(each is function for route, _ in self._reached.values() for each in route.helpers)
        if not (of_view or is_helper or self._server.needs_request(function, owner, used)):
            return []
        # A decorator runs as the wrappers that it has made.
        codes = set(map(id, codes_in(function.__code__)))

        def is_it(each: Any) -> bool:
            return type(each) is FunctionType and id(each.__code__) in codes

        routes = of_view[:_MOST_FOR_A_VIEW] or self._nearest(is_it)[:_MOST_FOR_A_HELPER]
        if not routes and any(is_it(each) for each, _ in self._reach.of(self._server.middleware())):
            return self._plainest()
        return routes

    def _nearest(self, is_it: Callable[[Any], bool], at_most: int = 99) -> list[Route]:
        distances = [
            (next((distance for each, distance in found if is_it(each)), None), route)
            for route, found in self._reached.values()
        ]
        known = [(distance, route) for distance, route in distances if distance is not None and distance <= at_most]
        least = min((distance for distance, _ in known), default=0)
        return [route for distance, route in sorted(known, key=lambda pair: pair[0]) if distance <= least + 1]

    def _plainest(self) -> list[Route]:
        """For middleware: a few that differ in their method and in the start of their path."""
        own = [route for route, _ in self._reached.values() if self._is_own(route)]
        kinds: dict[object, Route] = {}
        for route in sorted(own, key=lambda route: route.path.count("{")):
            kinds.setdefault((route.method, route.path.split("/")[1]), route)
        return list(kinds.values())[:_MOST_FOR_A_HELPER]

    def _functions(self, route: Route) -> list[tuple[FunctionType, int]]:
        found = self._reached[id(route)][1] if id(route) in self._reached else []
        return [(each, distance) for each, distance in found if is_own_function(each)]

    def _own_middleware(self) -> list[FunctionType]:
        return [each for each, _ in self._reach.of(self._server.middleware()) if is_own_function(each)]

    def _is_own(self, route: Route) -> bool:
        return bool(self._functions(route)) or any(is_own(each) for each in route.helpers if isinstance(each, type))

    def _endpoint(self, route: Route) -> Message:
        words = {word for each, distance in self._functions(route) if distance <= 3 for word in words_in(each)}
        parts = route.parts(words)
        has_tokens = "jwt" in self._server.signs_in()
        parts.update(
            {part: with_secrets(parts[part], has_tokens) for part in ("params", "query", "body") if part in parts}
        )
        if self._server.checks_csrf and route.method != "GET":
            headers = parts.get("headers", {"type": "object", "properties": {}})
            site = {SITE_HEADER: {"enum": ["same-origin", CROSS_SITE]}}
            parts["headers"] = {**headers, "properties": {**headers["properties"], **site}}
        return {"method": route.method, "path": route.path, **parts}


def select(server: Server, name: str, value: Any, owner: type | None) -> Selection | None:
    """None for what is better called by itself."""
    return _Selector(server, name).select(value, owner)
