"""What a line of someone's list is: a question, a link, or something that can't be a card."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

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
