"""What one seat may know of a game of Caractère. Each field is filled on purpose."""

from typing import NamedTuple

from engine.actions import SeatId
from engine.caractere import cooperative, fair_play, last_test, pawns, question, synonyms, team_score
from engine.caractere.board import Colour, Effect, Square
from engine.caractere.recap import Recap as Recap
from engine.caractere.recap import recap
from engine.caractere.state import (
    Appeal,
    Asking,
    Ballot,
    Debate,
    InChallenge,
    Judging,
    LastAnswers,
    Opening,
    Over,
    Ruling,
    Scored,
    Showing,
    State,
    TeamAsking,
    Truth,
)
from engine.cards import Card, Traits
from engine.ring import without


class PawnView(NamedTuple):
    seat: SeatId
    square: int
    joks: tuple[Colour, ...]
    challenges: int | None
    """How many they have left, where fair play limits them."""


class QuestionView(NamedTuple):
    card: Card
    left: SeatId
    right: SeatId
    last_test: bool
    answers: dict[SeatId, str]
    guesses: dict[SeatId, str]
    words: tuple[str, ...]
    """The adjectives guessed, without their authors."""
    judged: dict[str, bool]
    locked: tuple[SeatId, ...]
    declined: tuple[SeatId, ...]
    hits: tuple[SeatId, ...]
    partners: tuple[SeatId, ...]
    revealed: tuple[SeatId, ...]
    needs: int
    nameable: tuple[SeatId, ...]
    """The players who can be the answer, on a card that asks for one."""
    shortlisted: bool
    """Those are a few drawn from a large table."""
    partners_drawn: bool
    """The Last Test's partners were drawn from a large table."""
    second_card: bool


class TeamView(NamedTuple):
    number: int
    """The question on the table, from 1."""
    length: int
    score: int
    possible: int
    """The guesses revealed, and those that are still to come."""
    ladder: tuple[int, ...]
    """The least score for each rank."""
    track: str | None
    """Where the room will keep the score. None if the players changed, or the game was cut short."""
    players: tuple[SeatId, ...]
    """Who this question was put to."""
    sheet: dict[SeatId, str]
    """The viewer's own answer and guesses, once locked."""
    answers: dict[SeatId, str]
    """The answers to this question that have been revealed."""
    guesses: dict[SeatId, dict[SeatId, str]]
    """For each of those, what the others guessed."""


class ChallengeView(NamedTuple):
    defender: SeatId
    challenger: SeatId
    done: tuple[SeatId, ...]
    """Who has rested their case, or voted."""
    winner: SeatId | None


class View(NamedTuple):
    phase: str
    board: tuple[Square, ...]
    in_turn: bool
    questioned: SeatId
    pawns: tuple[PawnView, ...]
    effect: Effect | None
    jok: Colour | None
    question: QuestionView | None
    challenge: ChallengeView | None
    reputations: dict[SeatId, Traits]
    recap: Recap | None
    team: TeamView | None
    """None in a race."""
    steps: dict[SeatId, int]
    """How far pawns really move for the square, the answer or the ruling on show."""
    fair_play: bool
    work_rules: bool
    last_turn: bool
    practice: str | None
    """Its stage: guessing, answering or last_test."""
    remarks: dict[SeatId, tuple[str, ...]]


def view(state: State, seat: SeatId | None) -> View:
    public = _public(state)
    return public if seat is None else personalise(public, state, seat)


def _public(state: State) -> View:
    phase = state.phase
    seated = without(state.ring.seats, *state.ring.waiting)
    return View(
        phase=phase.tag,
        board=state.board,
        in_turn=state.in_turn,
        questioned=state.questioned,
        pawns=tuple(
            PawnView(
                owner,
                pawn.square,
                () if state.work_rules else pawn.joks,
                fair_play.challenges_left(state, owner),
            )
            for owner in (state.ring.seats if isinstance(phase, Over) else seated)
            if (pawn := state.pawns.get(owner))
        ),
        effect=phase.effect if isinstance(phase, Opening) else None,
        jok=phase.jok if isinstance(phase, Opening) else None,
        question=_question(state) if state.question.card else None,
        challenge=_challenge(phase) if isinstance(phase, InChallenge) else None,
        reputations=state.tally.reputations,
        recap=recap(state, phase) if isinstance(phase, Over) else None,
        team=_team(state) if state.team else None,
        steps=_steps(state),
        fair_play=state.fair_play,
        work_rules=state.work_rules,
        last_turn=state.last_turn,
        practice=state.practice.stage if state.practice else None,
        remarks=state.remarks,
    )


def personalise(public: View, state: State, seat: SeatId) -> View:
    """Only the question holds secrets, so the rest is worked out once for the whole table."""
    if public.question is None:
        return public
    answers, guesses = _answers_and_guesses(state, seat)
    if public.team is None and (answers, guesses) == (public.question.answers, public.question.guesses):
        return public
    return public._replace(
        question=public.question._replace(answers=answers, guesses=guesses),
        team=public.team and public.team._replace(sheet=state.question.sheets.get(seat, {})),
    )


def _steps(state: State) -> dict[SeatId, int]:
    phase = state.phase
    if isinstance(phase, Truth) and not state.team:
        return pawns.within_board(state, question.steps_earned(state))
    moves = isinstance(phase, Opening) and phase.effect not in ("jok", "last")
    return state.moved if moves or isinstance(phase, Scored | Ruling) else {}


def _team(state: State) -> TeamView:
    asked = state.question
    shown = (*asked.revealed, state.questioned) if isinstance(state.phase, Truth) else asked.revealed
    return TeamView(
        number=team_score.played(state) + isinstance(state.phase, TeamAsking),
        length=team_score.length(state),
        score=team_score.score(state),
        possible=team_score.possible(state),
        ladder=team_score.ladder(state),
        track=team_score.track(state),
        players=asked.players,
        sheet={},
        answers={subject: asked.sheets[subject][subject] for subject in shown},
        guesses={subject: cooperative.guesses_about(state, subject) for subject in shown},
    )


def _answers_and_guesses(state: State, seat: SeatId | None) -> tuple[dict[SeatId, str], dict[SeatId, str]]:
    asked, phase = state.question, state.phase
    if asked.last_test:
        # Round one terminal the partners answer aloud.
        aloud = last_test.partners(state) if state.one_table else ()
        guesses = asked.guesses if seat == state.questioned else _only(asked.guesses, *asked.revealed)
        return _only(asked.answers, *asked.revealed, seat, *aloud), guesses
    answers = _only(asked.answers, seat) if isinstance(phase, Asking | Showing) else asked.answers
    hidden = not state.in_turn and (isinstance(phase, Asking) or _unsigned(state))
    return answers, _only(asked.guesses, seat) if hidden else asked.guesses


def _unsigned(state: State) -> bool:
    return state.card.adjective and isinstance(state.phase, Showing | Judging)


def _question(state: State) -> QuestionView:
    asked, phase = state.question, state.phase
    answers, guesses = _answers_and_guesses(state, None)
    partners: tuple[SeatId, ...] = ()
    words: tuple[str, ...] = ()
    if asked.last_test:
        partners = last_test.partners(state)
        locked = tuple(asked.answers) if isinstance(phase, LastAnswers) else ()
    else:
        words = synonyms.words(state) if _unsigned(state) else ()
        locked = (*asked.answers, *asked.guesses) if isinstance(phase, Asking) else ()
        locked = tuple(asked.sheets) if isinstance(phase, TeamAsking) else locked
    return QuestionView(
        card=state.card,
        left=asked.left,
        right=asked.right,
        last_test=asked.last_test,
        answers=answers,
        guesses=guesses,
        words=words,
        judged=phase.judged if isinstance(phase, Appeal) else {},
        locked=locked,
        declined=tuple(asked.declined),
        hits=asked.hits,
        partners=partners,
        revealed=asked.revealed,
        needs=last_test.threshold(state, len(partners)),
        nameable=question.nameable(state),
        shortlisted=asked.shortlisted,
        partners_drawn=asked.drawn_partners is not None,
        second_card=asked.second_card,
    )


def _only(values: dict[SeatId, str], *seats: SeatId | None) -> dict[SeatId, str]:
    return {seat: value for seat, value in values.items() if seat in seats}


def _challenge(phase: InChallenge) -> ChallengeView:
    done = (
        phase.done if isinstance(phase, Debate) else tuple(phase.votes) if isinstance(phase, Ballot) else ()
    )
    return ChallengeView(
        phase.defender, phase.challenger, done, phase.winner if isinstance(phase, Ruling) else None
    )
