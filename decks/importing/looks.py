"""What a line of someone's list looks like, and the text of the card that it holds."""

import html
import re
from collections.abc import Callable, Collection
from typing import TypeVar

from decks.format.values import without_colours
from engine.cards import MAX_TEXT, Kind

T = TypeVar("T")

QUESTION_KINDS: tuple[Kind, ...] = ("ego", "melo", "duo")
SENTENCE_ENDS = tuple('.!?…"”»)。')
FAR_TOO_LONG = 5 * MAX_TEXT
"""Past this, a text is not worth a closer look."""

_URL = re.compile(r"(?:https?://|\bwww\.)\S+")
_CREDIT = re.compile(
    r"(?i)\W{0,3}(?:(?:credits?|crédits?|créditos?|sources?|quellen?|fuentes?|authors?|auteurs?|autor|"
    r"licen[cs]e|via) ?:|copyright (?:©|\(c\)|\d{4})|(?:adapted|compiled|collected) (?:from|by) )|©"
)
_ANSWER = re.compile(r"(?:A|Answer|Réponse|Antwort|Respuesta) ?: [^?]*$")
_RULE = re.compile(r"[-=_*~#+.,;:|/\\<>\[\]{}()`'\"^%—–•·\u2500-\u259f\s]+")
_QUESTION_WORD = re.compile(
    r"(?i)(?:who|whom|whose|what|which|where|when|why|how|if|would|tell|describe|name|share|most likely|"
    r"never|qui|que|quel|quelle|si|wer|wen|wem|was|welche[rs]?|wenn|qui[eé]n|qué|cuál)\b"
)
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


def mostly(items: Collection[T], test: Callable[[T], object], share: float = 0.7) -> bool:
    return bool(items) and sum(1 for item in items if test(item)) >= share * len(items)


def is_question(text: str) -> bool:
    return any(mark in text for mark in "?？؟") and bool(re.search("[?？؟]", _URL.sub("", text)))


def asks(text: str) -> bool:
    """Whether it is a question or a prompt, with or without its question mark."""
    return is_question(text) or bool(_QUESTION_WORD.match(text))


def is_link(text: str) -> bool:
    return bool(_URL.search(text)) and not is_question(text)


def what_junk(text: str) -> str | None:
    """What to call a line that can't be a card in any list."""
    if _RULE.fullmatch(text):
        return "the line"
    if _ANSWER.match(text):
        return "the answer"
    if _CREDIT.match(text) and not is_question(text):
        return "the credit"
    # "Still has www.example.org bookmarked" is a card.
    if is_link(text) and ("://" in text or _URL.fullmatch(text)):
        before, *_, after = _URL.split(text)
        if not (before.strip() and len(after.split()) > 1) and not re.search(r"[^\W\d] [a-z]+ $", before):
            return "the link"
        if re.search(r"(?i)\b(?:see|from|at|visit|voir|siehe|ver) $", before):
            return "the link"
    return None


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
