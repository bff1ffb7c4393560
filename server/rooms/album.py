"""A room's scrapbook as one HTML file."""

from engine.room.state import Room
from engine.scrapbook import keeping
from server.rooms.sums import months
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS
from tui.album.document import Contents
from tui.album.document import render as render
from tui.languages.words import Words


def contents(reader: Reader, room: Room, since: int, zone: str) -> Contents:
    return Contents(
        name=room.name,
        zone=zone,
        results=[result for _, result in RESULTS.read(reader, room.code, since)],
        moments=[moment for _, moment in MOMENTS.read(reader, room.code, since)],
        months=months(reader, room.code, since, zone),
        earlier=keeping.earlier(room, since),
    )


def album(reader: Reader, room: Room) -> str:
    """The whole of it, in the room's language."""
    words = Words(room.language, names={member.id: member.name for member in room.members})
    return render(contents(reader, room, 0, room.memory.daily.schedule.zone), words)
