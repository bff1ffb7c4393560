"""What passes between a game and its players: prompts out, answers in, events and refusals back.

All of it is codes and parameters. The words live in the interface's catalogues.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from engine.cards import Text
from engine.text import clean

SeatId = str

YES = "yes"
NO = "no"
NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Who:
    """A parameter that each screen turns into a name."""

    seat: SeatId


Param = str | int | Who | Text | tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Every event is public."""

    code: str
    params: dict[str, Param] = field(default_factory=dict)


class Refusal(Exception):
    """A request that changed nothing, and why."""

    def __init__(self, code: str, **params: Param) -> None:
        super().__init__(code)
        self.code = code
        self.params = params


class Answer(NamedTuple):
    """A move. It names its prompt, so one that comes late or twice is refused."""

    prompt: str
    values: tuple[str, ...] = (YES,)


class Prompt(NamedTuple):
    """Something that a seat may do now. It takes one value for each of its parts."""

    id: str
    kind: str
    choices: tuple[str, ...] = (YES,)
    parts: tuple[str, ...] = ("",)
    defaults: tuple[str, ...] = ()
    text_limit: int = 0
    """Above zero, the value is free text of at most this length and not one of the choices."""
    needed: bool = True
    """Play waits for it."""
    excused: bool = False
    """Play waits for it, but silence is a fair answer, so a time-out is nobody's fault."""
    secret: bool = False
    """On a shared terminal, the others look away."""
    barred: Mapping[str, str] = {}
    """Values that a player may well try, each with its own refusal."""

    def accept(self, values: tuple[str, ...]) -> tuple[str, ...]:
        if len(values) != len(self.parts):
            raise Refusal("not_a_choice")
        if self.text_limit:
            return tuple(checked_text(value, self.text_limit) for value in values)
        for value in values:
            if value not in self.choices:
                raise Refusal(self.barred.get(value, "not_a_choice"))
        return values


def checked_text(text: str, limit: int) -> str:
    text = clean(text)
    if not text:
        raise Refusal("empty")
    if len(text) > limit:
        raise Refusal("too_long", limit=limit)
    return text


class Signal(Enum):
    """What the room tells a game. The last three concern no one seat."""

    JOINED = "joined"
    BOT_JOINED = "bot_joined"
    LEFT = "left"
    AWAY = "away"
    BACK = "back"
    TIMEOUT = "timeout"
    LAST_CALL = "last_call"
    END = "end"


TimerKind = Literal["beat", "countdown", "clock"]


class Timer(NamedTuple):
    """A beat paces a reveal, unseen. A countdown shows and is the same at every pace. A clock follows the
    room's pace (its seconds are the relaxed ones) and can be extended. A new id restarts it."""

    id: str
    kind: TimerKind
    seconds: float
