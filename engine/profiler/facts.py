"""Fact cards, such as "whoever woke first today", which go to the player whom most of the table names."""

from collections import Counter
from typing import Literal, NamedTuple

from engine.actions import SeatId
from engine.profiler.state import Character, Dealing, State


class Outcome(NamedTuple):
    """What would become of a fact card if the deal closed now."""

    number: int
    fate: Literal["named", "unnamed", "tied", "taken"]
    """`taken` is for a player whom another card stands for already."""
    players: tuple[SeatId, ...]
    """Those named most often."""


def is_open(state: State, character: Character) -> bool:
    return state.pack.cards[character.card].player == "fact" and character.player is None


def outcomes(state: State, phase: Dealing) -> tuple[Outcome, ...]:
    taken = {character.player for character in phase.characters}
    found = []
    for number, character in enumerate(phase.characters, 1):
        if not is_open(state, character):
            continue
        names = phase.named.get(character.card, {})
        counts = Counter(name for voter, name in names.items() if voter in state.ring.present)
        most = tuple(name for name, count in counts.items() if count == max(counts.values()))
        if len(most) != 1:
            found.append(Outcome(number, "tied" if most else "unnamed", most))
        else:
            found.append(Outcome(number, "taken" if most[0] in taken else "named", most))
            taken.add(most[0])
    return tuple(found)


def unsettled(state: State, phase: Dealing) -> tuple[Outcome, ...]:
    return tuple(outcome for outcome in outcomes(state, phase) if outcome.fate != "named")
