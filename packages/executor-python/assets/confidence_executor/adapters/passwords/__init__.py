"""Password hashes are slow on purpose. These are worked out at the least cost, and still name the cost asked for."""

from __future__ import annotations

import hashlib
import os
import re
from base64 import b64encode
from types import SimpleNamespace
from typing import Any

from ...load.patching import replace

_STANDARD = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_TO_BCRYPT = bytes.maketrans(_STANDARD, b"./" + _STANDARD[:-2])
# Libraries test themselves against known hashes of a low cost.
_DEAR_BCRYPT = re.compile(rb"^(\$2\w?\$)(0[7-9]|[1-3]\d)")
_ARGON2_COST = re.compile(rb"m=\d+,t=\d+,p=\d+")


def patch(module: Any) -> None:
    {"bcrypt": _patch_bcrypt, "argon2": _patch_argon2, "werkzeug": _patch_werkzeug}[module.__name__.split(".")[0]](
        module
    )


def _patch_bcrypt(bcrypt: Any) -> None:
    real_hash = bcrypt.hashpw

    def gensalt(rounds: int = 12, prefix: bytes = b"2b") -> bytes:
        """The real one draws in native code, which is not pinned."""
        return b"$%s$%02d$%s" % (prefix, rounds, b64encode(os.urandom(16))[:22].translate(_TO_BCRYPT))

    def hashpw(password: bytes, salt: bytes) -> bytes:
        asked = _DEAR_BCRYPT.match(salt) if isinstance(salt, bytes) else None
        if asked is None:
            return bytes(real_hash(password, salt))
        return asked[0] + bytes(real_hash(password, asked[1] + b"04" + salt[asked.end() :]))[asked.end() :]

    def checkpw(password: bytes, hashed_password: bytes) -> bool:
        return hashpw(password, hashed_password) == hashed_password

    replace(bcrypt, gensalt=gensalt, hashpw=hashpw, checkpw=checkpw)


def _patch_argon2(hasher: Any) -> None:
    real_hash, real_verify = hasher.hash_secret, hasher.verify_secret

    def hash_secret(*, time_cost: int, memory_cost: int, parallelism: int, **rest: Any) -> bytes:
        cheap = real_hash(time_cost=1, memory_cost=8, parallelism=1, **rest)
        return _ARGON2_COST.sub(b"m=%d,t=%d,p=%d" % (memory_cost, time_cost, parallelism), cheap)

    def verify_secret(hashed: bytes, *rest: Any) -> Any:
        return real_verify(_ARGON2_COST.sub(b"m=8,t=1,p=1", hashed), *rest)

    replace(hasher, hash_secret=hash_secret, verify_secret=verify_secret)


def _patch_werkzeug(security: Any) -> None:
    def pbkdf2_hmac(name: str, password: bytes, salt: bytes, _iterations: int) -> bytes:
        return hashlib.pbkdf2_hmac(name, password, salt, 1)

    def scrypt(password: bytes, *, salt: bytes, **_cost: int) -> bytes:
        return hashlib.pbkdf2_hmac("sha512", password, salt, 1)

    replace(security, hashlib=SimpleNamespace(**{**vars(hashlib), "pbkdf2_hmac": pbkdf2_hmac, "scrypt": scrypt}))
