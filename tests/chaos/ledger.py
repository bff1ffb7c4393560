"""What each room has kept and taken back, noted apart from the hub's books and held against its rows."""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace

from engine.actions import Refusal
from engine.scrapbook import live
from engine.scrapbook.entries import Moment
from engine.scrapbook.state import REMOVED
from server.store.scrapbook import MOMENTS, RESULTS
from tests.chaos.leaks import Leak


class Lost(AssertionError):
    pass


class StillKept(AssertionError):
    pass


@dataclass
class Account:
    """Of one room's scrapbook."""

    entries: dict = field(default_factory=dict)
    """Its moments and results by number, as they last were."""
    witnesses: dict = field(default_factory=dict)
    """By number, the seats that the room had when each was first seen."""
    taken_back: set = field(default_factory=set)
    """Numbers, and the sources of moments."""
    asked_to_go: list = field(default_factory=list)
    """A test for each request that may have removed some entries."""
    under_way: list = field(default_factory=list)
    """The same, for the requests that have had no answer yet."""
    never_kept: dict = field(default_factory=dict)
    """By seat, whether they have been told that it is so."""


def named_in(value):
    """Every text in it, at any depth, and each part of one such as daily:4:s2."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return {text for part in value for text in named_in(part)}
    return set(value.split(":")) if isinstance(value, str) else set()


def is_about(entry, seats):
    return isinstance(entry, Moment) and not {
        entry.subject,
        entry.answer.player,
        entry.left,
        entry.right,
    }.isdisjoint(seats)


def is_by_or_about(entry, seats):
    return is_about(entry, seats) or (
        isinstance(entry, Moment) and not set(entry.authors.values()).isdisjoint(seats)
    )


def is_open(room, moment):
    return any(moment.source.startswith(f"daily:{card.number}:") for card in room.memory.daily.open_cards)


def _rows(store, room):
    everyone = tuple(member.id for member in room.members)
    return dict([*MOMENTS.read(store, room.code, unsealed_for=everyone), *RESULTS.read(store, room.code)])


class Ledger:
    def __init__(self):
        self._accounts = defaultdict(Account)
        self._rooms, self._audited = [], None

    def of(self, room):
        """By its first code, since the host may replace that."""
        return self._accounts[(*room.former_codes, room.code)[0]]

    # What people ask for

    @contextmanager
    def keeping(self, client, source):
        hub, live_room = client.hub, client.live
        yield
        room = live_room.room
        account = self.of(room)
        kept = {number: one for number, one in _rows(hub.store, room).items() if one.source == source}
        # Somebody may have been quick to remove it.
        if not (kept or account.under_way or account.asked_to_go or _erased(room)):
            raise Lost(f"{source} was said to be kept, and is not stored")
        account.entries = kept | account.entries

    @contextmanager
    def taking_back(self, room, is_meant):
        """If the connection drops first, the request may or may not take effect."""
        account = self.of(room)
        account.under_way.append(is_meant)
        account.asked_to_go.append(is_meant)
        try:
            yield
        except Refusal:
            account.asked_to_go.remove(is_meant)
            raise
        finally:
            account.under_way.remove(is_meant)
        for number, entry in account.entries.items():
            if is_meant(number, entry):
                account.taken_back |= {number, entry.source} if isinstance(entry, Moment) else {number}

    @contextmanager
    def never_keeping(self, room, seat):
        never_kept = self.of(room).never_kept
        never_kept.setdefault(seat, False)
        with self.taking_back(room, lambda _, entry: is_about(entry, [seat])):
            yield
        if seat in never_kept:
            never_kept[seat] = True

    def allow_keeping(self, room, seat):
        self.of(room).never_kept.pop(seat, None)

    # What is stored

    def audit(self, hub):
        """Only while no change is half way to the disk. Gives the rooms."""
        if self._audited != (now := (hub, hub.store._db.total_changes)):
            self._rooms, self._audited = self._audit(hub), now
        return self._rooms

    def _audit(self, hub):
        codes = hub.store.codes()
        for table in ("moments", "results"):
            if orphans := {code for (code,) in hub.store.rows(f"SELECT code FROM {table}")} - set(codes):
                raise StillKept(f"the {table} of {orphans} outlast their room")
        rooms = [hub.rooms[code].room if code in hub.rooms else hub.store.read(code) for code in codes]
        for room in rooms:
            account, rows = self.of(room), _rows(hub.store, room)
            _check_nothing_is_lost(account, room, rows)
            _check_nothing_lingers(account, room, rows)
            _check_nothing_is_secret(room, rows)
            for number in rows:
                account.witnesses.setdefault(number, {member.id for member in room.members})
            account.entries, account.asked_to_go = rows, list(account.under_way)
        return rooms


def _erased(room):
    return {member.id for member in room.members if not member.name}


def _can_be_shown(room, source):
    answers = (f"daily:{card.number}:{seat}" for card in room.memory.daily.cards for seat in card.replies)
    return source in (*answers, *(moment.source for moment in live.moments(room)))


def _gist(entry):
    """What no later change may touch."""
    if isinstance(entry, Moment):
        return entry.source, entry.subject, entry.text, entry.answer, entry.ratings, entry.happened
    return entry.source, entry.kind, entry.score, entry.happened


def _check_nothing_is_lost(account, room, rows):
    for number, entry in account.entries.items():
        if number in rows:
            if _gist(rows[number]) != _gist(entry):
                raise Lost(f"{entry} has become {rows[number]}")
        elif is_by_or_about(entry, _erased(room)) or any(
            asked(number, entry) for asked in account.asked_to_go
        ):
            account.taken_back.add(number)
        else:
            raise Lost(f"nobody took back {entry}")
    for source, number in room.memory.scrapbook.kept.items():
        if number != REMOVED and number not in rows and _can_be_shown(room, source):
            raise Lost(f"{source} shows as kept, and is not stored")
    for entry in rows.values():
        if isinstance(entry, Moment) and entry.sealed and not is_open(room, entry):
            raise Lost(f"{entry.source} is still sealed, though its card has closed")
    match = room.match
    if match and match.over and not match.practice and live.anything_revealed(room):
        sources = {entry.source for entry in rows.values()}
        if live.source_of_game(room) not in sources and not (account.taken_back or account.asked_to_go):
            raise Lost("a game has ended, and has no result")


def _check_nothing_lingers(account, room, rows):
    erased, never_kept = _erased(room), {seat for seat, told in account.never_kept.items() if told}
    for number, entry in rows.items():
        if {number, entry.source} & account.taken_back:
            raise StillKept(f"taken back, and still there: {entry}")
        if erased and erased & named_in(asdict(entry)):
            raise StillKept(f"one of {erased} was erased, and is still in {entry}")
        # A card of theirs may still be kept, with their name on it.
        if (
            never_kept
            and isinstance(entry, Moment)
            and never_kept & named_in(asdict(replace(entry, authors={})))
        ):
            raise StillKept(f"one of {never_kept} is never to be kept, and is in {entry}")


def _check_nothing_is_secret(room, rows):
    for entry in rows.values():
        if (
            isinstance(entry, Moment)
            and is_open(room, entry)
            and (entry.hits or entry.misses or entry.guessed)
        ):
            raise Leak(f"{entry.source} holds guesses at a card that is still open")
