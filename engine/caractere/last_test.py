"""The Last Test: the candidate guesses every partner's answer to one EGO card.

Apart, the partners answer in secret and then the candidate guesses. Round one terminal, the partners may
decline, the candidate guesses in secret, and then the partners answer aloud.
"""

from dataclasses import replace

from engine.actions import NOBODY, Prompt, SeatId, Who
from engine.caractere import challenge, fair_play, pawns, question, turn
from engine.caractere.state import (
    InLastTest,
    LastAnswers,
    LastChance,
    LastDeclines,
    LastFailed,
    LastGuesses,
    LastReveal,
    Over,
    State,
)
from engine.caractere.turns import Turn
from engine.ring import without

MIN_ANSWERS = 2


def half(answers: int) -> int:
    return (answers + 1) // 2


def threshold(state: State, answers: int) -> int:
    """The hits that it takes to pass. No easing brings it below one."""
    return max(half(answers) - fair_play.easing(state), 1) if answers else 0


def _invited(state: State) -> tuple[SeatId, ...]:
    drawn = state.question.drawn_partners
    return tuple(seat for seat in state.detectors if drawn is None or seat in drawn)


def partners(state: State) -> tuple[SeatId, ...]:
    """Those who count so far, from the candidate's left."""
    asked = state.question
    if isinstance(state.phase, LastDeclines) or (state.one_table and isinstance(state.phase, LastGuesses)):
        return without(_invited(state), *asked.declined)
    order = state.ring.order
    at = order.index(state.questioned)
    counted = {*asked.answers, *_to_answer(state)}
    return tuple(seat for seat in order[at:] + order[:at] if seat in counted)


def _to_answer(state: State) -> tuple[SeatId, ...]:
    asked = state.question
    if not isinstance(state.phase, LastAnswers):
        return ()
    seats = without(_invited(state), *asked.answers, *asked.declined)
    return tuple(seat for seat in seats if seat in asked.guesses) if state.one_table else seats


def _open_to_challenge(state: State) -> tuple[SeatId, ...]:
    return without(partners(state), *state.question.hits, *state.question.challenged)


def prompts(state: State, phase: InLastTest, seat: SeatId) -> tuple[Prompt, ...]:
    match phase:
        case LastDeclines() if seat in state.asked_seats(state.ring.present):
            return (state.ask("decliner", choices=(*_may_decline(state), NOBODY)),)
        case LastAnswers() if state.one_table:
            if seat in _to_answer(state)[:1]:
                return (question.answer_prompt(state, "answer", secret=False),)
        case LastAnswers() if seat in _to_answer(state):
            return question.answer_prompt(state, "answer", secret=True), *pawns.decline_prompt(state, seat)
        case LastGuesses() if seat == state.questioned:
            return (question.answer_prompt(state, "guess_all", secret=True)._replace(parts=partners(state)),)
        case LastChance() if seat == state.questioned:
            return (state.ask("contest", choices=(*_open_to_challenge(state), NOBODY)),)
    return ()


def _may_decline(state: State) -> tuple[SeatId, ...]:
    return tuple(seat for seat in state.ring.people(partners(state)) if pawns.decline_prompt(state, seat))


def play(state: State, phase: InLastTest, seat: SeatId, prompt: Prompt, values: tuple[str, ...]) -> State:
    value = values[0]
    if value == NOBODY:
        return timeout(state, phase)
    match prompt.kind:
        case "decliner":
            return pawns.decline(state, value)
        case "decline":
            return pawns.decline(state, seat)
        case "answer":
            return state.noting(answers={**state.question.answers, seat: value})
        case "guess_all":
            state = state.noting(guesses=dict(zip(prompt.parts, values, strict=True)))
            return state.enter(LastAnswers() if state.one_table else LastReveal())
    state = state.noting(challenged=(*state.question.challenged, value))
    return challenge.open_debate(state, value, seat)


def settle(state: State, phase: InLastTest) -> State:
    absent = state.questioned not in state.ring.present
    match phase:
        case LastDeclines() | LastAnswers() | LastGuesses() if absent and not state.question.guesses:
            return turn.lose_turn(state)
        case LastDeclines() if not _may_decline(state):
            return timeout(state, phase)
        case LastAnswers() if not _to_answer(state):
            return timeout(state, phase)
        case LastGuesses() if len(partners(state)) < MIN_ANSWERS:
            return _too_few(state)
        case LastChance() if absent:
            return timeout(state, phase)
    return state


def timeout(state: State, phase: InLastTest) -> State:
    match phase:
        case LastDeclines():
            return state.enter(LastGuesses())
        case LastAnswers() if len(state.question.answers) < MIN_ANSWERS:
            return _too_few(state)
        case LastAnswers():
            return state.enter(LastReveal() if state.one_table else LastGuesses())
        case LastGuesses():
            return turn.lose_turn(state)
        case LastReveal():
            hidden = without(partners(state), *state.question.revealed)
            return _reveal(state, hidden[0]) if hidden else conclude(state)
        case LastChance():
            return _fail(state)
        case LastFailed():
            return turn.next_turn(state)


def _too_few(state: State) -> State:
    if state.question.second_card:
        return turn.next_turn(state.tell("caractere.test_waits", who=Who(state.questioned)))
    return turn.ask_last_test(state.tell("caractere.another_card"), second_card=True)


def _reveal(state: State, partner: SeatId) -> State:
    asked = state.question
    hit = asked.guesses[partner] == asked.answers[partner]
    candidate = (state.questioned,)
    tally = (
        state.tally.guessed(partner, candidate, ()) if hit else state.tally.guessed(partner, (), candidate)
    )
    state = replace(state, tally=tally.heard(partner, state.card, asked.answers[partner]))
    knew, misses = (candidate, {}) if hit else ((), {state.questioned: asked.guesses[partner]})
    shown = Turn(partner, asked.card, asked.left, asked.right, asked.answers[partner], knew, misses)
    state = replace(state, turns=(*state.turns, shown.packed()))
    hits = (*asked.hits, partner) if hit else asked.hits
    return state.noting(revealed=(*asked.revealed, partner), hits=hits).enter(LastReveal())


def hits_missing(state: State) -> int:
    return threshold(state, len(state.question.answers)) - len(state.question.hits)


def conclude(state: State) -> State:
    """After the reveal, and again after each challenge."""
    missing = hits_missing(state)
    if state.questioned not in state.ring.seats:
        return turn.next_turn(state)
    if missing <= 0:
        return state.tell("caractere.won", who=Who(state.questioned)).enter(Over(state.questioned))
    if missing <= len(_open_to_challenge(state)) and fair_play.may_challenge(state, state.questioned):
        return state.enter(LastChance())
    return _fail(state)


def _fail(state: State) -> State:
    state = replace(state, tally=state.tally.failed_test(state.questioned))
    state = pawns.move(state, {state.questioned: -pawns.SETBACK})
    return state.tell("caractere.failed", who=Who(state.questioned)).enter(LastFailed())
