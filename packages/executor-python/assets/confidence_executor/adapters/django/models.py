"""Django's models and querysets as arguments and results."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ...channel import Message
from ...database import schema
from ...load import modules
from ...observe.views import Fields, show
from .. import hooks
from .tables import DjangoModels, kind_of

_USES_ROWS = frozenset(("objects", "save", "delete", "filter", "exclude", "refresh_from_db", "get_object_or_404"))


def _own_models() -> list[Any]:
    from django.apps import apps

    return [model for model in apps.get_models() if modules.is_own(model)] if apps.models_ready else []


def _relations(model: Any) -> set[str]:
    fields = [field for field in model._meta.get_fields() if field.is_relation]
    return {field.get_accessor_name() if hasattr(field, "get_accessor_name") else field.name for field in fields}


def _makers(cls: Any, arguments: list[Any], names: set[str], refer: Callable[[Any], Any]) -> list[Message] | None:
    """Code that only reads an instance's fields gets one that was never saved, which costs less and varies more."""
    from django.db import models

    def is_model(value: Any) -> bool:
        return isinstance(value, type) and issubclass(value, models.Model) and hasattr(value, "_meta")

    if cls.__name__ in ("UploadedFile", "InMemoryUploadedFile", "File") and cls.__module__.startswith("django."):
        upload = {"module": "django.core.files.uploadedfile", "name": "SimpleUploadedFile"}
        name = {"kind": "text", "pattern": r"^[a-zé0-9 _-]{1,12}\.(txt|pdf|png)$"}
        return [hooks.maker(upload, name=name, content={"kind": "binary", "as": "bytes"})]
    if issubclass(cls, (models.QuerySet, models.Manager)):
        named = [model for model in _own_models() if model.__name__ in names]
        held = [*filter(is_model, arguments[:1])] or [
            each for each in _own_models() if type(each._default_manager.all()) is cls
        ]
        suffix = ".all" if issubclass(cls, models.QuerySet) else ".db_manager"
        owners = [(model, each) for model in held or named or _own_models()[:1] for each in model._meta.managers]
        fitting = [(model, each) for model, each in owners if isinstance(each, cls) or isinstance(each.all(), cls)]
        return [hooks.maker(refer(model), f".{manager.name}{suffix}") for model, manager in fitting[:2]] or None
    if not is_model(cls) or cls._meta.abstract or names.isdisjoint(_USES_ROWS | _relations(cls)):
        return None
    return [hooks.maker(refer(cls), f".{cls._default_manager.name}.get", pk=hooks.keys_of(kind_of(cls._meta.pk)))]


def _class_named(name: str) -> Any:
    from django.apps import apps
    from django.conf import settings
    from django.db.models import QuerySet

    word = name.replace("_", "").removeprefix("current")
    if name in ("queryset", "qs"):
        return QuerySet
    own = [model for model in _own_models() if model._meta.model_name == word]
    if (
        not own
        and word in ("user", "owner", "author")
        and apps.models_ready
        and apps.is_installed("django.contrib.auth")
    ):
        return apps.get_model(settings.AUTH_USER_MODEL)
    return own[0] if own else None


def _view_instance(instance: Any) -> Fields:
    """Its properties may each make a query, and whether a field was deferred says only how it was fetched."""
    fields = {name: value for name, value in vars(instance).items() if name[0] != "_"}
    if not instance._state.adding and instance.pk is not None:
        fields.update({name: getattr(instance, name) for name in sorted(instance.get_deferred_fields())})
    cached = {name for name in fields if "cached" in type(getattr(type(instance), name, None)).__name__}
    return Fields({name: fields[name] for name in sorted(fields.keys() - cached)})


def patch(models: Any) -> None:
    schema.orms.append(DjangoModels())
    show(models.Model, _view_instance)
    show(models.QuerySet, lambda rows: list(rows.all() if rows._result_cache is None else rows))
    show(models.Manager, lambda _manager: Fields({}))
    show(models.fields.files.FieldFile, lambda file: file.name or "")
    show(import_module("django.core.files.uploadedfile").UploadedFile, lambda file: Fields({"name": file.name}))
    hooks.makers.append(_makers)
    hooks.classes_by_name.append(_class_named)
