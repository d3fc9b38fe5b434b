"""Stand-ins for the clients of services, which the code imports and so is never handed."""

from __future__ import annotations

from importlib import import_module
from typing import Any

# The file here, by the first part of the library's name.
_FILES = {"smtplib": "mail", "redis": "redis", "pymongo": "mongo", "botocore": "storage"}


def patch(module: Any) -> None:
    import_module(f"{__name__}.{_FILES.get(module.__name__.partition('.')[0], 'queues')}").patch(module)
