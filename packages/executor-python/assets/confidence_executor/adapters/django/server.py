"""Requests through the project's middleware and URLconf, signed in as its test client would be."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import close_old_connections
from django.forms import BaseForm
from django.http import HttpResponseBase, QueryDict
from django.http.request import HttpHeaders
from django.middleware import csrf
from django.urls import get_resolver
from django.utils.datastructures import MultiValueDict
from django.utils.module_loading import import_string

from ...build.requests import CROSS_SITE, SITE_HEADER, Request
from ...instrument import counters
from ...load.patching import replace, when_imported
from ...observe.views import show
from ...routes import wants, wsgi
from ...routes.reach import codes_in
from ...routes.responses import Response, fields_of
from ...routes.server import Route, Server
from ...world.aside import aside
from .. import hooks
from . import fields, urls
from .tables import kind_of

_SITE = f"HTTP_{SITE_HEADER.upper().replace('-', '_')}"
_SESSION_KEY = "s" * 32
# Their methods are called by the framework, in the course of a request.
_MADE_FOR_REQUESTS = re.compile(r"Form$|Serializer$|Field$|Feed$|Admin(Site)?$|Pagination$|FilterSet$|Widget$|View$")
_PARTS = {"GET": "query", "_post": "body", "_files": "body"}


class _Request(WSGIRequest):  # type: ignore[misc]
    current: Any = None
    COOKIES: dict[str, str]

    def __init__(self, environ: Any) -> None:
        super().__init__(environ)
        self.COOKIES = wants.Cookies(self.COOKIES)
        self._dont_enforce_csrf_checks = environ.get(_SITE) != CROSS_SITE
        _Request.current = self


class _Handler(WSGIHandler):  # type: ignore[misc]
    request_class = _Request


def _part_of(mapping: Any) -> str | None:
    held = vars(_Request.current) if _Request.current else {}
    return next((part for name, part in _PARTS.items() if held.get(name) is mapping), None)


def _watch_validation(cls: type, method: str, data: str) -> None:
    real = getattr(cls, method)

    def validate(self: Any, *args: Any, **options: Any) -> Any:
        given = getattr(self, data, None)
        part = "body" if wants.is_whole_body(given) else _part_of(given) if given is not None else None
        if part is not None and hasattr(self, "fields"):
            wants.note_fields(part, lambda: aside(lambda: fields.schema_of(self)))
        return real(self, *args, **options)

    replace(cls, **{method: validate})


class DjangoServer(Server):
    framework = "Django"

    def __init__(self, module: ModuleType | None) -> None:
        if not getattr(settings, "ROOT_URLCONF", None):
            made = sys.modules["__urls__"] = ModuleType("__urls__")
            replace(made, urlpatterns=urls.patterns_for(module) if module else [])
            settings.ROOT_URLCONF = made.__name__
        self._patterns = get_resolver().url_patterns
        self._handler = _Handler()
        self.checks_csrf = any("Csrf" in name for name in settings.MIDDLEWARE)
        self._user: Any = None
        self._error: BaseException | None = None
        for signal in (signals.request_started, signals.request_finished):
            signal.disconnect(close_old_connections)
        signals.got_request_exception.connect(self._keep_error)
        # A page's token is drawn anew each time, so it would move with any other draw.
        replace(csrf, _get_new_csrf_string=lambda: "c" * csrf.CSRF_SECRET_LENGTH)
        wants.watch(MultiValueDict, _part_of)
        wants.watch(HttpHeaders, lambda _headers: "headers")
        _watch_validation(BaseForm, "full_clean", "data")
        when_imported("rest_framework.serializers", self._adapt_rest_framework)

    def _keep_error(self, **_details: object) -> None:
        self._error = sys.exc_info()[1]

    def _adapt_rest_framework(self, serializers: Any) -> None:
        from rest_framework.request import Request as ApiRequest

        real_authenticate = ApiRequest._authenticate

        def authenticate(request: Any) -> None:
            """As `force_authenticate` does, where the view takes a token and no session."""
            kinds = {cls.__name__ for each in request.authenticators for cls in type(each).__mro__}
            if not kinds or "SessionAuthentication" in kinds or not getattr(self._user, "is_active", False):
                return real_authenticate(request)  # type: ignore[no-any-return]
            request._authenticator = request.authenticators[0]
            request.user, request.auth = self._user, None
            return None

        replace(ApiRequest, _authenticate=authenticate)
        _watch_validation(serializers.BaseSerializer, "is_valid", "initial_data")

    @cached_property
    def _routes(self) -> list[Route]:
        found: dict[tuple[str, str], Route] = {}
        for route in urls.routes_in(self._patterns):
            found.setdefault((route.method, route.path), route)
        return list(found.values())

    def routes(self) -> list[Route]:
        return self._routes

    def middleware(self) -> list[Any]:
        processors = [
            name for each in settings.TEMPLATES for name in each.get("OPTIONS", {}).get("context_processors", ())
        ]
        found = []
        for name in (*settings.MIDDLEWARE, *settings.AUTHENTICATION_BACKENDS, *processors):
            # The default backend cannot be imported where its app is not installed.
            with suppress(ImportError, RuntimeError):
                found.append(import_string(name))
        return found

    def needs_request(self, function: Any, owner: type | None, used: list[Any]) -> bool:
        if function.__name__ in ("get_urls", "as_view"):
            return False
        bases = [base for base in (owner.__mro__ if owner else ()) if base.__module__.startswith(("django", "rest_"))]
        constructor = getattr(owner and owner.__init__, "__code__", function.__code__)  # type: ignore[misc]
        codes = [*codes_in(function.__code__), constructor]
        takes_one = any("request" in code.co_varnames[: code.co_argcount] for code in codes)
        return takes_one or any(_MADE_FOR_REQUESTS.search(base.__name__) for base in bases)

    def signs_in(self) -> list[str]:
        return ["session"] if apps.is_installed("django.contrib.auth") else []

    def respond(self, request: Request) -> Response:
        self._user = self._error = None
        if request.user is not None and self.signs_in():
            self._sign_in(request, request.user)
        request.upload_by_name()
        response = wsgi.call(self._handler, request, "testserver", settings.SECURE_SSL_REDIRECT)
        headers = [(name, self._with_session_shown(value)) for name, value in response.headers]
        return response._replace(headers=headers, error=response.error or self._error)

    def _sign_in(self, request: Request, number: int) -> None:
        from django.contrib import auth

        users = auth.get_user_model()._default_manager
        key = hooks.uuid_of(number) if kind_of(users.model._meta.pk) == "uuid" else number
        # The engine learns from this query that such a row is needed.
        self._user = next(iter(users.filter(pk=key)), None)
        if self._user is None:
            counters.halt({"kind": "unbuilt", "reason": f"there is no user {number}"})
        session = import_module(settings.SESSION_ENGINE).SessionStore(_SESSION_KEY)
        session._session_cache = {
            auth.SESSION_KEY: str(key),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: getattr(self._user, "get_session_auth_hash", str)(),
        }
        session._cache.set(session.cache_key, session._session_cache)
        request.cookies[settings.SESSION_COOKIE_NAME] = _SESSION_KEY

    def _with_session_shown(self, header: str) -> str:
        """Its key is random, and says nothing of what was put into it."""
        name, _, rest = header.strip().partition("=")
        session = getattr(_Request.current, "session", None)
        if name != settings.SESSION_COOKIE_NAME or session is None:
            return header
        held = {key: value for key, value in sorted(session.items()) if key != "_auth_user_hash"}
        return f"{name}={held};{rest.partition(';')[2]}"


def _view_response(response: Any) -> Any:
    """Of a function that is called by itself."""
    if not getattr(response, "is_rendered", True):
        return {
            "status": response.status_code,
            "data": getattr(response, "data", None) or getattr(response, "context_data", None),
        }
    cookies = [("set-cookie", each.OutputString()) for each in response.cookies.values()]
    return fields_of(Response(response.status_code, [*response.items(), *cookies], response.getvalue()))


show(HttpResponseBase, _view_response)
show(QueryDict, lambda query: dict(query.lists()))
