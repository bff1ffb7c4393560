"""Everything about a game of Caractère, secrets included."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.actions import SeatId
from engine.caractere.board import COLOURS, Colour, Effect, Square, all_about_you, parse
from engine.caractere.tally import Tally
from engine.cards import Card
from engine.state import GameState
from engine.text import same_adjective

MIN_SEATS = 2
MIN_RACERS = 4
"""Fewer than this play together instead of racing."""
PRINTED_SEATS = 10
MAX_SEATS = 20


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
    candidate's guesses are both under the partner. In the cooperative game all is written on sheets, and then
    revealed a player at a time as if it were their turn. A value is a choice's number, a seat or an
    adjective.
    """

    card: str = ""
    left: SeatId = ""
    right: SeatId = ""
    players: tuple[SeatId, ...] = ()
    """Who can be named. Fixed at the draw, or someone's going would void an answer already locked."""
    last_test: bool = False
    second_card: bool = False
    """It replaces one that too few partners answered, or that was passed for free."""
    answers: dict[SeatId, str] = field(default_factory=dict)
    guesses: dict[SeatId, str] = field(default_factory=dict)
    declined: dict[SeatId, Pawn] = field(default_factory=dict)
    """Each with their pawn as it was, in case the question is withdrawn."""
    hits: tuple[SeatId, ...] = ()
    revealed: tuple[SeatId, ...] = ()
    challenged: tuple[SeatId, ...] = ()
    shortlisted: bool = False
    """The table is so large that only a few of its players can be named."""
    drawn_partners: tuple[SeatId, ...] | None = None
    """In the Last Test of a large table, the only ones who take part."""
    sheets: dict[SeatId, dict[SeatId, str]] = field(default_factory=dict)
    """By author: their own answer under their own seat, and their guesses under the others'."""


@dataclass(frozen=True, slots=True)
class Team:
    """The cooperative game so far."""

    lineups: tuple[str, ...] = ()
    """For each question played, how many people and bots it was put to."""
    last_to_write: SeatId = ""
    """Round one terminal, who has the keyboard."""


@dataclass(frozen=True, slots=True)
class Practice:
    learner: SeatId
    stage: Literal["guessing", "answering", "last_test"] = "guessing"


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
    waiting: tuple[SeatId, ...] = ()
    """Who asked for time to think about it. Nobody else need answer."""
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
class TeamAsking:
    """In the cooperative game, everyone answers and guesses the others."""

    tag: Literal["team_asking"] = "team_asking"


@dataclass(frozen=True, slots=True)
class Over:
    winner: SeatId | None
    """Who passed the Last Test."""
    cause: Literal["time", "questions", "practice"] | None = None
    """What else brought it to a proper end."""
    tag: Literal["over"] = "over"


InTurn = Opening | Asking | Showing | Judging | Appeal | Truth | Scored
InChallenge = Debate | Ballot | Ruling
InLastTest = LastDeclines | LastAnswers | LastGuesses | LastReveal | LastChance | LastFailed
Phase = Interval | InTurn | InChallenge | InLastTest | TeamAsking | Over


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
    turns: tuple[str, ...] = ()
    """Each answer that has been revealed, as `turns.Turn` packs it."""
    language: str
    """The one in which adjectives are written."""
    fair_play: bool = False
    work_rules: bool = False
    moved: dict[SeatId, int] = field(default_factory=dict)
    """How far each pawn really went in the latest move, since the board's ends can cut one short."""
    team: Team | None = None
    """None in a race."""
    practice: Practice | None = None
    last_turn: bool = False
    """Time is up, and the game ends with this turn or question."""
    remarks: dict[SeatId, tuple[str, ...]] = field(default_factory=dict)
    """The occasions on which each bot has spoken up, so that it never repeats itself."""
    remarked_at: int = 0
    """The step of the latest remark. One bot at most speaks in each."""

    def enter(self, phase: Phase) -> "State":
        return replace(self, phase=phase, step=self.step + 1)

    def noting(self, **changes: Any) -> "State":
        """With these changes to the question on the table."""
        return replace(self, question=replace(self.question, **changes))

    def same(self, value: str, other: str) -> bool:
        """Whether these are one answer to the card on the table."""
        return value == other or (self.card.adjective and same_adjective(value, other, self.language))

    @property
    def board(self) -> tuple[Square, ...]:
        return all_about_you(self.layout) if self.work_rules else parse(self.layout)

    @property
    def card(self) -> Card:
        return self.pack.cards[self.question.card]

    @property
    def detectors(self) -> tuple[SeatId, ...]:
        """From the Questioned player's left. In the Last Test, the partners."""
        return self.ring.after(self.questioned)
