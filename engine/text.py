"""Players' text: made harmless where it enters, and compared as a person would."""

import re
import unicodedata

import regex

_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Emoji sequences, Persian and the Indic scripts need these two.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, yet they draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_MAX_MARKS = 4
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'"})
# Only Latin-style accents go: in other scripts a mark makes a different word.
_IGNORABLE = regex.compile(r"[\s\x1c-\x1f\u0300-\u036f\p{Default_Ignorable_Code_Point}]")
_UMLAUT = re.compile("([aou])\u0308")
# Letters of their own, though Unicode takes them apart: ñ and й.
_OWN_LETTERS = re.compile("n\u0303|\u0438\u0306")


def harmless(text: str) -> str:
    """Drop whatever could drive a terminal or spill out of its line."""
    if text.isascii() and text.isprintable():
        return text
    kept: list[str] = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        if char.isspace() or char in _BLANKS:
            char, marks = " ", 0
        elif char in _JOINERS or category in ("Mn", "Me"):
            marks += 1
            if marks > _MAX_MARKS:
                continue
        elif category in _UNSAFE:
            continue
        else:
            marks = 0
        kept.append(char)
    return "".join(kept)


def clean(text: str) -> str:
    """One harmless line with single spaces, which is empty if nothing in it would show."""
    words = (_trim(word) for word in unicodedata.normalize("NFC", harmless(text)).split())
    return " ".join(word for word in words if word)


def _trim(word: str) -> str:
    # A mark with no letter of its own, or a dangling joiner, would latch on to neighbouring text.
    while word and (word[0] in _JOINERS or unicodedata.category(word[0]).startswith("M")):
        word = word[1:]
    return word.rstrip(_JOINERS)


def fold(text: str) -> str:
    """What is left to compare once case, accents and spaces are set aside."""
    return without_accents(_plain(text))


def adjective_forms(word: str, language: str = "") -> frozenset[str]:
    """The ways in which this word may be typed. Two words are the same if they have one in common."""
    plain = _plain(word).replace("-", "")
    umlauts = _UMLAUT.sub(r"\1e", plain)
    # In French and Spanish the dots make no new vowel. In German they do: schön is not schon.
    spellings = {umlauts} if language == "de" else {umlauts, plain}
    return frozenset(without_accents(_OWN_LETTERS.sub(_composed, spelling)) for spelling in spellings)


def same_adjective(word: str, other: str, language: str = "") -> bool:
    """Case, spaces, hyphens and accents make no difference, but año is not ano, and müde is muede."""
    return not adjective_forms(word, language).isdisjoint(adjective_forms(other, language))


def _composed(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", letter[0])


def _plain(text: str) -> str:
    # Twice, since a styled letter such as a mathematical capital has a case only once it is plain.
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()).translate(_LIGATURES)


def without_accents(decomposed: str) -> str:
    return _IGNORABLE.sub("", decomposed)
