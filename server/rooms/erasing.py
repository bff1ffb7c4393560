"""Erasing a seat, together with the profiles that lost devices have left on it."""

from functools import partial

from engine.actions import SeatId
from engine.room import members
from engine.room.state import Room, World
from server.rooms.registry import Rooms
from server.store.reader import Reader
from server.store.store import Store
from server.store.transactions import Write


def erase_seat(store: Store, room: Room, seat: SeatId, writes: list[Write], *, by: str | None = None) -> Room:
    """The profile of the person who does it is left to the caller."""
    others = (person for person in room.member(seat).keys if person != by)
    writes += [partial(_erase_unless_elsewhere, store, person, room.code) for person in others]
    return members.erase(room, seat)


def _erase_unless_elsewhere(store: Store, person: str, code: str) -> None:
    """One seat proves no right to a profile that has others."""
    with store.writing() as db:
        if not db.execute("SELECT 1 FROM seats WHERE person = ? AND code != ?", (person, code)).fetchall():
            store.delete_person(person)


async def finish_erasures(rooms: Rooms, date: float) -> None:
    """Those that had to wait until a knock could no longer be undone."""
    store = rooms.services.store
    search = partial(store.apart, partial(_rooms_due, date))
    for code in await rooms.services.jobs.in_thread(search):
        writes: list[Write] = []
        await rooms.change(code, partial(_erase_due, store, writes), also=writes)


def _rooms_due(date: float, reader: Reader) -> list[str]:
    # Asking for the few rooms with a date first spares SQLite from parsing all the others.
    query = """SELECT code FROM rooms WHERE room GLOB '*"erase_at":[1-9]*' AND json_valid(room) AND EXISTS (
        SELECT 1 FROM json_each(room, '$.members') WHERE json_extract(value, '$.erase_at') BETWEEN 1 AND ?)"""
    return [code for (code,) in reader.rows(query, date) or ()]


def _erase_due(store: Store, writes: list[Write], room: Room, world: World) -> Room:
    for member in room.members:
        if 0 < member.erase_at <= world.date:
            room = erase_seat(store, room.with_member(member.id, erase_at=0), member.id, writes)
    return room
