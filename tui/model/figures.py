"""Figures: what a page shows besides its words and choices.

A figure is frozen data: worded text, states, people, and the ids of the choices that it holds. Each medium
draws every kind. Equal figures draw alike, so one drawing can serve a whole table. The parts that a figure
has many of are tuples, which are several times quicker to make and to look up.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tui.model.people import Person

Mood = Literal["", "good", "bad", "suspense"]
Colour = Literal["ego", "melo", "duo"]
CharacterState = Literal["", "target", "tied", "picked", "cleared", "out", "found", "lost"]
AnswerState = Literal["", "own", "true", "close", "wrong"]


# Around the games


@dataclass(frozen=True, slots=True)
class Logo:
    tagline: str


@dataclass(frozen=True, slots=True)
class Way:
    """One way in, or a code, to be copied exactly."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Invitation:
    ways: tuple[Way, ...]
    qr: str = ""
    """The address to draw as a QR code, where there is room."""
    note: str = ""
    qr_first: bool = False
    """The page was opened for the QR code, so everything else gives way to it."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """How a game goes, in three steps."""

    title: str
    steps: tuple[str, ...]
    icons: tuple[str, ...]
    current: int | None = None
    """The step that the table is at."""


@dataclass(frozen=True, slots=True)
class Notes:
    """Lines of text under a heading."""

    heading: str
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Moment:
    """A result: larger than a prompt, and coloured by what it means."""

    headline: str
    mood: Mood
    line: str = ""
    grand: bool = False
    """It fills the screen: the headline is a word or a name in large letters, with confetti if it is good."""
    stars: int = 0
    gain: str = ""
    """Such as +1."""
    person: Person | None = None
    """Whose name the headline is, and so whose colour it takes."""


@dataclass(frozen=True, slots=True)
class Quote:
    """Someone's own words, or what is known of a bot. It must never look like a choice."""

    person: Person
    text: str
    label: str


@dataclass(frozen=True, slots=True)
class Crowd:
    """Some people, and what they have in common."""

    label: str
    people: tuple[Person, ...]


# Profiler


class Character(NamedTuple):
    number: int
    title: str
    about: str = ""
    icon: str = ""
    state: CharacterState = ""
    """`target` is the Profiler's secret. A card is `picked` until the verdict, then `cleared` and `out`."""
    note: str = ""
    """The state in a word or two."""
    voters: tuple[Person, ...] = ()
    yours: bool = False
    """The viewer's vote is on it."""
    choice: str = ""


@dataclass(frozen=True, slots=True)
class Characters:
    """Six to ten cards."""

    cards: tuple[Character, ...]
    described: bool = False
    """Players are asking who these are, so each `about` matters."""


@dataclass(frozen=True, slots=True)
class Spotlight:
    """One card, large."""

    card: Character


class Scale(NamedTuple):
    phrase: str
    value: int | None = None
    choices: tuple[str, ...] = ()
    """From -5 to +5, while this is the phrase being rated."""


@dataclass(frozen=True, slots=True)
class Scales:
    scales: tuple[Scale, ...]
    low: str
    high: str
    brief: bool = False
    """A reminder: each value beside its phrase is enough."""


@dataclass(frozen=True, slots=True)
class Rank:
    low: int
    title: str


@dataclass(frozen=True, slots=True)
class Ladder:
    """A team's score, to be counted up through the ranks. The lowest comes first."""

    score: int
    best: int
    ranks: tuple[Rank, ...]
    line: str
    """The score and its rank in words."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class PlayedRound:
    profiler: Person
    target: str
    icon: str
    points: int
    mood: Mood
    fate: str
    scales: tuple[Scale, ...]


@dataclass(frozen=True, slots=True)
class Rounds:
    rounds: tuple[PlayedRound, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """Scores over time, oldest first."""

    label: str
    scores: tuple[int, ...]
    best: int


# Caractère


class Square(NamedTuple):
    colour: Colour
    effect: Literal["plain", "jok", "forward", "back", "prems", "der", "last"]
    label: str
    """What it does, in at most seven columns."""
    meaning: str


class Pawn(NamedTuple):
    person: Person
    square: int
    joks: tuple[Colour, ...]
    turn: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    """When a pawn's square changes, a medium walks it there."""

    squares: tuple[Square, ...]
    pawns: tuple[Pawn, ...]
    start: str
    finish: str


@dataclass(frozen=True, slots=True)
class QuestionCard:
    colour: Colour
    heading: str
    """Its kind, and whose question it is."""
    text: str
    worth: str = ""
    person: Person | None = None
    credit: str = ""
    """Who wrote it, for a room's own card."""


class Answer(NamedTuple):
    label: str
    state: AnswerState = ""
    """`own` is the viewer's secret answer or guess, and `close` a synonym that counts."""
    people: tuple[Person, ...] = ()
    """Who guessed it."""
    person: Person | None = None
    """Whom it names."""
    number: int | None = None
    choice: str = ""


@dataclass(frozen=True, slots=True)
class Answers:
    """An EGO card's choices, up to 20 names, or the adjectives guessed."""

    answers: tuple[Answer, ...]
    printed: bool = False
    """They are the card's own choices."""


@dataclass(frozen=True, slots=True)
class Slot:
    person: Person
    state: Literal["hidden", "right", "wrong"] = "hidden"
    answer: str = ""
    note: str = ""
    """What was guessed, or by whom."""
    people: tuple[Person, ...] = ()
    """In the cooperative game, who guessed it."""


@dataclass(frozen=True, slots=True)
class Slots:
    """Answers that are turned over one by one."""

    slots: tuple[Slot, ...]
    line: str = ""
    needs: int = 0
    """How many must be right, if that matters."""


@dataclass(frozen=True, slots=True)
class Joks:
    label: str
    colours: tuple[Colour, ...]
    note: str


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    person: Person


@dataclass(frozen=True, slots=True)
class Podium:
    """Everyone, the best first. Places can be shared."""

    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    people: tuple[Person, ...]
    reason: str
    icon: str


@dataclass(frozen=True, slots=True)
class Awards:
    """They appear one at a time."""

    awards: tuple[Award, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    """Who reads whom: for each row's guesses at each column, how many were right and how many were made."""

    title: str
    people: tuple[Person, ...]
    counts: tuple[tuple[tuple[int, int], ...], ...]


Figure = (
    Logo
    | Invitation
    | Lesson
    | Notes
    | Moment
    | Quote
    | Crowd
    | Characters
    | Spotlight
    | Scales
    | Ladder
    | Rounds
    | Chart
    | Board
    | QuestionCard
    | Answers
    | Slots
    | Joks
    | Podium
    | Awards
    | Grid
)


def choices_in(figure: Figure) -> Iterator[str]:
    """The ids of the choices that a figure holds, which a medium doesn't list again."""
    match figure:
        case Characters():
            yield from (card.choice for card in figure.cards if card.choice)
        case Scales():
            yield from (choice for scale in figure.scales for choice in scale.choices)
        case Answers():
            yield from (answer.choice for answer in figure.answers if answer.choice)
