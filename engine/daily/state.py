"""Everything about a room's daily card, secrets included."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from engine.actions import SeatId
from engine.cards import Card
from engine.daily.schedule import Period, Schedule
from engine.game import Reading

CHARACTERS = 6
PHRASES = 2
KEPT_SECONDS = 7 * 24 * 3600
"""How long a card's answers outlast its closing."""

Stage = Literal["answering", "guessing", "closed"]
Rest = Literal["", "unanswered", "no_cards"]


@dataclass(frozen=True, slots=True)
class Reply:
    """One person's answer."""

    values: tuple[str, ...]
    """A choice's number or a seat. In Profiler, the two ratings."""
    target: int = 0
    """In Profiler, the number of the character that they rated."""
    line: str = ""


@dataclass(frozen=True, slots=True)
class Guess:
    reader: SeatId
    subject: SeatId
    values: tuple[str, ...]
    """What they guessed. In Profiler, the numbers struck out so far."""
    carried: int = 0
    """The squares of an unused guess, which ride on this one."""


@dataclass(frozen=True, slots=True)
class Deal:
    cards: tuple[Card, ...]
    """One question, or six characters and then two phrases."""
    names: tuple[SeatId, ...] = ()
    """Whom a MELO or DUO question can name."""
    authors: dict[str, SeatId] = field(default_factory=dict)
    """By card id, who wrote those that are the room's own."""

    @property
    def game(self) -> str:
        return "profiler" if self.cards[0].kind == "characters" else "caractere"


@dataclass(frozen=True, slots=True)
class DailyCard:
    number: int
    day: str
    turned: float
    seed: int
    deal: Deal
    answers_posted: bool = False
    """When it closes, its answers may go to the group's chat."""
    stage: Stage = "answering"
    closed: float | None = None
    replies: dict[SeatId, Reply] = field(default_factory=dict)
    passed: tuple[SeatId, ...] = ()
    guesses: tuple[Guess, ...] = ()
    of_day: int = 1
    """Its place among the cards that turned on its day."""

    def target_of(self, seat: SeatId) -> int:
        if self.deal.game != "profiler":
            return 0
        return Random(f"{self.seed}:target:{seat}").randint(1, CHARACTERS)

    def awaits_answer(self, seat: SeatId) -> bool:
        return self.stage == "answering" and seat not in self.replies and seat not in self.passed

    def guesses_by(self, reader: SeatId) -> list[Guess]:
        return [guess for guess in self.guesses if guess.reader == reader]

    def is_right(self, guess: Guess) -> bool:
        reply = self.replies[guess.subject]
        return self.points(guess) == CHARACTERS - 1 if reply.target else guess.values == reply.values

    def is_finished(self, guess: Guess) -> bool:
        target = self.replies[guess.subject].target
        return not target or str(target) in guess.values or self.is_right(guess)

    def points(self, guess: Guess) -> int:
        """Safe strikes in Profiler, and squares in Caractère."""
        if target := self.replies[guess.subject].target:
            return sum(value != str(target) for value in guess.values)
        return self.deal.cards[0].value + guess.carried if self.is_right(guess) else 0


@dataclass(frozen=True, slots=True)
class Tally:
    """A week's or a month's score. It holds no answer."""

    period: Period
    players: tuple[SeatId, ...] = ()
    steps: dict[SeatId, int] = field(default_factory=dict)
    """How far each pawn has moved in Caractère."""
    points: int = 0
    played_for: int = 0
    """The room's points in Profiler, and the most that it could have had."""
    readings: tuple[Reading, ...] = ()
    """Caractère's guesses."""

    @property
    def winners(self) -> tuple[SeatId, ...]:
        furthest = max(self.steps.values(), default=0)
        return tuple(seat for seat, steps in self.steps.items() if steps == furthest)


@dataclass(frozen=True, slots=True)
class Daily:
    schedule: Schedule = field(default_factory=Schedule)
    on: bool = False
    rests: Rest = ""
    next_turn: float | None = None
    """None while it is off or resting."""
    post_answers: bool = False
    turned: int = 0
    """How many cards ever have, which is the latest one's number."""
    last_game: str = ""
    unanswered: int = 0
    streak: int = 0
    """Cards running that nobody answered, and that two or more did. Today's is not counted yet."""
    tally: Tally | None = None
    last_tally: Tally | None = None
    """Of the latest week that ended with something played."""
    last_played: dict[SeatId, int] = field(default_factory=dict)
    """The value of `turned` when each last answered or guessed."""
    times_guessed: dict[SeatId, dict[SeatId, int]] = field(default_factory=dict)
    """By reader, then by subject."""
    carried: dict[SeatId, tuple[int, ...]] = field(default_factory=dict)
    """The squares that each of a person's unused guesses was worth."""
    cards: tuple[DailyCard, ...] = ()
    """Oldest first. Each is stored in a row of its own."""

    @property
    def open_cards(self) -> tuple[DailyCard, ...]:
        return tuple(card for card in self.cards if card.stage != "closed")

    @property
    def today(self) -> DailyCard | None:
        return self.cards[-1] if self.cards and self.cards[-1].stage == "answering" else None

    @property
    def due(self) -> float | None:
        """When there is next a card to turn, or answers to erase."""
        erasures = (card.closed + KEPT_SECONDS for card in self.cards if card.closed is not None)
        return min((*erasures, *([] if self.next_turn is None else [self.next_turn])), default=None)

    def holds_secret_of(self, seat: SeatId) -> bool:
        return any(seat in card.replies or card.guesses_by(seat) for card in self.open_cards)

    def with_card(self, card: DailyCard) -> "Daily":
        return replace(self, cards=tuple(card if old.number == card.number else old for old in self.cards))
