"""The scrapbook's rows. A room is loaded without them, and they are read a page at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from engine.actions import SeatId
from engine.scrapbook.entries import Moment, Result
from server.store import tables
from server.store.reader import Reader
from server.store.store import Store

T = TypeVar("T", Moment, Result)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Rows(Generic[T]):
    def __init__(self, kind: type[T], table: tables.Table, column: str) -> None:
        self._kind: Any = kind
        self._table, self._column = table, column

    def _parsed(self, text: str) -> T | None:
        """A garbled row costs only itself."""
        with suppress(ValidationError):
            entry: T = _adapter(self._kind).validate_json(text)
            return entry
        return None

    def _field(self, name: str) -> str:
        return f"CASE WHEN json_valid({self._column}) THEN json_extract({self._column}, '$.{name}') END"

    def count(self, reader: Reader, code: str) -> tuple[int, int]:
        """How many there are, and the highest number."""
        query = f"SELECT count(*), coalesce(max(number), 0) FROM {self._table.name} WHERE code = ?"
        rows = reader.rows(query, code)
        return rows[0] if rows else (0, 0)

    def read(
        self,
        reader: Reader,
        code: str,
        since: int = 0,
        *,
        unsealed_for: tuple[SeatId, ...] = (),
        numbers: tuple[int, ...] | None = None,
        source: str = "",
        naming: SeatId = "",
        skip: int = 0,
        most: int = -1,
    ) -> list[tuple[int, T]]:
        """Each with its number, the latest first. `source` is how theirs start, and `naming` is a seat.

        If they can't be read there are none, and the reader's health says why.
        """
        field, wanted = self._field, ["code = ?"]
        values: list[object] = [code]
        if self._kind is Moment:
            seats = ", ".join("?" * len(unsealed_for))
            wanted.append(f"({field('sealed')} IS NULL OR {field('subject')} IN ({seats}))")
            values += unsealed_for
        if numbers is not None:
            wanted.append(f"number IN ({', '.join('?' * len(numbers))})")
            values += numbers
        if source:
            wanted.append(f"instr({field('source')}, ?) = 1")
            values.append(source)
        if naming:
            wanted.append(f"? IN ({', '.join(map(field, ('subject', 'answer.player', 'left', 'right')))})")
            values.append(naming)
        query = f"SELECT number, {self._column} FROM {self._table.name} WHERE {' AND '.join(wanted)}"
        rows = reader.rows(f"{query} ORDER BY number DESC LIMIT ? OFFSET ?", *values, most, skip)
        found = ((number, self._parsed(text)) for number, text in rows or ())
        # Those from before `since` come last. Asked to leave them out, SQLite would parse every one.
        return [(number, entry) for number, entry in found if entry and entry.seats_made >= since]

    def put(self, store: Store, code: str, number: int, entry: T) -> None:
        text = _adapter(self._kind).dump_json(entry, exclude_defaults=True).decode()
        row: dict[str, tables.Value] = {"code": code, "number": number, self._column: text}
        if isinstance(entry, Result):
            row |= {"ended": entry.happened, "kind": entry.kind}
        else:
            row["happened"] = entry.happened
        with store.writing() as db:
            self._table.put(db, row)

    def delete(self, store: Store, code: str, number: int) -> None:
        with store.writing():
            store.erase(f"DELETE FROM {self._table.name} WHERE code = ? AND number = ?", code, number)

    def take_out(self, store: Store, code: str, mention: str, rest: Callable[[T], T | None]) -> None:
        """Each row that mentions this seat or card gives way to the `rest` of it. A garbled one goes."""
        query = f"SELECT number, {self._column} FROM {self._table.name} WHERE code = ?"
        with store.writing() as db:
            found = db.execute(f"{query} AND instr({self._column}, ?)", (code, f'"{mention}"')).fetchall()
            for number, text in found:
                self.delete(store, code, number)
                if (entry := self._parsed(text)) and (left := rest(entry)):
                    self.put(store, code, number, left)


RESULTS = Rows(Result, tables.RESULTS, "result")
MOMENTS = Rows(Moment, tables.MOMENTS, "moment")
