"""psycopg 3 and psycopg2 reach the throw-away PostgreSQL, whatever server they are told of."""

from __future__ import annotations

from typing import Any

from ...database import libpq
from ...load.patching import replace


def patch(module: Any) -> None:
    (_patch_psycopg2 if module.__name__ == "psycopg2" else _patch_psycopg)(module)


def _patch_psycopg2(psycopg2: Any) -> None:
    real_connect = psycopg2._connect

    def connect(dsn: str, **options: Any) -> Any:
        extensions = psycopg2.extensions
        with libpq.redirected(extensions.parse_dsn(dsn), psycopg2.OperationalError) as own:
            return real_connect(extensions.make_dsn(**own), **options)

    replace(psycopg2, _connect=connect)


def _patch_psycopg(psycopg: Any) -> None:
    import logging

    real_connect, real_connect_async = psycopg.Connection.connect.__func__, psycopg.AsyncConnection.connect.__func__
    waiting = psycopg.waiting

    def redirected(conninfo: str, options: dict[str, Any]) -> Any:
        given = {name: options.pop(name) for name in list(options) if name not in _OF_PSYCOPG}
        return libpq.redirected({**psycopg.conninfo.conninfo_to_dict(conninfo), **given}, psycopg.OperationalError)

    def connect(cls: Any, /, conninfo: str = "", **options: Any) -> Any:
        with redirected(conninfo, options) as own:
            return real_connect(cls, **own, **options)

    async def connect_async(cls: Any, /, conninfo: str = "", **options: Any) -> Any:
        with redirected(conninfo, options) as own:
            return await real_connect_async(cls, **own, **options)

    # The virtual loop watches no descriptors, and the answer never depends on another task.
    async def wait(generator: Any, descriptor: int, *args: Any, **options: Any) -> Any:
        return waiting.wait(generator, descriptor, *args, **options)

    async def wait_to_connect(generator: Any, *args: Any, **options: Any) -> Any:
        return waiting.wait_conn(generator, *args, **options)

    replace(psycopg.Connection, connect=classmethod(connect))
    replace(psycopg.AsyncConnection, connect=classmethod(connect_async))
    replace(psycopg, connect=psycopg.Connection.connect)
    replace(waiting, wait_async=wait, wait_conn_async=wait_to_connect)
    logging.getLogger("psycopg").setLevel(logging.WARNING)


# The keywords of `connect` that are not libpq's.
_OF_PSYCOPG = ("autocommit", "prepare_threshold", "context", "row_factory", "cursor_factory")
