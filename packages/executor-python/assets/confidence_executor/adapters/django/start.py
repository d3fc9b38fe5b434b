"""Finds the project's settings as its tests or `manage.py` do, and sets Django up with them."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType

from ...database import in_place
from ...load import modules, repository
from .. import hooks
from .fields import validator

_VARIABLE = "DJANGO_SETTINGS_MODULE"
_IN_CONFIGURATION = rf"(?m)^[^#\n]*?(?:{_VARIABLE}\s*=\s*[\"']?|--ds[= ])([\w.]+)"
_IN_CODE = rf"{_VARIABLE}[\"']\s*(?:,|\]\s*=)\s*[\"']([\w.]+)"
_CONFIGURATION_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_HAS_VIEWS = re.compile(r"(?m)^(async )?def \w+\(\s*request\b|^class \w+\(.*View")
_TAKES_PART = re.compile(r"\brequest\b|^class \w+\(.*(View|Form|Serializer|Feed|Admin)", re.M)
_USUAL_APPS = [f"django.contrib.{name}" for name in ("contenttypes", "auth", "sessions")]
_USUAL_MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]


def _settings_modules() -> Iterator[str]:
    """Those of the tests come first, since they are made to run with no services."""
    if _VARIABLE in os.environ:
        yield os.environ[_VARIABLE]
    for folder in repository.folders_above():
        for name in _CONFIGURATION_FILES:
            yield from re.findall(_IN_CONFIGURATION, repository.text_of(os.path.join(folder, name)))
        for name in ("conftest.py", "manage.py"):
            yield from re.findall(_IN_CODE, repository.text_of(os.path.join(folder, name)))
    for file in repository.files_with(".py", _IN_CODE):
        yield from re.findall(_IN_CODE, repository.text_of(file))
    for file in repository.files_with(".py", r"^INSTALLED_APPS\b"):
        yield modules.name_of(file) or ""


def _choose_settings() -> bool:
    """False if the repository names none."""
    errors: list[Exception] = []
    for name in dict.fromkeys(filter(None, _settings_modules())):
        try:
            import_module(name)
        except Exception as error:
            errors.append(error)
        else:
            os.environ[_VARIABLE] = name
            return True
    if errors:
        raise errors[0]
    return False


def _configure_for_an_app() -> None:
    """A reusable app has no project, so it gets the one that `startproject` would make."""
    files = repository.files_with(".py", r"^class \w+\(.*\bModel\b")
    found = (re.match(r"(.+)\.models\b", modules.name_of(file) or "") for file in files)
    import_module("django.conf").settings.configure(
        SECRET_KEY="secret",
        USE_TZ=True,
        INSTALLED_APPS=[*_USUAL_APPS, *dict.fromkeys(match[1] for match in found if match)],
        MIDDLEWARE=_USUAL_MIDDLEWARE,
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    )


@contextmanager
def _around_input() -> Iterator[None]:
    """What Django remembers of one input must not reach the next."""
    from django.apps import apps
    from django.core.cache import caches
    from django.utils import timezone, translation

    try:
        yield
    finally:
        for cache in caches.all():
            cache.clear()
        translation.deactivate()
        timezone.deactivate()
        for label in ("contenttypes.ContentType", "sites.Site"):
            with suppress(LookupError):
                apps.get_model(label).objects.clear_cache()


def start(module: ModuleType | None) -> None:
    import django
    from django.apps import apps
    from django.conf import settings

    # Threads are not used, so a query from a coroutine blocks nothing.
    os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    try:
        if not settings.configured and not _choose_settings():
            _configure_for_an_app()
        if not apps.ready:
            django.setup()
    except Exception:
        # A module that loads by itself may well use only Django's utilities.
        if module is None or _HAS_VIEWS.search(repository.text_of(repository.home)):
            raise
        return
    # It logs each response from 400 on, with a handler that writes a whole error report for the administrators.
    logging.getLogger("django").handlers.clear()
    logging.getLogger("django").setLevel(logging.ERROR)
    in_place.watch_refusal(import_module("django.db").NotSupportedError)
    hooks.around_input.append(_around_input)
    hooks.validators.append(validator)
    if module is None or _TAKES_PART.search(repository.text_of(repository.home)):
        _serve(module)


def _serve(module: ModuleType | None) -> None:
    """The URLconf imports every view, and a function that needs no request is checked though one of them fails."""
    from .server import DjangoServer

    try:
        hooks.servers.append(DjangoServer(module or modules.import_file(repository.home)))
    except Exception:
        if _HAS_VIEWS.search(repository.text_of(repository.home)):
            raise
