"""Starts the application that serves a module."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from types import ModuleType
from typing import Any

import flask
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.local import LocalProxy

from ...build.requests import CROSS_SITE, SITE_HEADER, Request, is_request
from ...channel import Message
from ...load import modules, repository
from ...routes import applications, wants, wsgi
from ...routes.responses import Response
from ...routes.server import Route, Server
from ...world import scene
from ...world.aside import aside
from .. import hooks
from ..jwt import TOKEN, claims_of

_PARAMETER = re.compile(r"<(?:(\w+)(?:\(([^)]*)\))?:)?(\w+)>")
_CONVERTERS = {
    "int": {"type": "integer", "minimum": 0},
    "float": {"enum": ["1.0", "2.5"]},
    "uuid": {"type": "string", "format": "uuid"},
}
_SESSION_KEY = re.compile(
    r"""\bsession(?:\[|\.get\()["'](u?id|user|\w*user_?id|username|email|logged_in|account_id)["']"""
)
_PARTS = {"args": "query", "form": "body", "files": "body", "cookies": "cookies"}


def _part_of(mapping: Any) -> str | None:
    held = vars(flask.request._get_current_object()) if flask.has_request_context() else {}
    return next((part for name, part in _PARTS.items() if held.get(name) is mapping), None)


def _parts(rule: str, words: set[str]) -> Message:
    known = {name: _CONVERTERS[kind] for kind, _, name in _PARAMETER.findall(rule) if kind in _CONVERTERS}
    is_form = words.isdisjoint(("json", "get_json")) and not words.isdisjoint(("form", "files", "validate_on_submit"))
    parts: Message = {"params": {"type": "object", "properties": known}}
    if "flask_jwt_extended" in sys.modules:
        parts["headers"] = {"type": "object", "properties": {"authorization": {"type": "string"}}}
    return {**parts, "encoding": "form"} if is_form else parts


class _Flask(Server):
    framework = "Flask"

    def __init__(self, found: applications.Found) -> None:
        self._app, self.application, self.trouble = found
        self._app.secret_key = self._app.secret_key or "secret"
        self.checks_csrf = "csrf" in self._app.extensions and bool(self._app.config.get("WTF_CSRF_ENABLED", True))
        self._app.config.update(WTF_CSRF_ENABLED=False, PROPAGATE_EXCEPTIONS=True)
        sources = [repository.text_of(module.__file__ or "") for module in modules.own_modules()]
        self._session_keys = {key for source in sources for key in _SESSION_KEY.findall(source)}
        if hasattr(self._app, "login_manager"):
            self._session_keys.update(("_user_id", "_fresh"))
            # It would find that the session was not made for this client.
            self._app.login_manager.session_protection = None

    @cached_property
    def _routes(self) -> list[Route]:
        found = []
        for rule in self._app.url_map.iter_rules():
            view = self._app.view_functions.get(rule.endpoint)
            cls = getattr(view, "view_class", None)
            blueprint = rule.endpoint.rpartition(".")[0]
            helpers = [*([cls, view] if cls else []), *self._app.before_request_funcs.get(blueprint, ())]
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                handler = getattr(cls, method.lower(), view)
                path = _PARAMETER.sub(r"{\3}", rule.rule)
                found.append(Route(method, path, handler, helpers, partial(_parts, rule.rule)))
        return found

    def routes(self) -> list[Route]:
        return self._routes

    def middleware(self) -> list[Any]:
        app, login = self._app, getattr(self._app, "login_manager", None)
        hooked = [app.before_request_funcs, app.after_request_funcs, app.teardown_request_funcs, app.error_handler_spec]
        hooked += [app.template_context_processors, vars(login) if login else {}]
        handlers = [dict(each) for by_code in app.error_handler_spec.values() for each in by_code.values()]
        return [*map(dict, hooked), handlers, app.wsgi_app, app.teardown_appcontext_funcs]

    def needs_request(self, function: Any, owner: type | None, used: list[Any]) -> bool:
        is_hook = any(function in each for each in self._app.after_request_funcs.values())
        bound = [each for each in used if type(each) is LocalProxy and each is not flask.current_app]
        # `g` holds what a guard found, or only a connection.
        return is_hook or any(each is not flask.g or "user" in function.__code__.co_names for each in bound)

    def signs_in(self) -> list[str]:
        return [*(["session"] if self._session_keys else []), *(["jwt"] if "jwt.api_jwt" in sys.modules else [])]

    def respond(self, request: Request) -> Response:
        aside(partial(self._sign_in, request))
        request.upload_by_name()
        self._app.config["WTF_CSRF_ENABLED"] = self.checks_csrf and request.headers.get(SITE_HEADER) == CROSS_SITE
        return wsgi.call(self._app, request, self._app.config.get("SERVER_NAME") or "localhost")

    def _sign_in(self, request: Request) -> None:
        if request.user is not None:
            claims = {**claims_of(request.user), "logged_in": True, "_fresh": True}
            claims.update(_user_id=str(claims["id"]), user=claims["username"])
            session = {key: claims.get(key, claims["id"]) for key in sorted(self._session_keys)}
            signer = flask.sessions.SecureCookieSessionInterface().get_signing_serializer(self._app)
            request.cookies[self._app.config["SESSION_COOKIE_NAME"]] = signer.dumps(session) if signer else ""
        user = TOKEN.search(request.headers.get("authorization", ""))
        if user and "flask-jwt-extended" in self._app.extensions:
            claims = claims_of(int(user["user"]))
            with self._app.app_context():
                manager = self._app.extensions["flask-jwt-extended"]
                overrides = {name: claims[name] for name in ("sub", "role", "roles")}
                # Its loaders expect the application's own object for a user.
                plain = type(manager)()
                token = plain._encode_jwt_from_config(claims["sub"], "access", overrides, fresh=True)
            if user["forged"]:
                signed, _, signature = token.rpartition(".")
                token = f"{signed}.{'A' * len(signature)}"
            request.headers["authorization"] = f"Bearer {token}"

    @contextmanager
    def around_input(self) -> Iterator[None]:
        """A request pushes its own context, and has to end it."""
        with nullcontext() if is_request(scene.given) else self._app.app_context():
            yield


def _assemble(module: ModuleType) -> flask.Flask:
    app = flask.Flask(module.__name__)
    for blueprint in applications.instances_in(module, flask.Blueprint).values():
        app.register_blueprint(blueprint)
    return app


def start(module: ModuleType | None) -> None:
    own = list(applications.instances_in(module, flask.Blueprint).values()) if module else []
    held = list(applications.instances_in(module, flask.Flask).values()) if module else []

    def serves(app: Any) -> bool:
        if held and not own:
            return app in held
        return not own or any(blueprint in own for blueprint in app.blueprints.values())

    server = _Flask(applications.find(flask.Flask, serves, partial(_assemble, module or ModuleType("none")), bool(own)))
    wants.watch(ImmutableMultiDict, _part_of)
    hooks.servers.append(server)
    hooks.around_input.insert(0, server.around_input)
