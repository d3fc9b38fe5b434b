"""Has input-generation's describer read a function of the loaded module."""

from __future__ import annotations

from functools import partial
from types import ModuleType

from ..adapters import hooks
from ..channel import Message
from ..instrument import counters
from ..load import modules
from ..load.target import Target
from ..observe.endings import explain
from ..world import scene
from . import frameworks


class Describer:
    def __init__(self, folder: str, root: str) -> None:
        self._folder = folder
        self._root = root
        self._has_described = False

    def describe(self, request: Message, target: Target) -> Message:
        counters.allow(counters.LOADING_STEPS)
        try:
            package, module = self._package(), modules.import_file(request["file"])
            is_for_frameworks = (hooks.servers or hooks.validators) and "callsOf" not in request
            signature = is_for_frameworks and frameworks.describe(target, partial(package.constants_of, self._root))
            signature = signature or package.describe(request, self._root, module, hooks)
            self._has_described = True
            return {"type": "described", "signature": signature}
        except BaseException as error:
            return {"type": "failed", "stage": "describe", "reason": explain(error, self._root)}
        finally:
            scene.finish_loading()

    def lesson(self) -> list[str] | None:
        """The sources that this fork had to parse, which the next is likely to need too."""
        return self._package().parsed_sources() if self._has_described else None

    def learn(self, sources: list[str] | None) -> None:
        """Does ahead only what cannot change a signature."""
        if sources is not None:
            self._package().parse_ahead(sources)

    def _package(self) -> ModuleType:
        return modules.import_package("confidence_describe", self._folder)
