"""The password in Compose's .env, as it was typed.

Compose reads `$ecret` as an empty variable and `tea #2` as `tea`, and only its latest releases can be told
not to. So the container is shown the file itself.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from decks.source.encoding import decode_as
from server.base.errors import CommandError

VARIABLE = "PARLOUR_ENV_FILE"
_PASSWORD = "PARLOUR_PASSWORD"
_LINE = re.compile(rf"\s*(?:export\s+)?{_PASSWORD}\s*[=:](.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""(['"])(.*?)\1(?:\s+#.*)?""")
_COMPOSE_ALTERS = re.compile(r"""[$#\\'"]""")
_READABLE = "let the container read it, with: chmod 644 .env"


def password_as_typed(environ: Mapping[str, str]) -> tuple[Mapping[str, str], list[str]]:
    """The environment with that password in it, and any warnings."""
    if not environ.get(VARIABLE):
        return environ, []
    passed = environ.get(_PASSWORD)
    try:
        text, encoding = decode_as(Path(environ[VARIABLE]).read_bytes(), None)
    except ValueError as error:
        raise CommandError(f".env {error}") from None
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        if passed == "":
            fix = "remove it for an open server, or put it in single quotes"
            raise CommandError(f"{_PASSWORD} is set but arrived empty; {fix}") from None
        unchecked = f"cannot check that the password in .env arrived as typed; {_READABLE}"
        return environ, [unchecked] if passed and not missing else []
    typed = _password_in(text)
    # One accent is too little to tell an encoding by, and a password that is misread lets nobody in.
    if not typed.isascii() and not encoding.startswith("UTF"):
        raise CommandError(".env is not in UTF-8, so the password's accents are unsure; save it as UTF-8")
    # A plain one that differs was overridden on purpose, from the shell.
    if not typed or typed == passed or (passed and not _COMPOSE_ALTERS.search(typed)):
        return environ, []
    return {**environ, _PASSWORD: typed}, ["the password is the one in .env as typed, not as Compose read it"]


def _password_in(text: str) -> str:
    values = [line[1].strip() for line in map(_LINE.fullmatch, text.splitlines()) if line]
    value = values[-1] if values else ""
    return quoted[2] if (quoted := _QUOTED.fullmatch(value)) else value
