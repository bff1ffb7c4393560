"""Cards from text that a player pasted, which is a stranger's and is read on the server's loop."""

from dataclasses import dataclass
from itertools import islice

from decks.format.cards import Entry, sameness
from decks.importing.filters import card_of, first_wording, sift
from decks.importing.readers.any_text import read_text
from decks.importing.reading import Reading, Reason, UnclearColumnError
from decks.importing.tables.rows import DELIMITERS
from decks.source.problems import DeckError
from decks.source.report import Report
from engine.cards import ANY_LANGUAGE, Card, Choice, Kind, card_id, wording
from engine.text import clean, fold

MAX_PASTE = 32_768
MAX_PASTED_LINES = 500
_MAX_SHOWN = 60
# Markup and cells cost far more to read than words, so a paste has a budget of them.
_MARKUP, _MAX_MARKUP = "[{*_<`", 1200
_MAX_CELLS = 4000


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


def read_paste(text: str, kind: Kind) -> Pasted:
    """Never raises: a line that can't be a card is left out, with its reason."""
    lines, is_cut = _first_lines(text)
    reading = Reading(Report(""), kind, pasted=True)
    left_out: list[LeftOut] = []

    def leave_out(line: int, reason: Reason, shown: str | None = None) -> None:
        shown = "".join(lines[line - 1 : line]) if shown is None else shown
        left_out.append(LeftOut(line, clean(shown[: 4 * _MAX_SHOWN])[:_MAX_SHOWN], reason))

    try:
        found = read_text("\n".join(lines), "", reading)
        # Many cards can share a line, in JSON.
        entries = [_essentials(entry) for entry in islice(found, MAX_PASTED_LINES + 1)]
        is_cut = is_cut or len(entries) > MAX_PASTED_LINES
        entries = sift(entries[:MAX_PASTED_LINES], reading)
    except UnclearColumnError as error:
        leave_out(error.line, "which_column")
        return Pasted((), tuple(left_out))
    except DeckError as error:
        leave_out(error.problems[-1].line, "too_much" if is_cut else "unreadable")
        return Pasted((), tuple(left_out))
    cards: dict[tuple[str, ...], Card] = {}
    for entry in entries:
        card = _as_written(entry) if entry.kind == kind else None
        if card is None or cards.setdefault(sameness(card), card) is not card:
            leave_out(entry.where.line, "repeat" if card else _fault(entry, kind), first_wording(entry.raw))
    for note in reading.notes:
        if note.reason != "remark":
            leave_out(note.line, note.reason, note.text)
    for line in {problem.line for problem in reading.report.problems}:
        leave_out(line, "unreadable")
    left_out = sorted(dict.fromkeys(left_out), key=lambda item: item.line)[:MAX_PASTED_LINES]
    if is_cut:
        leave_out(len(lines) + 1, "too_much")
    return Pasted(tuple(cards.values()), tuple(left_out))


def _first_lines(text: str) -> tuple[list[str], bool]:
    """The whole lines that are within the limits, and whether there was more."""
    # Half a surrogate pair can't be encoded, and the readers take no zero byte.
    start = text[:MAX_PASTE].encode(errors="ignore").decode().replace("\x00", "").lstrip("\ufeff")
    lines = start.splitlines()
    if len(text) > MAX_PASTE:
        lines = lines[:-1]
    markup = cells = 0
    for count, line in enumerate(lines):
        markup += sum(map(line.count, _MARKUP))
        cells += sum(map(line.count, DELIMITERS))
        if line.strip() and (count >= MAX_PASTED_LINES or markup > _MAX_MARKUP or cells > _MAX_CELLS):
            return lines[:count], True
    return lines[:MAX_PASTED_LINES], len(text) > MAX_PASTE


def _essentials(entry: Entry) -> Entry:
    """Without what a room's own card can't hold, which then can't be wrong either."""
    if not isinstance(entry.raw, dict):
        return entry
    return entry._replace(
        raw={key: value for key, value in entry.raw.items() if key in ("text", "choices", "answer")}
    )


def _as_written(entry: Entry) -> Card | None:
    card = card_of(entry)
    if card is None:
        return None
    text = {ANY_LANGUAGE: wording(card.text, "en")}
    options = [wording(choice.text, "en") for choice in card.choices]
    if len(set(map(fold, options))) < len(options):
        return None
    choices = tuple(Choice({ANY_LANGUAGE: option}) for option in options)
    return Card(card_id(card.kind, text, choices), card.kind, text, choices=choices, adjective=card.adjective)


def _fault(entry: Entry, kind: Kind) -> Reason:
    if entry.kind != kind:
        return "other_kind"
    return (
        "choices"
        if kind == "ego" and card_of(Entry("melo", first_wording(entry.raw), entry.where))
        else "unreadable"
    )
