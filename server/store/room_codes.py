"""A room's rows when its code is replaced."""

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
    rows = reader.rows("SELECT code FROM former_codes WHERE former = ?", old)
    return rows[0][0] if rows else None
