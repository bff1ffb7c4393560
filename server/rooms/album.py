"""A room's scrapbook as one HTML file."""

from engine.room.state import Room
from engine.scrapbook import keeping
from server.rooms.sums import every, months
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS
from tui.album.document import Contents, render
from tui.languages.words import Words


def written(reader: Reader, room: Room, since: int, zone: str, words: Words) -> str:
    contents = Contents(
        name=room.name,
        zone=zone,
        results=every(RESULTS, reader, room.code, since, latest_first=True),
        moments=list(every(MOMENTS, reader, room.code, since, latest_first=True)),
        months=months(reader, room.code, since, zone, keeping.unranked(room)),
        earlier=keeping.earlier(room, since),
    )
    return render(contents, words)


def album(reader: Reader, room: Room) -> str:
    """The whole of it, in the room's language."""
    words = Words(room.language, names={member.id: member.name for member in room.members})
    return written(reader, room, 0, room.memory.daily.schedule.zone, words)
