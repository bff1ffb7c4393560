"""Format 1, which both of the first two releases wrote, and how it becomes format 2.

This is the only code that knows the old shapes. It works on JSON, since the engine's classes go on changing.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from server.store import tables
from server.store.pages import Record
from server.store.tables import Row, Table, Value

Fields = dict[str, Any]

_OLD_TABLES = ("rooms", "memories", "packs", "seats", "profiles", "unreadable")
_PERSONALITIES = ("odile", "bruno", "amara", "milo", "lola", "viktor", "noa", "sigrid", "farid")
_KIND_BY_PREFIX = {"SHA256": "ssh", "cookie": "browser", "tab": "browser", "local": "local"}
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError)
# They stay like this only for a room that doesn't load, which lasts so that it can be repaired.
_BLANK_COLUMNS: Row = {"lasting": 1, "over": 0, "practice": 0, "name": "", "opener": "", "summary": "{}"}
_CODE = re.compile("[A-Z]{6}")
_PARTS = "room, game, memory, pack"


def migrate(db: sqlite3.Connection) -> None:
    for name in _OLD_TABLES:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    tables.create(db)
    for table, row in _new_rows(db):
        table.put(db, row)
    for name in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{name}")
    db.execute("PRAGMA application_id = 0")


def _new_rows(db: sqlite3.Connection) -> Iterator[tuple[Table, Row]]:
    rooms = "old_rooms LEFT JOIN old_memories USING (code) LEFT JOIN old_packs USING (code)"
    for (code,) in db.execute("SELECT code FROM old_rooms").fetchall():
        visited, *old = db.execute(
            f"SELECT visited, {_PARTS} FROM {rooms} WHERE code = ?", (code,)
        ).fetchone()
        # Now, so that the new rows reuse their pages and the file doesn't double.
        for name in ("rooms", "memories", "packs"):
            db.execute(f"DELETE FROM old_{name} WHERE code = ?", (code,))
        room, game, memory, pack = _upgraded_parts(code, *old)
        columns = {"code": code, "visited": visited, "room": room, "game": game}
        yield tables.ROOMS, {**_BLANK_COLUMNS, **columns}
        if memory is not None:
            yield tables.MEMORIES, {"code": code, "memory": memory}
        if pack is not None:
            yield tables.PACKS, {"code": code, "pack": pack}
    for code, visited, *old in db.execute(f"SELECT code, visited, {_PARTS} FROM old_unreadable"):
        values = (code, visited, *_upgraded_parts(code, *old))
        yield tables.UNREADABLE, dict(zip(tables.UNREADABLE.columns, values, strict=True))
    for key, code in db.execute("SELECT key, code FROM old_seats"):
        yield tables.SEATS, {"person": key, "code": code}
    for (key,) in db.execute("SELECT key FROM old_seats EXCEPT SELECT key FROM old_profiles"):
        yield from person_rows(key)
    for profile in db.execute("SELECT key, visited, name, preferences, passed FROM old_profiles"):
        yield from person_rows(*profile)
    # This spare field of the file's header served as the flag.
    if db.execute("PRAGMA application_id").fetchone()[0]:
        yield tables.FLAGS, {"name": tables.ERASED, "value": 1}


def person_rows(
    key: str, visited: float = 0, name: str = "", preferences: str = "{}", passed: str = ""
) -> Iterator[tuple[Table, Row]]:
    """Each key becomes a person with one device. Their id is the key, so the rooms name them already."""
    kind = _KIND_BY_PREFIX.get(key.partition(":")[0], "")
    yield tables.PEOPLE, {"id": key, "visited": visited, "name": name, "preferences": preferences}
    yield tables.DEVICES, {"key": key, "person": key, "kind": kind, "used": visited, "password_proof": passed}


def _upgraded_parts(
    code: str, room: str | None, game: str | None, memory: str | None, pack: str | None
) -> tuple[str | None, ...]:
    language = _field(room, "language") or "en"
    return (
        _changed(room, _upgrade_room),
        _changed(game, lambda fields: _upgrade_game(fields, code, language)),
        _upgraded_memory(memory, room),
        _changed(pack, lambda fields: fields.pop("boards", None)),
    )


def _field(text: str | None, name: str) -> Any:
    with suppress(*_MISSHAPEN):
        return json.loads(text or "")[name]
    return None


def _upgraded_memory(memory: str | None, room: str | None) -> str | None:
    return _changed(memory, lambda fields: _upgrade_memory(fields, _field(room, "seats_made") or 0))


def _changed(text: str | None, change: Callable[[Fields], object]) -> str | None:
    """A damaged part is carried over as it is, so that it costs only its own room."""
    with suppress(*_MISSHAPEN):
        fields = json.loads(text or "")
        change(fields)
        return _dump(fields)
    return text


def _dump(fields: Fields) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def _upgrade_room(room: Fields) -> None:
    for member in room["members"]:
        if member["bot"] and member["bot"] not in _PERSONALITIES:
            member["bot"] = _PERSONALITIES[0]
    room["practice"] = _is_practice(room)
    clocks = room["clocks"]
    # One clock used to serve for dates and durations. Now the time played so far is saved as such.
    if clocks["running_since"] is not None:
        clocks["banked"] += room["visited"] - clocks["running_since"]
        clocks["running_since"] = None


def _is_practice(room: Fields) -> bool:
    """A room whose practice had been closed stayed marked as one."""
    return bool(room["practice"] and room["match"] and room["match"].get("practice"))


def _upgrade_game(game: Fields, code: str, language: str) -> None:
    # Rooms number their games from 1, so no later game has this id.
    game["game_id"] = game.get("game_id") or f"{code}0"
    if "pawns" in game:
        for unused in ("mentions", "declines"):
            game.get("tally", {}).pop(unused, None)
        game["language"] = game.get("language") or language
    else:
        # A game of Profiler had a number of seats of its own, which was eight in the first release.
        game.pop("max_seats", None)


def _upgrade_memory(memory: Fields, seats_made: int) -> None:
    # These tallies have no dates, so the scrapbook shows them apart, to those who were already members.
    if history := memory.get("history"):
        memory["scrapbook"] = {"earlier": history, "earlier_seats": seats_made}
    # The first release let a room hold cards that differ only in case. The first of each stays.
    distinct: dict[tuple[str, ...], Fields] = {}
    for own in memory.get("own_cards", ()):
        card = own["card"]
        texts = (part["text"] for part in (card, *card.get("choices", ())))
        wordings = (wording.casefold() for text in texts for wording in text.values())
        distinct.setdefault((card["kind"], *wordings), own)
    if distinct:
        memory["own_cards"] = list(distinct.values())


def recognised(records: Iterable[Record]) -> tuple[list[tuple[Table, Row]], list[tuple[Table, Row]]]:
    """For a repair: rows of format 2, and the parts of rows that the indexes hold.

    Format 1 has no tags, so its records are told apart by their shape.
    """
    rows: list[tuple[Table, Row]] = []
    traces: list[tuple[Table, Row]] = []
    for record in records:
        match record:
            case (str(code), *values) if _CODE.fullmatch(code):
                traces.append((tables.ROOMS, {"code": code}))
                rows += _recognised_part(code, values)
            case (str(key), int() | float() as visited, str(name), str(preferences), str(passed)):
                rows += person_rows(key, visited, name, preferences, passed)
            case (str(key), int()):
                traces += person_rows(key)
            case (str(), str(code)) if _CODE.fullmatch(code):
                traces.append((tables.ROOMS, {"code": code}))
    # A memory's upgrade needs its room, which may be on any page.
    rooms = {row["code"]: str(row["room"]) for table, row in rows if table is tables.ROOMS}
    for at, (table, row) in enumerate(rows):
        if table is tables.MEMORIES:
            rows[at] = table, {**row, "memory": _upgraded_memory(str(row["memory"]), rooms.get(row["code"]))}
    return rows, traces


def _recognised_part(code: str, values: list[Value]) -> Iterator[tuple[Table, Row]]:
    match values:
        case (_, int(), int(), str(room), str() | None as game):
            parts = _upgraded_parts(code, room, game, None, None)
            yield tables.ROOMS, {"code": code, "room": parts[0], "game": parts[1]}
        case (_, str(room), str() | None as game, str() | None as memory, str() | None as pack):
            parts = _upgraded_parts(code, room, game, memory, pack)
            yield tables.UNREADABLE, dict(zip(tables.UNREADABLE.columns, (code, 0, *parts), strict=True))
        case (str(text),) if text.startswith('{"cards"'):
            yield tables.PACKS, {"code": code, "pack": text}
        # The index of seats also pairs a code with one text, which is a key.
        case (str(text),) if text.startswith("{"):
            yield tables.MEMORIES, {"code": code, "memory": text}
