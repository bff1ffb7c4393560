"""What players have reported. It is the only chat that is ever stored."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Literal

from server.store.reader import Reader
from server.store.store import Store
from server.store.tables import REPORTS

DAYS_KEPT = 30
_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Complaint:
    kind: Literal["name", "line", "card"]
    text: str
    author: str
    people: list[str]
    """The ids of those whose devices opened the author's seat, which is what a ban takes."""
    room_name: str
    card: str = ""
    """A card's id."""


@dataclass(frozen=True, slots=True)
class Report:
    number: int
    code: str
    made: float
    closed: float | None
    reporter: str
    """A short hash, for the limit on reports."""
    complaint: Complaint


def kept(reader: Reader, date: float) -> list[Report]:
    """The oldest first. A server that is stopped hasn't erased those that have run out."""
    return _where(reader, "made > ?", date - DAYS_KEPT * _DAY)


def of_last_day(reader: Reader, reporter: str, date: float) -> list[Report]:
    return _where(reader, "reporter = ? AND made > ?", reporter, date - _DAY)


def count_open(reader: Reader, date: float) -> int:
    return len(_where(reader, "closed IS NULL AND made > ?", date - DAYS_KEPT * _DAY))


def _where(reader: Reader, condition: str, *values: object) -> list[Report]:
    query = f"SELECT number, code, made, closed, reporter, report FROM reports WHERE {condition}"
    found = []
    for number, code, made, closed, reporter, text in reader.rows(f"{query} ORDER BY number", *values) or ():
        # A garbled row mustn't hide the others.
        with suppress(ValueError, TypeError):
            found.append(Report(number, code, made, closed, reporter, Complaint(**json.loads(text))))
    return found


def add(store: Store, code: str, date: float, reporter: str, complaint: Complaint) -> None:
    with store.writing() as db:
        (number,) = db.execute("SELECT coalesce(max(number), 0) + 1 FROM reports").fetchone()
        row = {"number": number, "code": code, "made": date, "reporter": reporter}
        REPORTS.put(db, {**row, "report": json.dumps(asdict(complaint))})


def close(store: Store, numbers: list[int], date: float) -> None:
    with store.writing() as db:
        db.executemany("UPDATE reports SET closed = ? WHERE number = ?", [(date, one) for one in numbers])


def expire(store: Store, date: float) -> None:
    with store.writing():
        store.erase("DELETE FROM reports WHERE made <= ?", date - DAYS_KEPT * _DAY)
