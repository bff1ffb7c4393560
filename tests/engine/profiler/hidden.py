"""Profiler's secrets. Who may know what is written here from the rules, and never read off a view."""

from dataclasses import replace

from engine.profiler import state as profiler
from tests.engine.secret import PILE, SEED, Secret


def _hidden_round(state):
    hidden = isinstance(state.phase, profiler.InRound) and not isinstance(state.phase, profiler.Debrief)
    return state.phase.round if hidden else None


def _with_round(state, **changes):
    phase = replace(state.phase, round=replace(state.phase.round, **changes))
    return replace(state, phase=phase), {state.profiler}


def _retarget(state, chance):
    round = state.phase.round
    return _with_round(state, target=chance.choice([one for one in round.standing if one != round.target]))


TARGET = Secret(
    "target",
    lambda state: _hidden_round(state) and state.phase.round.target,
    _retarget,
    lambda before, after: before.phase.tag != "verdict" and after.phase.tag != "over",
)
EXPLANATION = Secret(
    "explanation",
    lambda state: _hidden_round(state) and state.phase.round.explanation,
    lambda state, chance: _with_round(state, explanation=chance.choice(["", "another reason"])),
    lambda before, after: after.phase.tag not in ("debrief", "over"),
    ("explain",),
)

SECRETS = (SEED, PILE, TARGET, EXPLANATION)
