"""People as every medium shows them: a name, a colour, and letters for where the name won't fit."""

import unicodedata
from typing import Literal, NamedTuple

from engine.actions import SeatId

COLOURS = 10
_MOST_LETTERS = 3

Mark = Literal["", "waiting", "done", "right", "wrong", "turn", "declined", "dropped", "away"]


class Person(NamedTuple):
    id: SeatId
    name: str
    letters: str
    """The shortest start of their name that is nobody else's. Failing that, its initial and a number."""
    colour: int
    """Below COLOURS. At a larger table colours repeat, so the name or letters must always show too."""


class Seat(NamedTuple):
    """Someone in the list of who is here."""

    person: Person
    mark: Mark = ""
    notes: tuple[str, ...] = ()
    """Worded, the most pressing first: away, bot, you, host."""
    you: bool = False
    watching: bool = False


def _characters(name: str) -> list[str]:
    """As a reader counts them: a letter keeps its accents, and a joined emoji stays whole."""
    found: list[str] = []
    for char in name.replace(" ", ""):
        attaches = unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf") or "🏻" <= char <= "🏿"
        if found and (attaches or found[-1].endswith("\u200d")):
            found[-1] += char
        else:
            found.append(char)
    return found


def letters(names: tuple[str, ...]) -> tuple[str, ...]:
    """Alice, Amir and Anna are Al, Am and An."""
    spelt = [_characters(name.casefold()) for name in names]
    given: list[str] = []
    for at, name in enumerate(names):
        others = spelt[:at] + spelt[at + 1 :]
        own = _characters(name) or ["?"]
        sizes = range(1, min(_MOST_LETTERS, len(own)) + 1)
        size = next((size for size in sizes if all(spelt[at][:size] != one[:size] for one in others)), None)
        if size is None and len(own) <= _MOST_LETTERS and spelt[at] not in others:
            size = len(own)
        namesakes = sum(one[:1] == spelt[at][:1] for one in spelt[: at + 1])
        given.append("".join(own[:size]) if size else f"{own[0]}{namesakes}")
    return tuple(given)
