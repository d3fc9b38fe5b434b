"""boto3: each operation of a service is a call, with no credentials and no signed request."""

from __future__ import annotations

import io
import logging
import os
from typing import Any

from ...load.patching import replace
from ...world.aside import aside
from .calls import note_call, note_unanswered

_READS = ("Get", "List", "Head", "Describe", "Query", "Scan", "Receive", "BatchGet")
_ACCOUNT = {"AWS_ACCESS_KEY_ID": "stand-in", "AWS_SECRET_ACCESS_KEY": "stand-in", "AWS_DEFAULT_REGION": "us-east-1"}


def _call(client: Any, operation: str, given: dict[str, Any]) -> dict[str, Any]:
    answer = {"ResponseMetadata": {"HTTPStatusCode": 200}}
    if operation.startswith(_READS):
        note_unanswered("AWS")
        return {**answer, "Body": io.BytesIO()} if operation == "GetObject" else answer
    plain = {name: value.read() if hasattr(value, "read") else value for name, value in sorted(given.items())}
    note_call(f"{client.meta.service_model.service_name}.{operation}", plain)
    return {**answer, "MessageId": "message-1", "ETag": '"1"'}


def patch(client: Any) -> None:
    aside(
        lambda: os.environ.update({**_ACCOUNT, **{name: os.environ[name] for name in _ACCOUNT if name in os.environ}})
    )
    logging.getLogger("botocore").setLevel(logging.WARNING)
    replace(client.BaseClient, _make_api_call=_call)
