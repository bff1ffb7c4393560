"""Every deck that a room can choose from."""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from decks.files import reason
from decks.format.deckfile import id_for, load_deck
from decks.problems import DeckError, Problem
from engine.cards import Deck

_BUILTIN_FOLDER = Path(__file__).parent / "builtin"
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
            decks.append(load_deck(path, deck_id))
        except DeckError as error:
            problems += error.problems
    return Library(tuple(decks), tuple(problems))


@cache
def _builtin() -> Library:
    decks: list[Deck] = []
    problems: list[Problem] = []
    for name in _BUILTIN_NAMES:
        try:
            deck = load_deck(_BUILTIN_FOLDER / f"{name}.toml", f"builtin/{name}")
            decks.append(replace(deck, builtin=True))
        except DeckError as error:
            problems += error.problems
    return Library(tuple(decks), tuple(problems))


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
