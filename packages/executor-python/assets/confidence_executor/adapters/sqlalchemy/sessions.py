"""Sessions and mapped instances as arguments and results."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from ...build.recipes import on_construction
from ...channel import Message
from ...load import modules, repository
from ...observe.lazy import wait_for
from ...observe.views import Fields, show, views
from ...world.aside import aside
from .. import hooks
from .engines import engine_for_sessions
from .models import kind_of, models

_DECLARES_TABLE = r"__tablename__|table=True|\bdb\.Model\b"
_USES_SESSION = frozenset(
    ("commit", "flush", "refresh", "merge", "scalars", "scalar", "execute", "exec", "query", "delete")
)

# Those that this input's arguments hold.
_given: list[Any] = []


def _library(name: str) -> Any:
    return sys.modules.get(f"sqlalchemy.{name}")


def _is_async(cls: type) -> bool:
    return issubclass(cls, getattr(_library("ext.asyncio"), "AsyncSession", ()))


def _is_session(cls: type) -> bool:
    return _is_async(cls) or issubclass(cls, _library("orm").Session)


def _is_mapped(cls: type) -> bool:
    return "_sa_class_manager" in vars(cls)


def _makers(cls: Any, _arguments: list[Any], names: set[str], refer: Callable[[Any], Any]) -> list[Message] | None:
    if _is_session(cls):
        return [hooks.maker(refer(cls))]
    if not _is_mapped(cls) or names.isdisjoint(_USES_SESSION):
        return None
    keys = {cls.__mapper__.get_property_by_column(column).key: column for column in cls.__mapper__.primary_key}
    return [hooks.maker(refer(cls), **{name: hooks.keys_of(kind_of(key.type)) for name, key in keys.items()})]


def _class_named(name: str) -> Any:
    if name not in ("session", "db", "db_session", "sess") or not models.count():
        return None
    return sys.modules["sqlmodel"].Session if "sqlmodel" in sys.modules else _library("orm").Session


def _run(session: Any, work: Callable[[Any], Any]) -> Any:
    return wait_for(session.run_sync(work)) if _is_async(type(session)) else work(session)


def _watch_writes(session: Any) -> None:
    def wrote(*_args: object) -> None:
        session.info["has written"] = True

    def ended(*_args: object) -> None:
        if not session.in_nested_transaction():
            session.info["has written"] = False

    def executed(state: Any) -> None:
        if not state.is_select and not str(state.statement).lstrip().upper().startswith(("SELECT", "WITH")):
            wrote()

    listeners = {"after_flush": wrote, "do_orm_execute": executed, "after_commit": ended, "after_rollback": ended}
    for name, listener in listeners.items():
        _library("event").listen(session, name, listener)


def _bind(session: Any) -> None:
    is_async = _is_async(type(session))
    inner = session.sync_session if is_async else session
    inner.bind = aside(lambda: engine_for_sessions(is_async))
    # Under asyncio an expired instance cannot be read, so applications turn this off.
    inner.expire_on_commit = not is_async
    _watch_writes(inner)
    # That of an earlier call must hold no lock.
    for earlier in _given:
        with suppress(Exception):
            _run(earlier, lambda each: each.commit())
    _given.append(session)


def _stored(value: Any, session: Any) -> Any:
    """An instance that is given by its key stands for that row."""
    if type(value) is list:
        return [_stored(item, session) for item in value] if any(_is_mapped(type(item)) for item in value) else value
    if not _is_mapped(type(value)):
        return value
    key = value.__mapper__.primary_key_from_instance(value)
    if None in key:
        return value
    found = _run(session, lambda inner: inner.get(type(value), tuple(key)))
    if found is None:
        raise LookupError(f"no {type(value).__name__} has that key")
    return found


def _on_arguments(values: list[Any]) -> list[Any]:
    own = [value for value in values if _is_session(type(value))]
    session = (own or _given or [_ambient_session()])[0]
    return values if session is None else [_stored(value, session) for value in values]


def _ambient_session() -> Any:
    flask = sys.modules.get("flask")
    extension = flask.current_app.extensions.get("sqlalchemy") if flask and flask.has_app_context() else None
    return extension and extension.session()


@contextmanager
def _around_input() -> Iterator[None]:
    try:
        yield
    finally:
        # As their caller would. Whether the function left that to its caller shows on the argument.
        while _given:
            with suppress(Exception):
                _run(_given.pop(), lambda inner: (inner.commit(), inner.close()))
        for left in list(_library("orm.session")._sessions.values()):
            with suppress(Exception):
                if getattr(left.bind and left.bind.dialect, "is_async", False):
                    wait_for(_library("util").greenlet_spawn(left.close))
                else:
                    left.close()


def _view_session(session: Any) -> Fields:
    if not any(session is each for each in _given):
        return Fields(None)
    inner = getattr(session, "sync_session", session)
    is_pending = inner.new or inner.deleted or any(map(inner.is_modified, inner.dirty))
    return Fields({"uncommitted": bool(is_pending or inner.info.get("has written"))})


def _view_instance(instance: Any) -> Fields:
    """Whether a relationship is loaded yet says only how it was queried."""
    state = instance._sa_instance_state
    fields = {name: value for name, value in vars(instance).items() if name[0] != "_"}
    if state.has_identity:
        fields = {name: value for name, value in fields.items() if name not in state.mapper.relationships}
    if state.persistent:
        with suppress(Exception), state.session.no_autoflush:
            fields.update({column.key: getattr(instance, column.key) for column in state.mapper.column_attrs})
    return Fields(dict(sorted(fields.items())))


def import_models() -> None:
    """A model may name another only in text, and leave its import to the application's start."""
    if models.count():
        for file in repository.files_with(".py", _DECLARES_TABLE):
            if "models" in file.removesuffix(".py").split("/"):
                with suppress(Exception):
                    modules.import_file(file)


def patch(orm: Any) -> None:
    views.append((_is_mapped, _view_instance))
    views.append((_is_session, _view_session))
    show(orm.Query, lambda query: query.all())
    show(_library("engine").Row, tuple)
    show(_library("engine").RowMapping, dict)
    # Only its text could be compared, and two texts may mean the same.
    show(import_module("sqlalchemy.sql").ClauseElement, lambda _statement: Fields(None))
    hooks.makers.append(_makers)
    hooks.classes_by_name.append(_class_named)
    on_construction.append(lambda value: _bind(value) if _is_session(type(value)) else None)
    hooks.on_arguments.append(_on_arguments)
    hooks.around_input.append(_around_input)
