"""Each game's secrets: how to change one, who must not notice, and for how long.

Who may know what is written here from the rules, and never read off a view.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.caractere import state as caractere
from engine.profiler import state as profiler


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


def _hidden_round(state):
    hidden = isinstance(state.phase, profiler.InRound) and not isinstance(state.phase, profiler.Debrief)
    return state.phase.round if hidden else None


def _with_round(state, **changes):
    phase = replace(state.phase, round=replace(state.phase.round, **changes))
    return replace(state, phase=phase), {state.profiler}


def _retarget(state, chance):
    now = state.phase.round
    return _with_round(state, target=chance.choice([one for one in now.standing if one != now.target]))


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


def _other_value(state, value, chance):
    card = state.card
    if card.adjective:
        return chance.choice([word for word in ("kind", "bold", "odd") if word != value])
    players = [seat for seat in state.question.players if card.kind == "melo" or seat != state.questioned]
    values = [str(at + 1) for at in range(len(card.choices))] or players
    return chance.choice([one for one in values if one != value])


def _said(name, field, hidden, kept_in, locked_by, knower=lambda state, seat: seat):
    """A secret among the answers or the guesses, kept until a partner's or the question's reveal."""

    def read(state):
        said = getattr(state.question, field) if hidden(state) else {}
        return {seat: value for seat, value in said.items() if seat not in state.question.revealed}

    def change(state, chance):
        said = getattr(state.question, field)
        seat = chance.choice(list(read(state)))
        changed = {**said, seat: _other_value(state, said[seat], chance)}
        return state.noting(**{field: changed}), {knower(state, seat)}

    def kept(before, after):
        return after.phase.tag in kept_in and not after.question.revealed

    return Secret(name, read, change, kept, locked_by)


_LAST_TEST = ("last_answers", "last_guesses", "last_reveal")

ANSWER = _said(
    "answer",
    "answers",
    lambda state: state.phase.tag in ("asking", "showing"),
    ("asking", "showing", "opening", "over"),
    ("answer",),
)
GUESS = _said(
    "secret guess",
    "guesses",
    lambda state: state.phase.tag == "asking" and not state.in_turn,
    ("asking", "opening", "over"),
    ("guess",),
)
PARTNERS_ANSWER = _said(
    "partner's answer",
    "answers",
    lambda state: state.phase.tag in _LAST_TEST and not state.one_table,
    (*_LAST_TEST, "asking", "opening"),
    ("answer",),
)
CANDIDATES_GUESS = _said(
    "Last Test guess",
    "guesses",
    lambda state: state.phase.tag in _LAST_TEST,
    (*_LAST_TEST, "asking", "opening"),
    ("guess_all",),
    knower=lambda state, seat: state.questioned,
)


def _unsigned(state):
    hidden = state.phase.tag in ("showing", "judging") and state.card.adjective and not state.in_turn
    return state.question.guesses if hidden and len(set(state.question.guesses.values())) > 1 else None


def _swap_authors(state, chance):
    guesses = state.question.guesses
    one = chance.choice(list(guesses))
    other = next(seat for seat in guesses if guesses[seat] != guesses[one])
    return state.noting(guesses={**guesses, one: guesses[other], other: guesses[one]}), {one, other}


AUTHORS = Secret("authors", _unsigned, _swap_authors, lambda before, after: after.phase.tag == "judging")


def _change_ballot(state, chance):
    phase = state.phase
    seat = chance.choice(list(phase.votes))
    side = phase.challenger if phase.votes[seat] == phase.defender else phase.defender
    return replace(state, phase=replace(phase, votes={**phase.votes, seat: side})), {seat}


BALLOT = Secret(
    "ballot",
    lambda state: isinstance(state.phase, caractere.Ballot) and state.phase.votes,
    _change_ballot,
    locked_by=("ballot",),
)

SECRETS = {
    "profiler": (SEED, PILE, TARGET, EXPLANATION),
    "caractere": (SEED, PILE, ANSWER, GUESS, AUTHORS, BALLOT, PARTNERS_ANSWER, CANDIDATES_GUESS),
}
"""A new game lists its own here."""
