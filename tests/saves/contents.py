"""All that Parlour reads from a database, as the objects that it works with."""

import sqlite3
from contextlib import closing, contextmanager

from server.store import bans, outbox, reports
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS


@contextmanager
def reading(path):
    """A save of the present format, with no change to its file."""
    if path.suffix == ".db":
        db = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
    else:
        (db := sqlite3.connect(":memory:")).executescript(path.read_text("utf-8"))
    with closing(db):
        yield Reader(db, path)


def contents(store):
    rooms = [store.read(code) for code in sorted(store.codes())]
    people = [store.person(one) for (one,) in store.rows("SELECT id FROM people ORDER BY name, id")]
    posts = store.rows("SELECT post FROM outbox ORDER BY code, made, number")
    return {
        "rooms": rooms,
        "summaries": [store.summary(room.code) for room in rooms],
        "moments": [
            MOMENTS.read(store, room.code, unsealed_for=[one.id for one in room.members]) for room in rooms
        ],
        "results": [RESULTS.read(store, room.code) for room in rooms],
        "people": people,
        "devices": [sorted(store.devices_of(person.id), key=lambda one: one.key) for person in people],
        "posts": [outbox._read(post) for (post,) in posts],
        "reports": reports.kept(store, 0),
        "bans": bans.in_force(store, 0),
    }
