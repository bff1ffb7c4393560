"""From the bytes that an editor or a spreadsheet saved to text."""

import codecs
import re

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or an archive (.xlsx, .ods, .docx, .zip)",
    b"\xd0\xcf\x11\xe0": "an Office document (.xls, .doc)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
}
_SAVE_AS_TEXT = "save it as plain text, or from a spreadsheet as CSV UTF-8"
_BINARY = re.compile(r"[\x00-\x06]")
# Any bytes pass for Windows-1252, so look for what that reading would garble.
_NOT_WINDOWS = re.compile(
    rb"\xc3[\x80-\xbf] | \xe2\x80[\x80-\xbf]"  # accents and punctuation in UTF-8
    rb"| [a-z][\x82\x8e]"  # an e-acute from DOS or an old Mac
    rb"| [\xc0-\xff]{5}",  # a word in another alphabet
    re.VERBOSE,
)


class EncodingError(ValueError):
    """The message reads on from a file's name."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def decode(data: bytes) -> str:
    """The text, with \\n line ends and no byte-order mark. Raises ValueError if it isn't text."""
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise EncodingError(f"is {what}, not text; {_SAVE_AS_TEXT}")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise _garbled(data, error.start) from None
    if binary := _BINARY.search(text):
        line = text.count("\n", 0, binary.start()) + 1
        raise EncodingError(f"holds binary data, not text; {_SAVE_AS_TEXT}", line)
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if 0 in data and (utf16 := _unmarked_utf16(data)):
        return data.decode(utf16)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        if _NOT_WINDOWS.search(data):
            raise _garbled(data, error.start) from None
        return data.decode("cp1252")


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
    return EncodingError(message, len(data[: position + 1].splitlines()))
