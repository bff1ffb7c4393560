"""What a killed server left on disk, held against what its players had been shown."""

import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.scrapbook.state import REMOVED
from server.store.database import SERVER_DATABASE, read_only
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS
from tests.server.store.killing.stamping import SAVING, digest

_UNDOING = {"veto": "veto lifted", "moment": "moment removed", "device": "device signed out"}
KINDS = (
    "position",
    "daily answer",
    "daily guess",
    "result",
    *(one for pair in _UNDOING.items() for one in pair),
)


class Lost(AssertionError):
    pass


class HalfMade(AssertionError):
    pass


class Shown:
    """A fact is a room's code, a kind, and whatever tells it from the others of its kind."""

    def __init__(self):
        self.facts = {}
        """Whether each must be stored or must be gone. None while a request about it has had no answer."""
        self.news, self.positions, self.checked = [], set(), Counter()

    def ask(self, fact):
        self.facts[fact] = None

    def tell(self, fact, *, there=True, unless_asked=False):
        if not (unless_asked and fact in self.facts):
            self.facts[fact] = there
            self.news.append(fact[1] if there else _UNDOING[fact[1]])


def check_what_is_left(folder, log, clients, shown):
    """On a copy, so that the next server still has the crash to recover from."""
    for client in clients:
        for stamp in client.stamps:
            for fact in stamp.get("done", ()):
                shown.tell((client.room, *fact), unless_asked=True)
    with TemporaryDirectory(dir=folder.parent) as copy:
        for name in (SERVER_DATABASE, f"{SERVER_DATABASE}-wal"):
            shutil.copy(folder / name, copy)
        with closing(read_only(path := Path(copy, SERVER_DATABASE))) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            reader = Reader(db, path)
            rooms = {code: reader.read(code) for code in reader.codes()}
            _check_no_change_is_lost(rooms, clients)
            stored = set()
            for room in rooms.values():
                everyone = tuple(member.id for member in room.members)
                moments = dict(MOMENTS.read(reader, room.code, unsealed_for=everyone))
                results = dict(RESULTS.read(reader, room.code))
                _check_it_is_whole(reader, room, moments, results, log)
                stored |= {(room.code, *fact) for fact in _facts(reader, room, moments, results)}
    _check_the_facts(shown, stored, rooms)
    shown.positions |= {stamp["game"] for client in clients for stamp in client.stamps if "game" in stamp}
    shown.checked["position"] = len(shown.positions)


def _change(room):
    return int(room.settings.get("change", 0))


def _check_no_change_is_lost(rooms, clients):
    for client in clients:
        if (seen := max(stamp["change"] for stamp in client.stamps)) > _change(rooms[client.room]):
            raise Lost(f"change {seen} was shown, and {_change(rooms[client.room])} is the last one stored")


def _check_it_is_whole(reader, room, moments, results, log):
    if f"{SAVING}{room.code} {_change(room)} {digest(room)}\n" not in log:
        raise HalfMade(f"the room's rows are not those of its change {_change(room)}")
    book = room.memory.scrapbook
    by_source = {moment.source: number for number, moment in moments.items()}
    if len(results) != book.results or max((0, *moments, *results)) > book.made:
        raise HalfMade("the scrapbook has rows that its room doesn't know of, or lacks a result")
    if any(by_source.get(source, REMOVED) != number for source, number in book.kept.items()):
        raise HalfMade("a moment is half kept, or half removed")
    still_open = tuple(f"daily:{card.number}:" for card in room.memory.daily.open_cards)
    if any(moment.sealed != moment.source.startswith(still_open) for moment in moments.values()):
        raise HalfMade("a card has closed without its moments")
    people = {person for member in room.members for person in member.keys}
    seated = {person for (person,) in reader.rows("SELECT person FROM seats WHERE code = ?", room.code)}
    nobodys = reader.rows("SELECT key FROM devices WHERE person NOT IN (SELECT id FROM people)")
    if seated != people or nobodys or not all(map(reader.person, people)):
        raise HalfMade("a device or a seat has no person")


def _facts(reader, room, moments, results):
    yield from (("moment", moment.source) for moment in moments.values())
    yield from (("result", result.source) for result in results.values())
    yield from (("veto", veto.card) for veto in room.memory.vetoes)
    for card in room.memory.daily.cards:
        for seat, reply in card.replies.items():
            yield "daily answer", card.number, seat, reply.values[-1]
        for guess in card.guesses:
            yield from (
                ("daily guess", card.number, guess.reader, guess.subject, one) for one in guess.values
            )
    for member in room.members:
        for person in member.keys:
            yield from (("device", device.key, member.id) for device in reader.devices_of(person))


def _check_the_facts(shown, stored, rooms):
    """All that was ever shown, and not only since the last kill."""
    for fact, there in shown.facts.items():
        if there is not None and there != (fact in stored):
            raise Lost(f"{fact[1] if there else _UNDOING[fact[1]]} was shown as done, and is not so: {fact}")
    shown.checked.update(shown.news)
    # A closed card's answers are erased a week later.
    closed = {
        (code, card.number) for code, room in rooms.items() for card in room.memory.daily.cards if card.closed
    }
    shown.news, shown.facts = (
        [],
        {fact: there for fact, there in shown.facts.items() if (fact[0], fact[2]) not in closed},
    )
