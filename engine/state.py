"""What the state of every game holds: the ring, the cards, and a secret seed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from engine.actions import Event, Param, Prompt, SeatId, Timer, TimerKind
from engine.cards import Card, Kind
from engine.ring import Ring


@dataclass(frozen=True, slots=True)
class Pack:
    """What a game is played with. It never changes during one, so it is stored once."""

    cards: dict[str, Card]
    """By id, in the secret order in which they come up."""
    own: tuple[str, ...] = ()
    """The ones that the room's members wrote. They are played even where a bot must guess at them blindly."""


@dataclass(frozen=True, kw_only=True)
class GameState:
    pack: Pack
    ring: Ring
    seed: int
    game_id: str = ""
    """Public, and given by the room. It keeps this game's prompt ids apart from any other's."""
    one_table: bool = False
    last_call: bool = False
    """The room's time is up, so the game is to come to a proper end."""
    drawn: tuple[str, ...] = ()
    """The cards that the table has seen, longest ago first."""
    left_out: tuple[str, ...] = ()
    """The cards that may not be drawn. No view shows them."""
    to_leave_out: tuple[str, ...] = ()
    """What `left_out` becomes at the next turn or round."""
    step: int = 0
    """Counts the changes of phase. Prompt and timer ids are made from it, so they give nothing away."""
    events: tuple[Event, ...] = ()
    """Gathers during one action, and is empty between actions."""

    def tell(self, code: str, **params: Param) -> Self:
        """Announce an event to the whole table."""
        return replace(self, events=(*self.events, Event(code, params)))

    def chance(self, purpose: str) -> Random:
        """Random numbers that are the same whenever this step is replayed."""
        return Random(f"{self.seed}:{self.step}:{purpose}")

    def with_vetoes_in_force(self) -> Self:
        return replace(self, left_out=self.to_leave_out)

    def draw(self, kind: Kind, *wishes: Callable[[Card], bool]) -> tuple[Self, Card]:
        """The first unseen card that meets the wishes, or else the one seen longest ago.

        Where no card meets them all, the last wish is dropped first.
        """
        seen = {card_id: age for age, card_id in enumerate(self.drawn)}
        left_out = set(self.left_out)
        pile = [card for card in self.pack.cards.values() if card.kind == kind and card.id not in left_out]
        for wish in wishes:
            pile = [card for card in pile if wish(card)] or pile
        card = min(pile, key=lambda card: seen.get(card.id, -1))
        drawn = (*(card_id for card_id in self.drawn if card_id != card.id), card.id)
        return replace(self, drawn=drawn), card

    def ask(self, kind: str, **details: Any) -> Prompt:
        """A prompt that lapses with this step."""
        return Prompt(self.prompt_id(f"{self.step}:{kind}"), kind, **details)

    def prompt_id(self, name: str) -> str:
        return f"{self.game_id}:{name}"

    def time(self, kind: TimerKind, seconds: float, detail: str = "") -> Timer | None:
        """People round one terminal play without clocks."""
        if self.one_table and kind != "beat":
            return None
        return Timer(f"{self.step}:{kind}{detail}", kind, seconds)

    def asked_seats(self, seats: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
        """Who is asked for a decision of these seats. Round one terminal, one entry speaks for all."""
        deciders = self.ring.deciders(seats)
        return deciders[:1] if self.one_table and self.ring.people(seats) else deciders
