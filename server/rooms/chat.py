"""A room's chat and reactions. They are never stored."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from engine.actions import Event, SeatId, Who
from tui.model.link import Burst, ChatLine

_CHAT_LINES = 100
BURST_SECONDS = 4
SHORT_ABSENCE = 45
"""A phone drops its line whenever it is locked, which is no news unless it lasts."""


class Talk:
    def __init__(self, audience: Callable[[], frozenset[str]]) -> None:
        """`audience` gives the seats and shared screens that belong to the room at that moment."""
        self._audience = audience
        self._heard_by: dict[int, frozenset[str]] = {}
        """Each line's audience, by its number."""
        self._chat_of: dict[object, tuple[ChatLine, ...]] = {}
        self._game_began: int | None = None
        self.chat: tuple[ChatLine, ...] = ()
        self.bursts: tuple[Burst, ...] = ()
        self.numbers = count(1)
        self._burst_ends: dict[str, float] = {}
        self._reacted: dict[str, Counter[SeatId]] = {}
        """Who is behind each burst."""
        self._absence_due: dict[SeatId, float] = {}
        self._said_absent: set[SeatId] = set()

    def stop(self) -> None:
        """Lets go of the room, which is then freed without waiting for a garbage collection."""
        self._audience = frozenset

    def add(self, seat: SeatId | None, said: str | Event) -> None:
        line = ChatLine(next(self.numbers), seat, said)
        self._heard_by[line.number] = self._audience()
        self._keep((*self.chat[1 - _CHAT_LINES :], line))

    def add_once(self, event: Event) -> None:
        """Unless it is what the room said last."""
        if not self.chat or self.chat[-1].said != event:
            self.add(None, event)

    def _keep(self, lines: tuple[ChatLine, ...]) -> None:
        self.chat, self._chat_of = lines, {}
        self._heard_by = {line.number: self._heard_by[line.number] for line in lines}

    def chat_of(self, readers: tuple[str, ...], muted: tuple[SeatId, ...] = ()) -> tuple[ChatLine, ...]:
        """Only what was said while one of them belonged to the room."""
        key = readers, muted
        if key not in self._chat_of:
            heard = tuple(line for line in self.chat if not self._heard_by[line.number].isdisjoint(readers))
            heard = tuple(line for line in heard if _speaker(line) not in muted) if muted else heard
            # The same object where possible, so that a table can share one drawing of it.
            self._chat_of[key] = next((same for same in self._chat_of.values() if same == heard), heard)
        return self._chat_of[key]

    def bursts_without(self, muted: tuple[SeatId, ...]) -> tuple[Burst, ...]:
        if not muted:
            return self.bursts
        left = (
            replace(burst, count=burst.count - sum(self._reacted[burst.reaction][seat] for seat in muted))
            for burst in self.bursts
        )
        return tuple(burst for burst in left if burst.count)

    def change_game(self, *, playing: bool) -> None:
        """The room's notices from the game before would read as news. What people said stays."""
        if (began := self._game_began) is not None:
            self._keep(tuple(line for line in self.chat if line.seat or line.number < began))
        self._game_began = next(self.numbers) if playing else None

    def report(self, event: Event, now: float) -> None:
        """What has happened in the room, less the comings and goings that nobody need hear of."""
        who = event.params.get("who")
        seat = who.seat if isinstance(who, Who) else ""
        if event.code == "room.dropped":
            self._absence_due[seat] = now + SHORT_ABSENCE
            return
        if event.code in ("room.back", "room.away", "room.left", "room.removed"):
            self._absence_due.pop(seat, None)
        if event.code == "room.away":
            self._said_absent.add(seat)
        elif event.code == "room.back":
            if seat not in self._said_absent:
                return
            self._said_absent.remove(seat)
        if event.code.startswith("room.stand_in."):
            self.add_once(event)
        else:
            self.add(None, event)

    def react(self, reaction: str, now: float, seat: SeatId = "") -> None:
        if reaction not in self._burst_ends:
            self.bursts += (Burst(reaction, 0, next(self.numbers)),)
            self._reacted[reaction] = Counter()
        self._reacted[reaction][seat] += 1
        self._burst_ends[reaction] = now + BURST_SECONDS
        self.bursts = tuple(
            replace(burst, count=burst.count + (burst.reaction == reaction)) for burst in self.bursts
        )

    @property
    def next_due(self) -> float | None:
        return min((*self._burst_ends.values(), *self._absence_due.values()), default=None)

    def catch_up(self, now: float, offline: set[SeatId]) -> bool:
        """Let bursts lapse, and tell of absences that have lasted. Whether there is anything new to show."""
        before = self.chat, self.bursts
        self._burst_ends = {reaction: end for reaction, end in self._burst_ends.items() if end > now}
        self.bursts = tuple(burst for burst in self.bursts if burst.reaction in self._burst_ends)
        for seat in [seat for seat, due in self._absence_due.items() if due <= now]:
            del self._absence_due[seat]
            if seat in offline:
                self._said_absent.add(seat)
                self.add(None, Event("room.dropped", {"who": Who(seat)}))
        return (self.chat, self.bursts) != before


def _speaker(line: ChatLine) -> SeatId | None:
    """Taking a new name is a way to speak too."""
    renamed = isinstance(line.said, Event) and line.said.code == "room.renamed" and line.said.params["who"]
    return renamed.seat if isinstance(renamed, Who) else line.seat
