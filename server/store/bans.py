"""The people and addresses that the operator has shut out."""

from dataclasses import asdict, dataclass
from typing import Literal

from server.store.reader import Reader
from server.store.store import Store
from server.store.tables import BANS


@dataclass(frozen=True, slots=True)
class Ban:
    kind: Literal["person", "address"]
    target: str
    """A person's id, or an address or network."""
    made: float
    until: float
    reason: str = ""
    """The operator's own note."""


def in_force(reader: Reader, date: float) -> list[Ban]:
    query = "SELECT kind, target, made, until, reason FROM bans WHERE until > ? ORDER BY made"
    return [Ban(*row) for row in reader.rows(query, date) or ()]


def add(store: Store, bans: list[Ban]) -> None:
    """Each takes the place of any on the same target."""
    with store.writing() as db:
        for ban in bans:
            BANS.put(db, asdict(ban))


def lift(store: Store, targets: list[str]) -> None:
    with store.writing():
        for target in targets:
            store.erase("DELETE FROM bans WHERE target = ?", target)


def expire(store: Store, date: float) -> None:
    with store.writing():
        store.erase("DELETE FROM bans WHERE until <= ?", date)
