"""A page: what a player is shown and offered at one moment.

Every medium works from it, so whatever one can do, the others can. No text here names a key or a button.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tui.model.figures import Figure, Lesson, choices_in
from tui.model.people import Person, Seat

Act = Callable[[], object]
"""It may return something to await. `Flow.attempt` runs it."""


# Not frozen, which would make it four times slower to build, a dozen times for each player and move.
@dataclass(slots=True)
class Choice:
    id: str
    """Says what it does, and is the only one on its page. A terminal finds its key by it."""
    label: str
    act: Act
    detail: str = ""
    number: int | None = None
    """In a numbered list, its number. On a scale, its value."""
    confirm: str = ""
    """If it can't be undone, what is said between choosing it and confirming it."""
    confirm_label: str = ""
    """What confirming does, such as "lock it in"."""
    ticked: bool | None = None
    main: bool = False
    """The obvious thing to do, or what the prompt is about."""
    icon: str = ""
    """An emoji, for a medium that can rely on them."""
    person: Person | None = None
    people: tuple[Person, ...] = ()
    """Faces to show on it, where there is space. Its words name them too."""
    badge: str = ""
    """What waits behind it. The detail starts with the same words."""
    values: tuple["Choice", ...] = ()
    """A setting's values, with the present one ticked. The setting's own act moves on to the next."""
    look: Literal["", "tab", "tiles", "row"] = ""
    """A `tab` is one of the room's parts, ticked while it is open. The others lay out a setting's values."""

    @property
    def value(self) -> str:
        return next((value.label for value in self.values if value.ticked), "")


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of text to type. What is half-typed is kept under its id."""

    id: str
    submit: Callable[[str], object]
    label: str
    """What submitting does."""
    limit: int = 200
    initial: str = ""
    masked: bool = False
    exact: bool = False
    """A name or a code, which nothing should correct."""
    finish: Choice | None = None
    """What an empty line does, if anything."""
    paste: Callable[[str], object] | None = None
    """Takes a text of several lines whole."""
    upload: Callable[[str, bytes], object] | None = None
    """Takes a file's name and content, in a medium that can send one."""
    aside: Choice | None = None
    """Offered while typing."""
    aside_adds_line: bool = False
    """Choosing the aside first submits whatever is still in the box."""


class Progress(NamedTuple):
    """A team's score so far."""

    score: int
    best: int


@dataclass(slots=True)
class Table:
    """What surrounds the lobby or a game."""

    shown: bool = False
    """The page comes with the clock, the seats and the chat."""
    seats: Sequence[Seat] = ()
    progress: Progress | None = None
    reveal: bool = False
    """A moment to react to."""
    title_is_topic: bool = False
    """Under a new title nothing carries over, so a line that happens to be the same is news again."""
    reactions: Sequence[Choice] = ()


@dataclass(slots=True)
class Turn:
    """What the game needs from this player, and who may look meanwhile."""

    urgent: bool = False
    """Play is waiting for this player."""
    reminder: str = ""
    """Says that play is waiting, on a page away from the table."""
    curtain: bool = False
    """On a shared device, the others are asked to look away."""
    secret: bool = False
    """On a shared device, the curtain is up and a secret shows."""


@dataclass(slots=True)
class Teaching:
    tip: str = ""
    """In practice, a word of advice."""
    lesson: Lesson | None = None
    """For someone's first game. It takes no key and covers nothing that they need in order to play."""
    put_lesson_away: Choice | None = None


@dataclass(slots=True)
class Page:
    id: str
    """A new id puts the cursor and the scroll back, and has plain mode read the page out."""
    title: str
    prompt: str = ""
    status: str = ""
    """Follows the prompt, and changes more often: who is being waited for."""
    text: Sequence[str] = ()
    """Paragraphs. One that starts with "- " is an item of a list."""
    figures: Sequence[Figure] = ()
    """From the top down."""
    choices: Sequence[Choice] = ()
    choices_label: str = ""
    """What choosing one does, such as "vote"."""
    scale: bool = False
    """The choices are -5 to +5."""
    default: Choice | None = None
    """How to go on without choosing."""
    commands: list[Choice] = field(default_factory=list)
    entry: Entry | None = None
    back: Act | None = None
    code: str = ""
    """The room's code in words, for a corner."""
    table: Table = field(default_factory=Table)
    turn: Turn = field(default_factory=Turn)
    teaching: Teaching = field(default_factory=Teaching)

    def offered(self) -> Iterator[Choice]:
        """Everything that can be chosen here, the values of settings included."""
        typing = (self.entry.finish, self.entry.aside) if self.entry else ()
        rest = (self.default, *self.commands, *typing, self.teaching.put_lesson_away, *self.table.reactions)
        for choice in (*self.choices, *rest):
            if choice:
                yield choice
                yield from choice.values

    def find(self, choice_id: str) -> Choice | None:
        return next((choice for choice in self.offered() if choice.id == choice_id), None)

    def listed_choices(self) -> list[Choice]:
        """Those that no figure holds."""
        held = {choice_id for figure in self.figures for choice_id in choices_in(figure)}
        return [choice for choice in self.choices if choice.id not in held]


def numbered(choices: Iterable[Choice]) -> list[Choice]:
    """Numbers the choices in place."""
    listed = list(choices)
    for number, choice in enumerate(listed, 1):
        choice.number = number
    return listed
