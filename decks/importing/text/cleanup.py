"""A card's text, without what other programs left in it."""

import html
import re

from decks.format.values import without_colours
from decks.importing.text.line_patterns import FAR_TOO_LONG

_SPELT_COLOUR = re.compile(r"(?:\\(?:033|e|x1[bB]|u001[bB])|\^\[|␛)\[[\d;]{0,30}m")
_TAG = re.compile(r"(?i)</?(?:b|i|u|p|em|strong|span|a|small|sup|li|div)(?: [^<>]{0,300})?>")
_BREAK = re.compile(r"(?i)<br ?/?>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]+)(?<=\S)\*\*(?![\w*])")
# UTF-8 that some program took for Windows-1252 or Mac Roman, and saved again.
_MISREAD = (
    ("cp1252", re.compile(r"[ÃÂ][^\x00-\x7f]|â€|ðŸ")),
    ("mac-roman", re.compile(r"√[^\x00-\x7f]|‚Ä|¬[ø°´ª]")),
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{2,}")


def mended(text: str) -> str:
    """Without colour codes, and with letters that were garbled on their way here put right."""
    text = _SPELT_COLOUR.sub("", without_colours(text))
    if not text.isascii():
        for encoding, sign in _MISREAD:
            if sign.search(text):
                return _reread(text, encoding)
    return text


def _reread(text: str, encoding: str) -> str:
    def reread(run: re.Match[str]) -> str:
        try:
            # Windows passes on the five bytes that it has no letter for.
            data = b"".join(char.encode("latin-1" if char < "\xa0" else encoding) for char in run[0])
            return data.decode("utf-8")
        except UnicodeError:
            return run[0]

    return _NOT_ASCII.sub(reread, text)


def without_markup(text: str) -> str:
    """Lists made for a web page or a chat keep its tags, entities and asterisks."""
    if len(text) > FAR_TOO_LONG:
        return text
    # With nothing closed, "<b>" is what the card is about.
    text = _BREAK.sub(" ", _TAG.sub("", text) if "</" in text else text)
    text = _BOLD.sub(r"\1", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
