"""The people of a room and what they have said, in one reader's words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.actions import SeatId
from engine.room.view import RoomView
from tui.languages.words import Words
from tui.model.link import ChatLine
from tui.model.people import COLOURS, Person, letters
from tui.model.talk import Remark

_SHOWN_AT_THE_TABLE = frozenset(
    (
        "room.started",
        *(f"profiler.{code}" for code in ("round", "run_off", "cleared", "lost", "won")),
        *(f"caractere.{code}" for code in ("moved", "challenged", "no_ballot", "ruled", "last_test")),
        *(f"caractere.{code}" for code in ("failed", "won", "understood", "won_on_time")),
    )
)


@lru_cache(maxsize=512)
def _people(names: tuple[tuple[SeatId, str], ...]) -> dict[SeatId, Person]:
    """Players come first among the members, so at a table of up to ten no two share a colour."""
    own = letters(tuple(name for _, name in names))
    return {seat: Person(seat, name, own[at], at % COLOURS) for at, (seat, name) in enumerate(names)}


class Company:
    def __init__(self, t: Words, room: RoomView | None) -> None:
        self._t = t
        self._members = room.members if room else ()
        self._people = _people(tuple([(member.id, member.name) for member in self._members]))

    @property
    def anyone_here(self) -> bool:
        return any(member.online and not member.bot for member in self._members)

    def person(self, seat: SeatId) -> Person:
        """Someone who has left is still named by history, and by a game under way."""
        if person := self._people.get(seat):
            return person
        name = self._t.name(seat)
        return Person(seat, name, letters((name,))[0], COLOURS - 1)

    def people(self, seats: Iterable[SeatId]) -> tuple[Person, ...]:
        return tuple(map(self.person, seats))

    def remarks(self, lines: Sequence[ChatLine], most: int, *, with_game: bool) -> list[Remark]:
        found: list[Remark] = []
        for line in reversed(lines):
            if len(found) >= most:
                break
            if with_game or isinstance(line.said, str) or line.said.code not in _SHOWN_AT_THE_TABLE:
                found.append(self._remark(line))
        return found[::-1]

    def _remark(self, line: ChatLine) -> Remark:
        t = self._t
        text = line.said if isinstance(line.said, str) else t.event(line.said)
        if line.seat is None:
            return Remark(line.number, None, "", text)
        person = self.person(line.seat)
        bot = any(member.bot and member.id == line.seat for member in self._members)
        return Remark(
            line.number, person, f"{person.name} ({t('standing.bot')})" if bot else person.name, text
        )
