"""The moments at which a bot may speak up. Play never waits for it, and its words are its personality's."""

from dataclasses import replace
from typing import Literal

from engine.actions import Prompt, SeatId
from engine.caractere import last_test
from engine.caractere.state import LastFailed, LastReveal, Ruling, Scored, State, Truth

Occasion = Literal[
    "knew_it", "missed", "misread", "challenging", "defending", "declining", "winning", "losing"
]


def prompts(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    if seat not in state.ring.bots or state.remarked_at == state.step:
        return ()
    occasion = _occasion(state, seat)
    return (state.ask("remark", choices=(occasion,), needed=False),) if occasion else ()


def play(state: State, seat: SeatId, occasion: str) -> State:
    remarks = {**state.remarks, seat: (*state.remarks.get(seat, ()), occasion)}
    return replace(state, remarks=remarks, remarked_at=state.step)


def _occasion(state: State, seat: SeatId) -> Occasion | None:
    phase, question, questioned = state.phase, state.question, seat == state.questioned
    if isinstance(phase, Truth if state.team else Scored):
        if seat in question.guesses:
            return "knew_it" if seat in question.hits else "missed"
        return "misread" if questioned and question.guesses and not question.hits else None
    match phase:
        case LastReveal() if questioned and len(question.revealed) == len(question.answers):
            return "winning" if last_test.hits_missing(state) <= 0 else None
        case LastFailed() if questioned:
            return "losing"
        case Ruling() if seat == phase.winner == phase.challenger:
            return "knew_it"
    return None
