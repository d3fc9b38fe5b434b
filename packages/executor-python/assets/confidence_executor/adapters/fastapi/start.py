"""Starts the application that serves a module, with its lifespan."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Iterator
from functools import cached_property, partial
from types import ModuleType
from typing import Any

from fastapi import APIRouter, FastAPI, routing
from starlette import datastructures, requests

from ...build.requests import Request
from ...instrument import counters
from ...load import repository
from ...load.patching import replace
from ...routes import applications, asgi, wants
from ...routes.responses import Response
from ...routes.server import Route, Server, shape_of
from .. import hooks
from .lifespan import Lifespan
from .parameters import dependencies_of, parts_of, uploads_of

_TAKES_PART = re.compile(
    r"\b(Depends|Security|APIRouter|FastAPI|Request|\w*Middleware|Header|Cookie)\b|^@\w+\.\w+\(", re.M
)
_CONVERTER = re.compile(r":\w+\}")


def _routes_in(holder: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Newer versions keep an included router as one route."""
    for route in getattr(routing, "iter_route_contexts", list)(getattr(holder, "routes", ())):
        if getattr(route, "methods", None):
            yield prefix + _CONVERTER.sub("}", route.path), route
        elif hasattr(route, "routes"):
            yield from _routes_in(route, prefix + (route.path or ""))


class _FastApi(Server):
    framework = "FastAPI"

    def __init__(self, found: applications.Found) -> None:
        self._app, self.application, self.trouble = found
        self._lifespan = Lifespan(self._app)
        if self.trouble is None and self._lifespan.trouble is not None:
            self.trouble, self.refused = self._lifespan.trouble, not self._lifespan.is_broken

    @cached_property
    def _declared(self) -> dict[tuple[str, str], Any]:
        found: dict[tuple[str, str], Any] = {}
        for path, route in _routes_in(self._app):
            for method in sorted(route.methods - {"HEAD"}):
                found.setdefault((method, path), route)
        return found

    @cached_property
    def _routes(self) -> list[Route]:
        return [
            Route(method, path, route.endpoint, dependencies_of(route), partial(parts_of, route))
            for (method, path), route in self._declared.items()
        ]

    def routes(self) -> list[Route]:
        return self._routes

    def middleware(self) -> list[Any]:
        layers = [[each.cls, getattr(each, "kwargs", None) or {}] for each in self._app.user_middleware]
        return [*layers, self._app.exception_handlers]

    def needs_request(self, function: Any, owner: type | None, used: list[Any]) -> bool:
        code = function.__code__
        names = code.co_varnames[: code.co_argcount]
        if "call_next" in names or names[1:] == ("scope", "receive", "send"):
            return True
        if "request" in names and re.search(r"\bRequest\b", repr(function.__annotations__.get("request", "Request"))):
            return True
        # It makes a dependency, or is a method of one.
        dependencies = [each for route in self._routes for each in route.helpers]
        is_made = any(getattr(each, "__code__", each) is inner for inner in code.co_consts for each in dependencies)
        return is_made or (owner is not None and any(isinstance(each, owner) for each in dependencies))

    def signs_in(self) -> list[str]:
        return ["jwt"] if "jwt.api_jwt" in sys.modules or "jose.jwt" in sys.modules else []

    def respond(self, request: Request) -> Response:
        asked = request.method, shape_of(request.template)
        routes = (route for (method, path), route in self._declared.items() if (method, shape_of(path)) == asked)
        if request.is_form and (route := next(routes, None)):
            request.upload(uploads_of(route), also_as_text=False)
        options = [getattr(each, "kwargs", {}) for each in self._app.user_middleware]
        hosts = [host for each in options for host in each.get("allowed_hosts") or () if "*" not in host]
        response = asgi.call(self._app, request, hosts[0] if hosts else "testserver", self._lifespan.state)
        # Most routes need nothing of a lifespan. One that does has not been given it.
        if response.status >= 500 and self._lifespan.trouble is not None:
            counters.halt({"kind": "unbuilt", "reason": self._lifespan.trouble})
        return response


def _assemble(module: ModuleType) -> FastAPI:
    app = FastAPI()
    for router in applications.instances_in(module, APIRouter).values():
        app.include_router(router)
    return app


def _watch_requests() -> None:
    wants.watch(datastructures.QueryParams, lambda _query: "query")
    wants.watch(datastructures.FormData, lambda _form: "body")
    wants.watch(datastructures.Headers, lambda headers: "headers" if type(headers) is datastructures.Headers else None)
    parse = requests.cookie_parser
    replace(requests, cookie_parser=lambda header: wants.Cookies(parse(header)))
    for noisy in ("asyncio", "multipart", "python_multipart", "passlib"):
        logging.getLogger(noisy).setLevel(logging.WARNING)


def start(module: ModuleType | None) -> None:
    if module is not None and not _TAKES_PART.search(repository.text_of(repository.home)):
        return
    holders = applications.instances_in(module, (FastAPI, APIRouter)).values() if module else ()
    own = [route.endpoint for holder in holders for _, route in _routes_in(holder)]

    def serves(app: Any) -> bool:
        return not own or any(route.endpoint in own for _, route in _routes_in(app))

    found = applications.find(FastAPI, serves, partial(_assemble, module or ModuleType("none")), bool(own))
    _watch_requests()
    hooks.servers.append(_FastApi(found))
