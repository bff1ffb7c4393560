"""A room's chat and reactions. They are never stored."""

from dataclasses import replace
from itertools import count

from engine.actions import Event, SeatId, Who
from tui.model.link import Burst, ChatLine

_CHAT_LINES = 100
BURST_SECONDS = 4
SHORT_ABSENCE = 45
"""A phone drops its line whenever it is locked, which is no news unless it lasts."""


class Talk:
    def __init__(self) -> None:
        self.chat: tuple[ChatLine, ...] = ()
        self.bursts: tuple[Burst, ...] = ()
        self.numbers = count(1)
        self._burst_ends: dict[str, float] = {}
        self._absence_due: dict[SeatId, float] = {}
        self._said_absent: set[SeatId] = set()

    def add(self, seat: SeatId | None, said: str | Event) -> None:
        self.chat = (*self.chat[1 - _CHAT_LINES :], ChatLine(next(self.numbers), seat, said))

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
        self.add(None, event)

    def react(self, reaction: str, now: float) -> None:
        if reaction not in self._burst_ends:
            self.bursts += (Burst(reaction, 0, next(self.numbers)),)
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
