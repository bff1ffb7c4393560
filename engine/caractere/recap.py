"""What everyone is shown at the end of a game."""

from dataclasses import dataclass

from engine.actions import SeatId
from engine.awards import Award
from engine.caractere import awards, ending, team_score
from engine.caractere.ending import Ending, Place
from engine.caractere.state import Over, State
from engine.cards import Card
from engine.game import Reading


@dataclass(frozen=True, slots=True)
class SurpriseView:
    seat: SeatId
    card: Card
    left: SeatId
    right: SeatId
    answer: str
    missed: int


@dataclass(frozen=True, slots=True)
class Recap:
    winner: SeatId | None
    """The first of the winners."""
    readings: tuple[Reading, ...]
    challenges_won: dict[SeatId, int]
    surprise: SurpriseView | None
    ending: Ending = "last_test"
    winners: tuple[SeatId, ...] = ()
    places: tuple[Place, ...] = ()
    awards: tuple[Award, ...] = ()
    rank: int | None = None
    """A team's step on its ladder, from 0. A game that was stopped has none."""


def recap(state: State, phase: Over) -> Recap:
    surprise = None
    if most := state.tally.surprise:
        card = state.pack.cards[most.card]
        surprise = SurpriseView(most.seat, card, most.left, most.right, most.answer, most.missed)
    winners = ending.winners(state, phase)
    return Recap(
        winner=next(iter(winners), None),
        readings=state.tally.readings,
        challenges_won=state.tally.challenges_won,
        surprise=surprise,
        ending=ending.ending(phase),
        winners=winners,
        places=ending.places(state, phase),
        awards=awards.given(state, winners),
        rank=team_score.rank(state) if state.team and phase.cause else None,
    )
