"""The server's password, and the proof that spares a key from giving it twice."""

import hashlib
import hmac
from functools import cache

from engine.text import clean


def matches(typed: str, password: str) -> bool:
    return hmac.compare_digest(clean(typed).encode(), clean(password).encode())


def proof(key: str, password: str) -> str:
    """What is stored for a key that has given the password."""
    return hashlib.sha256(key.encode() + _stretched(password)).hexdigest()


@cache
def _stretched(password: str) -> bytes:
    # Slow, once, so that a backup is no quick way to try passwords.
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), b"parlour", 200_000)
