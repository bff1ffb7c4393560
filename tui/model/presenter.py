"""The people of a room and what they have said, in one reader's words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from engine.actions import SeatId
from engine.room.view import MemberView, RoomView
from tui.languages.words import Words
from tui.model.link import ChatLine
from tui.model.people import COLOURS, Person, letters
from tui.model.talk import Remark

P = ParamSpec("P")
T = TypeVar("T")

_REMARKS_KEPT = 100


class RoomPresenter:
    """Everyone at a table who reads one language has the same one, and through it the same figures."""

    def __init__(
        self, words: Words, members: Sequence[MemberView], shown_at_table: frozenset[str] = frozenset()
    ) -> None:
        """`shown_at_table` has the codes of events that the chat need not repeat."""
        self._shown_at_table = shown_at_table
        self.words = words
        self.anyone_here = any(member.online and not member.bot for member in members)
        self.made: dict[object, list[tuple[object, Any]]] = {}
        """For `cached_per_room`."""
        self.size = len(members)
        self._remarks: dict[int, Remark] = {}
        self._bots = {member.id for member in members if member.bot}
        own = letters(tuple(member.name for member in members))
        # Players come first among the members, so at a table of up to ten no two share a colour.
        self._people = {
            member.id: Person(member.id, member.name, own[at], at % COLOURS)
            for at, member in enumerate(members)
        }

    def following(self, preferences: Mapping[str, str], room: RoomView | None) -> "RoomPresenter":
        """The presenter as it is after an update."""
        words, language, ascii_only = (
            self.words,
            preferences["language"],
            preferences["characters"] == "ascii",
        )
        names, members = (room.names, room.members) if room else ({}, ())
        # A room's names are the same object for as long as its members stay as they are.
        if names is words.names and language == words.language and ascii_only == words.ascii_only:
            return self
        key = language, ascii_only, id(names)
        if (presenter := _presenters.get(key)) is None:
            presenter = _presenters[key] = RoomPresenter(
                Words(language, ascii_only, names), members, self._shown_at_table
            )
        return presenter

    def person(self, seat: SeatId) -> Person:
        """Someone who has left is still named by history, and by a game under way."""
        if person := self._people.get(seat):
            return person
        name = self.words.name(seat)
        return Person(seat, name, letters((name,))[0], COLOURS - 1)

    def people(self, seats: Iterable[SeatId]) -> tuple[Person, ...]:
        return tuple(map(self.person, seats))

    def remarks(self, lines: Sequence[ChatLine], most: int, *, with_game: bool = False) -> list[Remark]:
        found: list[Remark] = []
        for line in reversed(lines):
            if len(found) >= most:
                break
            if with_game or isinstance(line.said, str) or line.said.code not in self._shown_at_table:
                found.append(self._remarks.get(line.number) or self._remark(line))
        if len(self._remarks) > _REMARKS_KEPT:
            self._remarks.clear()
        self._remarks |= {remark.number: remark for remark in found}
        return found[::-1]

    def _remark(self, line: ChatLine) -> Remark:
        words = self.words
        text = line.said if isinstance(line.said, str) else words.event(line.said)
        if line.seat is None:
            return Remark(line.number, None, "", text)
        person = self.person(line.seat)
        speaker = f"{person.name} ({words('standing.bot')})" if line.seat in self._bots else person.name
        return Remark(line.number, person, speaker, text)


_presenters: "WeakValueDictionary[object, RoomPresenter]" = WeakValueDictionary()


def cached_per_room(
    build: Callable[Concatenate[RoomPresenter, P], T],
) -> Callable[Concatenate[RoomPresenter, P], T]:
    """For a part of a page that most of a table sees alike, or that most moves leave as it is.

    It is built once for equal arguments. It must read nothing else, so that no secret gets in unseen.
    """

    def recall(presenter: RoomPresenter, /, *arguments: P.args, **named: P.kwargs) -> T:
        made, asked = presenter.made.setdefault(build, []), (arguments, named)
        part: T
        for given, part in made:
            if given == asked:
                return part
        part = build(presenter, *arguments, **named)
        # The latest first, and enough for everyone to have their own.
        made[:] = (asked, part), *made[: presenter.size]
        return part

    return recall
