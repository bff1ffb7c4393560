"""Reading the config file, as people save and paste it."""

import re
from collections.abc import Sequence
from pathlib import Path

import tomli

from decks.format.syntax import ODD_SPACES, STRING
from decks.source.encoding import decode_as
from decks.source.problems import likely
from server.base.errors import CommandError
from server.settings.values import BACKSLASH_FIX, PATHS, tidied

_MAX_FILE_BYTES = 100_000
# Pasting from a web page brings odd spaces and code fences, which only matter inside quotes.
_PASTED = re.compile(rf"({STRING}|#.*)|[{ODD_SPACES}]|^[ \t]*```.*", re.MULTILINE)
_SYNTAX_FIXES = {
    "Cannot overwrite": "this key is given twice; keep one",
    "Unescaped": BACKSLASH_FIX,
    "Invalid hex": BACKSLASH_FIX,
}
_SYNTAX = 'write each line as key = 2222 or key = "text", with straight quotes'
# What other servers call the same things.
_OTHER_NAMES = {
    **dict.fromkeys(("address", "bind", "listen", "listen_address", "listenaddress"), "host"),
    **dict.fromkeys(("domain", "hostname"), "public_host"),
    **dict.fromkeys(("max_clients", "max_players"), "max_connections"),
    **dict.fromkeys(("http_port", "https_port", "web"), "web_port"),
    **dict.fromkeys(("base_url", "external_url", "url", "web_url"), "public_url"),
    **dict.fromkeys(("proxies", "proxy"), "trusted_proxies"),
    **dict.fromkeys(("allowed_hosts", "server_name"), "web_names"),
}


def read_file(
    file: Path, keys: Sequence[str], problems: list[str], warnings: list[str]
) -> dict[str, tuple[str, object]]:
    """Each key's place and value. What is wrong or doubtful is added to the two lists."""
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("is too large to be a config file")
        text, encoding = decode_as(data, None)
        text = _PASTED.sub(lambda match: match[1] or " ", text)
        table = tomli.loads(text)
    except OSError as error:
        raise CommandError(f"cannot read the config file {file}: {error.strerror}") from None
    except tomli.TOMLDecodeError as error:
        fix = next((fix for start, fix in _SYNTAX_FIXES.items() if error.msg.startswith(start)), _SYNTAX)
        raise CommandError(f"{file}:{error.lineno}: {error.msg}; {fix}") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file}: {error}") from None
    given: dict[str, tuple[str, object]] = {}
    for written, value in table.items():
        start = re.search(rf"""^[ \t]*["'\[]*{re.escape(written)}(?![\w-])""", text, re.MULTILINE)
        place = f"{file}:{text.count(chr(10), 0, start.start()) + 1}" if start else str(file)
        key = re.sub(r"[\s-]+", "_", written.strip().lower())
        if isinstance(value, dict):
            problems.append(f"{place}: there are no sections; remove [{written}] and keep its keys")
        elif key not in keys:
            problems.append(f"{place}: unknown key {written!r}; {suggestion(key, keys)}")
        elif key in given:
            problems.append(f"{place}: {key} is given twice; keep one")
        else:
            given[key] = (place, _beside(file, tidied(key, value)) if key in PATHS else value)
            # One accent is too little to tell the old encodings apart, and a misread password shuts all out.
            if not encoding.upper().startswith("UTF") and not str(value).isascii():
                doubts = problems if key == "password" else warnings
                doubts.append(f"{place}: {key} was read as {encoding}, a guess; save the file as UTF-8")
    return given


def _beside(file: Path, value: object) -> object:
    """A relative path in the file means the same from whichever folder the server is started."""
    if isinstance(value, list):
        return [_beside(file, path) for path in value]
    if not isinstance(value, str) or not value or value.startswith("~"):
        return value
    return str(file.absolute().parent / value)


def suggestion(name: str, keys: Sequence[str], prefix: str = "") -> str:
    """For a key that doesn't exist or, with a prefix, a variable."""
    # Without the prefix, which would make every variable resemble every other.
    key = name.removeprefix(prefix).lower()
    guess = _OTHER_NAMES.get(key) or likely(key, keys)
    if guess is None:
        return "there is no such setting (see docs/hosting.md)"
    return f"did you mean {prefix + guess.upper() if prefix else guess}?"
