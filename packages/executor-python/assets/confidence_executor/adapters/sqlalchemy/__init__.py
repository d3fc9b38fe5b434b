"""SQLAlchemy, and with it SQLModel and Flask-SQLAlchemy."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_PARTS = {"sqlalchemy.engine.create": "engines", "sqlalchemy.sql.schema": "models", "sqlalchemy.orm": "sessions"}


def patch(module: Any) -> None:
    import_module(f"{__name__}.{_PARTS[module.__name__]}").patch(module)
