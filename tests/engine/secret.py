"""A game's secret: how to change it, who must not notice, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Secret:
    name: str
    read: Callable
    """Its value in a state, or something false while there is none to keep."""
    change: Callable
    """A state in which it differs and the seats that may notice, or None where it can't differ."""
    kept: Callable = lambda before, after: before.phase.tag == after.phase.tag and before.step == after.step
    """Whether it is certainly still a secret after an action."""
    locked_by: tuple[str, ...] = ()
    """The kinds of prompt that write it."""


def _reseed(state, chance):
    # The Profiler learns something of the seed with the target.
    return replace(state, seed=state.seed + 1), {getattr(state, "profiler", "")}


def _no_jok_drawn(before, after):
    return not getattr(after.phase, "jok", None)


def _pile(state):
    return [card for card in state.pack.cards if card not in state.drawn][:9]


def _shuffle_pile(state, chance):
    cards = dict(reversed(state.pack.cards.items()))
    return replace(state, pack=replace(state.pack, cards=cards)), set()


SEED = Secret("seed", lambda state: [state.seed], _reseed, _no_jok_drawn)
PILE = Secret(
    "pile order",
    lambda state: _pile(state) if len(_pile(state)) > 1 else None,
    _shuffle_pile,
    lambda before, after: before.drawn == after.drawn,
)
