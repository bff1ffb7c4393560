"""From the bytes that an editor or a spreadsheet saved to text."""

import re

# What editors and spreadsheets save in, and what to call each. Every one added makes short texts less sure.
_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "utf-32": "UTF-32",
    "mac-roman": "Mac-Roman",
    **{f"cp{number}": f"Windows-{number}" for number in (1250, 1251, 1252, 1254)},
}
_NOT_TEXT = "is {}, not text; save it as plain text, or from a spreadsheet as CSV UTF-8"
_BINARY = re.compile(r"[\x00-\x06]")
# To chardet, a terminal's colour codes and the end mark of DOS make a file binary.
_CONTROLS_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")


class EncodingError(ValueError):
    """The message follows a file's name."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def decode(data: bytes) -> str:
    """The text, with \\n line ends and no byte-order mark. Raises ValueError if it isn't text."""
    return decode_as(data, None)[0]


def decode_as(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and the name of its encoding, which is detected unless it is given."""
    codec = encoding or _detect(data)
    # Plain ASCII is the same in all of them, so whichever chardet picks would only puzzle.
    name = "ASCII" if data.isascii() and not codec.startswith("utf-16") else _ENCODINGS.get(codec, codec)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        fix = "name another --encoding, or leave it out" if encoding else "save it again as UTF-8"
        raise EncodingError(
            f"is not in {encoding or name}; {fix}", data.count(b"\n", 0, error.start) + 1
        ) from None
    except (LookupError, ValueError):
        fix = "use a name such as utf-8, windows-1252 or mac-roman"
        raise EncodingError(f'unknown --encoding "{encoding}"; {fix}') from None
    if binary := _BINARY.search(text):
        raise EncodingError(_NOT_TEXT.format("binary data"), text.count("\n", 0, binary.start()) + 1)
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff")), name


def _detect(data: bytes) -> str:
    # Imported late: it takes about 30 MB, which a server with no file of its host's to read never needs.
    import chardet

    found = chardet.detect(
        data.translate(_CONTROLS_AS_SPACES),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    if found["encoding"] is None:
        what = str(found["mime_type"]).rpartition("/")[2].upper()
        raise EncodingError(_NOT_TEXT.format(f"a {what}" if what.isalpha() else "binary data"))
    return found["encoding"]
