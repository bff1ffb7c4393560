"""Caractère's phases, and what moves each one on.

    a turn       Opening (special squares) -> Asking -> Showing -> Truth -> Scored -> the next turn
    adjectives   Showing -> Judging -> Appeal -> Truth
    a challenge  Scored or LastChance -> Debate -> Ballot -> Ruling
    Last Test    Opening -> LastAnswers -> LastGuesses -> LastReveal, once a partner
                 -> Over, LastChance or LastFailed
    cooperative  TeamAsking -> Showing -> Truth, once a player -> the next question

Interval stands in for the next turn while too few are present.
"""

from dataclasses import replace

from engine.actions import YES, Prompt, SeatId, Timer, TimerKind
from engine.caractere import challenge, cooperative, last_test, question, remarks, synonyms, team_score, turn
from engine.caractere.board import BOARDS, PRACTICE_BOARD
from engine.caractere.options import BOARD, FAIR_PLAY, GUESSING, WORK_RULES
from engine.caractere.state import (
    MAX_SEATS,
    MIN_RACERS,
    MIN_SEATS,
    Appeal,
    Asking,
    Ballot,
    Debate,
    InLastTest,
    Interval,
    Judging,
    Opening,
    Over,
    Pawn,
    Practice,
    Question,
    Ruling,
    Scored,
    Showing,
    State,
    Team,
    TeamAsking,
    Truth,
)
from engine.game import Options, first_player
from engine.ring import Ring
from engine.state import GameState, Pack

_TIMERS: dict[str, tuple[TimerKind, float]] = {
    "opening": ("beat", 3),
    "asking": ("clock", 90),
    "showing": ("beat", 2.5),
    "judging": ("clock", 60),
    "appeal": ("clock", 45),
    "truth": ("beat", 1),
    "scored": ("beat", 3),
    "debate": ("clock", 180),
    "ballot": ("clock", 45),
    "ruling": ("beat", 3.5),
    "last_answers": ("clock", 90),
    "last_guesses": ("clock", 180),
    "last_reveal": ("beat", 2.5),
    "last_chance": ("clock", 60),
    "last_failed": ("beat", 4),
    "team_asking": ("clock", 120),
}
_CHALLENGE_SECONDS = 15
_PAUSE_TO_CHALLENGE = 4.5
_AFTER_A_WAIT = 2
# No walk of the pawns follows, so this is all the time there is to take an answer in.
_TEAM_TRUTH_SECONDS = 3.5


def setup(ring: Ring, options: Options, pack: Pack, seed: int) -> State:
    state = State(
        pack=pack,
        ring=ring,
        seed=seed,
        one_table=options.one_table,
        layout=BOARDS[options[BOARD]],
        in_turn=options[GUESSING] == "in_turn",
        questioned=first_player(ring, options, GameState(pack=pack, ring=ring, seed=seed)),
        pawns={seat: Pawn() for seat in ring.order},
        phase=Interval(),
        language=options.language,
        work_rules=options[WORK_RULES] == YES,
    )
    if len(ring.order) < MIN_RACERS:
        return cooperative.ask(replace(state, team=Team(), in_turn=False))
    if options.practice:
        learner = ring.deciders(ring.present)[0]
        first = ring.after(learner)[0]
        return turn.ask(replace(state, layout=PRACTICE_BOARD, practice=Practice(learner), questioned=first))
    return turn.begin(replace(state, fair_play=options[FAIR_PLAY] == YES))


def seat_limits(state: State) -> tuple[int, int]:
    """A race never turns into the cooperative game, nor the other way round."""
    return (MIN_SEATS, MIN_RACERS - 1) if state.team else (MIN_RACERS, MAX_SEATS)


def lesson_name(state: State) -> str:
    return "caractere.team" if state.team else "caractere.work" if state.work_rules else "caractere"


def newcomer_plays(state: State) -> bool:
    if isinstance(state.phase, Over) or state.last_turn:
        return False
    if state.team:
        return team_score.played(state) + isinstance(state.phase, TeamAsking) < team_score.QUESTIONS
    return state.practice is None or state.practice.stage != "last_test"


def prompts(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    if seat not in state.ring.present:
        return ()
    return *_moves(state, seat), *remarks.prompts(state, seat)


def _moves(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    phase = state.phase
    if isinstance(phase, TeamAsking):
        return cooperative.prompts(state, seat)
    if isinstance(phase, Asking):
        return question.prompts(state, phase, seat)
    if isinstance(phase, Judging | Appeal):
        return synonyms.prompts(state, phase, seat)
    if isinstance(phase, Scored | Debate | Ballot):
        return challenge.prompts(state, phase, seat)
    if isinstance(phase, InLastTest):
        return last_test.prompts(state, phase, seat)
    return ()


def play(state: State, seat: SeatId, prompt: Prompt, values: tuple[str, ...]) -> State:
    phase = state.phase
    if prompt.kind == "remark":
        return remarks.play(state, seat, values[0])
    if isinstance(phase, TeamAsking):
        return cooperative.play(state, seat, prompt, values)
    if isinstance(phase, Asking):
        return question.play(state, phase, seat, prompt.kind, values[0])
    if isinstance(phase, Judging | Appeal):
        return synonyms.play(state, phase, seat, prompt, values)
    if isinstance(phase, Scored | Debate | Ballot):
        return challenge.play(state, phase, seat, prompt.kind, values[0])
    assert isinstance(phase, InLastTest)
    return last_test.play(state, phase, seat, prompt, values)


def settle(state: State) -> State:
    while (moved := _settle_once(state)).step != state.step:
        state = moved
    return moved


def _settle_once(state: State) -> State:
    phase = state.phase
    if isinstance(phase, Interval):
        return cooperative.next_question(state) if state.team else turn.next_turn(state)
    if isinstance(phase, TeamAsking):
        return cooperative.settle(state)
    if isinstance(phase, Asking):
        return question.settle(state, phase)
    if isinstance(phase, Judging | Appeal):
        return synonyms.settle(state, phase)
    if isinstance(phase, Scored | Debate | Ballot):
        return challenge.settle(state, phase)
    if isinstance(phase, InLastTest):
        return last_test.settle(state, phase)
    return state


def timeout(state: State) -> State:
    phase = state.phase
    match phase:
        case Interval() | Over():
            return state
        case Opening():
            return turn.ask_last_test(state) if phase.effect == "last" else turn.ask(state)
        case Asking():
            return question.timeout(state, phase)
        case Showing():
            return synonyms.open_judging(state)
        case Judging() | Appeal():
            return synonyms.timeout(state, phase)
        case TeamAsking():
            return cooperative.close(state)
        case Truth():
            return cooperative.reveal_next(state) if state.team else question.score(state)
        case Scored() | Debate() | Ballot():
            return challenge.timeout(state, phase)
        case Ruling():
            return last_test.conclude(state) if state.question.last_test else turn.next_turn(state)
    return last_test.timeout(state, phase)


def end(state: State) -> State:
    # The question goes, so that an answer not yet revealed never is.
    return replace(state, question=Question()).enter(Over(None))


def timer(state: State) -> Timer | None:
    if isinstance(state.phase, Scored) and challenge.awaited(state, state.phase):
        return state.time("countdown", _CHALLENGE_SECONDS)
    if isinstance(state.phase, Scored) and state.phase.waiting:
        return state.time("beat", _AFTER_A_WAIT, ":waited")
    if isinstance(state.phase, Scored) and challenge.doubters(state):
        return state.time("beat", _PAUSE_TO_CHALLENGE)
    if isinstance(state.phase, Truth) and state.team:
        return state.time("beat", _TEAM_TRUTH_SECONDS)
    if isinstance(state.phase, Asking):
        # Each Detector has a clock of their own, even when the one before goes away instead of guessing.
        return state.time(*_TIMERS["asking"], question.up_next(state, state.phase))
    return state.time(*_TIMERS[state.phase.tag]) if state.phase.tag in _TIMERS else None


def may_speak(state: State, seat: SeatId | None) -> bool:
    phase = state.phase
    if isinstance(phase, Debate):
        return seat in (phase.defender, phase.challenger)
    # A bot has nothing to let slip.
    if state.team or seat in state.ring.bots:
        return True
    return seat != state.questioned or not isinstance(phase, Asking | Showing)
