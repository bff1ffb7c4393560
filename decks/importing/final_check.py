"""Any file can be cut into lines, so the import ends with a look at what came out."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from decks.importing.reading import EVERY_LIST, Candidate, Reading
from decks.importing.text.line_patterns import SENTENCE_ENDS, asks, is_question, mostly
from decks.source.problems import quoted
from engine.cards import Card, wording

_CODE = re.compile(
    r"""(?ax)
      (?=[!-~]{13,}$).*[\d/_=@:]                     # a hash, a path or an address
    | [\w.-]+\ ?[:?<>~+]?==?\ ?\S | \d+:\d+$         # a setting
    | \[?\d{4}-\d\d-\d\d[ T]\d\d:                    # a line of a log
    | (?:import|return|def|from)\ [\w.]+(?:$|\(|\ import) | [a-z_][\w.]*\(.*\);?$ | .*\$[({]\w
    """
)
_JARGON = re.compile(r"(?a)[a-z]_[a-z]|\._|(?<!\S)--[a-z]|\w\(\)|`|\b[a-z]{2,}[A-Z][a-z]|\d\.\d+\.\d|\w/$")
_WRAPPED_AT = 50
_LONGEST_NAME = 10


def refuse_junk(cards: Sequence[Card], reading: Reading) -> None:
    """Stops to ask, unless --column chose these texts or the file itself said what kind they are."""
    texts = [wording(card.text, "en") for card in cards]
    if reading.found or reading.kind is None:
        return
    names = [wording(card.text, "en") for card in cards if card.kind == "characters"]
    questions = [wording(card.text, "en") for card in cards if card.kind in ("melo", "duo")]
    others = [] if mostly(texts, is_question, 0.5) else texts
    signs = {
        "holds codes": _enough(others, _CODE.match, 0.6, at_least=2),
        "is running text, not one card on each line, with lines": _wrapped_lines(others),
        "reads as a program's data or manual, with lines": _enough(others, _JARGON.search, 0.25),
        "may need another --kind, as it has lines": _enough(names, _is_no_name, 0.4),
        "may need another --kind, as it has names": _enough(questions, _is_name, 0.8),
    }
    for sign, seen in signs.items():
        if seen:
            doubt = f"{sign} such as {quoted(seen[0])}"
            raise reading.ask(1, "confirm", doubt, [Candidate(EVERY_LIST, seen[0])])


def _enough(texts: list[str], test: Callable[[str], object], share: float, at_least: int = 3) -> list[str]:
    return list(filter(test, texts)) if len(texts) >= at_least and mostly(texts, test, share) else []


def _is_no_name(text: str) -> bool:
    return is_question(text) or len(text.split()) > _LONGEST_NAME


def _is_name(text: str) -> bool:
    return text.istitle() and text.replace(" ", "").isalpha() and not asks(text)


def _wrapped_lines(texts: list[str]) -> list[str]:
    """The lines that carry on a sentence, if there are enough for the whole to be prose."""
    carried_on = [
        below
        for above, below in pairwise(texts)
        if len(above) >= _WRAPPED_AT and not above.endswith(SENTENCE_ENDS) and below[0].islower()
    ]
    # A list may be typed without capitals, but then it goes without full stops too.
    has_stops = mostly(carried_on, lambda text: text.endswith(".") or ". " in text, 0.25)
    return carried_on if has_stops and 8 * len(carried_on) >= len(texts) else []
