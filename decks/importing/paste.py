"""A room's own cards from text that a player pasted. Its size is limited, since it is a stranger's."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from decks.format.cards import Entry, sameness
from decks.format.deckfile import is_deck
from decks.format.vocabulary import match
from decks.importing.filters import card_of, first_wording, sift
from decks.importing.readers.any_text import read_text
from decks.importing.reading import Reading, Reason, UnclearError
from decks.source.problems import DeckError
from decks.source.report import Report
from engine.cards import ANY_LANGUAGE, Card, Choice, Kind, card_id, wording
from engine.text import clean, fold

MAX_PASTE = 32_768
MAX_PASTED_LINES = 500
_MAX_SHOWN = 60
# What a room's own card can't hold, which then can't be wrong either.
_UNUSED = ("id", "about", "tags", "traits", "value", "icon", "player", "baseline", "overrides", "ratings")


@dataclass(frozen=True, slots=True)
class LeftOut:
    line: int
    text: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class Pasted:
    """The cards hold only what a room's own card can: a text, its choices and whether it asks for a word."""

    cards: tuple[Card, ...]
    left_out: tuple[LeftOut, ...]


def read_paste(text: str, kind: Kind, language: str = "en") -> Pasted:
    """Never raises, and is thread-safe. A deck gives cards of every kind, and a list only those of `kind`."""
    # Half a surrogate pair can't be encoded, and the readers take no zero byte.
    start = text[:MAX_PASTE].encode(errors="ignore").decode().replace("\x00", "").lstrip("\ufeff")
    only, is_cut = None if is_deck(start) else kind, len(text) > MAX_PASTE
    lines = (start if is_cut else start.rstrip()).splitlines() or [""]
    end = min(len(lines) - is_cut, MAX_PASTED_LINES if only else MAX_PASTE)
    rest = (_left_out(end + 1, lines[end], "too_much"),) if end < len(lines) else ()
    reading = Reading(Report(""), kind, lenient=True, pasted=True)
    try:
        pasted = room_cards(read_text("\n".join(lines[:end]), "", reading), reading, language, only)
    except DeckError as error:
        line = error.problems[-1].line
        reason: Reason = "which_column" if isinstance(error, UnclearError) else "unreadable"
        return Pasted((), rest or (_left_out(line, "".join(lines[line - 1 : line]), reason),))
    return Pasted(pasted.cards, pasted.left_out + rest)


def room_cards(found: Iterator[Entry], reading: Reading, language: str, only: Kind | None = None) -> Pasted:
    """A card in several languages keeps its wording in `language`."""
    entries = [_essentials(entry) for entry in islice(found, MAX_PASTED_LINES + 1)]
    faults: list[tuple[int, str, Reason]] = []
    cards: dict[tuple[str, ...], Card] = {}
    for entry in sift(entries[:MAX_PASTED_LINES], reading):
        card = _as_written(entry, language) if only in (None, entry.kind) else None
        if card is None or cards.setdefault(sameness(card), card) is not card:
            reason: Reason = "repeat" if card else _fault(entry, only)
            faults.append((entry.where.line, first_wording(entry.raw), reason))
    faults += ((note.line, note.text, note.reason) for note in reading.notes if note.reason != "remark")
    lines = reading.text.split("\n")
    for problem in reading.report.problems:
        faults.append((problem.line, "".join(lines[problem.line - 1 : problem.line]), "unreadable"))
    faults = sorted(dict.fromkeys(faults), key=lambda fault: fault[0])[:MAX_PASTED_LINES]
    for entry in entries[MAX_PASTED_LINES:]:
        faults.append((entry.where.line, first_wording(entry.raw), "too_much"))
    return Pasted(tuple(cards.values()), tuple(_left_out(*fault) for fault in faults))


def shortened(text: str) -> str:
    return clean(text[: 4 * _MAX_SHOWN])[:_MAX_SHOWN]


def _left_out(line: int, text: str, reason: Reason) -> LeftOut:
    return LeftOut(line, shortened(text), reason)


def _essentials(entry: Entry) -> Entry:
    if not isinstance(entry.raw, dict):
        return entry
    return entry._replace(raw={key: value for key, value in entry.raw.items() if not match(key, _UNUSED)})


def _as_written(entry: Entry, language: str) -> Card | None:
    card = card_of(entry)
    if card is None:
        return None
    text = {ANY_LANGUAGE: wording(card.text, language)}
    options = [wording(choice.text, language) for choice in card.choices]
    if len(set(map(fold, options))) < len(options):
        return None
    choices = tuple(Choice({ANY_LANGUAGE: option}) for option in options)
    return Card(card_id(card.kind, text, choices), card.kind, text, choices=choices, adjective=card.adjective)


def _fault(entry: Entry, only: Kind | None) -> Reason:
    if only not in (None, entry.kind):
        return "other_kind"
    has_sound_text = card_of(Entry("melo", first_wording(entry.raw), entry.where))
    return "choices" if entry.kind == "ego" and has_sound_text else "unreadable"
