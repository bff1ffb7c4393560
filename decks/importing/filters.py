"""Leaves out the repeats and the over-long lines, which would otherwise cost a whole list."""

from collections.abc import Iterable, Iterator
from itertools import islice

from decks.format.cards import Entry, read_cards, sameness
from decks.importing.reading import Note, Reading, Reason
from decks.importing.text.cleanup import mended
from decks.importing.text.line_patterns import FAR_TOO_LONG
from decks.source.limits import MAX_CARDS, TOO_MANY_CARDS
from decks.source.problems import quoted
from decks.source.report import Report, SourceLocation
from engine.cards import MAX_CHOICE, MAX_TEXT, Card
from engine.text import clean


def sift(entries: Iterable[Entry], reading: Reading) -> list[Entry]:
    """A strict reading keeps them all, for the check of the cards to refuse."""
    mended_entries = (entry._replace(raw=_mended(entry.raw)) for entry in entries)
    kept = list(islice(mended_entries if reading.strict else _sound(mended_entries, reading), MAX_CARDS + 1))
    if len(kept) > MAX_CARDS:
        raise reading.report.fatal(1, TOO_MANY_CARDS, "too_large")
    return kept


def card_of(entry: Entry) -> Card | None:
    """The card, unless something is wrong with it."""
    report = Report("")
    cards = read_cards([entry._replace(where=report.row(1))], "")
    return cards[0] if cards and not report.problems else None


def first_wording(raw: object) -> str:
    return next(_wordings(_part(raw, "text")), "")


def _sound(entries: Iterable[Entry], reading: Reading) -> Iterator[Entry]:
    seen: dict[tuple[str, ...], SourceLocation] = {}
    for entry in entries:
        _, raw, where = entry
        text = first_wording(raw)
        reason: Reason | None = None
        if isinstance(raw, dict) and _too_long(raw.get("about"), MAX_TEXT):
            reason, why = "remark", f"the description of {quoted(text)}, of more than {MAX_TEXT} characters"
            entry = entry._replace(raw={key: value for key, value in raw.items() if key != "about"})
        if _too_long(_part(raw, "text"), MAX_TEXT):
            reason, why = "too_long", f"{quoted(text)}, which has more than {MAX_TEXT} characters"
        elif _too_long(_part(raw, "choices"), MAX_CHOICE):
            reason, why = "too_long", f"{quoted(text)}, with a choice of more than {MAX_CHOICE} characters"
        elif "\ufffd" in text:
            reason, why = "unreadable", f"{quoted(text)}, which lost a letter before it came here"
        elif (card := card_of(entry)) and (first := seen.setdefault(sameness(card), where)) is not where:
            elsewhere = "" if first.report.file == where.report.file else f" of {first.report.file}"
            reason, why = "repeat", f"{quoted(text)}, which repeats line {first.line}{elsewhere}"
        if reason:
            reading.notes.append(Note(where.report.file, where.line, f"left out {why}", reason, text))
        if reason in (None, "remark"):
            yield entry


def _part(raw: object, key: str) -> object:
    if isinstance(raw, dict):
        return raw.get(key)
    return raw if key == "text" else None


def _wordings(raw: object) -> Iterator[str]:
    if isinstance(raw, str):
        yield raw
    elif isinstance(raw, list | dict):
        for part in raw.values() if isinstance(raw, dict) else raw:
            yield from _wordings(part)


def _too_long(raw: object, limit: int) -> bool:
    lines = (" ".join(wording.split()) for wording in _wordings(raw) if len(wording) > limit)
    return any(len(line) > FAR_TOO_LONG or len(clean(line)) > limit for line in lines)


def _mended(raw: object) -> object:
    if isinstance(raw, dict):
        return {key: _mended(value) for key, value in raw.items()}
    if isinstance(raw, list):
        return [_mended(item) for item in raw]
    return mended(raw) if isinstance(raw, str) else raw
