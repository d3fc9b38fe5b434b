"""Every engine leads to the throw-away database, but one for a SQLite file that the caller chooses."""

from __future__ import annotations

from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ...database import drivers, in_place
from ...load import repository
from ...load.patching import replace

_OF_LIBPQ = ("psycopg", "psycopg2", "psycopg_async")
# A pool's limits would let one input's leaked connections fail the next, and an echo is only noise.
_DROPPED = ("pool", "max_overflow", "echo", "creator", "async_creator", "connect_args")
_SERVERS_BY_DRIVER = {"postgresql": r"\b(psycopg2?|asyncpg|pg8000)\b", "mysql": r"(?i)mysql|asyncmy"}

# With whether each is for asyncio.
_made: list[tuple[Any, bool]] = []


def _has_postgres(driver: str) -> bool:
    return driver == "asyncpg" or (
        driver in _OF_LIBPQ and import_module("confidence_executor.database.libpq").is_usable()
    )


def _redirected(given: Any, is_async: bool) -> Any:
    """A database that cannot be given, such as MySQL, is stood in for by SQLite."""
    from sqlalchemy.engine import make_url

    url = make_url(given or "sqlite://")
    if url.get_backend_name() == "postgresql" and _has_postgres(url.get_driver_name()):
        return make_url(f"{url.drivername}://postgres@throw-away/postgres")
    in_place.note_server(url.get_backend_name())
    return make_url(f"sqlite{'+aiosqlite' if is_async else ''}:///{drivers.SQLITE_NAME}")


def _is_callers_file(url: str) -> bool:
    scheme, _, path = url.partition(":///")
    return scheme.startswith("sqlite") and path != ":memory:" and drivers.is_named_by_input(path)


def patch(create: Any) -> None:
    real_create = create.create_engine

    @wraps(real_create)
    def create_engine(url: Any, **given: Any) -> Any:
        from sqlalchemy import pool

        if _is_callers_file(str(url)):
            return real_create(url, **given)
        is_async = bool(given.get("_is_async"))
        own = _redirected(url, is_async)
        options = {name: value for name, value in given.items() if not name.startswith(_DROPPED)}
        if own.get_backend_name() == "sqlite" and not str(url).startswith("sqlite"):
            options.pop("isolation_level", None)
        if is_async:
            # A connection belongs to the event loop of one input.
            options["poolclass"] = pool.NullPool
        elif given.get("poolclass") is pool.StaticPool or str(url) in ("sqlite://", "sqlite:///:memory:"):
            options["poolclass"] = pool.StaticPool
        else:
            options.update(poolclass=pool.QueuePool, max_overflow=-1)
        _made.append((real_create(own, **options), is_async))
        return _made[-1][0]

    replace(create, create_engine=create_engine)
    in_place.watch_refusal(create.exc.CompileError)
    in_place.watch_refusal(create.exc.StatementError, "SQLite")


@cache
def engine_for_sessions(is_async: bool) -> Any:
    """The application's own, or else one of the kind that its dependencies name."""
    for engine, is_for_async in _made:
        if is_for_async == is_async:
            return engine
    choices = ("asyncpg", "psycopg") if is_async else ("psycopg", "psycopg2")
    driver = next((name for name in choices if repository.depends_on(rf"\b{name}\b") and find_spec(name)), None)
    url = f"postgresql+{driver}://" if driver else "sqlite:///"
    for backend, packages in () if driver else _SERVERS_BY_DRIVER.items():
        if repository.depends_on(packages):
            in_place.note_server(backend)
    if is_async:
        return import_module("sqlalchemy.ext.asyncio").create_async_engine(url).sync_engine
    return import_module("sqlalchemy").create_engine(url)
