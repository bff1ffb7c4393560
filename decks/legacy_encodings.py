"""Windows-1252 or Mac Roman? Any bytes pass for either, so judge which reading looks like words."""

import re
from typing import NamedTuple

WINDOWS, MAC = "windows-1252", "mac-roman"

_LOWER, _UPPER = "a-zß-öø-ÿœ", "A-ZÀ-ÖØ-ÞŒŸŠŽ"
_LETTER = f"[{_LOWER}{_UPPER}šž]"
_ODD = re.compile(
    rf"""(?=[^\x00-\x7f])(?:
      (?<=[{_LOWER}])[{_UPPER}]                      # WhoÕs
    | [À-ÖØ-Þ](?=[{_UPPER}][{_LOWER}])               # ÀQuién
    | (?<!{_LETTER})[ÒÕÌÏÔŸË](?=[a-z]{{2}}|\W)       # a quote or an accent, as a capital
    | (?<={_LETTER})[^\w\s’‘´—–…·\u00ad](?={_LETTER}) # Stra§e
    | (?<=[a-z])–(?=[a-z]) | (?<=i)—(?=n\b)          # Espa–a, canci—n
    | (?<={_LETTER})[‚„¿¡§¹³] | [¹³](?=[a-z])
    | (?<=[b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z])[šžŠŸœ](?![uiU])  # schšn
    | [ŽŠ](?=[b-df-hjmnq-su-z]|\W)(?![ul])(?=[^aeiou]) | Ž(?=[kpt])
    | (?<=\W)ë(?=\w) | (?<=[a-z]{{2}})í(?=(?:t|re|ll|ve)\b)  # Windows quotes, read as a Mac's
    | [ˆ˜ƒ†‡‰¤¦¨¬¯¸∂∑∏π∫Ω√≈∆◊⁄ﬁﬂı˘˙˚˝˛ˇ≠∞≤≥\uf8ff\ufffd]
    )""",
    re.VERBOSE,
)
_ENGLISH_APOSTROPHE = re.compile(r"(?i)(?:n’t|’(?:re|ll|ve)|(?:who|what|it|that|he|one|e)’s|\bI’[md])\b")
_MAX_JUDGED = 200_000


class Guess(NamedTuple):
    encoding: str
    sure: bool


def guess_encoding(data: bytes) -> Guess | None:
    """None if neither reading looks like words."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_MAX_JUDGED] + b"\n"
    readings = {name: sample.decode(name, "replace") for name in (WINDOWS, MAC)}
    oddness = {
        name: len(_ODD.findall(text)) - len(_ENGLISH_APOSTROPHE.findall(text))
        for name, text in readings.items()
    }
    # Only a Mac ends its lines with a lone carriage return.
    likelier_first = (MAC, WINDOWS) if b"\r" in data and b"\n" not in data else (WINDOWS, MAC)
    best = min(likelier_first, key=oddness.__getitem__)
    if 2 * oddness[best] > sum(byte > 127 for byte in sample):
        return None
    return Guess(best, oddness[WINDOWS] != oddness[MAC])
