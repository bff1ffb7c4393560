"""Who reads whom: how often each player guessed each other right."""

from collections import Counter
from collections.abc import Sequence

from engine.actions import SeatId
from engine.game import Reading
from tui.model.figures import Figure, Grid
from tui.model.presenter import RoomPresenter

_MOST_PLAYERS = 20


def _most_active(readings: Sequence[Reading]) -> list[SeatId]:
    """A room can have seen more people than a grid holds."""
    activity: Counter[SeatId] = Counter()
    for reading in readings:
        activity.update({reading.reader: reading.asked, reading.subject: reading.asked})
    most = {seat for seat, _ in activity.most_common(_MOST_PLAYERS)}
    return [seat for seat in activity if seat in most]


def grid(presenter: RoomPresenter, readings: Sequence[Reading]) -> list[Figure]:
    seats = sorted(_most_active(readings), key=lambda seat: presenter.words.name(seat).casefold())
    counts = {(reading.reader, reading.subject): (reading.right, reading.asked) for reading in readings}
    rows = tuple(tuple(counts.get((reader, subject), (0, 0)) for subject in seats) for reader in seats)
    return [Grid(presenter.words("caractere.grid.title"), presenter.people(seats), rows)] if seats else []
