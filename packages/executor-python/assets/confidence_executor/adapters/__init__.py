"""What is particular to one library. Each is a folder here, with a `patch` that gets the library's module."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType

from ..load import repository
from ..load.folders import is_inside, is_installed
from ..load.patching import when_imported

# The folder, by the module whose import calls for it.
_ADAPTERS = {
    "aiosqlite.core": "aiosqlite",
    "anyio.to_thread": "anyio",
    "asyncpg.connect_utils": "asyncpg",
    **dict.fromkeys(("smtplib", "redis.client", "redis.asyncio.client", "pymongo", "botocore.client"), "clients"),
    **dict.fromkeys(("celery.app.task", "celery.app.base", "huey.api", "rq.queue"), "clients"),
    **dict.fromkeys(("django.conf", "django.db.models"), "django"),
    **dict.fromkeys(("httpx", "httpx2"), "httpx"),
    **dict.fromkeys(("jwt.api_jwt", "jose.jwt"), "jwt"),
    **dict.fromkeys(("argon2._password_hasher", "bcrypt", "werkzeug.security"), "passwords"),
    **dict.fromkeys(("psycopg", "psycopg2"), "psycopg"),
    "pydantic_core": "pydantic",
    **dict.fromkeys(("sqlalchemy.engine.create", "sqlalchemy.sql.schema", "sqlalchemy.orm"), "sqlalchemy"),
    "numpy.random": "numpy",
    "urllib3.connection": "urllib3",
}


def _adapt(folder: str, module: ModuleType) -> None:
    # The project may have a module of that name, and a version that lacks what is patched must still load.
    if not is_inside(vars(module).get("__file__") or "", repository.root) or is_installed(module.__file__ or ""):
        with suppress(AttributeError):
            import_module(f"{__name__}.{folder}").patch(module)


def install() -> None:
    drivers = [(name, "connections") for name in ("sqlite3", "psycopg", "psycopg2", "asyncpg")]
    for name, folder in (*_ADAPTERS.items(), *drivers):
        when_imported(name, partial(_adapt, folder))
