"""One deck, from its TOML file."""

import re
from collections.abc import Sequence
from pathlib import Path

from decks.format.cards import Entry, read_cards
from decks.format.line_numbers import locate
from decks.format.syntax import parse_toml
from decks.format.values import read_text
from decks.format.vocabulary import kind_of, plain
from decks.source import files
from decks.source.limits import MAX_CARDS, TOO_MANY_CARDS
from decks.source.problems import unknown
from decks.source.report import Report
from engine.cards import ANY_LANGUAGE, KINDS, MAX_TEXT, Card, Deck, Text
from engine.text import clean

_KIND_KEY = re.compile(r"(?m)^[^\S\n]*+(?:\[\[ ?(\w++) ?\]\]|(\w++)[^\S\n]*+=[^\S\n]*+\[)")


def load_deck(
    path: Path, deck_id: str | None = None, *, beside: Sequence[Card] = (), builtin: bool = False
) -> Deck:
    """Raises DeckError with everything that is wrong. Phrases may also rate the characters `beside` it."""
    text = files.read_text(path, "utf-8" if builtin else None)
    return parse_deck(text, path, deck_id, beside=beside, builtin=builtin)


def parse_deck(
    text: str, path: Path, deck_id: str | None = None, *, beside: Sequence[Card] = (), builtin: bool = False
) -> Deck:
    deck_id = deck_id or id_for(path)
    report = Report(str(path))
    name, entries = read_entries(text, report)
    if not entries and not report.problems:
        report.add(1, f"has no cards; add some under one of: {', '.join(KINDS)}")
    # Rooms remember the built-in cards that they have seen by their bare ids.
    cards = read_cards(entries, "" if builtin else f"{deck_id}:", beside)
    report.raise_if_any()
    return Deck(deck_id, name or {ANY_LANGUAGE: _stem(path)}, cards, builtin)


def read_entries(text: str, report: Report) -> tuple[Text, list[Entry]]:
    """A deck's name, and its cards as they were written."""
    document, text = parse_toml(text, report.file)
    top = locate(text, report)
    name: Text = {}
    entries: list[Entry] = []
    for key, value in document.items():
        where = top / key
        if kind := kind_of(key):
            if len(entries) + (len(value) if isinstance(value, list) else 1) > MAX_CARDS:
                raise report.fatal(1, TOO_MANY_CARDS, "too_large")
            if isinstance(value, list):
                entries += (Entry(kind, raw, where / index) for index, raw in enumerate(value))
            else:
                entries.append(Entry(kind, value, where))
        elif plain(key) != "name":
            where.problem(unknown("key", key, ("name", *KINDS)))
        elif name:
            where.problem('"name" is given twice; keep one')
        else:
            name = read_text(value, where, "name", MAX_TEXT, required=False)
    return name, entries


def is_deck(text: str) -> bool:
    """Whether a text with no file name to go by is a deck, and not a list."""
    return any(kind_of(found[1] or found[2]) for found in _KIND_KEY.finditer(text))


def id_for(path: Path) -> str:
    # A colon parts a deck's id from a card's own.
    return _stem(path).replace(":", "-")


def _stem(path: Path) -> str:
    return clean(path.stem)[:MAX_TEXT] or "deck"
