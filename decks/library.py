"""Every deck that a room can choose from."""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from decks.format.deckfile import id_for, load_deck
from decks.format.wordings import BUILTIN_FOLDER, WORDINGS_FOLDER, in_english, read_wordings, translate
from decks.source.files import reason
from decks.source.problems import DeckError, Problem
from engine.cards import Deck

_BUILTIN_NAMES = ("profiler", "caractere")


@dataclass(frozen=True, slots=True)
class Library:
    decks: tuple[Deck, ...]
    problems: tuple[Problem, ...] = ()


def load_library(folder: Path | None, extra: Sequence[Path] = ()) -> Library:
    """The built-in decks, then the folder's, then the extra ones. A broken file is reported and skipped."""
    decks, problems = list(_builtin().decks), list(_builtin().problems)
    try:
        found = _deck_files(folder) if folder else []
    except OSError as error:
        found = []
        problems.append(Problem(str(folder), 1, f"can't be listed ({reason(error)}); check the folder"))
    ids: set[str] = set()
    seen: set[str] = set()
    for path in (*found, *extra):
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        # A broken file keeps its id, so that mending it renames no other deck.
        deck_id = _unique(id_for(path), ids)
        ids.add(deck_id)
        try:
            decks.append(load_own_deck(path, deck_id))
        except DeckError as error:
            problems += error.problems
    return Library(tuple(decks), tuple(problems))


def load_own_deck(path: Path, deck_id: str | None = None) -> Deck:
    """A host's deck, whose phrases may rate the built-in characters too. Raises DeckError."""
    return load_deck(path, deck_id, beside=[card for deck in _builtin().decks for card in deck.cards])


@cache
def _builtin() -> Library:
    return load_builtin(BUILTIN_FOLDER)


def load_builtin(folder: Path) -> Library:
    """The decks in English, and then in every language that has a file of wordings."""
    decks: dict[str, Deck] = {}
    languages, problems = read_wordings(folder / WORDINGS_FOLDER.name)
    for name in _BUILTIN_NAMES:
        try:
            decks[name] = in_english(load_deck(folder / f"{name}.toml", f"builtin/{name}", builtin=True))
        except DeckError as error:
            problems += error.problems
            # Every wording of its cards would be reported as well.
            languages = []
    for wordings in languages:
        decks, found = translate(decks, wordings)
        problems += found
    return Library(tuple(decks.values()), tuple(problems))


def _deck_files(folder: Path) -> list[Path]:
    try:
        paths = list(folder.iterdir())
    except FileNotFoundError:
        return []
    # Editors and macOS leave hidden companions such as ._cards.toml.
    visible = (path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith("."))
    return sorted(visible, key=lambda path: (path.name.casefold(), path.name))


def _unique(stem: str, taken: Container[str]) -> str:
    # No file name holds a slash, so a numbered id is never that of another file.
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}/{number}"
    return candidate
