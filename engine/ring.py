"""Who sits where in a game, and who of them is here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from engine.actions import SeatId, Signal


@dataclass(frozen=True)
class Ring:
    order: tuple[SeatId, ...]
    """Everyone who has had a seat, so that "left of" still has an answer after someone goes."""
    bots: tuple[SeatId, ...] = ()
    waiting: tuple[SeatId, ...] = ()
    """Late arrivals, who come in at the next round or turn."""
    away: tuple[SeatId, ...] = ()
    gone: tuple[SeatId, ...] = ()

    @cached_property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that are taken or promised."""
        return without(self.order, *self.gone)

    @cached_property
    def present(self) -> tuple[SeatId, ...]:
        """The seats that play now."""
        return without(self.order, *self.gone, *self.away, *self.waiting)

    @cached_property
    def available(self) -> tuple[SeatId, ...]:
        """The seats that would play the next round or turn."""
        return without(self.order, *self.gone, *self.away)

    def after(self, seat: SeatId) -> tuple[SeatId, ...]:
        """The others who play now, starting on this seat's left."""
        at = self.order.index(seat)
        return without(self.order[at + 1 :] + self.order[:at], *self.gone, *self.away, *self.waiting)

    def neighbours(self, seat: SeatId) -> tuple[SeatId, SeatId]:
        """Left, then right."""
        others = self.after(seat) or (seat,)
        return others[0], others[-1]

    def people(self, seats: Iterable[SeatId]) -> tuple[SeatId, ...]:
        return without(seats, *self.bots)

    def deciders(self, seats: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
        """Bots decide only where no person can."""
        return self.people(seats) or seats

    def admit(self) -> "Ring":
        """Let the late arrivals play."""
        return replace(self, waiting=())

    def told(self, seat: SeatId, signal: Signal) -> "Ring":
        """The ring after this seat has come or gone."""
        if signal in (Signal.JOINED, Signal.BOT_JOINED) and seat not in self.seats:
            return Ring(
                order=including(self.order, seat),
                bots=including(self.bots, seat) if signal is Signal.BOT_JOINED else self.bots,
                waiting=including(self.waiting, seat),
                away=without(self.away, seat),
                gone=without(self.gone, seat),
            )
        if seat not in self.seats:
            return self
        if signal is Signal.LEFT:
            return replace(self, gone=including(self.gone, seat), waiting=without(self.waiting, seat))
        if signal is Signal.AWAY:
            return replace(self, away=including(self.away, seat))
        if signal is Signal.BACK:
            return replace(self, away=without(self.away, seat))
        return self


def without(seats: Iterable[SeatId], *others: SeatId) -> tuple[SeatId, ...]:
    return tuple([seat for seat in seats if seat not in others]) if others else tuple(seats)


def including(seats: tuple[SeatId, ...], seat: SeatId) -> tuple[SeatId, ...]:
    return seats if seat in seats else (*seats, seat)
