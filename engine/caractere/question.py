"""An ordinary question: the answer, the guesses, the truth and the pawns that it moves."""

from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.caractere import fair_play, pawns, turn
from engine.caractere.state import Asking, Scored, Showing, State, Truth
from engine.caractere.tally import Surprise, most_agreed
from engine.caractere.turns import Turn
from engine.ring import without
from engine.text import fold

MAX_ADJECTIVE = 24


def answer_prompt(state: State, kind: str, *, secret: bool) -> Prompt:
    card = state.card
    if card.adjective:
        return state.ask(kind, text_limit=MAX_ADJECTIVE, secret=secret)
    if card.choices:
        return state.ask(kind, choices=tuple(str(at + 1) for at in range(len(card.choices))), secret=secret)
    unlisted = without(state.ring.seats, *state.question.players) if state.question.shortlisted else ()
    barred = dict.fromkeys(unlisted, "caractere.not_shortlisted")
    if card.kind == "duo":
        barred[state.questioned] = f"caractere.{'not_yourself' if kind == 'answer' else 'not_themselves'}"
    return state.ask(kind, choices=nameable(state), secret=secret, barred=barred)


def nameable(state: State) -> tuple[SeatId, ...]:
    """The players who can be the answer. There are none on a card that asks for something else."""
    card, players = state.card, state.question.players
    if card.choices or card.adjective:
        return ()
    return without(players, state.questioned) if card.kind == "duo" else players


def still_to_guess(state: State, phase: Asking) -> tuple[SeatId, ...]:
    return without(state.detectors, *state.question.guesses, *state.question.declined, *phase.timed_out)


def prompts(state: State, phase: Asking, seat: SeatId) -> tuple[Prompt, ...]:
    answered = bool(state.question.answers)
    if seat == state.questioned:
        if answered:
            return ()
        return answer_prompt(state, "answer", secret=True), *pawns.decline_prompt(state, seat)
    guessers = still_to_guess(state, phase)
    if (state.in_turn or state.one_table) and not answered:
        return ()
    if seat not in (guessers[:1] if state.in_turn else guessers):
        return ()
    return answer_prompt(state, "guess", secret=not state.in_turn), *pawns.decline_prompt(state, seat)


def play(state: State, phase: Asking, seat: SeatId, kind: str, value: str) -> State:
    if kind == "answer":
        state = state.noting(answers={seat: value})
    elif kind == "guess":
        state = state.noting(guesses={**state.question.guesses, seat: value})
    elif seat == state.questioned:
        state = pawns.refund_detectors(pawns.decline(state, seat))
        # Passing for free could go on for ever, so a second pass ends the turn.
        if value == "free" and not state.question.second_card:
            return turn.ask(state).noting(second_card=True)
        return turn.ask(state) if value == "jok" else turn.next_turn(state)
    else:
        state = pawns.decline(state, seat)
    return state.enter(phase) if state.in_turn else state


def up_next(state: State, phase: Asking) -> SeatId:
    """Guessing in turn, the Detector whose go it is."""
    guessing = state.in_turn and state.question.answers
    return next(iter(still_to_guess(state, phase)), "") if guessing else ""


def settle(state: State, phase: Asking) -> State:
    if not state.question.answers:
        return state if state.questioned in state.ring.present else turn.lose_turn(state)
    return state if still_to_guess(state, phase) else state.enter(Showing())


def timeout(state: State, phase: Asking) -> State:
    if not state.question.answers:
        return turn.lose_turn(state)
    if state.in_turn:
        return state.enter(Asking((*phase.timed_out, up_next(state, phase))))
    return state.enter(Showing())


def reveal(state: State, synonyms: tuple[str, ...] = ()) -> State:
    question, seat = state.question, state.questioned
    answer = question.answers[seat]
    hits = tuple(
        detector
        for detector, guess in question.guesses.items()
        if any(state.same(guess, right) for right in (answer, *synonyms))
    )
    missed = {detector: fold(guess) for detector, guess in question.guesses.items() if detector not in hits}
    surprise = Surprise(
        seat, question.card, question.left, question.right, answer, len(missed), most_agreed(missed)
    )
    tally = state.tally.guessed(seat, hits, tuple(missed)).heard(seat, state.card, answer).surprised(surprise)
    if hits:
        state = state.tell("caractere.knew.some", who=tuple(map(Who, hits)), count=len(hits))
    else:
        state = state.tell("caractere.knew.nobody")
    misses = {detector: question.guesses[detector] for detector in missed}
    shown = Turn(seat, question.card, question.left, question.right, answer, hits, misses).packed()
    return replace(state.noting(hits=hits), tally=tally, turns=(*state.turns, shown)).enter(Truth())


def score(state: State) -> State:
    state = pawns.move(state, steps_earned(state))
    for squares in sorted(set(state.moved.values()) - {0}, reverse=True):
        who = tuple(Who(seat) for seat, count in state.moved.items() if count == squares)
        state = state.tell("caractere.moved", who=who, squares=squares)
    return state.enter(Scored())


def steps_earned(state: State) -> dict[SeatId, int]:
    steps = dict.fromkeys(state.question.hits, state.card.value)
    if squares := fair_play.for_being_understood(state):
        steps[state.questioned] = squares
    return steps
