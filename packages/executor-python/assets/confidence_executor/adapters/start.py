"""Imports the function's module, in the application that it belongs to."""

from __future__ import annotations

import re
import sys
from importlib import import_module
from types import ModuleType

from ..load import dotenv, modules, repository

# The adapter's folder, by the module whose import shows that the framework is in use.
_FRAMEWORKS = {"django": "django", "flask": "flask", "fastapi": "fastapi"}


def import_in_application(file: str) -> ModuleType:
    try:
        return _import(file)
    except (ImportError, SyntaxError, NameError):
        raise
    except Exception:
        if not dotenv.provide_variables():
            raise
    return _import(file)


def _import(file: str) -> ModuleType:
    """A module that needs no framework starts none. One that fails without its application is imported again in it."""
    try:
        module, error = modules.import_file(file), None
    except Exception as raised:
        module, error = None, raised
    started = [folder for name, folder in _FRAMEWORKS.items() if name in sys.modules or _imports_later(name, file)]
    if error is not None and not started:
        raise error
    for folder in started:
        import_module(f"{__package__}.{folder}.start").start(module)
    module = modules.import_file(file)
    if "sqlalchemy.orm" in sys.modules:
        import_module(f"{__package__}.sqlalchemy.sessions").import_models()
    return module


def _imports_later(framework: str, file: str) -> bool:
    """Django's projects often import their models inside a function, when it is too late to start."""
    is_project = framework == "django" and any(
        "django" in repository.text_of(f"{folder}/manage.py".lstrip("/")) for folder in repository.folders_above()
    )
    return is_project and re.search(r"(?m)^\s+from \S*(models|django)\S* import", repository.text_of(file)) is not None
