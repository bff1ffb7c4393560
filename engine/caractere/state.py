"""Everything about a game of Caractère, secrets included."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.actions import SeatId
from engine.caractere.board import COLOURS, Colour, Effect, Square, parse
from engine.caractere.tally import Tally
from engine.cards import Card
from engine.state import GameState

MIN_SEATS = 4


@dataclass(frozen=True, slots=True)
class Pawn:
    square: int = 0
    joks: tuple[Colour, ...] = COLOURS
    refused: bool = False
    """It got here by going back from a question, so this square gives only its kind."""


@dataclass(frozen=True, slots=True)
class Question:
    """The card on the table and what has been said about it.

    In a turn there is one answer, and guesses are under their Detector. In the Last Test, answers and the
    candidate's guesses are both under the partner. A value is a choice's number, a seat or an adjective.
    """

    card: str = ""
    left: SeatId = ""
    right: SeatId = ""
    players: tuple[SeatId, ...] = ()
    """Who can be named. Fixed at the draw, or someone's going would void an answer already locked."""
    last_test: bool = False
    second_card: bool = False
    answers: dict[SeatId, str] = field(default_factory=dict)
    guesses: dict[SeatId, str] = field(default_factory=dict)
    declined: dict[SeatId, Pawn] = field(default_factory=dict)
    """Each with their pawn as it was, in case the question is withdrawn."""
    hits: tuple[SeatId, ...] = ()
    revealed: tuple[SeatId, ...] = ()
    challenged: tuple[SeatId, ...] = ()


@dataclass(frozen=True, slots=True)
class Interval:
    """Between turns, with too few players to go on."""

    tag: Literal["interval"] = "interval"


@dataclass(frozen=True, slots=True)
class Opening:
    """A special square acts."""

    effect: Effect
    jok: Colour | None = None
    tag: Literal["opening"] = "opening"


@dataclass(frozen=True, slots=True)
class Asking:
    timed_out: tuple[SeatId, ...] = ()
    tag: Literal["asking"] = "asking"


@dataclass(frozen=True, slots=True)
class Showing:
    """The guesses show, and the answer doesn't yet."""

    tag: Literal["showing"] = "showing"


@dataclass(frozen=True, slots=True)
class Judging:
    tag: Literal["judging"] = "judging"


@dataclass(frozen=True, slots=True)
class Appeal:
    judged: dict[str, bool]
    votes: dict[SeatId, dict[str, bool]] = field(default_factory=dict)
    tag: Literal["appeal"] = "appeal"


@dataclass(frozen=True, slots=True)
class Truth:
    tag: Literal["truth"] = "truth"


@dataclass(frozen=True, slots=True)
class Scored:
    """The pawns have moved, and those who missed may challenge."""

    passed: tuple[SeatId, ...] = ()
    tag: Literal["scored"] = "scored"


@dataclass(frozen=True, slots=True)
class Debate:
    defender: SeatId
    challenger: SeatId
    done: tuple[SeatId, ...] = ()
    tag: Literal["debate"] = "debate"


@dataclass(frozen=True, slots=True)
class Ballot:
    defender: SeatId
    challenger: SeatId
    votes: dict[SeatId, SeatId] = field(default_factory=dict)
    tag: Literal["ballot"] = "ballot"


@dataclass(frozen=True, slots=True)
class Ruling:
    defender: SeatId
    challenger: SeatId
    winner: SeatId | None
    tag: Literal["ruling"] = "ruling"


@dataclass(frozen=True, slots=True)
class LastDeclines:
    """Round one terminal, partners decline before the candidate guesses."""

    tag: Literal["last_declines"] = "last_declines"


@dataclass(frozen=True, slots=True)
class LastAnswers:
    tag: Literal["last_answers"] = "last_answers"


@dataclass(frozen=True, slots=True)
class LastGuesses:
    tag: Literal["last_guesses"] = "last_guesses"


@dataclass(frozen=True, slots=True)
class LastReveal:
    tag: Literal["last_reveal"] = "last_reveal"


@dataclass(frozen=True, slots=True)
class LastChance:
    """The candidate is short, and may challenge a missed answer."""

    tag: Literal["last_chance"] = "last_chance"


@dataclass(frozen=True, slots=True)
class LastFailed:
    tag: Literal["last_failed"] = "last_failed"


@dataclass(frozen=True, slots=True)
class Over:
    winner: SeatId | None
    tag: Literal["over"] = "over"


InTurn = Opening | Asking | Showing | Judging | Appeal | Truth | Scored
InChallenge = Debate | Ballot | Ruling
InLastTest = LastDeclines | LastAnswers | LastGuesses | LastReveal | LastChance | LastFailed
Phase = Interval | InTurn | InChallenge | InLastTest | Over


@dataclass(frozen=True, kw_only=True)
class State(GameState):
    layout: str
    in_turn: bool
    questioned: SeatId
    """Whose turn it is. In the Last Test, the candidate."""
    pawns: dict[SeatId, Pawn]
    """Those who left keep theirs, in case they return."""
    phase: Phase
    question: Question = field(default_factory=Question)
    held: dict[SeatId, tuple[str, ...]] = field(default_factory=dict)
    """Cards that a player ran out of time on, and will meet again."""
    questions: int = 0
    tally: Tally = field(default_factory=Tally)

    def enter(self, phase: Phase) -> "State":
        return replace(self, phase=phase, step=self.step + 1)

    def noting(self, **changes: Any) -> "State":
        return replace(self, question=replace(self.question, **changes))

    @property
    def board(self) -> tuple[Square, ...]:
        return parse(self.layout)

    @property
    def card(self) -> Card:
        return self.pack.cards[self.question.card]

    @property
    def detectors(self) -> tuple[SeatId, ...]:
        """From the Questioned player's left. In the Last Test, the partners."""
        return self.ring.after(self.questioned)
