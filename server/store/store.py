"""Writing rooms and people. Every write is one transaction, on disk when it returns."""

from collections.abc import Iterable

from engine.room.state import Room
from server.store import daily, faults, outbox, snapshot, summary, tables
from server.store.people import KnownDevice, Person
from server.store.reader import Unloadable as Unloadable
from server.store.snapshot import PARTS
from server.store.tables import Table
from server.store.transactions import NotSaved, Transactions

_MAX_ROOMLESS_PEOPLE = 10_000
_ROOM_TABLES = tuple(table for table in tables.TABLES if table.belongs_to_a_room)


class Store(Transactions):
    def save(self, room: Room, before: Room | None) -> None:
        """`before` is the room as last saved. Only the parts that differ from it are written."""
        code = room.code
        with self.writing() as db:
            self._save_row(room, before)
            if before is None or room.memory is not before.memory:
                tables.MEMORIES.put(db, {"code": code, "memory": snapshot.dump_memory(room)})
            if _pack(room) is not _pack(before):
                self._delete(code, [tables.PACKS])
                if room.match:
                    tables.PACKS.put(db, {"code": code, "pack": snapshot.dump_pack(room)})
            if before is None or (room.members is not before.members and _ids(room) != _ids(before)):
                db.execute("DELETE FROM seats WHERE code = ?", (code,))
                for person in _ids(room):
                    tables.SEATS.put(db, {"person": person, "code": code})
            if room.former_codes != (before.former_codes if before else ()):
                db.execute("DELETE FROM former_codes WHERE code = ?", (code,))
                for former in room.former_codes:
                    tables.FORMER_CODES.put(db, {"former": former, "code": code})
            if daily.save(db, room, before) or (before is not None and _erases_something(room, before)):
                self._note_erasure()
            if outbox.save(db, room, before):
                self._note_erasure()

    def _save_row(self, room: Room, before: Room | None) -> None:
        row = {**summary.columns_of(room), "room": snapshot.dump_room(room), "game": snapshot.dump_game(room)}
        # Setting an indexed column rewrites a page of its index, even if the value is the same.
        if before is None or room.opener != before.opener:
            row["opener"] = room.opener
        if before is None:
            # Never in place of another room.
            statement = f"INSERT INTO rooms ({', '.join(row)}, code) VALUES ({'?, ' * len(row)}?)"
        else:
            statement = f"UPDATE rooms SET {' = ?, '.join(row)} = ? WHERE code = ?"
        self._db.execute(statement, (*row.values(), room.code))

    def set_aside(self, code: str) -> None:
        columns = ", ".join(tables.UNREADABLE.columns)
        try:
            with self.writing() as db:
                db.execute(
                    f"REPLACE INTO unreadable ({columns}) SELECT code, visited, {PARTS} WHERE code = ?",
                    (code,),
                )
                # Its other rows stay: the seats so that its players can be told, and the rest for a repair.
                self._delete(code, [tables.ROOMS, tables.MEMORIES, tables.PACKS])
        except NotSaved:
            self._unreadable.add(code)
            self.health.report(faults.damaged(self.path))
        else:
            if not self.health.damaged:
                self.health.report(faults.set_aside(self.path))

    def delete(self, *codes: str) -> None:
        with self.writing():
            for code in codes:
                self._delete(code, _ROOM_TABLES)

    def _delete(self, code: str, from_tables: Iterable[Table]) -> None:
        for table in from_tables:
            self.erase(f"DELETE FROM {table.name} WHERE code = ?", code)

    def save_person(self, person: Person, *devices: KnownDevice) -> None:
        with self.writing() as db:
            tables.PEOPLE.put(db, person.row())
            for device in devices:
                self.save_device(device)

    def save_device(self, device: KnownDevice) -> None:
        """If its key was another person's, it is theirs no longer."""
        with self.writing() as db:
            tables.DEVICES.put(db, device.row())

    def delete_device(self, key: str) -> None:
        with self.writing():
            self.erase("DELETE FROM devices WHERE key = ?", key)

    def delete_person(self, person_id: str) -> None:
        """With their devices. Their seats are part of each room, and go when that is changed."""
        with self.writing():
            self.erase("DELETE FROM devices WHERE person = ?", person_id)
            self.erase("DELETE FROM people WHERE id = ?", person_id)

    def expire_leftovers(self, before: float) -> None:
        """Rooms that were set aside, and people who are in no room, if last visited before this date."""
        roomless = "SELECT id FROM people WHERE id NOT IN (SELECT person FROM seats)"
        with self.writing() as db:
            self.delete(*_firsts(db.execute("SELECT code FROM unreadable WHERE visited < ?", (before,))))
            too_old = db.execute(f"{roomless} AND visited < ?", (before,)).fetchall()
            too_many = db.execute(f"{roomless} ORDER BY visited DESC LIMIT -1 OFFSET {_MAX_ROOMLESS_PEOPLE}")
            for person_id in _firsts([*too_old, *too_many]):
                self.delete_person(person_id)


def _firsts(rows: Iterable[tuple[str]]) -> list[str]:
    return [value for (value,) in rows]


def _pack(room: Room | None) -> object:
    return room.match.state.pack if room and room.match else None


def _ids(room: Room) -> set[str]:
    """Of the people who open its seats."""
    return {person for member in room.members for person in member.keys}


def _erases_something(room: Room, before: Room) -> bool:
    """Whether a name, a person's id or one of the room's own cards has gone."""

    def people(of: Room) -> set[str]:
        return {member.name for member in of.members if member.name and not member.bot} | _ids(of)

    if before.name not in ("", room.name):
        return True
    if room.members is not before.members and people(before) - people(room):
        return True
    cards, earlier = room.memory.own_cards, before.memory.own_cards
    return cards is not earlier and cards[: len(earlier)] != earlier
