"""PyJWT and python-jose take the engine's `jwt-of-user-N` for a valid token of that user.

With `forged-` before it, it has the same claims and a wrong signature. Other tokens are decoded.
"""

from __future__ import annotations

import inspect
import re
import sys
import time
from functools import cache
from typing import Any

from ...load import modules, repository
from ...load.patching import replace
from ...world.aside import aside
from .. import hooks

TOKEN = re.compile(r"(?P<forged>forged-)?jwt-of-user-(?P<user>\d+)")
_SUBJECT = re.compile(
    r"""(?:["']sub["']\s*:|\b(?:sub|subject|identity)\s*=|\bcreate_access_token\()\s*(?:str\(|f["']\{)?\s*"""
    r"""(?:\w+(?:\.|\[["']))?(?:user_)?(id|email|username)\b"""
)
# The name of a function that decodes a token whose subject is an address.
_SENT_BY_MAIL = re.compile("reset|recover|confirm|invit|email")
_SECONDS_VALID = 3600


@cache
def _subject() -> str:
    """What of a user the application puts into its own tokens."""
    files = [module.__file__ or "" for module in modules.own_modules()]
    named = [name for file in files for name in _SUBJECT.findall(repository.text_of(file))]
    return next((name for name in ("id", "username", "email") if name in named), "id")


def claims_of(user: int) -> dict[str, Any]:
    """Where a role is read from the token, the first user is the administrator."""
    key = aside(lambda: hooks.key_of_user(user))
    known = {"id": key, "user_id": key, "email": f"user{user}@example.com", "username": f"user{user}"}
    role = "admin" if user == 1 else "user"
    times = {"iat": int(time.time()), "exp": int(time.time()) + _SECONDS_VALID}
    return {**known, **times, "sub": str(known[aside(_subject)]), "role": role, "roles": [role], "type": "access"}


def patch(module: Any) -> None:
    is_jose = module.__name__ == "jose.jwt"
    owner, name = (module, "decode") if is_jose else (module.PyJWT, "decode_complete")
    real_decode = getattr(owner, name)
    bad_signature = module.JWTError if is_jose else sys.modules["jwt.exceptions"].InvalidSignatureError

    def verifies(*args: Any, **options: Any) -> bool:
        given = inspect.signature(real_decode).bind(*args, **options).arguments
        chosen = {**getattr(given.get("self"), "options", {}), **(given.get("options") or {})}
        return bool(chosen.get("verify_signature", True))

    def decode(*args: Any, **options: Any) -> Any:
        token = [*args[0 if is_jose else 1 :], options.get("token", options.get("jwt"))][0]
        if not isinstance(token, str) or not (user := TOKEN.fullmatch(token)):
            return real_decode(*args, **options)
        if user["forged"] and verifies(*args, **options):
            raise bad_signature("Signature verification failed")
        claims = claims_of(int(user["user"]))
        if _SENT_BY_MAIL.search(sys._getframe(1 if is_jose else 2).f_code.co_name):
            claims["sub"] = claims["email"]
        return claims if is_jose else {"payload": claims, "header": {"alg": "HS256", "typ": "JWT"}, "signature": b""}

    replace(owner, **{name: decode})
