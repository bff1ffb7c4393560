"""Caractère's secrets. Who may know what is written here from the rules, and never read off a view."""

from dataclasses import replace

from engine.caractere import state as caractere
from tests.engine.secret import PILE, SEED, Secret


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


def _written(name, phases, **details):
    """What is on the cooperative game's sheets about the players whose reveal is still to come."""

    def read(state):
        if state.phase.tag not in phases:
            return {}
        shown = () if state.phase.tag == "team_asking" else (*state.question.revealed, state.questioned)
        return {
            (author, subject): value
            for author, sheet in state.question.sheets.items()
            for subject, value in sheet.items()
            if subject not in shown
        }

    def change(state, chance):
        (author, subject), value = chance.choice(list(read(state).items()))
        sheets = state.question.sheets
        sheet = {**sheets[author], subject: _other_value(state, value, chance)}
        return state.noting(sheets={**sheets, author: sheet}), {author}

    return Secret(name, read, change, **details)


SHEET = _written(
    "sheet", ("team_asking",), kept=lambda before, after: after.phase.tag != "showing", locked_by=("sheet",)
)
REST_OF_SHEET = _written("rest of a sheet", ("showing", "truth"))


def _no_lots_drawn(before, after):
    lots = after.question.shortlisted or after.question.drawn_partners is not None
    return SEED.kept(before, after) and not (lots and after.questions != before.questions)


SECRETS = (
    *(replace(SEED, kept=_no_lots_drawn), PILE, ANSWER, GUESS, AUTHORS, BALLOT),
    *(PARTNERS_ANSWER, CANDIDATES_GUESS, SHEET, REST_OF_SHEET),
)
