"""Starting a turn of the race: whose it is, what their square does, and which card they meet."""

from dataclasses import replace

from engine.actions import Who
from engine.caractere import draw, ending, large_table, pawns
from engine.caractere.board import COLOURS
from engine.caractere.state import (
    MIN_RACERS,
    Asking,
    Interval,
    LastAnswers,
    LastDeclines,
    Opening,
    Practice,
    Question,
    State,
)
from engine.cards import Card
from engine.ring import without


def next_turn(state: State) -> State:
    if state.last_turn:
        return ending.finish(state, "time")
    if len(state.ring.available) < MIN_RACERS:
        return wait_for_players(state)
    state = pawns.seat_late_arrivals(state).with_vetoes_in_force()
    if state.practice:
        return _next_lesson(state, state.practice)
    if state.last_call:
        state = replace(state, last_turn=True).tell("caractere.last_turn")
    return begin(replace(state, questioned=state.detectors[0]))


def wait_for_players(state: State) -> State:
    if isinstance(state.phase, Interval):
        return state
    return replace(state, question=Question()).enter(Interval())


def _next_lesson(state: State, practice: Practice) -> State:
    """The learner guesses each of the others, is questioned, and is then carried to the Last Test."""
    learner = practice.learner
    if practice.stage == "last_test" or learner not in state.ring.present:
        return ending.finish(state, "practice")
    if practice.stage == "answering":
        state = pawns.move(state, {learner: len(state.board)}).tell("caractere.carried", who=Who(learner))
        return begin(replace(state, questioned=learner, practice=Practice(learner, "last_test")))
    questioned = state.detectors[0]
    stage = Practice(learner, "answering" if questioned == learner else "guessing")
    return ask(replace(state, questioned=questioned, practice=stage))


def begin(state: State) -> State:
    seat = state.questioned
    pawn = state.pawns[seat]
    effect = state.board[pawn.square].effect
    state = replace(state, question=Question())
    if effect == "last":
        return state.tell("caractere.last_test", who=Who(seat)).enter(Opening(effect))
    if effect == "plain" or pawn.refused:
        return ask(state)
    if effect == "jok":
        jok = state.chance("jok").choice(COLOURS)
        return pawns.give_jok(state, seat, jok).enter(Opening(effect, jok))
    return pawns.move(state, {seat: pawns.steps_for(state, seat, effect)}).enter(Opening(effect))


def ask(state: State) -> State:
    """Put a card of the Questioned player's square on the table."""
    colour = state.board[state.pawns[state.questioned].square].colour
    state, card = draw.for_turn(state, colour)
    return large_table.shortlist(lay(state, card)).enter(Asking())


def ask_last_test(state: State, *, second_card: bool = False) -> State:
    partners = large_table.draw_partners(state)
    state, card = draw.for_last_test(state)
    state = lay(state, card).noting(last_test=True, second_card=second_card, drawn_partners=partners)
    return state.enter(LastDeclines() if state.one_table else LastAnswers())


def lay(state: State, card: Card) -> State:
    """Make this card the question on the table."""
    left, right = state.ring.neighbours(state.questioned)
    players = without(state.ring.seats, *state.ring.waiting)
    return replace(state, question=Question(card.id, left, right, players), questions=state.questions + 1)


def lose_turn(state: State) -> State:
    """Time ran out, or the player is gone. It costs nothing, but the card waits for them."""
    seat = state.questioned
    if state.question.card and not state.question.last_test:
        state = replace(state, held={**state.held, seat: (*state.held.get(seat, ()), state.question.card)})
    return next_turn(pawns.refund_detectors(state).tell("caractere.turn_lost", who=Who(seat)))
