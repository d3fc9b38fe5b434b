"""Types that projects import from `_typeshed`, which exists only for type checkers."""

from __future__ import annotations

from ..specs import (
    BOOLEANS,
    BYTE_STREAM,
    BYTES,
    INTEGERS,
    TEXT,
    TEXT_STREAM,
    Spec,
    callbacks,
    doubtful,
    one_of,
    sampled_from,
    scalars,
)

_HEADER: Spec = {**TEXT, "pattern": r"^[ -~]*$"}
_HEADERS = ("CONTENT_TYPE", "HTTP_ACCEPT", "HTTP_COOKIE", "HTTP_AUTHORIZATION", "HTTP_USER_AGENT")
# The keys that PEP 3333 requires; an arbitrary dict would be no request at all.
_WSGI_ENVIRONMENT: Spec = {
    "kind": "records",
    "fields": {
        "REQUEST_METHOD": sampled_from(["GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS"]),
        "SCRIPT_NAME": sampled_from(["", "/app"]),
        "PATH_INFO": {**TEXT, "pattern": r"^/[a-z0-9/._-]*$"},
        "QUERY_STRING": {**TEXT, "pattern": r"^([a-z]+=[a-z0-9]*(&[a-z]+=[a-z0-9]*)*)?$"},
        "SERVER_NAME": sampled_from(["localhost", "example.com"]),
        "SERVER_PORT": sampled_from(["80", "443", "8000"]),
        "SERVER_PROTOCOL": sampled_from(["HTTP/1.1"]),
        "wsgi.version": sampled_from([{"$": "tuple", "items": [1, 0]}]),
        "wsgi.url_scheme": sampled_from(["http", "https"]),
        "wsgi.input": BYTE_STREAM,
        "wsgi.errors": TEXT_STREAM,
        **dict.fromkeys(("wsgi.multithread", "wsgi.multiprocess", "wsgi.run_once"), BOOLEANS),
        **dict.fromkeys(_HEADERS, _HEADER),
    },
    "optional": list(_HEADERS),
}

TYPESHED: dict[str, Spec] = {
    **dict.fromkeys(("StrPath", "StrOrBytesPath"), one_of([TEXT, scalars("path")])),
    **dict.fromkeys(("SupportsRichComparison", "SupportsRichComparisonT"), INTEGERS),
    "ReadableBuffer": BYTES,
    "SupportsWrite": doubtful(TEXT_STREAM),
    "WSGIEnvironment": _WSGI_ENVIRONMENT,
    "StartResponse": callbacks(callbacks(None)),
}
