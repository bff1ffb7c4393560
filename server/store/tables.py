"""The tables of the present format. The schema, the health check, deletion and repair all follow from this.

To add a table, describe it here and put it in TABLES.
"""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

PAGE_BYTES = 4096

Value = str | int | float | None
Row = Mapping[str, Value]


@dataclass(frozen=True)
class Column:
    type: str
    default: str | None = None
    """As SQL. A column with none must be given a value."""
    json: bool = False

    @property
    def definition(self) -> str:
        if self.default == "NULL":
            return self.type
        return f"{self.type} NOT NULL" + (f" DEFAULT {self.default}" if self.default else "")


TEXT, TEXT_OR_EMPTY = Column("TEXT"), Column("TEXT", "''")
NUMBER, NUMBER_OR_ZERO = Column("INTEGER"), Column("INTEGER", "0")
# Seconds since 1970, by the wall clock.
DATE, DATE_OR_NULL = Column("REAL"), Column("REAL", "NULL")
JSON, JSON_OR_NULL = Column("TEXT", json=True), Column("TEXT", "NULL", json=True)


@dataclass(frozen=True)
class Table:
    """Each row starts with a `tag` column that holds the table's name.

    A page of the file doesn't say which table it is from, so the tag is how a repair tells. Indexes that
    identify a row end with the tag too, which is how a repair knows of rows that it can't read.
    """

    name: str
    columns: Mapping[str, Column]
    """Long values go last, so that reading the others needs only the row's first page."""
    key: tuple[str, ...]
    indexes: tuple[tuple[str, ...], ...] = ()

    @property
    def belongs_to_a_room(self) -> bool:
        """If so, its rows are deleted with their room. A report isn't, or a host could destroy it."""
        return "code" in self.columns and self.name != "reports"

    @cached_property
    def tagged_indexes(self) -> tuple[tuple[str, ...], ...]:
        return self.key, *(index for index in self.indexes if set(self.key) <= set(index))

    def schema(self) -> list[str]:
        columns = ", ".join(f"{name} {column.definition}" for name, column in self.columns.items())
        tag, key = f"tag TEXT NOT NULL DEFAULT '{self.name}'", ", ".join(self.key)
        statements = [f"CREATE TABLE {self.name} ({tag}, {columns}, PRIMARY KEY ({key}, tag))"]
        for index in self.indexes:
            indexed = ", ".join((*index, "tag") if index in self.tagged_indexes else index)
            statements.append(f"CREATE INDEX {self.name}_by_{index[0]} ON {self.name} ({indexed})")
        return statements

    def put(self, db: sqlite3.Connection, row: Row) -> None:
        """Adds the row, in place of any with the same key."""
        marks = ", ".join("?" * len(row))
        db.execute(f"REPLACE INTO {self.name} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))


ROOMS = Table(
    "rooms",
    {
        "code": TEXT,
        "visited": DATE,
        "lasting": NUMBER,
        "over": NUMBER,
        "practice": NUMBER,
        "name": TEXT,
        "opener": TEXT,
        "due": DATE_OR_NULL,
        "summary": JSON,
        "room": JSON,
        "game": JSON_OR_NULL,
    },
    key=("code",),
    indexes=(("opener",), ("due",)),
)
MEMORIES = Table("memories", {"code": TEXT, "memory": JSON}, key=("code",))
PACKS = Table("packs", {"code": TEXT, "pack": JSON}, key=("code",))
SEATS = Table("seats", {"person": TEXT, "code": TEXT}, key=("person", "code"), indexes=(("code",),))
FORMER_CODES = Table(
    "former_codes", {"former": TEXT, "code": TEXT}, key=("former", "code"), indexes=(("code",),)
)
_ANY_TEXT = Column("TEXT", "NULL")
UNREADABLE = Table(
    "unreadable",
    {"code": TEXT, "visited": DATE, "room": TEXT, "game": _ANY_TEXT, "memory": _ANY_TEXT, "pack": _ANY_TEXT},
    key=("code",),
)

# All but the ids have defaults, so that a repair can rebuild from an index who is who.
PEOPLE = Table(
    "people",
    {
        "id": TEXT,
        "visited": Column("REAL", "0"),
        "way_back": TEXT_OR_EMPTY,
        "name": TEXT_OR_EMPTY,
        "preferences": Column("TEXT", "'{}'", json=True),
    },
    key=("id",),
    indexes=(("way_back",),),
)
DEVICES = Table(
    "devices",
    {
        "key": TEXT,
        "person": TEXT,
        "kind": TEXT_OR_EMPTY,
        "used": Column("REAL", "0"),
        "password_proof": TEXT_OR_EMPTY,
    },
    key=("key",),
    indexes=(("person", "key"),),
)

RESULTS = Table(
    "results",
    {"code": TEXT, "number": NUMBER, "ended": DATE, "kind": TEXT, "result": JSON},
    key=("code", "number"),
)
MOMENTS = Table(
    "moments", {"code": TEXT, "number": NUMBER, "happened": DATE, "moment": JSON}, key=("code", "number")
)
DAILY_CARDS = Table(
    "daily_cards",
    {"code": TEXT, "number": NUMBER, "turned": DATE, "closed": DATE_OR_NULL, "card": JSON},
    key=("code", "number"),
)
OUTBOX = Table(
    "outbox",
    {"code": TEXT, "number": NUMBER, "made": DATE, "due": DATE, "tries": NUMBER_OR_ZERO, "post": JSON},
    key=("code", "number"),
    indexes=(("due",),),
)
REPORTS = Table(
    "reports",
    {"number": NUMBER, "code": TEXT, "made": DATE, "closed": DATE_OR_NULL, "reporter": TEXT, "report": JSON},
    key=("number",),
    indexes=(("code",),),
)
BANS = Table(
    "bans",
    {"kind": TEXT, "target": TEXT, "made": DATE, "until": DATE_OR_NULL, "reason": TEXT_OR_EMPTY},
    key=("kind", "target"),
)
FLAGS = Table("flags", {"name": TEXT, "value": NUMBER}, key=("name",))

ERASED = "erased"
"""A flag that is set from an erasure until the file is next rebuilt."""
FAILED_COMMITS = "failed_commits"
"""A count that is raised only so that there is something to write over a commit that failed."""

TABLES = (
    ROOMS,
    MEMORIES,
    PACKS,
    SEATS,
    FORMER_CODES,
    UNREADABLE,
    PEOPLE,
    DEVICES,
    RESULTS,
    MOMENTS,
    DAILY_CARDS,
    OUTBOX,
    REPORTS,
    BANS,
    FLAGS,
)


def create(db: sqlite3.Connection) -> None:
    for table in TABLES:
        for statement in table.schema():
            db.execute(statement)
