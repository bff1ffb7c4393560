"""Profiler's phases, and what moves each one on.

    Dealing  all ready, or time    -> Rating      (a fact card fell to nobody -> Dealing, to ask, and to look)
    Rating   both values locked    -> Voting      (Profiler gone, or time -> Dealing, for the next player)
    Voting   agreed, called, time  -> Verdict     (a tie or no vote -> Voting)
    Verdict  a beat                -> Cleared, or Debrief once the round is won or lost
    Cleared  a beat                -> Voting
    Debrief  all ready, or time    -> Dealing, or Over

Interval stands in for Dealing while too few are present.
"""

from dataclasses import replace

from engine.actions import YES, Prompt, SeatId, Timer, Who
from engine.game import Options, Result, first_player
from engine.profiler import deal, vote
from engine.profiler.options import TABLE_CARDS, VARIANT, fixed_rounds
from engine.profiler.scoring import Track
from engine.profiler.state import (
    MAX_SEATS,
    MIN_SEATS,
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
from engine.ring import Ring, including
from engine.state import GameState, Pack

SCALE = tuple(str(value) for value in range(-5, 6))
MAX_EXPLANATION = 150
LAST_LOOK = 15
"""The seconds left to a deal or debrief that no longer waits for everyone."""
_FIRST_LOOK = 7
"""The seconds to read a deal that goes on by itself."""
_AFTER_A_WAIT = 3
_LAST_CHANCE_TO_NAME = 30
_TIE_EXPLAINED = 5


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
        fixed_rounds=fixed_rounds(options),
        gentle=options.gentle,
        practice=options.practice,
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
        prompt_id = state.prompt_id(f"explain:{len(state.played)}")
        asked += (Prompt(prompt_id, "explain", text_limit=MAX_EXPLANATION, needed=False),)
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
        case "wait", Dealing():
            return replace(state, phase=replace(phase, waiting=(*phase.waiting, seat)))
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
            if asked and all(seat in phase.ready for seat in asked) and not _maybe_unseen(state, phase):
                return timeout(state)
        case Voting():
            return vote.settle(state, phase)
    return state


def _maybe_unseen(state: State, phase: Dealing | Debrief) -> bool:
    """A replacement leaves a big table ready, so the countdown must run for all to see the new card."""
    return isinstance(phase, Dealing) and bool(phase.swaps) and deal.stays_ready(state)


def closing(state: State, phase: Dealing | Debrief) -> bool:
    """Whether play is about to go on, ready or not."""
    if state.one_table:
        return False
    if isinstance(phase, Dealing) and (phase.stand_ins or phase.last_chance_to_name):
        return True
    if isinstance(phase, Dealing) and phase.by_itself and not deal.awaited(state, phase):
        return True
    asked = state.asked_seats(state.ring.present)
    return state.big_table and sum(seat in phase.ready for seat in asked) >= state.enough_of(asked)


def timeout(state: State) -> State:
    phase = state.phase
    match phase:
        case Dealing():
            return deal.close(state, phase)
        case Rating():
            return _redeal(replace(state, passed=including(state.passed, state.profiler)))
        case Voting():
            return vote.close(state, phase)
        case Verdict():
            return _strike(state, phase)
        case Cleared():
            return state.enter(Voting(phase.round))
        case Debrief():
            if _last_round(state, phase):
                return end(state)
            return _next_deal(replace(state, played=(*state.played, phase.round)), asked_for=True)
    return state


def newcomer_plays(state: State) -> bool:
    phase = state.phase
    if isinstance(phase, Over) or (
        isinstance(phase, Debrief) and state.challenge_variant and phase.round.lost
    ):
        return False
    if isinstance(phase, Interval) or (isinstance(phase, Rating | Voting) and not state.guessers):
        return True
    # Where everyone profiles once, a newcomer adds a round.
    return not state.last_call and len(state.played) + 1 < (state.fixed_rounds or MAX_SEATS)


def _last_round(state: State, phase: Debrief) -> bool:
    return len(state.played) + 1 >= state.rounds or (state.challenge_variant and phase.round.lost)


def _redeal(state: State) -> State:
    if _everyone_has_profiled(state):
        return _next_deal(state)
    return _next_deal(state.tell("profiler.redeal", who=Who(state.profiler)))


def _everyone_has_profiled(state: State) -> bool:
    # With too few here, those who are missing may well be back for their turn.
    enough = len(state.ring.available) >= MIN_SEATS
    return state.fixed_rounds is None and enough and bool(state.played) and not state.yet_to_profile


def _next_deal(state: State, *, asked_for: bool = False) -> State:
    if _everyone_has_profiled(state):
        return state.enter(Over(complete=True, rounds=len(state.played)))
    if len(state.ring.available) < MIN_SEATS:
        return state if isinstance(state.phase, Interval) else state.enter(Interval())
    state = replace(state, ring=state.ring.admit())
    line = (*state.ring.after(state.profiler), state.profiler)
    due = () if state.fixed_rounds else state.yet_to_profile
    profiler = next((seat for seat in line if seat in due), line[0])
    return deal.deal(replace(state, profiler=profiler), asked_for=asked_for)


def _strike(state: State, phase: Verdict) -> State:
    round = replace(phase.round, strikes=(*phase.round.strikes, phase.strike))
    card = state.pack.cards[round.characters[phase.strike.number - 1].card].text
    if round.lost:
        return state.tell("profiler.lost", card=card).enter(Debrief(round))
    state = state.tell("profiler.cleared", card=card)
    return state.tell("profiler.won").enter(Debrief(round)) if round.won else state.enter(Cleared(round))


def end(state: State) -> State:
    """Points already earned in an unfinished round stay."""
    phase = state.phase
    over = Over(complete=isinstance(phase, Debrief) and _last_round(state, phase), rounds=state.rounds)
    if isinstance(phase, InRound) and phase.round.strikes:
        state = replace(state, played=(*state.played, phase.round))
    return state.enter(over)


def timer(state: State) -> Timer | None:
    phase = state.phase
    match phase:
        case Dealing() if closing(state, phase):
            # Each replacement starts it again.
            seconds = _seconds_to_look(state, phase)
            return state.time("countdown", seconds, f":{len(phase.swaps)}:{seconds}")
        case Debrief() if closing(state, phase):
            return state.time("countdown", LAST_LOOK)
        case Dealing() | Debrief():
            return state.time("clock", 120)
        case Rating():
            return state.time("clock", 180)
        case Voting() if number := vote.agreed(state, phase):
            return state.time("countdown", 3 if phase.round.tense else 2, f":{number}")
        case Voting():
            return state.time("clock", 180)
        case Verdict() if phase.strike.decided_by:
            return state.time("beat", _TIE_EXPLAINED)
        case Verdict():
            return state.time("beat", 2.5 if phase.round.tense else 0.8)
        case Cleared():
            return state.time("beat", 1.5 if phase.round.tense else 1)
    return None


def _seconds_to_look(state: State, phase: Dealing) -> float:
    if phase.last_chance_to_name:
        return _LAST_CHANCE_TO_NAME
    if not phase.by_itself or deal.awaited(state, phase):
        return LAST_LOOK
    # While somebody took their time, the others have had theirs.
    return _AFTER_A_WAIT if phase.waiting and not phase.swaps else _FIRST_LOOK


def may_speak(state: State, seat: SeatId | None) -> bool:
    return seat != state.profiler or not isinstance(state.phase, Rating | Voting | Verdict | Cleared)


def result(state: State) -> Result | None:
    if not isinstance(state.phase, Over):
        return None
    # Whoever was dealt a round that never got played has not had their turn.
    next_first = state.ring.neighbours(state.played[-1].profiler)[0] if state.played else state.profiler
    return Result(
        complete=state.phase.complete,
        track=Track(state.challenge_variant, state.rounds).name,
        length=len(state.played),
        score=state.score,
        next_first=next_first,
    )
