"""The daily card's rows. A room is loaded with its few cards, and saves those that change."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter, ValidationError

from engine.daily.state import DailyCard
from engine.room.daily import with_daily
from engine.room.state import Room
from server.store.tables import DAILY_CARDS

CARDS_OF_ROOM = "SELECT card FROM daily_cards WHERE code = ? ORDER BY number"


@cache
def _adapter() -> TypeAdapter[DailyCard]:
    return TypeAdapter(DailyCard)


def with_cards(room: Room, rows: Iterable[str]) -> Room:
    """A garbled row costs that card, and not the room."""
    cards = []
    for row in rows:
        with suppress(ValidationError):
            cards.append(_adapter().validate_json(row))
    return with_daily(room, replace(room.memory.daily, cards=tuple(cards))) if cards else room


def save(db: sqlite3.Connection, room: Room, before: Room | None) -> bool:
    """Returns whether it erased any."""
    daily, earlier = room.memory.daily, before.memory.daily if before else None
    if earlier is daily or (earlier is None and not daily.turned):
        return False
    # A repair saves a room without its cards. Due at once, it is loaded with them and gets its true date.
    due = 0 if earlier is None else daily.due
    db.execute("UPDATE rooms SET due = ?1 WHERE code = ?2 AND due IS NOT ?1", (due, room.code))
    for card in daily.cards:
        if earlier is None or card not in earlier.cards:
            text = _adapter().dump_json(card, exclude_defaults=True).decode()
            dates = {"turned": card.turned, "closed": card.closed}
            DAILY_CARDS.put(db, {"code": room.code, "number": card.number, **dates, "card": text})
    if earlier is None:
        return False
    kept = [card.number for card in daily.cards]
    others = f"code = ? AND number NOT IN ({', '.join('?' * len(kept))})"
    return db.execute(f"DELETE FROM daily_cards WHERE {others}", (room.code, *kept)).rowcount > 0
