"""The one way between a player's interface and the hub: updates come in, requests go out.

Every request either happens whole or raises a Refusal.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from engine.actions import Event, SeatId
from engine.room.claims import Claim
from engine.room.reducer import Request
from engine.room.view import RoomView

Stage = Literal["password", "duplicate", "name", "home", "claim", "knocking", "room", "closed"]
REACTIONS = ("laugh", "wow", "bravo", "ouch")


@dataclass(frozen=True, slots=True)
class ChatLine:
    """A player's text, or a code for each reader's own language. With no seat, it is the room speaking."""

    number: int
    seat: SeatId | None
    said: str | Event


@dataclass(frozen=True, slots=True)
class RoomEntry:
    code: str
    names: tuple[str, ...]
    playing: str | None
    """The game under way."""


@dataclass(frozen=True, slots=True)
class Knock:
    """Someone outside says that this seat is theirs."""

    number: int
    seat: SeatId


@dataclass(frozen=True, slots=True)
class Update:
    stage: Stage
    local: bool
    name: str
    keyed: bool
    preferences: dict[str, str]
    chat_limit: int
    notice: Event | None = None
    """News that no request of the player's was waiting for. Once closed, it says why."""
    rooms: tuple[RoomEntry, ...] = ()
    claim: Claim | None = None
    room: RoomView | None = None
    chat: tuple[ChatLine, ...] = ()
    knocks: tuple[Knock, ...] = ()
    invitation: str = ""
    rejoin_code: str = ""
    """Known only to the connection that it was made for."""
    curtain: SeatId | None = None
    """On a shared terminal, whose secret comes next. The view is a spectator's until it is lifted."""


class Link(Protocol):
    def listen(self, on_change: Callable[[], None]) -> None:
        """`on_change` runs in the task of whoever caused the change, so it should only schedule work."""

    def update(self) -> Update: ...

    def give_password(self, password: str) -> None: ...

    def resolve_duplicate(self, *, move_here: bool) -> None: ...

    def give_name(self, name: str) -> None:
        """The first name, a new one, or another for a room in which theirs is taken."""

    def prefer(self, setting: str, value: str) -> None: ...

    def erase_profile(self) -> None: ...

    def new_room(self, language: str) -> None: ...

    def practise(self, language: str) -> None: ...

    def join(self, code: str) -> None:
        """Takes a room code or a rejoin code."""

    def knock(self) -> None: ...

    def take_name_back(self) -> None: ...

    def go_home(self) -> None: ...

    def send(self, request: Request) -> None: ...

    def say(self, text: str) -> None: ...

    def react(self, reaction: str) -> None: ...

    def answer_knock(self, number: int, *, let_in: bool) -> None: ...

    def new_rejoin_code(self) -> None: ...

    def delete_room(self) -> None: ...

    def lift_curtain(self) -> None: ...

    def close(self, why: Event | None = None) -> None: ...
