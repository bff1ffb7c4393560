"""A page: what a player is shown and offered at one moment.

The full screen and plain mode both work from it, so whatever one can do, the other can.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.actions import SeatId
from tui.screen.lines import BLANK, Block, Line

Act = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Choice:
    key: str
    label: str
    act: Act
    detail: str = ""
    confirm: str = ""
    """If it can't be undone, what the full screen asks between choosing it and Enter."""
    ticked: bool | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of text to type. What is half-typed is kept under its id."""

    id: str
    submit: Callable[[str], object]
    limit: int = 200
    initial: str = ""
    masked: bool = False
    aside: Choice | None = None
    """Offered on Tab, since letters are taken."""


@dataclass(frozen=True, slots=True)
class Look:
    """What a picture is drawn to."""

    width: int
    height: int
    cursor: str = ""
    """The key of the choice under the cursor."""
    positions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Picture:
    """What the full screen draws, plain mode says."""

    draw: Callable[[Look], Block]
    describe: Callable[[], list[str]]
    shows_choices: bool = False
    positions: Mapping[str, int] = field(default_factory=dict)
    """Where things stand. The screen walks them there a step at a time."""


@dataclass(frozen=True, slots=True)
class Badge:
    """What a game adds to a name in the list of players."""

    mark: Line = BLANK
    before: Line = BLANK
    after: Line = BLANK


@dataclass(slots=True)
class Page:
    id: str
    """A new id puts the cursor and the scroll back, and has plain mode read the page out."""
    title: str
    prompt: str = ""
    status: str = ""
    """Follows the prompt, and changes more often: who is being waited for."""
    text: Sequence[str] = ()
    picture: Picture | None = None
    choices: Sequence[Choice] = ()
    choices_label: str = ""
    scale: bool = False
    """The choices are -5 to +5, in a row."""
    commands: list[Choice] = field(default_factory=list)
    default: Choice | None = None
    """What Enter does while no choice is under the cursor."""
    entry: Entry | None = None
    back: Act | None = None
    at_table: bool = False
    """Shown with the players and the chat."""
    banner: Line = BLANK
    badge: Callable[[SeatId], Badge] | None = None
    reveal: bool = False
    """A moment to react to."""
    reactions: Sequence[Choice] = ()
    """Those of the commands that the full screen lists under the chat."""
    legend: Line = BLANK
    """Explains the badges."""
    tall: bool = False
    """The picture matters more than the list of players."""
    urgent: bool = False
    """Play is waiting for this player."""


def numbered(choices: Sequence[Choice]) -> list[Choice]:
    return [
        Choice(str(at), one.label, one.act, one.detail, one.confirm, one.ticked)
        for at, one in enumerate(choices, 1)
    ]
