"""The columns that merely sum a room up. No migration need know them: they are worked out afresh after it."""

import sqlite3

from server.store import daily, snapshot, summary
from server.store.snapshot import PARTS, Snapshot


def refresh(db: sqlite3.Connection) -> None:
    for (code,) in db.execute("SELECT code FROM rooms").fetchall():
        parts = Snapshot(*db.execute(f"SELECT {PARTS} WHERE code = ?", (code,)).fetchone())
        cards = [card for (card,) in db.execute(daily.CARDS_OF_ROOM, (code,))]
        try:
            columns = summary.columns_of(daily.with_cards(snapshot.load(parts), cards))
        except Exception:
            # It doesn't load. Whoever opens it is told, and it is set aside for a repair.
            continue
        db.execute(f"UPDATE rooms SET {' = ?, '.join(columns)} = ? WHERE code = ?", (*columns.values(), code))
