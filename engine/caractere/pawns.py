"""Moving pawns, and the price of declining a question."""

from collections.abc import Mapping
from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.caractere.board import COLOURS, Colour, Effect
from engine.caractere.state import Pawn, State

SETBACK = 3
LEAP = 2


def within_board(state: State, steps: Mapping[SeatId, int]) -> dict[SeatId, int]:
    """These moves, cut short at the start and at LAST TEST."""
    last, squares = len(state.board) - 1, {seat: state.pawns[seat].square for seat in steps}
    return {seat: max(-squares[seat], min(count, last - squares[seat])) for seat, count in steps.items()}


def move(state: State, steps: Mapping[SeatId, int], *, refused: bool = False) -> State:
    moved, pawns = within_board(state, steps), dict(state.pawns)
    for seat, count in moved.items():
        pawns[seat] = Pawn(pawns[seat].square + count, pawns[seat].joks, refused)
    return replace(state, pawns=pawns, moved=moved)


def steps_for(state: State, seat: SeatId, effect: Effect) -> int:
    here = state.pawns[seat].square
    others = [state.pawns[other].square for other in state.ring.after(seat)]
    if effect == "prems" and max(others) > here:
        return min(max(others), len(state.board) - 2) - here
    if effect == "der" and min(others) < here:
        return min(others) - here
    return LEAP if effect in ("forward", "prems") else -LEAP


def change(state: State, seat: SeatId, pawn: Pawn) -> State:
    return replace(state, pawns={**state.pawns, seat: pawn})


def give_jok(state: State, seat: SeatId, colour: Colour) -> State:
    pawn = state.pawns[seat]
    return change(state, seat, replace(pawn, joks=tuple(sorted((*pawn.joks, colour), key=COLOURS.index))))


def seat_late_arrivals(state: State) -> State:
    placed = [seat for seat in state.ring.present if seat in state.pawns] or list(state.pawns)
    last = min(state.pawns[seat].square for seat in placed)
    new = {seat: Pawn(last) for seat in state.ring.waiting if seat not in state.pawns}
    return replace(state, ring=state.ring.admit(), pawns={**state.pawns, **new})


def decline_prompt(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    pawn = state.pawns[seat]
    if state.work_rules:
        return (state.ask("decline", choices=("free",), needed=False),)
    price = "jok" if state.card.kind in pawn.joks else "back" if pawn.square else None
    return (state.ask("decline", choices=(price,), needed=False),) if price else ()


def decline(state: State, seat: SeatId) -> State:
    """Pay with a jok of the card's colour, or else with three squares. By the work rules it is free."""
    pawn = state.pawns[seat]
    state = state.noting(declined={**state.question.declined, seat: pawn})
    if state.work_rules:
        return state.tell("caractere.passed", who=Who(seat))
    if state.card.kind in pawn.joks:
        return spend_jok(state, seat, pawn.joks.index(state.card.kind))
    state = move(state, {seat: -SETBACK}, refused=True)
    return state.tell("caractere.went_back", who=Who(seat), count=-state.moved[seat])


def spend_jok(state: State, seat: SeatId, index: int) -> State:
    pawn = state.pawns[seat]
    state = change(state, seat, replace(pawn, joks=pawn.joks[:index] + pawn.joks[index + 1 :]))
    return state.tell("caractere.jok", who=Who(seat))


def refund_detectors(state: State) -> State:
    paid = {seat: pawn for seat, pawn in state.question.declined.items() if seat != state.questioned}
    return replace(state, pawns={**state.pawns, **paid})
