"""Starting a turn: whose it is, what their square does, and which card they meet."""

from dataclasses import replace

from engine.actions import Who
from engine.caractere import pawns
from engine.caractere.board import COLOURS
from engine.caractere.state import (
    MIN_SEATS,
    Asking,
    Interval,
    LastAnswers,
    LastDeclines,
    Opening,
    Question,
    State,
)
from engine.cards import Card
from engine.ring import without


def next_turn(state: State) -> State:
    if len(state.ring.available) < MIN_SEATS:
        if isinstance(state.phase, Interval):
            return state
        return replace(state, question=Question()).enter(Interval())
    state = pawns.seat_late_arrivals(state)
    return begin(replace(state, questioned=state.detectors[0]))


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
    seat = state.questioned
    colour = state.board[state.pawns[seat].square].colour
    held = state.held.get(seat, ())
    card = next((card for card in map(state.pack.cards.__getitem__, held) if card.kind == colour), None)
    if card:
        state = replace(state, held={**state.held, seat: tuple(one for one in held if one != card.id)})
    else:
        by_bot = seat in state.ring.bots
        waiting = {one for cards in state.held.values() for one in cards}
        state, card = state.draw(
            colour, lambda one: one.readable or not by_bot, lambda one: one.id not in waiting
        )
    return _lay(state, card).enter(Asking())


def ask_last_test(state: State, *, second_card: bool = False) -> State:
    bots = any(seat in state.ring.bots for seat in state.ring.present)
    # Each partner has other neighbours, so a card that names one would be a different question for each.
    state, card = state.draw("ego", lambda one: one.readable or not bots, lambda one: not _names_anyone(one))
    state = _lay(state, card).noting(last_test=True, second_card=second_card)
    return state.enter(LastDeclines() if state.one_table else LastAnswers())


def _lay(state: State, card: Card) -> State:
    left, right = state.ring.neighbours(state.questioned)
    players = without(state.ring.seats, *state.ring.waiting)
    return replace(state, question=Question(card.id, left, right, players), questions=state.questions + 1)


def _names_anyone(card: Card) -> bool:
    texts = [card.text, *(choice.text for choice in card.choices)]
    return any("{left}" in one or "{right}" in one for text in texts for one in text.values())


def lose_turn(state: State) -> State:
    """Time ran out, or the player is gone. It costs nothing, but the card waits for them."""
    seat = state.questioned
    if state.question.card and not state.question.last_test:
        state = replace(state, held={**state.held, seat: (*state.held.get(seat, ()), state.question.card)})
    return next_turn(pawns.refund_detectors(state).tell("caractere.turn_lost", who=Who(seat)))
