"""What one seat may know of a game of Caractère. Each field is filled on purpose."""

from dataclasses import dataclass

from engine.actions import SeatId
from engine.caractere import last_test, synonyms
from engine.caractere.board import Colour, Effect, Square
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
    Showing,
    State,
)
from engine.cards import Card, Traits
from engine.game import Reading


@dataclass(frozen=True, slots=True)
class PawnView:
    seat: SeatId
    square: int
    joks: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class QuestionView:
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


@dataclass(frozen=True, slots=True)
class ChallengeView:
    defender: SeatId
    challenger: SeatId
    done: tuple[SeatId, ...]
    """Who has rested their case, or voted."""
    winner: SeatId | None


@dataclass(frozen=True, slots=True)
class SurpriseView:
    seat: SeatId
    card: Card
    left: SeatId
    right: SeatId
    answer: str
    missed: int


@dataclass(frozen=True, slots=True)
class Recap:
    winner: SeatId | None
    readings: tuple[Reading, ...]
    challenges_won: dict[SeatId, int]
    surprise: SurpriseView | None


@dataclass(frozen=True, slots=True)
class View:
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


def view(state: State, seat: SeatId | None) -> View:
    phase = state.phase
    return View(
        phase=phase.tag,
        board=state.board,
        in_turn=state.in_turn,
        questioned=state.questioned,
        pawns=tuple(
            PawnView(one, pawn.square, pawn.joks)
            for one in state.ring.seats
            if (pawn := state.pawns.get(one)) and (one not in state.ring.waiting or isinstance(phase, Over))
        ),
        effect=phase.effect if isinstance(phase, Opening) else None,
        jok=phase.jok if isinstance(phase, Opening) else None,
        question=_question(state, seat) if state.question.card else None,
        challenge=_challenge(phase) if isinstance(phase, InChallenge) else None,
        reputations=state.tally.reputations,
        recap=_recap(state, phase) if isinstance(phase, Over) else None,
    )


def _question(state: State, seat: SeatId | None) -> QuestionView:
    now, phase = state.question, state.phase
    partners: tuple[SeatId, ...] = ()
    words: tuple[str, ...] = ()
    if now.last_test:
        partners = last_test.partners(state)
        # Round one terminal the partners answer aloud.
        answers = _only(now.answers, *now.revealed, seat, *(partners if state.one_table else ()))
        guesses = now.guesses if seat == state.questioned else _only(now.guesses, *now.revealed)
        locked = tuple(now.answers) if isinstance(phase, LastAnswers) else ()
    else:
        answers = _only(now.answers, seat) if isinstance(phase, Asking | Showing) else now.answers
        unsigned = state.card.adjective and isinstance(phase, Showing | Judging)
        hidden = not state.in_turn and (isinstance(phase, Asking) or unsigned)
        guesses = _only(now.guesses, seat) if hidden else now.guesses
        words = synonyms.words(state) if unsigned else ()
        locked = (*now.answers, *now.guesses) if isinstance(phase, Asking) else ()
    return QuestionView(
        card=state.card,
        left=now.left,
        right=now.right,
        last_test=now.last_test,
        answers=answers,
        guesses=guesses,
        words=words,
        judged=phase.judged if isinstance(phase, Appeal) else {},
        locked=locked,
        declined=tuple(now.declined),
        hits=now.hits,
        partners=partners,
        revealed=now.revealed,
        needs=last_test.threshold(len(partners)),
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


def _recap(state: State, phase: Over) -> Recap:
    surprise = None
    if most := state.tally.surprise:
        card = state.pack.cards[most.card]
        surprise = SurpriseView(most.seat, card, most.left, most.right, most.answer, most.missed)
    return Recap(phase.winner, state.tally.readings, state.tally.challenges_won, surprise)
