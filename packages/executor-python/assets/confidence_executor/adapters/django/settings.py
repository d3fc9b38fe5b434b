"""Changes the project's settings as a test run would: no service of the user's is named in them afterwards."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ...database import drivers, in_place
from ...load.patching import replace

CHEAP_HASHER = "django.contrib.auth.hashers.MD5PasswordHasher"
_KEPT_OF_A_DATABASE = ("ATOMIC_REQUESTS", "AUTOCOMMIT", "TIME_ZONE")


def _has_postgres() -> bool:
    for driver in ("psycopg", "psycopg2"):
        try:
            import_module(driver)
        except Exception:
            continue
        return bool(import_module("confidence_executor.database.libpq").is_usable())
    return False


def _database(given: dict[str, Any]) -> dict[str, Any]:
    """One that cannot be given, such as MySQL, is stood in for by SQLite."""
    kept = {name: given[name] for name in _KEPT_OF_A_DATABASE if name in given}
    if "postg" in given.get("ENGINE", "") and _has_postgres():
        return {**kept, "ENGINE": "django.db.backends.postgresql", "NAME": "postgres", "CONN_MAX_AGE": None}
    in_place.note_server(given.get("ENGINE", ""))
    return {**kept, "ENGINE": "django.db.backends.sqlite3", "NAME": drivers.SQLITE_NAME, "CONN_MAX_AGE": None}


def _adjust(settings: Any) -> None:
    databases = {"default": {}, **settings.DATABASES}
    caches = {"default", *settings.CACHES}
    replace(
        settings,
        DATABASES={alias: _database(given) for alias, given in databases.items()},
        CACHES={
            name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name} for name in caches
        },
        # Not a table, so that signing in is no row of the input's.
        SESSION_ENGINE="django.contrib.sessions.backends.cache",
        PASSWORD_HASHERS=[CHEAP_HASHER, *settings.PASSWORD_HASHERS],
        ALLOWED_HOSTS=[*settings.ALLOWED_HOSTS, "testserver"],
        # Its handlers write files and send mail. What is logged is seen without them.
        LOGGING={},
        ADMINS=[],
        DEBUG=False,
    )
    if "MAILERS" not in vars(settings):
        # Whichever the project names, so that what is sent is seen.
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    static = "django.contrib.staticfiles.storage.StaticFilesStorage"
    # A manifest is made by a deployment's build.
    if "staticfiles" in getattr(settings, "STORAGES", ()):
        settings.STORAGES = {**settings.STORAGES, "staticfiles": {"BACKEND": static}}
    if "STATICFILES_STORAGE" in vars(settings):
        settings.STATICFILES_STORAGE = static


def patch(conf: Any) -> None:
    real_read, real_configure = conf.Settings.__init__, conf.LazySettings.configure

    def read(self: Any, module: str) -> None:
        real_read(self, module)
        _adjust(self)

    def configure(self: Any, *args: Any, **options: Any) -> None:
        real_configure(self, *args, **options)
        _adjust(self._wrapped)

    replace(conf.Settings, __init__=read)
    replace(conf.LazySettings, configure=configure)
