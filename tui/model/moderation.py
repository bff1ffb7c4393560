"""The part of the link for when someone spoils a room."""

from typing import Literal, NamedTuple, Protocol

from engine.actions import SeatId


class Reportable(NamedTuple):
    """Something that a member wrote, and that this player has been shown."""

    author: SeatId
    kind: Literal["name", "line", "card"]
    text: str
    id: str = ""
    """A line's number, or a card's id."""


class ModerationLink(Protocol):
    def notice(self) -> str:
        """From whoever runs the server, like `contact`. Either may be empty."""

    def contact(self) -> str: ...

    def muted(self) -> tuple[SeatId, ...]: ...

    def departed(self) -> tuple[SeatId, ...]:
        """The people who have left the room, the last to have joined it first."""

    def is_kept_out(self, seat: SeatId) -> bool: ...

    def guarded(self) -> bool:
        """Whether new people have to knock."""

    def reportable(self, seat: SeatId) -> tuple[Reportable, ...]: ...

    def writings(self, seat: SeatId) -> tuple[tuple[SeatId, ...], int]:
        """Whose writings `remove_writings` would take, and how many cards that is."""

    async def mute(self, seat: SeatId, *, muted: bool) -> None: ...

    async def report(self, what: Reportable) -> None: ...

    async def remove_writings(self, seat: SeatId) -> None:
        """Of someone who is kept out. This and the rest are for the host."""

    async def open_door(self) -> None: ...

    async def replace_code(self) -> None: ...
