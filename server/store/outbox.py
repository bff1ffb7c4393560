"""The outbox's rows: the posts that wait to be sent, and each room's latest failure."""

import secrets
import sqlite3
from dataclasses import dataclass, field
from functools import cache

from pydantic import TypeAdapter, ValidationError

from engine.room.state import Room
from server.store.tables import OUTBOX
from server.store.transactions import Transactions

FAILURE = 0
"""The number of the row that records a room's latest failure. It falls due when it is to be forgotten."""
_FAILURE_SECONDS = 7 * 86_400


@dataclass(frozen=True, slots=True)
class Post:
    service: str = ""
    address: str = field(default="", repr=False)
    lines: tuple[str, ...] = ()
    invites: bool = False
    """It gives the ssh command as well as the link."""
    stale_at: float = 0
    way_in: bool = True
    """Without it, the post has neither, and so nothing that holds the room's code."""
    trouble: str = ""
    """Only in the record of a failure."""


@cache
def _adapter() -> TypeAdapter[Post]:
    return TypeAdapter(Post)


def _read(text: str) -> Post:
    """A garbled row reads as a stale post."""
    try:
        return _adapter().validate_json(text)
    except ValidationError:
        return Post()


def rooms_due(store: Transactions, date: float) -> list[str]:
    return [code for (code,) in store.rows("SELECT code FROM outbox WHERE due <= ? ORDER BY due", date) or ()]


def next_due(store: Transactions, code: str, date: float) -> tuple[int, int, Post] | None:
    """With its number, and how often it has been tried."""
    query = "SELECT number, tries, post FROM outbox WHERE code = ? AND due <= ? ORDER BY made, rowid LIMIT 1"
    rows = store.rows(query, code, date)
    return (rows[0][0], rows[0][1], _read(rows[0][2])) if rows else None


def failures(store: Transactions) -> list[tuple[str, Post]]:
    rows = store.rows("SELECT code, post FROM outbox WHERE number = ? ORDER BY code", FAILURE)
    return [(code, _read(post)) for code, post in rows or ()]


def room_shows_trouble(store: Transactions, code: str) -> bool:
    query = "SELECT 1 FROM memories WHERE code = ? AND json_valid(memory)"
    return bool(store.rows(f"{query} AND json_extract(memory, '$.webhook.trouble') != ''", code))


def delete(store: Transactions, code: str, number: int) -> None:
    with store.writing():
        store.erase("DELETE FROM outbox WHERE code = ? AND number = ?", code, number)


def add(db: sqlite3.Connection, code: str, post: Post, date: float) -> None:
    # Never a number that was used before, whose post may be on its way though its row has gone.
    number = 1 + secrets.randbits(62)
    # It waits behind any post that is to be tried again.
    query = "SELECT max(due) FROM outbox WHERE code = ? AND number != ?"
    [(latest,)] = db.execute(query, (code, FAILURE))
    _put(db, code, number, post, date, max(date, latest or 0))


def put_off(db: sqlite3.Connection, code: str, number: int, until: float) -> None:
    """With the room's other posts, which keeps their order."""
    db.execute("UPDATE outbox SET tries = tries + 1 WHERE code = ? AND number = ?", (code, number))
    db.execute("UPDATE outbox SET due = ? WHERE code = ? AND number != ?", (until, code, FAILURE))


def note_failure(db: sqlite3.Connection, code: str, service: str, trouble: str, date: float) -> None:
    _put(db, code, FAILURE, Post(service, trouble=trouble), date, date + _FAILURE_SECONDS)


def holds(db: sqlite3.Connection, code: str, number: int) -> bool:
    return bool(db.execute("SELECT 1 FROM outbox WHERE code = ? AND number = ?", (code, number)).fetchall())


def _put(db: sqlite3.Connection, code: str, number: int, post: Post, made: float, due: float) -> None:
    text = _adapter().dump_json(post, exclude_defaults=True).decode()
    OUTBOX.put(db, {"code": code, "number": number, "made": made, "due": due, "post": text})


def save(db: sqlite3.Connection, room: Room, before: Room | None) -> bool:
    """Drops the waiting posts that a change has made wrong to send. Returns whether it erased anything."""
    if before is None or not (old := before.memory.webhook).service:
        return False
    new = room.memory.webhook
    if new != old and not new.trouble:
        db.execute("DELETE FROM outbox WHERE code = ? AND number = ?", (room.code, FAILURE))
    answers_withdrawn = before.memory.daily.post_answers and not room.memory.daily.post_answers
    someone_erased = room.members is not before.members and _named(before) - _named(room)
    if new.address == old.address and not answers_withdrawn and not someone_erased:
        return False
    db.execute("DELETE FROM outbox WHERE code = ? AND number != ?", (room.code, FAILURE))
    return True


def _named(room: Room) -> set[str]:
    return {member.id for member in room.members if member.name}
