"""A deck that makes games short and their screens predictable."""

import re

import tomli_w

from server.store.database import DECKS

CHARACTER = re.compile(r"(?:Baker|Mitron)(\d\d)")
"""A character in either language, and the number that its two names share."""


def character(number, language="en"):
    return f"{'Baker' if language == 'en' else 'Mitron'}{number}"


def write_deck(folder, *more_characters):
    """Every question is worth 3, and every DUO card asks for an adjective.

    On the short board, right guesses therefore lead from EGO to DUO with a jok, to MELO, to the Last Test.
    """
    deck = {
        "name": "Testers",
        "characters": [
            *({"text": {one: character(at, one) for one in ("en", "fr")}} for at in range(10, 42)),
            *more_characters,
        ],
        "phrases": [{"text": {"en": f"Hums tune {at}", "fr": f"Fredonne l'air {at}"}} for at in range(10)],
        "ego": [
            {"text": f"Drink number {at}?", "choices": ["Oolong", "Mocha", "Cocoa"], "value": 3}
            for at in range(6)
        ],
        "melo": [{"text": f"Who wakes at {at}?", "value": 3} for at in range(6)],
        "duo": [{"text": f"A word for day {at}?", "answer": "adjective", "value": 3} for at in range(6)],
    }
    (folder / DECKS).mkdir(parents=True, exist_ok=True)
    (folder / DECKS / "testers.toml").write_text(tomli_w.dumps(deck), "utf-8")
    return folder
