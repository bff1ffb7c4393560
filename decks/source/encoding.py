"""From the bytes that an editor or a spreadsheet saved to text."""

import codecs
import re
from typing import NamedTuple

from decks.source.legacy_encodings import MAC, WINDOWS, guess_encoding

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or an archive (.xlsx, .ods, .docx, .numbers, .zip)",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3": "an SQLite database",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"\xd0\xcf\x11\xe0": "an Office document (.xls, .doc)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
}
_SAVE_AS_TEXT = "save it as plain text, or from a spreadsheet as CSV UTF-8"
_BINARY = re.compile(r"[\x00-\x06]")
_NOT_WESTERN = re.compile(
    rb"\xc3[\x80-\xbf] | \xe2\x80[\x80-\xbf]"  # accents and punctuation in UTF-8
    rb"| [\xc0-\xff]{5} | (?:([\x80-\xff])(?!\1)){7}",  # a word in another alphabet
    re.VERBOSE,
)
# A Mac's "l’é" and "qu’à" happen to be sound UTF-8, for an Armenian letter.
_MAC_ELISION = re.compile(rb"(?<=[A-Za-z])\xd5[\x80-\x9f]")


class Decoded(NamedTuple):
    """`doubt` says how the text was read, where that was a guess which its owner should check."""

    text: str
    doubt: str = ""
    doubt_line: int = 1


class EncodingError(ValueError):
    """The message reads on from a file's name."""

    def __init__(self, message: str, line: int = 1, unknown: bool = False) -> None:
        super().__init__(message)
        self.line = line
        # Whether naming the encoding could help.
        self.unknown = unknown


def decode(data: bytes) -> str:
    """The text, with \\n line ends and no byte-order mark. Raises ValueError if it isn't text."""
    return decode_as(data, None).text


def decode_as(data: bytes, encoding: str | None) -> Decoded:
    """With no encoding, it is worked out from the bytes."""
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise EncodingError(f"is {what}, not text; {_SAVE_AS_TEXT}")
    try:
        decoded = Decoded(_decode_named(data, encoding)) if encoding else _decode(data)
    except UnicodeDecodeError as error:
        raise _garbled(data, error.start) from None
    text = decoded.text
    if binary := _BINARY.search(text):
        line = text.count("\n", 0, binary.start()) + 1
        raise EncodingError(f"holds binary data, not text; {_SAVE_AS_TEXT}", line)
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return decoded._replace(text=text)


def _decode_named(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"is not in {encoding}; name another --encoding, or leave it out"
        raise EncodingError(message, _line_at(data, error.start)) from None
    except (LookupError, ValueError):
        fix = f"use a name such as utf-8, {WINDOWS} or {MAC}"
        raise EncodingError(f'unknown --encoding "{encoding}"; {fix}') from None


def _decode(data: bytes) -> Decoded:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(encoding))
    if 0 in data and (utf16 := _unmarked_utf16(data)):
        return Decoded(data.decode(utf16))
    if not data.isascii() and _MAC_ELISION.sub(b"", data).isascii():
        return Decoded(data.decode(MAC))
    try:
        return Decoded(data.decode("utf-8"))
    except UnicodeDecodeError as error:
        return _decode_legacy(data, error.start)


def _decode_legacy(data: bytes, first: int) -> Decoded:
    """`first` is the position of the first byte that isn't UTF-8."""
    guess = None if _NOT_WESTERN.search(data) else guess_encoding(data)
    if guess is None:
        raise _garbled(data, first)
    text = data.decode(guess.encoding)
    if guess.sure and guess.encoding == WINDOWS:
        return Decoded(text)
    other = MAC if guess.encoding == WINDOWS else WINDOWS
    word, otherwise = _word_at(text, first), _word_at(data.decode(other, "replace"), first)
    fix = f'if it should be "{otherwise}", use --encoding {other}'
    return Decoded(text, f'read as {guess.encoding}, which gives "{word}"; {fix}', _line_at(data, first))


def _word_at(text: str, position: int) -> str:
    before = re.split(r"[\s,;]", text[max(0, position - 20) : position])[-1]
    return before + text[position] + re.split(r"[\s,;]", text[position + 1 : position + 20])[0]


def _line_at(data: bytes, position: int) -> int:
    return len(data[: position + 1].splitlines())


def _unmarked_utf16(data: bytes) -> str | None:
    # In UTF-16, spaces, commas and line ends all put their zero byte on the same side.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    # A stray zero is not enough: read in pairs, any text passes for Chinese.
    mostly_latin = 8 * abs(even - odd) > len(data)
    line_ends = data.count("\n".encode(encoding))
    return encoding if mostly_latin or (line_ends > 1 and 2 * line_ends > data.count(b"\n")) else None


def _garbled(data: bytes, position: int) -> EncodingError:
    if 0 in data:
        return EncodingError(f"is not text, or is cut short; {_SAVE_AS_TEXT}")
    message = "has letters in a mixed or unknown encoding; check its accents and save it as UTF-8"
    return EncodingError(message, _line_at(data, position), unknown=True)
