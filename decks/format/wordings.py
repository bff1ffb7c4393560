"""The built-in cards in other languages than English: one file for each, keyed by card id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from decks.format.line_numbers import locate
from decks.format.syntax import parse_toml
from decks.format.values import read_text
from decks.format.vocabulary import language_of
from decks.source import files
from decks.source.problems import DeckError, Problem, quoted
from decks.source.report import Report, SourceLocation
from engine.cards import ANY_LANGUAGE, MAX_CHOICE, MAX_TEXT, Card, Deck, Text

BUILTIN_FOLDER = Path(__file__).parents[1] / "builtin"
WORDINGS_FOLDER = BUILTIN_FOLDER / "wordings"


@dataclass(frozen=True, slots=True)
class Wordings:
    """One language's file."""

    language: str
    file: str
    source: str
    sections: dict[str, Any]


def read_wordings(folder: Path) -> tuple[list[Wordings], list[Problem]]:
    """A broken file costs its own language, and no other."""
    found: list[Wordings] = []
    problems: list[Problem] = []
    for path in sorted(folder.glob("[!.]*.toml")):
        if language_of(path.stem) != path.stem:
            problems.append(Problem(str(path), 1, "is not named after a language; use a code, as in fr.toml"))
            continue
        try:
            sections, source = parse_toml(files.read_text(path, "utf-8"), str(path))
            found.append(Wordings(path.stem, str(path), source, sections))
        except DeckError as error:
            problems += error.problems
    return found, problems


@cache
def wordings_section(name: str) -> dict[str, dict[str, Any]]:
    """A section that isn't about cards, such as the bots', by language."""
    found, _ = read_wordings(WORDINGS_FOLDER)
    return {wordings.language: wordings.sections[name] for wordings in found if name in wordings.sections}


def in_english(deck: Deck) -> Deck:
    """In a built-in deck, a text that names no language is the English one."""

    def marked(text: Text) -> Text:
        return {language or "en": wording for language, wording in text.items()}

    cards = (_with_texts(card, [marked(text) for text in _texts(card)]) for card in deck.cards)
    return replace(deck, name=marked(deck.name), cards=tuple(cards))


def translate(decks: Mapping[str, Deck], wordings: Wordings) -> tuple[dict[str, Deck], list[Problem]]:
    """The decks, by file name, with one more language. A wrong entry is reported and stays in English."""
    report = Report(wordings.file)
    top = locate(wordings.source, report)
    names = {name: deck.name for name, deck in decks.items()}
    cards = {card.id: card for deck in decks.values() for card in deck.cards}
    for name, raw, where in _entries(wordings, "decks", names, top):
        if wording := _wording(raw, where, MAX_TEXT):
            names[name] = {**names[name], wordings.language: wording}
    for card_id, raw, where in _entries(wordings, "cards", cards, top):
        cards[card_id] = _translated(cards[card_id], wordings.language, raw, where)
    translated = {
        name: replace(deck, name=names[name], cards=tuple(cards[card.id] for card in deck.cards))
        for name, deck in decks.items()
    }
    return translated, report.problems


def _entries(
    wordings: Wordings, section: str, known: Mapping[str, object], top: SourceLocation
) -> list[tuple[str, object, SourceLocation]]:
    table = wordings.sections.get(section, {})
    if not isinstance(table, dict):
        (top / section).problem(f'"{section}" must be a table; write [{section}] above its entries')
        return []
    for key in table:
        if key not in known:
            (top / section / key).problem(f"{quoted(key)} is none of the built-in {section}; check its id")
    return [(key, raw, top / section / key) for key, raw in table.items() if key in known]


def _translated(card: Card, language: str, raw: object, where: SourceLocation) -> Card:
    texts = _texts(card)
    given = raw if isinstance(raw, list) else [raw]
    if len(given) != len(texts):
        parts = ["text", *["choice"] * len(card.choices), *["about"] * bool(card.about)]
        where.problem(f"this card needs {len(texts)} texts and has {len(given)}; write [{', '.join(parts)}]")
        return card
    limits = [MAX_TEXT, *[MAX_CHOICE] * len(card.choices), MAX_TEXT]
    read = [_wording(item, where / index, limits[index]) for index, item in enumerate(given)]
    if not all(read):
        return card
    return _with_texts(card, [{**text, language: new} for text, new in zip(texts, read, strict=True)])


def _wording(raw: object, where: SourceLocation, limit: int) -> str:
    return read_text({"default": raw}, where, "a wording", limit).get(ANY_LANGUAGE, "")


def _texts(card: Card) -> list[Text]:
    """In the order of an entry: the text, any choices, then any `about`."""
    return [card.text, *(choice.text for choice in card.choices), *([card.about] if card.about else [])]


def _with_texts(card: Card, texts: Sequence[Text]) -> Card:
    choices = tuple(replace(choice, text=text) for choice, text in zip(card.choices, texts[1:], strict=False))
    return replace(card, text=texts[0], choices=choices, about=texts[-1] if card.about else {})
