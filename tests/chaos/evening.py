"""One seeded evening in one hub: its people, their connections, and the acts that are under way."""

import asyncio
from collections import Counter, deque
from random import Random

from engine.actions import Event
from server.access.visitor import Visitor
from server.sessions.session import Session
from tests.chaos import leaks, people, reading
from tests.chaos.cut_off import CutOff
from tests.chaos.disk import LateDisk
from tests.chaos.ledger import Ledger
from tests.chaos.media import Browser, Lines, Screen
from tests.chaos.watched_link import WatchedLink
from tests.inprocess import HandClock, Parlour
from tui.languages.words import LANGUAGES

_SIZES = (2, 3, 4, 5, 6, 7, 9, 12, 20)


class Stuck(AssertionError):
    pass


class Evening:
    def __init__(self, folder, seed, size=None, local=None, game=None, medium=None):
        self.chance = chance = Random(seed)
        self.local = chance.random() < 0.12 if local is None else local
        self.size = size or chance.choice(_SIZES)
        self.game, self._medium = game, medium
        self.clock, self.code, self.rejoin_codes = HandClock(), "BBBBBB", []
        self.private_codes = []
        """Every link code and way back that anyone has been shown."""
        self.cut_off, self.ledger = CutOff(), Ledger()
        self.seen = Counter()
        """How often each kind of page, choice, secret and mishap came up, and what was done and read."""
        self.diary = deque(maxlen=30)
        self._folder, self._tasks, self.phases_met = folder, [], set()
        self._settings = {"password": people.PASSWORD} if chance.random() < 0.15 and not self.local else {}
        names = chance.sample(people.EVERYONE, self.size)
        self.people = [
            self.new_person(at, name) for at, name in enumerate(names[: 1 if self.local else None])
        ]
        if not self.local:
            self.people.append(self.new_person(self.size, "Telly", television=True))
        self._open()

    def new_person(self, at, name, television=False):
        chance = self.chance
        medium = self._medium or chance.choice((Screen, Lines) if self.local else (Screen, Lines, Browser))
        medium = Browser if television else medium
        key = f"key-{at}" if medium is Browser or chance.random() < 0.6 else None
        return people.Person(name, medium, chance.choice(list(LANGUAGES)), key, f"192.0.2.{at}", television)

    def another_device(self, person):
        """It goes by the same name, and from now on acts for itself."""
        self.people.append(self.new_person(len(self.people) + 60, person.name))
        return self.people[-1]

    def codes_for(self, person):
        """Their own, and the latest of everyone's."""
        return person.rejoin_code, person.way_back, *self.rejoin_codes[-2:], *self.private_codes[-2:]

    def _open(self):
        self.parlour = Parlour(self._folder, self.chance.getrandbits(32), self.clock, **self._settings)
        self.hub, self.disk = self.parlour.hub, LateDisk()
        self.parlour.use_writer(self.disk)
        self.hub.web_address = "https://play.example.org"
        # Durability has tests of its own, and syncs would take most of the time here.
        self.parlour.store._db.execute("PRAGMA synchronous = OFF")
        if not self.local:
            self.hub.expiry.sweep(starting=True)
            self.hub.scheduler.start()

    # Coming and going

    def connect(self, person, wants, *, resuming=False):
        """Any connection that they had stays half open, as after a change of network."""
        browser = person.medium is Browser
        visitor = Visitor(
            person.address,
            person.key,
            wants,
            "ssh {code}@play.example.org",
            person.language,
            screen=person.television,
            tab="tab" * browser,
            resuming=resuming and browser,
        )
        session = Session.local(self.hub) if self.local else Session.admit(self.hub, visitor)
        person.connection, person.drafts = None, {}

        async def begin():
            link = WatchedLink(session, self)
            await link.begin()
            person.connection = person.medium(link, person.language, self.clock, self.chance)
            self.look(person)

        self.start(person, begin())

    def drop(self, person):
        person.connection.hang_up()
        person.connection = None
        person.doing.cancel()

    async def restart(self, *, crash):
        """In a crash, nothing more reaches the disk."""
        self.diary.append(f"restart, crash={crash}")
        self.disk.failing = crash
        await self.close()
        self._open()

    async def close(self):
        self.hub.stop(Event("closed.shutdown"))
        await self.come_to_rest()
        for person in self.people:
            if person.connection:
                self.drop(person)
        self.parlour.crash()

    # Acts and looks

    def start(self, person, act):
        page = person.connection.page.id if person.connection else "outside"
        details = [
            value for name, value in act.cr_frame.f_locals.items() if name in ("choice", "text", "wants")
        ]
        details = [getattr(value, "id", value) for value in details]
        self.diary.append(f"{person.name} ({person.medium.__name__}) on {page}: {act.__name__} {details}")
        person.doing = asyncio.ensure_future(act)
        self._tasks.append(person.doing)

    async def breathe(self):
        await asyncio.sleep(0)
        done = [task for task in self._tasks if task.done()]
        self._tasks = [task for task in self._tasks if not task.done()]
        for task in done:
            if not task.cancelled():
                task.result()
        self.cut_off.check(self.hub)

    async def come_to_rest(self):
        for _ in range(10_000):
            await self.breathe()
            if self.disk.busy:
                self.disk.move_on()
            elif not self._tasks and not self.hub.jobs.running:
                return
        raise Stuck("a request waits for ever")

    @property
    def at_rest(self):
        return not (self.disk.busy or self.hub.jobs.running)

    def audit(self, *, exports=False):
        for room in self.ledger.audit(self.hub):
            if exports and self.ledger.of(room).entries:
                reading.check_the_operators_file(self.hub.store, self.ledger, room)
                self.seen["read", "operator's export"] += 1

    def look(self, person, *, closely=True):
        connection = person.connection
        if connection.flow.update.seconds_left:
            connection.flow.stale()
        shown, update = connection.look(), connection.flow.update
        if connection.flow.closed:
            connection.hang_up()
            person.connection = None
            return
        self._note(person, update)
        leaks.check_the_scrollback(connection)
        leaks.check_the_codes(connection, shown, self.rejoin_codes, person.typed_codes)
        leaks.check_the_drafts(connection, shown, person.drafts)
        if closely and self.at_rest:
            self.audit()
            self.seen.update(("read", part) for part in reading.check_the_scrapbook(connection, self.ledger))
        if closely and (secret := leaks.check_the_room(connection, self.chance)):
            self.seen["secret", secret] += 1
        if closely and (secret := leaks.check_the_game(connection, self.chance)):
            self.seen["secret", secret] += 1
            self.seen["onlooker", min(len(update.held), 2), person.medium.__name__] += 1

    def _note(self, person, update):
        room, page = update.room, person.connection.page
        playing = room and room.game and page.table.shown
        self.seen[
            "page", f"{room.game_name} {room.game.phase}" if playing else page.id.partition(":")[0]
        ] += 1
        if page.id.startswith("way_back:"):
            person.way_back = page.id.partition(":")[2]
        self.private_codes += [
            code for code in (update.link_code, person.way_back) if code not in ("", *self.private_codes)
        ]
        if update.held:
            person.last_room = room.code
            person.rejoin_code = update.held[0].rejoin_code or person.rejoin_code
            self.rejoin_codes += [
                held.rejoin_code for held in update.held if held.rejoin_code not in ("", *self.rejoin_codes)
            ]

    def act(self, person, act):
        if act:
            if act.__name__ not in ("_begin_a_secret", "back", "say"):
                # It may send what was half-typed, which is then the game's to reveal.
                person.drafts = {
                    word: seat for word, seat in person.drafts.items() if not self._behind(person, seat)
                }
            self.start(person, act)
        return bool(act)

    def _behind(self, person, seat):
        return person.connection.link.entitled() == seat

    # Who is where

    def follow_the_crowd(self):
        if fullest := max(self.hub.rooms, key=lambda code: len(self.inside(code)), default=None):
            self.code = fullest

    def inside(self, code):
        clients = ((person, person.connection.link.client) for person in self.people if person.connection)
        return [person for person, client in clients if client.seats and client.live.room.code == code]

    def is_wanted(self, person):
        client = person.connection.link.client
        if not client.seats:
            return client.stage in ("name", "password", "duplicate", "linking")
        room = client.live.room
        awaited = room.match.awaited if room.match else ()
        split_vote = room.playing and not awaited and not room.clocks.beat
        return (
            room.stopped
            or split_vote
            or any(seat in awaited or room.member(seat).away for seat in client.seats)
        )

    async def help(self, person, *, agreeing=True):
        self.clock.advance(0.2)
        if person.connection:
            person.connection.glance()
        acted = person.connection and self.act(person, people.helpfully(person, self, agreeing=agreeing))
        await self.come_to_rest()
        return acted
