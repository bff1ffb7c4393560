"""The one way between a player's interface and the hub: updates come in, requests go out.

A request is awaited, since it may have to reach the disk. It either happens whole or raises a Refusal.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from engine.actions import Event, SeatId
from engine.cards import Card, Kind
from engine.room.claims import Claim
from engine.room.commands import WriteCard
from engine.room.reducer import Request
from engine.room.view import RoomView
from tui.model.daily import DailyLink
from tui.model.moderation import ModerationLink
from tui.model.posts import PostsLink
from tui.model.scrapbook import ScrapbookLink

Stage = Literal["password", "duplicate", "name", "linking", "home", "claim", "knocking", "room", "closed"]
Keeping = Literal["mine", "both_mine", "borrowed"]
"""With "both_mine", the device's present owner is the same person, and their rooms come along."""
Waiting = Literal["", "turn", "knock", "let_in", "card"]
REACTIONS = ("laugh", "wow", "bravo", "ouch")


@dataclass(frozen=True, slots=True)
class ChatLine:
    """A player's text, or a code for each reader's own language. With no seat, it is the room speaking."""

    number: int
    seat: SeatId | None
    said: str | Event


@dataclass(frozen=True, slots=True)
class Burst:
    """One reaction, and how often it has been sent in the last few seconds."""

    reaction: str
    count: int
    number: int
    """Stays the same while the count grows."""


@dataclass(frozen=True, slots=True)
class RoomEntry:
    code: str
    name: str
    names: tuple[str, ...]
    here: tuple[str, ...]
    playing: str | None
    """The game under way."""
    waiting: Waiting
    lasting: bool


@dataclass(frozen=True, slots=True)
class Offer:
    """What a private code would open on this device."""

    name: str
    whole_person: bool
    """Or else just one seat."""
    has_seat: bool
    owner: str
    """Whose the device is now, if they have any rooms."""
    two_ways_back: bool = False
    """Each has saved one, and a person has only one."""


@dataclass(frozen=True, slots=True)
class DeviceEntry:
    id: str
    kind: str
    days_unused: int
    this: bool
    only_in: str
    """The room's name or code, if it opens just their seat there."""
    borrowed: bool


@dataclass(frozen=True, slots=True)
class Knock:
    """Someone outside says that this seat is theirs."""

    number: int
    seat: SeatId
    by: SeatId = ""
    """Who let them in."""


class HeldSeat(NamedTuple):
    """Someone who plays on this device."""

    seat: SeatId
    may_speak: bool
    rejoin_code: str = ""
    """Known only to the connection that it was made for."""
    may_answer: bool = False
    """With several seats held, they have something to answer in the open, such as a vote to change."""
    secret_due: bool = False


@dataclass(frozen=True, slots=True)
class PastedCards:
    cards: tuple[WriteCard, ...]
    left_out: tuple[tuple[str, str], ...]
    """Each line that is no card, with the code of its reason."""


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    answer: str = ""
    """To the last question about it."""


@dataclass(frozen=True, slots=True)
class FileQuestion:
    """Where in a file the cards are, when that isn't clear."""

    topic: str
    options: tuple[tuple[str, str, str], ...]
    """Each one's answer, its name in the file, and an example."""


# Not frozen, which would make it four times slower to build, for each player and move.
@dataclass(slots=True)
class Update:
    """Equal updates give the same page, so what changes too often for that is left out of the comparison."""

    stage: Stage
    local: bool
    name: str
    keyed: bool
    """An SSH key or a browser's cookie brings them back."""
    preferences: dict[str, str]
    chat_limit: int
    borrowed: bool = False
    way_back_state: Literal["", "kept", "declined"] = ""
    link_code: str = ""
    """The one that was made here, for as long as it works."""
    offer: Offer | None = None
    learned: frozenset[str] = frozenset()
    """The games that they have played to the end, or whose lesson they have put away."""
    notice: Event | None = None
    """News that no request of the player's was waiting for. Once closed, it says why."""
    wants: str = ""
    """Before they are in, the code in the link or command that they came by. It may be no room's."""
    rooms: tuple[RoomEntry, ...] = ()
    claim: Claim | None = None
    knock: int = 0
    """The number of their own knock."""
    knock_code: str = ""
    """For a knocker with no device, the rejoin code that will open the seat."""
    room: RoomView | None = None
    """With several seats held, `you` is the one that play waits for, and the game is a spectator's."""
    held: tuple[HeldSeat, ...] = ()
    """The device's owner first. A shared screen holds none."""
    curtain: SeatId | None = None
    """On a shared device, whose secret comes next. Once it is lifted, the view is theirs."""
    knocks: tuple[Knock, ...] = ()
    let_in: tuple[Knock, ...] = ()
    """Knocks for their own seat that somebody else has answered."""
    invitation: str = ""
    """The ssh command for friends, if they can reach that door."""
    way_back: str = ""
    """The ssh command for whoever is reading."""
    link: str = ""
    """The room's address for browsers, if the server has that door."""
    screens: int = 0
    """How many shared screens show the room."""
    code_hidden: bool = False
    """The shared screens don't show the way in, so theirs have no invitation, link or code."""
    mixed_languages: bool = False
    days_kept: int = 0
    """How long the room lasts after its last visit."""
    half_hours_to_card: int = 0
    """It changes so that "in 3 hours" is redrawn."""
    cannot_save: bool = False
    """The game waits for the disk, and its clock stands still."""
    seconds_left: float | None = field(default=None, compare=False)
    chat: tuple[ChatLine, ...] = field(default=(), compare=False)
    bursts: tuple[Burst, ...] = field(default=(), compare=False)

    @property
    def shared_screen(self) -> bool:
        return self.room is not None and not self.held

    @property
    def shared_device(self) -> bool:
        return len(self.held) > 1


class Link(Protocol):
    @property
    def daily(self) -> DailyLink: ...

    @property
    def posts(self) -> PostsLink: ...

    @property
    def scrapbook(self) -> ScrapbookLink: ...

    @property
    def moderation(self) -> ModerationLink: ...

    def listen(self, on_change: Callable[[], None]) -> None:
        """`on_change` runs in the task of whoever caused the change, so it should only schedule work."""

    def update(self) -> Update:
        """Its room is the very same object until the room changes."""

    def close(self, why: Event | None = None) -> None:
        """Never refused, and nobody need wait for it."""

    def cards_in_play(self) -> tuple[Card, ...]:
        """Those from the decks. It is the same object until the room's settings change."""

    def export_cards(self, *, everyones: bool) -> str:
        """The room's own cards as a deck file: those written here, or for the host everyone's."""

    def drafts(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """What `keep_drafts` was last given for the seats held: of the game, and of cards."""

    async def keep_drafts(self, seat: SeatId, parts: dict[str, list[str]], *, of_game: bool) -> None: ...

    async def search_cards(self, matches: Callable[[Card], bool]) -> frozenset[str]:
        """The ids of those in any deck, so that the result outlasts a change of settings."""

    async def read_cards(self, kind: Kind, text: str, *, adjective: bool) -> PastedCards:
        """What a pasted list would become. Nothing is written."""

    async def read_file(self, kind: Kind, file: Upload, *, adjective: bool) -> PastedCards | FileQuestion:
        """`kind` is for a file that names none."""

    async def leave_out(self, seat: SeatId, card_id: str) -> Event | None:
        """Gives a warning if too few cards are left."""

    async def remove_card(self, card_id: str) -> None: ...

    async def undo_removal(self) -> None: ...

    async def give_password(self, password: str) -> None: ...

    async def resolve_duplicate(self, *, move_here: bool) -> None: ...

    async def give_name(self, name: str) -> None:
        """The first name, a new one, or another for a room in which theirs is taken."""

    async def prefer(self, setting: str, value: str) -> None:
        """An empty value leaves it to the device again."""

    async def mark_learned(self, game: str) -> None: ...

    async def erase_profile(self) -> None: ...

    async def new_room(self, language: str) -> None: ...

    async def practise(self, language: str, game: str) -> None: ...

    async def join(self, code: str) -> None:
        """Takes a room's code or a private one, alone or in its link."""

    async def show_room(self, code: str) -> None:
        """From home, become a shared screen for that room."""

    async def knock(self) -> None: ...

    async def withdraw_knock(self) -> None: ...

    async def review_knock(self, number: int, *, undo: bool) -> None: ...

    def addresses(self) -> tuple[str, str]:
        """The server's link and ssh command, for no room in particular. Either may be empty."""

    def devices(self) -> tuple[DeviceEntry, ...]: ...

    def count_rooms(self) -> int: ...

    async def make_link(self, seat: SeatId | None = None) -> None:
        """The code comes in the next update."""

    async def accept_link(self, keeping: Keeping) -> None: ...

    async def new_way_back(self) -> str:
        """The code, which can't be shown again."""

    async def decline_way_back(self) -> None: ...

    async def sign_out(self, device_id: str = "") -> None:
        """By default, this device."""

    async def rename_in_rooms(self) -> tuple[str, ...]:
        """Gives the rooms in which it couldn't be done."""

    async def take_name_back(self) -> None: ...

    async def go_home(self) -> None: ...

    async def send(self, request: Request, seat: SeatId | None = None) -> None:
        """In the name of one of the seats held. By default, of whichever may make the request."""

    async def write_cards(self, written: tuple[WriteCard, ...]) -> None:
        """All of them or none."""

    async def say(self, text: str, seat: SeatId | None = None) -> None: ...

    async def react(self, reaction: str) -> None: ...

    async def answer_knock(self, number: int, *, let_in: bool) -> None: ...

    async def new_rejoin_code(self, seat: SeatId | None = None) -> None: ...

    async def pass_to(self, seat: SeatId) -> None:
        """On a shared device, `you` stands for this seat until it has answered."""

    async def lift_curtain(self) -> None: ...

    async def hide_code(self, *, hidden: bool) -> None: ...

    async def close_screens(self) -> None: ...
