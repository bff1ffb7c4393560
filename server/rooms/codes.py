"""Room codes, which friends read out, and private codes, which nobody can guess."""

import hashlib
import re
import secrets
from random import Random

_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"
_ROOM_LENGTH = 6
_SYMBOLS = _CONSONANTS + "23456789"
_SECRET_LENGTH = 12
_PUNCTUATION = ".,;:!?()<>[]\"'“”„‘’«»"
_ROOM = re.compile(f"[{_CONSONANTS}]{{{_ROOM_LENGTH}}}")
_REJOIN = re.compile(f"{_ROOM.pattern}[A-Z0-9]{{{_SECRET_LENGTH}}}")


def new_room_code(chance: Random) -> str:
    return "".join(chance.choices(_CONSONANTS, k=_ROOM_LENGTH))


def new_private_code(room: str = "") -> str:
    """It starts with the room's code, so it is all that a player needs to note."""
    room = room or new_room_code(secrets.SystemRandom())
    return spelt_out(room + "".join(secrets.choice(_SYMBOLS) for _ in range(_SECRET_LENGTH)))


def spelt_out(rejoin_code: str) -> str:
    bare = _bare(rejoin_code)
    return "-".join((bare[:_ROOM_LENGTH], *re.findall("....", bare[_ROOM_LENGTH:])))


def _bare(text: str) -> str:
    # Phones and chat programs turn a hyphen into other dashes.
    return re.sub(r"[\s\u2010-\u2015-]", "", text).upper().strip(_PUNCTUATION)


def room_code(text: str) -> str | None:
    """The code in what was typed, which may be a whole invitation: a link, an ssh command, or both."""
    found = re.search(r"/([A-Za-z]{6})(?![\w.-]*\w)", text) if "/" in text else None
    found = found or re.search(r"(\w+)@", text)
    code = _bare(found[1] if found else text)
    return code if _ROOM.fullmatch(code) else None


def private_code(text: str) -> str | None:
    """A rejoin code, a link code or a way back, typed alone or at the end of its link."""
    code = _bare(text.rpartition("#")[2])
    return spelt_out(code) if _REJOIN.fullmatch(code) else None


def room_of_private_code(text: str) -> str | None:
    code = private_code(text)
    return code[:_ROOM_LENGTH] if code else None


def part_of_private_code(text: str) -> bool:
    return re.fullmatch(f"{_ROOM.pattern}-[A-Z0-9]{{4}}[A-Z0-9-]*", text.strip().upper()) is not None


def hashed(rejoin_code: str) -> str:
    return hashlib.sha256(_bare(rejoin_code).encode()).hexdigest()
