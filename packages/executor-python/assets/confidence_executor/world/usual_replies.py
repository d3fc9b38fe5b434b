"""What the services behind common SDKs answer, where an empty object would only crash the code that reads it."""

from __future__ import annotations

import json
import re

_TEXT = "An answer."
_USAGE = dict.fromkeys(("input_tokens", "output_tokens", "prompt_tokens", "completion_tokens", "total_tokens"), 1)
_MESSAGE = {"id": "1", "type": "message", "role": "assistant", "model": "model", "usage": _USAGE}
# By a pattern for the URL.
_BODIES: dict[str, object] = {
    r"/chat/completions$": {
        **_MESSAGE,
        "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": _TEXT}}],
    },
    r"/v1/embeddings$": {"usage": _USAGE, "data": [{"index": 0, "embedding": [0.6, 0.8]}]},
    r"/v1/responses$": {**_MESSAGE, "output": [{**_MESSAGE, "content": [{"type": "output_text", "text": _TEXT}]}]},
    r"anthropic\.com/v1/messages$": {
        **_MESSAGE,
        "stop_reason": "end_turn",
        "content": [{"type": "text", "text": _TEXT}],
    },
    r"//api\.stripe\.com/": {
        "id": "id_1",
        "status": "succeeded",
        "client_secret": "secret_1",
        "url": "https://example.com/pay",
        "data": [],
    },
}


def usual_body(url: str) -> str:
    return json.dumps(next((body for pattern, body in _BODIES.items() if re.search(pattern, url)), {}))
