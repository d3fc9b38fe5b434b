"""Runs an application's start-up, and tells a fault of its code from the lack of what only a deployment has."""

from __future__ import annotations

import traceback
from typing import Any

from ...load import repository
from ...load.modules import is_own_file
from ...observe.endings import explain
from ...observe.lazy import wait_for


def _is_fault_of_code(error: Exception) -> bool:
    """Any other error may come of a refused connection, a made-up reply, or a file or variable that is not there."""
    *_, (last, _line) = traceback.walk_tb(error.__traceback__)
    is_own = is_own_file(last.f_code.co_filename)
    if isinstance(error, (AttributeError, TypeError)):
        return is_own and "NoneType" not in str(error)
    # An `UnboundLocalError` may follow a refusal that the code caught.
    return is_own and type(error) in (NameError, ImportError, SyntaxError)


class Lifespan:
    def __init__(self, app: Any) -> None:
        self.state: dict[str, Any] = {}
        # Why it did not reach its end.
        self.trouble: str | None = None
        self.is_broken = False
        # It would be closed if it were collected.
        self._context = app.router.lifespan_context(app)
        try:
            self.state.update(wait_for(self._context.__aenter__()) or {})
        except Exception as error:
            self.trouble = f"its lifespan fails with {explain(error, repository.root)}"
            self.is_broken = _is_fault_of_code(error)
