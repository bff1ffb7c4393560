"""A card's text, without what other programs left in it."""

import html
import re
from contextlib import suppress

from decks.format.values import without_colours
from decks.importing.text.line_patterns import FAR_TOO_LONG

_SPELT_COLOUR = re.compile(r"(?:\\(?:033|e|x1[bB]|u001[bB])|\^\[|␛)\[[\d;]{0,30}m")
_TAG = re.compile(r"(?i)</?(?:b|i|u|p|em|strong|span|a|small|sup|li|div)(?: [^<>]{0,300})?>")
_BREAK = re.compile(r"(?i)<br ?/?>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]+)(?<=\S)\*\*(?![\w*])")


def mended(text: str) -> str:
    """Without colour codes, and with UTF-8 put right that some program misread and saved again."""
    text = _SPELT_COLOUR.sub("", without_colours(text))
    for encoding, sign in (("cp1252", "[ÃÂ][^ -~]|â€|ðŸ"), ("mac-roman", "√[^ -~]|‚Ä|¬[ø°´ª]")):
        if re.search(sign, text):
            # Windows passes on the five bytes that it has no letter for.
            with suppress(UnicodeError):
                return b"".join(c.encode("latin-1" if c < "\xa0" else encoding) for c in text).decode()
    return text


def without_markup(text: str) -> str:
    """Lists made for a web page or a chat keep its tags, entities and asterisks."""
    if len(text) > FAR_TOO_LONG:
        return text
    # With nothing closed, "<b>" is what the card is about.
    text = _BREAK.sub(" ", _TAG.sub("", text) if "</" in text else text)
    text = _BOLD.sub(r"\1", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
