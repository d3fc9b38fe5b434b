"""Django, and with it Django REST framework."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_PARTS = {"django.conf": "settings", "django.db.models": "models"}


def patch(module: Any) -> None:
    import_module(f"{__name__}.{_PARTS[module.__name__]}").patch(module)
