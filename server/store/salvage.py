"""Filling a new store with all that can be read from a damaged database."""

import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engine.room.state import Room
from server.store import format_1, snapshot, tables
from server.store.pages import Record
from server.store.snapshot import Snapshot
from server.store.store import Store
from server.store.tables import Column, Row, Table, Value

_BY_TAG: dict[Value, Table] = {table.name: table for table in tables.TABLES}
_FILLED_BY_SAVING = (tables.ROOMS, tables.MEMORIES, tables.PACKS, tables.SEATS, tables.FORMER_CODES)
_NOT_COPIED = (*_FILLED_BY_SAVING, tables.UNREADABLE, tables.FLAGS)
_CODE = re.compile("[A-Z]{6}")

Key = tuple[Value, ...]


@dataclass(slots=True)
class Outcome:
    rooms: int = 0
    people: int = 0
    lost_rooms: list[str] = field(default_factory=list)
    lost_games: list[str] = field(default_factory=list)
    """The codes of rooms that are back in their lobby."""
    lost_memories: list[str] = field(default_factory=list)
    lost_rows: dict[str, int] = field(default_factory=dict)
    """How many from each of the other tables."""


class _Found:
    """The records of a file, sorted into their tables."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.rows: dict[str, dict[Key, dict[str, Any]]] = {table.name: {} for table in tables.TABLES}
        self.traces: dict[str, dict[Key, dict[str, Any]]] = {table.name: {} for table in tables.TABLES}
        """What the indexes say of each row, which is how losses are known."""
        untagged = [record for record in records if not self._sort(record)]
        if not any(self.traces.values()):
            self._sort_format_1(untagged)

    def _sort(self, record: Record) -> bool:
        if record and (table := _BY_TAG.get(record[0])) and len(record) == len(table.columns) + 1:
            self._add(table, dict(zip(table.columns, record[1:], strict=True)))
            return True
        # An index's entry is its columns, the tag, and the row's number.
        if len(record) > 2 and isinstance(record[-1], int) and (table := _BY_TAG.get(record[-2])):
            for index in table.tagged_indexes:
                if len(index) == len(record) - 2:
                    self._add_trace(table, dict(zip(index, record, strict=False)))
                    return True
        return False

    def _add(self, table: Table, row: Row) -> None:
        self._add_trace(table, {name: row[name] for name in table.key})
        # A room is judged by whether it loads, since most of one is better than none.
        if table in _NOT_COPIED or _fits(table, row):
            self.rows[table.name][_key(table, row)] = dict(row)

    def _add_trace(self, table: Table, row: Row) -> None:
        if _fits(table, row):
            self.traces[table.name].setdefault(_key(table, row), {}).update(row)

    def _sort_format_1(self, records: list[Record]) -> None:
        rows, keys = format_1.recognised(records)
        for table, row in rows:
            self._add(table, row)
        for table, row in keys:
            self._add_trace(table, row)

    def codes(self) -> set[str]:
        """Of every room that any of its own rows mentions."""
        of_rooms = (self.traces[table.name] for table in tables.TABLES if table.belongs_to_a_room)
        traces = (trace for table in of_rooms for trace in table.values())
        return {trace["code"] for trace in traces if _CODE.fullmatch(trace.get("code", ""))}

    def parts(self, code: str) -> Snapshot | None:
        row = self.rows["unreadable"].get((code,))
        if (code,) in self.rows["rooms"]:
            row = {}
            for table in ("rooms", "memories", "packs"):
                row |= self.rows[table].get((code,), {})
        return Snapshot(row["room"], row["game"], row.get("memory"), row.get("pack")) if row else None


def _key(table: Table, row: Row) -> Key:
    return tuple(row[name] for name in table.key)


def _fits(table: Table, row: Row) -> bool:
    return all(_is_sound(value, table.columns[name]) for name, value in row.items())


def _is_sound(value: Value, column: Column) -> bool:
    if value is None:
        return column.default == "NULL"
    if column.type != "TEXT":
        return not isinstance(value, str) and math.isfinite(value)
    return isinstance(value, str) and "\0" not in value and (not column.json or _object(value) is not None)


def salvage(records: Iterable[Record], store: Store) -> Outcome:
    found, outcome = _Found(records), Outcome()
    with store.writing() as db:
        for code in sorted(found.codes()):
            parts = found.parts(code)
            room = _most_of(code, parts, outcome) if parts else None
            if room is None:
                outcome.lost_rooms.append(code)
            else:
                store.save(room, None)
                outcome.rooms += 1
        kept = {code for (code,) in db.execute("SELECT code FROM rooms")}
        for table in tables.TABLES:
            if table not in _NOT_COPIED:
                for row in _rows_to_copy(table, found, kept, outcome):
                    table.put(db, row)
    outcome.people = len(found.rows["people"])
    return outcome


def _rows_to_copy(table: Table, found: _Found, kept_rooms: set[str], outcome: Outcome) -> Iterable[Row]:
    """A lost row is made again from its indexes, if they hold all of it that has no default."""
    rows = found.rows[table.name]
    needed = {name for name, column in table.columns.items() if column.default is None}
    for key, trace in found.traces[table.name].items():
        row = rows.get(key, trace)
        if table.belongs_to_a_room and row["code"] not in kept_rooms:
            continue
        # The schedule that would erase their answers in time was part of the room's memory.
        if table is tables.DAILY_CARDS and row["code"] in outcome.lost_memories:
            continue
        if key not in rows:
            outcome.lost_rows[table.name] = outcome.lost_rows.get(table.name, 0) + 1
        if needed <= row.keys():
            yield row


def _most_of(code: str, parts: Snapshot, outcome: Outcome) -> Room | None:
    """The whole room if it loads, or else the room without its game, its memory, or both."""
    fields = _object(parts.room)
    if fields is None or fields.get("code") != code:
        return None
    lobby = json.dumps({**fields, "match": None, "paused": False, "clocks": {}})
    for no_game, no_memory in ((False, False), (False, True), (True, False), (True, True)):
        # Loading raises anything at all for a room that is unreadable.
        with suppress(Exception):
            room = snapshot.load(
                replace(
                    parts, room=lobby if no_game else parts.room, memory="{}" if no_memory else parts.memory
                )
            )
            if no_game:
                outcome.lost_games.append(code)
            if no_memory:
                outcome.lost_memories.append(code)
            return room
    return None


def _object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, TypeError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None
