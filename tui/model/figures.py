"""Figures: what a page shows besides its words and choices.

A figure is frozen data: worded text, states, people, and the ids of the choices that it holds. Each medium
draws every kind. Equal figures draw alike, so one drawing can serve a whole table. They are named tuples,
which are several times quicker than dataclasses to make and to look up, but compare equal across kinds.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tui.model.people import Person

Mood = Literal["", "good", "bad", "suspense"]
Colour = Literal["ego", "melo", "duo"]
CharacterState = Literal["", "target", "tied", "picked", "cleared", "out", "found", "lost"]
AnswerState = Literal["", "own", "true", "close", "wrong"]


# Around the games


class Logo(NamedTuple):
    tagline: str


class Way(NamedTuple):
    """One way in, or a code, to be copied exactly."""

    label: str
    text: str


class Invitation(NamedTuple):
    ways: tuple[Way, ...]
    qr: str = ""
    """The address to draw as a QR code, where there is room."""
    note: str = ""
    qr_first: bool = False
    """The page was opened for the QR code, so everything else gives way to it."""


class Lesson(NamedTuple):
    """How a game goes, in three steps."""

    title: str
    steps: tuple[str, ...]
    icons: tuple[str, ...]
    current: int | None = None
    """The step that the table is at."""


class Notes(NamedTuple):
    """Lines of text under a heading."""

    heading: str
    lines: tuple[str, ...] = ()
    faces: tuple[tuple[Person, ...], ...] = ()
    """Whom each line is about, if they are about people. The lines name them too."""
    icon: str = ""


class Moment(NamedTuple):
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


class Quote(NamedTuple):
    """Someone's own words, or what is known of a bot. It must never look like a choice."""

    person: Person
    text: str
    label: str


class Crowd(NamedTuple):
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


class Characters(NamedTuple):
    """Six to ten cards."""

    cards: tuple[Character, ...]
    described: bool = False
    """Players are asking who these are, so each `about` matters."""


class Spotlight(NamedTuple):
    """One card, large."""

    card: Character


class Scale(NamedTuple):
    phrase: str
    value: int | None = None
    """While there are choices, it is the one given before going back a step."""
    choices: tuple[str, ...] = ()
    """From -5 to +5, while this is the phrase being rated."""


class Scales(NamedTuple):
    scales: tuple[Scale, ...]
    low: str
    high: str
    brief: bool = False
    """A reminder: each value beside its phrase is enough."""


class Rank(NamedTuple):
    low: int
    title: str


class Ladder(NamedTuple):
    """A team's score, to be counted up through the ranks. The lowest comes first."""

    score: int
    best: int
    ranks: tuple[Rank, ...]
    """A game that was ended early has none."""
    line: str
    """The score and its rank in words."""
    note: str = ""


class PlayedRound(NamedTuple):
    profiler: Person
    target: str
    icon: str
    points: int
    mood: Mood
    fate: str
    """It follows the Profiler's name."""
    scales: tuple[Scale, ...]
    explanation: str = ""
    """The Profiler's own words."""


class Rounds(NamedTuple):
    rounds: tuple[PlayedRound, ...]


class Chart(NamedTuple):
    """Scores over time, oldest first."""

    label: str
    scores: tuple[int, ...]
    best: int
    by_month: bool = False
    """They are not scores, and the label says what they are."""
    ticks: tuple[str, ...] = ()
    """A few letters to go under each score, such as its month."""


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


class Board(NamedTuple):
    """When a pawn's square changes, a medium walks it there."""

    squares: tuple[Square, ...]
    pawns: tuple[Pawn, ...]
    start: str
    finish: str
    only_a_picture: bool = False
    """Of places that the page also gives in words."""


class QuestionCard(NamedTuple):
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


class Answers(NamedTuple):
    """An EGO card's choices, up to 20 names, or the adjectives guessed."""

    answers: tuple[Answer, ...]
    printed: bool = False
    """They are the card's own choices."""


class Slot(NamedTuple):
    person: Person
    state: Literal["hidden", "right", "wrong"] = "hidden"
    answer: str = ""
    note: str = ""
    """What was guessed, or by whom."""
    people: tuple[Person, ...] = ()
    """In the cooperative game, who guessed it."""


class Slots(NamedTuple):
    """Answers that are turned over one by one."""

    slots: tuple[Slot, ...]
    line: str = ""
    needs: int = 0
    """How many must be right, if that matters."""
    right: int = 0
    """How many are, counting any that a challenge keeps out of view."""


class Joks(NamedTuple):
    label: str
    colours: tuple[Colour, ...]
    note: str
    names: tuple[str, ...] = ()
    """Each one's kind of question, in a plain word."""


class Place(NamedTuple):
    place: int
    person: Person


class Podium(NamedTuple):
    """Everyone, the best first. Places can be shared."""

    places: tuple[Place, ...]


class Award(NamedTuple):
    title: str
    people: tuple[Person, ...]
    reason: str
    icon: str


class Awards(NamedTuple):
    """They appear one at a time."""

    awards: tuple[Award, ...]


class Grid(NamedTuple):
    """Who reads whom: for each row's guesses at each column, how many were right and how many were made."""

    title: str
    people: tuple[Person, ...]
    counts: tuple[tuple[tuple[int, int], ...], ...]


# The scrapbook


class Bar(NamedTuple):
    person: Person
    value: int
    text: str
    """The value in a word or two, such as 61 or 7 of 9."""
    place: int = 0
    """From 1, if the bars are ranked. Places can be shared."""


class Bars(NamedTuple):
    title: str
    bars: tuple[Bar, ...]
    most: int
    """The value that fills a bar."""


class Postcard(NamedTuple):
    """A moment on a card."""

    caption: str
    """Where and when."""
    text: str
    """The question, or the character."""
    person: Person
    line: str
    """What they answered, and who knew."""
    ratings: tuple[tuple[str, str], ...] = ()
    """Each phrase with its signed value."""
    quote: str = ""
    """Their own words, in quotation marks."""
    footer: str = ""
    picture: bool = False
    """It is about to be shared, so a medium that can offers it as a picture."""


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
    | Bars
    | Postcard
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
