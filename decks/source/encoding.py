"""From the bytes that an editor or a spreadsheet saved to text."""

import re
from contextlib import suppress
from typing import NamedTuple

import regex

from decks.source.problems import quoted

# What editors and spreadsheets usually save in, and what to call each.
_USUAL = {
    **dict.fromkeys(("utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32", "utf-32-le", "utf-32-be"), "UTF-32"),
    "mac-roman": "Mac-Roman",
    "cp850": "CP850",
    **{f"cp{number}": f"Windows-{number}" for number in range(1250, 1257)},
}
# In lists with an accent or two, a wrong reading's confidence led the right one's by up to 0.023.
_CLOSE = 0.03
_MAX_NAMED = 4
_NOT_TEXT = "is {}, not text; save it as plain text, or from a spreadsheet as CSV UTF-8"
_BETWEEN_WORDS = re.compile(r'[\s,;"]')
_BINARY = re.compile(r"[\x00-\x06]")
# What nobody types, as in "cafÈ", "cafй" and "M¸ller".
_GARBLED = regex.compile(
    r"(?V1)[\x80-\x9f]|[a-z][\p{L}--[\p{Latin}&&\p{Ll}]--A-Z]|\p{L}[[\p{S}\p{No}ˆ‚„]--\p{ASCII}]\p{L}"
)
# To chardet, a terminal's colour codes and the end mark of DOS make a file binary.
_CONTROLS_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")


class EncodingError(ValueError):
    """The message follows a file's name."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Decoded(NamedTuple):
    """The text has \\n line ends and no byte-order mark."""

    text: str
    encoding: str


class UnsureError(EncodingError):
    """The bytes fit several encodings about as well. `examples` has a word that tells each apart."""

    def __init__(self, readings: list[Decoded]) -> None:
        likeliest = readings[0].text
        # Each is shown where it parts from the likeliest, and that one where it parts from the next.
        places = [_first_difference(likeliest, one.text) for one in (readings[1], *readings[1:])]
        self.examples = {
            one.encoding: _around(one.text, at) for one, at in zip(readings, places, strict=True)
        }
        named = [f"{quoted(words)} in {name}" for name, words in self.examples.items()][:_MAX_NAMED]
        self.doubt = f"is not in UTF-8, and could read {', '.join(named[:-1])} or {named[-1]}"
        super().__init__(f"{self.doubt}; save it as UTF-8", likeliest.count("\n", 0, places[0]) + 1)


def decode(data: bytes) -> str:
    return decode_as(data, None).text


def decode_as(data: bytes, encoding: str | None) -> Decoded:
    """In that encoding, or else the likeliest: for files whose accents don't matter, or are checked."""
    return _decoded(data, encoding or _detect(data)[0], given=bool(encoding))


def decode_surely(data: bytes, encoding: str | None = None) -> Decoded:
    """For cards: the likeliest reading, or an UnsureError if one that comes close might be the right one."""
    if encoding:
        return decode_as(data, encoding)
    likeliest, *others = _detect(data)
    first = _decoded(data, likeliest)
    readings = {first.text: first}
    for codec in others:
        with suppress(EncodingError):
            other = _decoded(data, codec)
            if other.text not in readings and (
                _GARBLED.search(first.text) or not _GARBLED.search(other.text)
            ):
                readings[other.text] = other
    if len(readings) > 1:
        raise UnsureError(list(readings.values()))
    return first


def _decoded(data: bytes, codec: str, *, given: bool = False) -> Decoded:
    name = _USUAL.get(codec, codec if given else codec.upper())
    # Plain ASCII is the same in nearly all of them, so whichever chardet picks would only puzzle.
    name = "ASCII" if data.isascii() and not name.startswith(("UTF-16", "UTF-32")) else name
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        fix = "name another --encoding, or leave it out" if given else "save it again as UTF-8"
        line = data.count(b"\n", 0, error.start) + 1
        raise EncodingError(f"is not in {codec if given else name}; {fix}", line) from None
    except (LookupError, ValueError):
        fix = "use a name such as utf-8, windows-1252 or mac-roman"
        raise EncodingError(f'unknown --encoding "{codec}"; {fix}') from None
    if binary := _BINARY.search(text):
        raise EncodingError(_NOT_TEXT.format("binary data"), text.count("\n", 0, binary.start()) + 1)
    return Decoded(re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff")), name)


def _detect(data: bytes) -> list[str]:
    """The likeliest encoding, and then the usual ones that come close to it."""
    # Imported late: it takes about 30 MB, which a server with no file of its host's to read never needs.
    import chardet

    found = chardet.detect_all(
        data.translate(_CONTROLS_AS_SPACES),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        # Two would turn plain ASCII, such as "+AGk-", into something else, and three win ties by chance.
        exclude_encodings=("utf-7", "hz", "hp-roman8", "cp437", "cp865"),
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )
    if found[0]["encoding"] is None:
        what = str(found[0]["mime_type"]).rpartition("/")[2].upper()
        raise EncodingError(_NOT_TEXT.format(f"a {what}" if what.isalpha() else "binary data"))
    best = found[0]["confidence"]
    close = (one["encoding"] for one in found[1:] if best - one["confidence"] <= _CLOSE)
    return [found[0]["encoding"], *(codec for codec in close if codec in _USUAL)]


def _first_difference(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)


def _around(text: str, at: int) -> str:
    """The word at that place, or some of it."""
    before, after = text[max(0, at - 15) : at], text[at + 1 : at + 15]
    return _BETWEEN_WORDS.split(before)[-1] + text[at : at + 1] + _BETWEEN_WORDS.split(after)[0]
