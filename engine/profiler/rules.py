"""Profiler's phases, and what moves each one on.

    Dealing  all ready, or time    -> Rating
    Rating   both values locked    -> Voting      (Profiler gone, or time -> Dealing, for the next player)
    Voting   agreed, called, time  -> Verdict     (a tie or no vote -> Voting)
    Verdict  a beat                -> Cleared, or Debrief once the round is won or lost
    Cleared  a beat                -> Voting
    Debrief  all ready, or time    -> Dealing, or Over

Interval stands in for Dealing while too few are present.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.actions import NO, YES, Prompt, SeatId, Timer, Who
from engine.cards import Kind
from engine.game import Option, Options, Result, first_player
from engine.profiler import deal, vote
from engine.profiler.state import (
    CHARACTERS,
    MIN_SEATS,
    ROUNDS,
    Cleared,
    Dealing,
    Debrief,
    InRound,
    Interval,
    Over,
    Rating,
    State,
    Verdict,
    Voting,
)
from engine.ring import Ring
from engine.state import GameState, Pack

VARIANT = Option("variant", ("classic", "challenge"), "classic")
TABLE_CARDS = Option("table_cards", (YES, NO), YES)
SCALE = tuple(str(value) for value in range(-5, 6))
MAX_EXPLANATION = 150


def needs(options: Options) -> Mapping[Kind, int]:
    """Enough for no card to come up twice in a game without replacements."""
    extra = sum(range(ROUNDS)) if options[VARIANT] == "challenge" else 0
    return {"characters": ROUNDS * CHARACTERS + extra, "phrases": ROUNDS * 2}


def setup(ring: Ring, options: Options, pack: Pack, seed: int) -> State:
    state = State(
        pack=pack,
        ring=ring,
        seed=seed,
        one_table=options.one_table,
        challenge_variant=options[VARIANT] == "challenge",
        table_cards=options[TABLE_CARDS] == YES,
        profiler=first_player(ring, options, GameState(pack=pack, ring=ring, seed=seed)),
        phase=Interval(),
    )
    return replace(deal.deal(state), events=())


def prompts(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    phase = state.phase
    if seat not in state.ring.present:
        return ()
    asked: tuple[Prompt, ...] = ()
    match phase:
        case Dealing():
            asked = deal.prompts(state, phase, seat)
        case Rating() if seat == state.profiler:
            asked = (state.ask("rate", choices=SCALE, parts=phase.round.phrases, secret=True),)
        case Voting():
            asked = vote.prompts(state, phase, seat)
        case Debrief() if seat in state.asked_seats(state.ring.present) and seat not in phase.ready:
            asked = (state.ask("continue"),)
    if seat == state.profiler and not state.one_table and isinstance(phase, InRound) and phase.round.values:
        # One id for the whole round, since the table moves on while the Profiler types.
        explain = Prompt(f"explain:{len(state.played)}", "explain", text_limit=MAX_EXPLANATION, needed=False)
        asked += (explain,)
    return asked


def play(state: State, seat: SeatId, prompt: Prompt, values: tuple[str, ...]) -> State:
    phase = state.phase
    match prompt.kind, phase:
        case "replace", Dealing():
            return deal.replace_card(state, phase, seat, values[0])
        case "name", Dealing():
            return deal.name_player(state, phase, seat, prompt.parts[0], values[0])
        case "ready" | "continue", Dealing() | Debrief():
            return replace(state, phase=replace(phase, ready=(*phase.ready, seat)))
        case "rate", Rating():
            return state.enter(Voting(replace(phase.round, values=tuple(map(int, values)))))
        case "vote", Voting():
            return replace(state, phase=replace(phase, votes={**phase.votes, seat: int(values[0])}))
        case "call", Voting():
            return replace(state, phase=replace(phase, callers=(*phase.callers, seat)))
        case "explain", Voting() | Verdict() | Cleared() | Debrief():
            return replace(state, phase=replace(phase, round=replace(phase.round, explanation=values[0])))
    raise AssertionError(f"{prompt.kind} is never asked in {phase.tag}")


def settle(state: State) -> State:
    if isinstance(state.phase, Dealing) and state.profiler in state.ring.present:
        state = deal.keep_readable(state, state.phase)
    phase = state.phase
    match phase:
        case Interval():
            return _next_deal(state)
        case Dealing() | Rating() if state.profiler not in state.ring.present:
            return _redeal(state)
        case Dealing() | Debrief():
            asked = state.asked_seats(state.ring.present)
            if not asked and state.ring.waiting:
                return timeout(state)
            if asked and all(seat in phase.ready for seat in asked):
                return timeout(state)
        case Voting():
            return vote.settle(state, phase)
    return state


def timeout(state: State) -> State:
    phase = state.phase
    match phase:
        case Dealing():
            return deal.draw_target(state, phase)
        case Rating():
            return _redeal(state)
        case Voting():
            return vote.close(state, phase)
        case Verdict():
            return _strike(state, phase)
        case Cleared():
            return state.enter(Voting(phase.round))
        case Debrief():
            state = replace(state, played=(*state.played, phase.round))
            return state.enter(Over(complete=True)) if _played_out(state) else _next_deal(state)
    return state


def _played_out(state: State) -> bool:
    return len(state.played) == ROUNDS or (state.challenge_variant and any(not r.won for r in state.played))


def _redeal(state: State) -> State:
    return _next_deal(state.tell("profiler.redeal", who=Who(state.profiler)))


def _next_deal(state: State) -> State:
    if len(state.ring.available) < MIN_SEATS:
        return state if isinstance(state.phase, Interval) else state.enter(Interval())
    ring = state.ring.admit()
    return deal.deal(replace(state, ring=ring, profiler=ring.after(state.profiler)[0]))


def _strike(state: State, phase: Verdict) -> State:
    now = replace(phase.round, strikes=(*phase.round.strikes, phase.strike))
    card = state.pack.cards[now.characters[phase.strike.number - 1].card].text
    if phase.strike.number == now.target:
        return state.tell("profiler.lost", card=card).enter(Debrief(now))
    state = state.tell("profiler.cleared", card=card)
    return state.tell("profiler.won").enter(Debrief(now)) if now.won else state.enter(Cleared(now))


def end(state: State) -> State:
    """Points already earned in an unfinished round stay."""
    if isinstance(state.phase, InRound) and state.phase.round.strikes:
        finished = isinstance(state.phase, Debrief)
        state = replace(state, played=(*state.played, state.phase.round))
        return state.enter(Over(complete=finished and _played_out(state)))
    return state.enter(Over(complete=False))


def timer(state: State) -> Timer | None:
    phase = state.phase
    match phase:
        case Dealing() | Debrief():
            return state.time("clock", 120)
        case Rating():
            return state.time("clock", 180)
        case Voting():
            number = vote.agreed(state, phase)
            return state.time("countdown", 3, f":{number}") if number else state.time("clock", 180)
        case Verdict():
            return state.time("beat", 2.5)
        case Cleared():
            return state.time("beat", 1.5)
    return None


def may_speak(state: State, seat: SeatId | None) -> bool:
    return seat != state.profiler or not isinstance(state.phase, Rating | Voting | Verdict | Cleared)


def result(state: State) -> Result | None:
    if not isinstance(state.phase, Over):
        return None
    # Whoever was dealt a round that never got played has not had their turn.
    next_first = state.ring.neighbours(state.played[-1].profiler)[0] if state.played else state.profiler
    return Result(
        complete=state.phase.complete,
        track="challenge" if state.challenge_variant else "classic",
        length=len(state.played),
        score=state.score,
        next_first=next_first,
    )
