"""The file of public keys that may connect, in whichever form their owners sent them."""

import re
from collections.abc import Iterator
from pathlib import Path

import asyncssh

from decks.format.syntax import ODD_SPACES
from decks.source.encoding import decode
from server.base.errors import CommandError
from server.base.log import log

# PuTTYgen's "Save public key" and PEM take several lines. So do private keys, which are then named once.
_ENTRY = re.compile(
    r"^-{4,5} ?BEGIN .*\n(?:(?!-{4}|ssh-|ecdsa-|sk-).*\n)*-{4,5} ?END .*"
    r"|^PuTTY-User-Key-File-.*\n(?:(?!PuTTY-).*\n)*?Private-MAC:.*"
    r"|^.+",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(\sAAAA[A-Za-z0-9+/]{40,}=*)\s.*")
_PRIVATE = re.compile(r"PuTTY-User-Key-File-|-+ ?BEGIN .*PRIVATE")


def allow_list(path: str) -> asyncssh.SSHAuthorizedKeys | None:
    """Each entry that can't be used is logged by its line, and never quoted: it may be a private key."""
    if not path:
        return None
    try:
        text = decode(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise CommandError(f"cannot read authorized_keys {path}: {error.strerror}") from None
    except ValueError as error:
        raise CommandError(f"authorized_keys {path} {error}") from None
    keys, skipped = [], []
    for number, entry in _entries(text):
        if key := _as_one_line(entry):
            keys.append(key)
        else:
            skipped.append(f"authorized_keys {path} line {number} is skipped: {_fault(entry)}")
    if not keys:
        nothing = f"authorized_keys {path} holds no public key; put one on each line"
        raise CommandError("\n".join([*skipped, nothing]))
    for line in skipped:
        log.warning("%s", line)
    return asyncssh.import_authorized_keys("\n".join(keys))


def _entries(text: str) -> Iterator[tuple[int, str]]:
    text = "\n".join(line.strip() for line in re.sub(f"[{ODD_SPACES}]", " ", text).splitlines())
    for entry in _ENTRY.finditer(text):
        if not entry[0].startswith(("#", "```")):
            yield text.count("\n", 0, entry.start()) + 1, entry[0]


def _as_one_line(entry: str) -> str | None:
    if _PRIVATE.match(entry):
        return None
    try:
        if "\n" in entry:
            # A comment is no part of the key, and one that was retyped can spoil it.
            bare = re.sub(r"^[\w-]+:(?:.*\\\n)*.*\n", "", entry, flags=re.MULTILINE)
            entry = asyncssh.import_public_key(f"{bare}\n").export_public_key().decode().strip()
        # asyncssh refuses a key whose comment isn't ASCII, such as zoé@home.
        entry = _COMMENT.sub(r"\1", entry)
        asyncssh.import_authorized_keys(entry)
    except ValueError:
        return None
    return entry


def _fault(entry: str) -> str:
    if _PRIVATE.match(entry):
        return "it starts a private key, which its owner should keep. Ask for the public one"
    return "it is not a whole public key, which is one line that starts like ssh-ed25519 AAAA"
