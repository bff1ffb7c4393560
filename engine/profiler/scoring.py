"""Ranks and tracks, scaled to the length of a game so that like is compared with like."""

from dataclasses import dataclass
from math import ceil

from engine.profiler.state import CHARACTERS, ROUNDS, Over, State

RANKS = (0, 10, 15, 19, 22, 25)
"""The lowest score of each rank, over five rounds."""


@dataclass(frozen=True, slots=True)
class Track:
    """The games whose scores can be compared."""

    challenge_variant: bool
    rounds: int

    @classmethod
    def named(cls, name: str) -> "Track":
        variant, _, rounds = name.partition("-")
        return cls(variant == "challenge", int(rounds or ROUNDS))

    @property
    def name(self) -> str:
        """As a room's history files it. The printed length goes unsaid."""
        variant = "challenge" if self.challenge_variant else "classic"
        return variant if self.rounds == ROUNDS else f"{variant}-{self.rounds}"

    @property
    def best_score(self) -> int:
        return self.rounds if self.challenge_variant else self.rounds * (CHARACTERS - 1)

    @property
    def ranks(self) -> tuple[int, ...]:
        """The lowest score of each rank. In a very short game two may be equal, and the higher is earned."""
        printed = range(ROUNDS + 1) if self.challenge_variant else RANKS
        return tuple(ceil(lowest * self.rounds / ROUNDS) for lowest in printed)


def ranks_on_offer(state: State) -> tuple[int, ...]:
    """None for a game that was ended early, and not the top one if the time limit cut rounds off."""
    if isinstance(state.phase, Over) and not state.phase.complete:
        return ()
    track = Track(state.challenge_variant, state.rounds)
    planned = state.fixed_rounds or len(state.played) + len(state.yet_to_profile)
    if not state.last_call or state.rounds >= planned:
        return track.ranks
    # A Challenge's ranks tell how far the team got, so they don't shrink with the game.
    ranks = Track(True, planned).ranks if state.challenge_variant else track.ranks
    return tuple(lowest for lowest in ranks[:-1] if lowest <= track.best_score)
