"""Who belongs to a room, and who is at its door."""

from dataclasses import dataclass, field
from typing import Literal

from engine.actions import SeatId


@dataclass(frozen=True, slots=True)
class Member:
    id: SeatId
    name: str
    """Empty once they have erased their profile."""
    keys: tuple[str, ...] = ()
    """The ids of the people whose devices open this seat, the earliest first."""
    lent_to: str = ""
    """The one among them that stands for a borrowed device."""
    rejoin: str = ""
    """The hash of their rejoin code."""
    preferences: dict[str, str] = field(default_factory=dict)
    """Kept here for those with no key, who have no profile to keep them in."""
    bot: str = ""
    """Its personality."""
    watching: bool = False
    online: bool = False
    away: bool = False
    missed: int = 0
    needed_since: float | None = None
    """When the room began to wait for them to reconnect."""
    gone: bool = False
    kept_out: bool = False
    removed: bool = False
    """The host sent them out, and they haven't been back."""
    device: SeatId = ""
    """For a guest, the member at whose device they sit."""
    expected: bool = False
    """The host has let them back, so the room's lock doesn't stop them."""
    overlooked: bool = False
    """Someone has left their device during this game, and may still be looking at it."""
    muted: tuple[SeatId, ...] = ()
    """Whose chat and reactions their device doesn't show."""
    erase_at: float = 0
    """When the seat is to be erased, unless somebody comes back to it first."""

    @property
    def here(self) -> bool:
        """A person who is connected and paying attention."""
        return self.online and not self.away


@dataclass(frozen=True, slots=True)
class Knock:
    """Someone outside says that a seat is theirs."""

    number: int
    seat: SeatId
    made: float
    """The date of the knock, or once it is let in, of that."""
    person: str = ""
    rejoin: str = ""
    """The hash of the code of a knocker with no device. Once they are let in, the one that the seat had."""
    answer: Literal["", "yes", "no"] = ""
    by: SeatId = ""
    told: tuple[str, ...] = ()
    """The people who opened the seat before, and who may undo it."""

    def lapsed(self, date: float) -> bool:
        return date - self.made >= (30 if self.answer == "yes" else 7) * 86_400
