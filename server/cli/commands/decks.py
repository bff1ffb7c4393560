"""`parlour decks list`, `check` and `import`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from decks.importing.importer import import_deck
from decks.library import Library, load_own_deck
from decks.source.problems import DeckError, Problem
from engine.cards import ANY_LANGUAGE, KINDS, Card, Deck, wording
from engine.text import harmless

_SHOWN = 5
_LEFT_OUT = {
    "repeat": ("repeat", "repeats"),
    "too_long": ("over-long line", "over-long lines"),
    "title": ("title", "titles"),
    "not_a_card": ("line that is no card", "lines that are no cards"),
    "choices": ("question without 3 or 4 choices", "questions without 3 or 4 choices"),
    "column": ("column, key or sheet", "columns, keys or sheets"),
    "hidden": ("hidden row or column", "hidden rows or columns"),
    "unreadable": ("garbled line", "garbled lines"),
}


def list_decks(library: Library, as_json: bool) -> int:
    """A broken file is reported without failing, as it is when a server starts."""
    _complain(library.problems)
    if as_json:
        print(json.dumps([_summary(deck) for deck in library.decks], indent=2))
        return 0
    for deck in library.decks:
        details = ", ".join([deck.id, *_languages(deck)])
        _say(f"{wording(deck.name, 'en')} ({details}): {_tally(deck.cards)}", sys.stdout)
    return 0


def check(files: Sequence[Path]) -> int:
    status = 0
    for path in files:
        try:
            _say(f"{path}: ok, {_tally(load_own_deck(path).cards)}", sys.stdout)
        except DeckError as error:
            _complain(error.problems)
            status = 1
    return status


def import_file(
    source: Path,
    kind: str | None,
    output: Path,
    *,
    column: Sequence[str] | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    strict: bool = False,
    force: bool = False,
) -> int:
    try:
        imported = import_deck(
            source,
            kind,
            output,
            columns=column or (),
            encoding=encoding,
            header=header,
            strict=strict,
            force=force,
        )
    except DeckError as error:
        _complain(error.problems)
        return 1
    _complain(imported.notes)
    _say(f"Wrote {output}: {_tally(imported.cards)}", sys.stdout)
    # Accents are where a wrong encoding shows.
    lines = sorted(map(_one_line, imported.cards), key=str.isascii)
    for line in lines[:_SHOWN]:
        _say(f"  {line}", sys.stdout)
    if len(imported.cards) > _SHOWN:
        _say(f"  ... and {len(imported.cards) - _SHOWN:,} more", sys.stdout)
    if imported.encoding:
        is_sure = lines[0].isascii() or imported.encoding.startswith("UTF")
        fix = "" if is_sure else "; if the accents above look wrong, add --force and --encoding NAME"
        _say(f"Read as {imported.encoding}{fix}", sys.stdout)
    reasons = Counter(_LEFT_OUT[note.reason] for note in imported.notes if note.reason in _LEFT_OUT)
    if reasons:
        counts = (f"{count:,} {one if count == 1 else several}" for (one, several), count in reasons.items())
        _say(f"Left out: {', '.join(counts)}", sys.stdout)
    return 0


def _one_line(card: Card) -> str:
    line = " | ".join(" / ".join(text.values()) for text in (card.text, *(c.text for c in card.choices)))
    return f"{line} ({' / '.join(card.about.values())})" if card.about else line


def _summary(deck: Deck) -> dict[str, object]:
    return {"name": wording(deck.name, "en"), "languages": _languages(deck), "counts": _counts(deck.cards)}


def _languages(deck: Deck) -> list[str]:
    return sorted({language for card in deck.cards for language in card.text} - {ANY_LANGUAGE})


def _counts(cards: Iterable[Card]) -> dict[str, int]:
    counts = Counter(card.kind for card in cards)
    return {kind: counts[kind] for kind in KINDS}


def _tally(cards: Iterable[Card]) -> str:
    counts = _counts(cards).items()
    return ", ".join(f"{n} {kind.removesuffix('s') if n == 1 else kind}" for kind, n in counts if n)


def _complain(problems: Iterable[Problem]) -> None:
    for problem in problems:
        _say(str(problem), sys.stderr)


def _say(line: str, stream: TextIO) -> None:
    # A card's letters may not exist in this terminal's encoding.
    encoding = stream.encoding or "utf-8"
    print(harmless(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)
