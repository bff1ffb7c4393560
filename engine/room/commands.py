"""What a member can ask of a room, besides a move in its game."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.actions import SeatId
from engine.cards import Kind


class Verb(Enum):
    # Any member
    SIT = auto()
    WATCH = auto()
    LEAVE = auto()
    RETURN = auto()
    EXTEND = auto()
    SKIP = auto()
    REMOVE_CARD = auto()
    # Whoever has the host's controls
    START = auto()
    REMATCH = auto()
    CLOSE = auto()
    END = auto()
    PAUSE = auto()
    RESUME = auto()
    SET = auto()
    TOGGLE_DECK = auto()
    MOVE_UP = auto()
    FIRST = auto()
    ADD_BOT = auto()
    FILL = auto()
    ADD_PLAYER = auto()
    REMOVE = auto()
    KEEP_OUT = auto()
    LOCK = auto()
    UNLOCK = auto()
    HAND_OVER = auto()


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    seat: SeatId = ""
    """Whom it concerns."""
    name: str = ""
    """The setting, deck, card or new player that it concerns."""
    value: str = ""


@dataclass(frozen=True, slots=True)
class WriteCard:
    kind: Kind
    text: str
    choices: tuple[str, ...] = ()
    adjective: bool = False
