"""A phrase's ratings for particular characters, whom a file names by their text or their id."""

from collections.abc import Iterable

from decks.format.values import read_number
from decks.source.problems import likely, quoted
from decks.source.report import SourceLocation
from engine.cards import Card
from engine.text import clean, fold

MAX_RATING = 5
# A suggestion compares the name with every character's.
_MAX_SUGGESTIONS = 20


class Characters:
    """Those whom a rating can name. Where two share a name, it is the later one's."""

    def __init__(self, cards: Iterable[Card]) -> None:
        characters = [card for card in cards if card.kind == "characters"]
        names = {name: card.id for card in characters for name in card.text.values()}
        self._names = list(names)
        self._by_text = {fold(name): card_id for name, card_id in names.items()}
        self._by_id = {card.id.split(":", 1)[-1]: card.id for card in characters}
        self._suggestions = 0

    def read_ratings(self, raw: object, where: SourceLocation) -> dict[str, float]:
        if not isinstance(raw, dict):
            where.problem(f'ratings must be a table, not {quoted(raw)}; write {{ "A scarecrow" = -5 }}')
            return {}
        ratings: dict[str, float] = {}
        for name, value in raw.items():
            card_id = self._by_id.get(name) or self._by_text.get(fold(clean(name[:1000])))
            rating = read_number(value, where / name, f"the rating of {quoted(name)}", MAX_RATING)
            if card_id is None:
                (where / name).problem(f"unknown character {quoted(name)}; {self._fix(name)}")
            elif card_id in ratings:
                (where / name).problem(f"the character {quoted(name)} is rated twice; keep one")
            else:
                ratings[card_id] = rating
        return ratings

    def _fix(self, name: str) -> str:
        self._suggestions += 1
        guess = likely(name, self._names) if self._suggestions <= _MAX_SUGGESTIONS else None
        return f'did you mean "{guess}"?' if guess else "write a character's text or id"
