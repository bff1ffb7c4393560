"""Windows-1252 or Mac Roman? Any bytes pass for either, so judge which reading looks like words."""

import re
from collections import Counter
from typing import NamedTuple

WINDOWS, MAC = "windows-1252", "mac-roman"

_LOWER, _UPPER = "[a-zß-öø-ÿœšž]", "[A-ZÀ-ÖØ-ÞŒŸŠŽ]"
_LETTER = f"(?:{_LOWER}|{_UPPER})"
_VOWEL, _CONSONANT = "[aeiouyàâéèêíîóôáúœ]", "[b-df-hj-np-tv-zçñß]"
_START, _END = f"(?<!{_LETTER})", f"(?!{_LETTER})"
# Where English, French, German and Spanish put each character.
_USUAL = rf"""
      [àáâèéêóôú](?![\dA-Z]) | œ(?=u|il) | (?<={_LETTER})[ßù] | ç(?=[aouâô]) | (?<={_LETTER})ñ(?={_VOWEL})
    | (?<![aeio])[äöü](?={_LOWER}) | (?<=[aeou])[ëï] | (?<={_LETTER})[îû](?=[clmnrt]) | î(?=le)
    | í(?!{_UPPER}|(?:t|re|ll|ve|d|m)\b)(?:(?<={_LETTER}.)|(?={_CONSONANT}))
    | {_START}(?:[ÉÊÂÎÁÍÓÚÄÖÜ](?={_CONSONANT})|Ç(?=a)|Œ(?=[iu]|d)|À(?=\s)|[ŠŽ](?=[aeiok]))
    | (?<={_UPPER})[ÉÈÊÁÍÓÚÄÖÜÑ](?={_UPPER}{{2}}|{_UPPER}?{_END})
    | (?i: (?<!\bpa)’(?=(?:s|t|d|m|re|ll|ve|em|am|all|clock|hui|\d0s)\b) | ’(?=n’)
         | (?:(?<=\w\w[sn])|(?<=\bn))’{_END}
         | (?:(?<=\b[cdjlmnst])|(?<=qu))’(?=(?:{_VOWEL}|h)(?:\w|’)|[yà]\b)
         | (?:(?<=\b[lmnt])|(?<=qu))’(?=a\b) | (?<=\bo)’ )
    | (?<=\s)[–—](?=\s) | (?<=\d)–(?=\d) | (?<={_LETTER}{{2}})—(?!n\b)(?={_LETTER}{{2}})
    | {_START}[“„«‘¿¡] | [”»…]{_END} | \u00a0 | {_START}[€£°]{_END}
"""
# What other languages and careless typing give. Anything else is odd.
_RARE = rf"""
      {_LOWER}(?!{_UPPER})(?:(?<={_LETTER}.)|(?={_LETTER}))
    | {_START}(?![ŠŽÐÞ]){_UPPER}(?={_LOWER}) | (?<={_UPPER}){_UPPER}(?!{_LOWER})
    | [’‘´—–…·“\u00ad] | [©®™€£¥°ºª²½¼¾×•§±](?!{_LOWER})
"""
_CHARACTER = re.compile(rf"(?=[^\x00-\x7f])(?:(?P<usual>{_USUAL})|(?P<rare>{_RARE})|(?P<odd>.))", re.VERBOSE)
# A Mac reads these Windows apostrophes as the "ís" of "país", which looks as usual.
_CONTRACTION = re.compile(r"(?i)\b(?:who|what|it|that|she|he|let|\w*one|\w*body)’s\b")
_ODD_COST = 3
_MAX_JUDGED = 200_000


class Guess(NamedTuple):
    encoding: str
    sure: bool


def guess_encoding(data: bytes) -> Guess | None:
    """None if neither reading looks like words."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_MAX_JUDGED] + b"\n"
    counts: dict[str, Counter[str | None]] = {}
    costs: dict[str, int] = {}
    for encoding in (WINDOWS, MAC):
        text = sample.decode(encoding, "replace")
        count = counts[encoding] = Counter(found.lastgroup for found in _CHARACTER.finditer(text))
        costs[encoding] = count["rare"] + _ODD_COST * count["odd"] - len(_CONTRACTION.findall(text))
    # Only a Mac ends its lines with a lone carriage return.
    likelier_first = (MAC, WINDOWS) if b"\r" in data and b"\n" not in data else (WINDOWS, MAC)
    best = min(likelier_first, key=costs.__getitem__)
    if 2 * counts[best]["odd"] > counts[best].total():
        return None
    return Guess(best, costs[WINDOWS] != costs[MAC])
