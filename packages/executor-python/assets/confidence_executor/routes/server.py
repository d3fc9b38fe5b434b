"""What an adapter tells of the application that it has started."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..build.requests import Request
from ..channel import Message
from .responses import Response


class Route(NamedTuple):
    method: str
    # With each parameter as `{name}`.
    path: str
    handler: Any
    # What else runs for this route alone: its view's class, its dependencies.
    helpers: Sequence[Any]
    # The other fields of an `Endpoint` of `route.ts`. It gets the names that the handler and its callees use.
    parts: Callable[[set[str]], Message]


def shape_of(path: str) -> str:
    """A request has the base's names for the parameters of its path, and the head may have others."""
    return re.sub(r"\{[^}]*\}", "{}", path)


class Server:
    framework: str
    # What a test imports in order to reach the application.
    application: Message | None = None
    # Why the application did not start, where a part of it is served alone.
    trouble: str | None = None
    # That trouble is no fault of the code.
    refused = False
    # It turns down a write that another site's page sends.
    checks_csrf = False

    def routes(self) -> list[Route]:
        """The same objects each time."""
        raise NotImplementedError

    def middleware(self) -> list[Any]:
        """What may run for any route."""
        raise NotImplementedError

    def needs_request(self, function: Any, owner: type | None, used: list[Any]) -> bool:
        """Whether only a request can call it. `used` has what it and its callees name."""
        raise NotImplementedError

    def signs_in(self) -> list[str]:
        raise NotImplementedError

    def respond(self, request: Request) -> Response:
        raise NotImplementedError
