"""A room's rows when its code is replaced."""

import json

from server.store.reader import Reader
from server.store.store import Store
from server.store.tables import TABLES


def move(store: Store, old: str, new: str) -> None:
    with store.writing() as db:
        for table in TABLES:
            if "code" in table.columns:
                db.execute(f"UPDATE {table.name} SET code = ? WHERE code = ?", (new, old))


def moved_to(reader: Reader, old: str) -> str | None:
    """The present code of the room that once had this one."""
    # The plain search comes first, so that only a room that mentions the code is parsed.
    formerly = "? IN (SELECT value FROM json_each(room, '$.former_codes'))"
    query = f"SELECT code FROM rooms WHERE instr(room, ?) AND json_valid(room) AND {formerly}"
    rows = reader.rows(query, json.dumps(old), old)
    return rows[0][0] if rows else None
