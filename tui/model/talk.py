"""What changes beside a page without changing it: the chat, the reactions and the clock."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.model.people import Person

REACTION_ICONS = {"laugh": "😂", "wow": "😮", "bravo": "👏", "ouch": "😬"}


class Remark(NamedTuple):
    """A line of chat in one reader's words. With no person, it is the room speaking."""

    number: int
    person: Person | None
    speaker: str
    """The person's name, which says so if they are a bot."""
    text: str


@dataclass(frozen=True, slots=True)
class Cheer:
    """A burst of one reaction."""

    number: int
    """Stays the same while the count grows."""
    reaction: str
    label: str
    icon: str
    count: int


class Voice(NamedTuple):
    """Who speaks in chat from this device."""

    speaker: Person
    others: tuple[Person, ...]
    """On a shared device, who else may speak now."""
    silenced: str = ""
    """Why nobody here may."""


class Clock(NamedTuple):
    seconds_left: float
    running: bool
