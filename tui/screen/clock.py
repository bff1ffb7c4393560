"""The clock beside the prompt. It ticks coarsely and by itself, since each tick goes to every player."""

from math import ceil

from engine.room.view import RoomView
from tui.screen.lines import BLANK, Line, Span

_KEY = "clock"
_EXACT_SECONDS = 10


def _step(left: float) -> int:
    return 1 if left <= _EXACT_SECONDS else 5 if left <= 60 else 30


def shown_seconds(left: float) -> int:
    return ceil(left / _step(left)) * _step(left)


def _span(left: float) -> Span:
    seconds = shown_seconds(max(0, left))
    return Span(f" {seconds // 60}:{seconds % 60:02} ", "bad" if seconds <= _EXACT_SECONDS else "dim", _KEY)


def draw(room: RoomView) -> Line:
    return BLANK if room.seconds_left is None or room.timer == "beat" else (_span(room.seconds_left),)


def redrawn(rows: list[Line], left: float) -> list[Line]:
    """The same screen, a little later."""
    return [
        tuple(_span(left) if span.key == _KEY else span for span in row)
        if any(one.key == _KEY for one in row)
        else row
        for row in rows
    ]


def running(room: RoomView | None) -> float | None:
    """The seconds left, if they are on show and running out."""
    return room.seconds_left if room and draw(room) and not room.paused and not room.too_few_players else None


def next_tick(left: float) -> float | None:
    return left - shown_seconds(left) + _step(left) if left > 0 else None
