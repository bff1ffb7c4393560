"""Players' text: made harmless where it enters, and compared as a person would."""

import unicodedata

_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Emoji sequences, Persian and the Indic scripts need these two.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, yet they draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_MAX_MARKS = 4
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'"})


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
    # Twice, since a styled letter such as a mathematical capital has a case only once it is plain.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()).translate(
        _LIGATURES
    )
    return "".join(char for char in letters if not _ignorable(char))


def _ignorable(char: str) -> bool:
    # Only Latin-style accents go: in other scripts a mark makes a different word.
    return char.isspace() or char in _JOINERS or "\u0300" <= char <= "\u036f" or "\ufe00" <= char <= "\ufe0f"
