"""What a member can ask of a room, besides a move in its game. `rights` says who may, and what follows."""

from dataclasses import dataclass
from enum import IntEnum, auto

from engine.actions import SeatId
from engine.cards import Kind


class Verb(IntEnum):
    # Any member
    SIT = auto()
    WATCH = auto()
    LEAVE = auto()
    RETURN = auto()
    EXTEND = auto()
    SKIP = auto()
    ADD_PLAYER = auto()
    WRITE_CARD = auto()
    EDIT_CARD = auto()
    REMOVE_CARD = auto()
    LEAVE_OUT = auto()
    PUT_BACK = auto()
    TAKE_OVER = auto()
    # Whoever has the host's controls
    START = auto()
    REMATCH = auto()
    CLOSE = auto()
    END = auto()
    PAUSE = auto()
    RESUME = auto()
    SET = auto()
    SET_LANGUAGE = auto()
    TOGGLE_DECK = auto()
    MOVE_UP = auto()
    FIRST = auto()
    ADD_BOT = auto()
    FILL = auto()
    REMOVE = auto()
    # The host alone
    NAME_ROOM = auto()
    KEEP_OUT = auto()
    LET_IN = auto()
    LOCK = auto()
    UNLOCK = auto()
    HAND_OVER = auto()
    DELETE = auto()


@dataclass(frozen=True, slots=True)
class WriteCard:
    """A card as it was typed. Sent by itself, it is short for a WRITE_CARD command."""

    kind: Kind
    text: str
    choices: tuple[str, ...] = ()
    adjective: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    seat: SeatId = ""
    """Whom it concerns."""
    name: str = ""
    """The setting, deck, card or new player that it concerns."""
    value: str = ""
    cards: tuple[WriteCard, ...] = ()
