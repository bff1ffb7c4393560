"""One seeded evening in one hub: people come, go and press things, while the disk lags and fails."""

import asyncio
from collections import Counter, deque
from random import Random

from engine.actions import Event
from server.access.visitor import Visitor
from server.hub.session import Session
from tests.chaos import leaks, people
from tests.chaos.disk import LateDisk
from tests.chaos.media import Browser, Lines, Screen
from tests.inprocess import HandClock, Parlour
from tui.languages.words import LANGUAGES

_SIZES = (2, 3, 4, 5, 6, 7, 9, 12, 20)
_SECONDS = (1, 1, 1, 3, 3, 3, 10, 10, 31, 70, 200, 700)
_STANDSTILL_STEPS, _STANDSTILL_SECONDS = 400, 900
_LONGEST_GAME, _LONGEST_HURRY = 20_000, 300


class Stuck(AssertionError):
    pass


class Evening:
    def __init__(self, folder, seed, size=None, local=None, game=None, medium=None):
        self.chance = chance = Random(seed)
        self.local = chance.random() < 0.12 if local is None else local
        self.size = size or chance.choice(_SIZES)
        self._game, self._medium = game, medium
        self.clock, self.code, self.rejoin_codes = HandClock(), "BBBBBB", []
        self.seen = Counter()
        """How often each kind of page, choice, secret and mishap came up."""
        self.diary = deque(maxlen=30)
        self._folder, self._tasks, self._phases_met = folder, [], set()
        self._settings = {"password": people.PASSWORD} if chance.random() < 0.15 and not self.local else {}
        names = chance.sample(people.EVERYONE, self.size)
        self.people = [self._person(at, name) for at, name in enumerate(names[: 1 if self.local else None])]
        if not self.local:
            self.people.append(self._person(self.size, "Telly", television=True))
        self._open()

    def _person(self, at, name, television=False):
        chance = self.chance
        medium = self._medium or chance.choice((Screen, Lines) if self.local else (Screen, Lines, Browser))
        medium = Browser if television else medium
        key = f"key-{at}" if medium is Browser or chance.random() < 0.6 else None
        return people.Person(name, medium, chance.choice(list(LANGUAGES)), key, f"192.0.2.{at}", television)

    def _open(self):
        self.parlour = Parlour(self._folder, self.chance.getrandbits(32), self.clock, **self._settings)
        self.hub, self.disk = self.parlour.hub, LateDisk()
        self.hub.writer = self.hub.profiles._writer = self.disk
        self.hub.web_address = "https://play.example.org"
        # Durability has tests of its own, and syncs would take most of the time here.
        self.parlour.store._db.execute("PRAGMA synchronous = OFF")
        if not self.local:
            self.hub.sweep(starting=True)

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
            await session.begin()
            link = leaks.WatchedLink(session)
            person.connection = person.medium(link, person.language, self.clock, self.chance)
            self.look(person)

        self._start(person, begin())

    def _come(self, person):
        """Back, late, or on another device."""
        chance, wants = self.chance, self.chance.choice((self.code, self.code, self.code, ""))
        if not (self.local or person.television) and chance.random() < 0.2:
            other = self._person(chance.randrange(60), person.name)
            person.medium, person.key = other.medium, other.key
            wants = chance.choice((person.rejoin_code, *self.rejoin_codes[-1:])) or wants
            person.typed_codes.append(wants)
        self.connect(person, self.code if person.television else wants, resuming=chance.random() < 0.4)

    def _drop(self, person):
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
                self._drop(person)
        self.parlour.crash()

    # Acts and looks

    def _start(self, person, act):
        page = person.connection.page.id if person.connection else "outside"
        details = [
            value for name, value in act.cr_frame.f_locals.items() if name in ("choice", "text", "wants")
        ]
        details = [getattr(value, "id", value) for value in details]
        self.diary.append(f"{person.name} ({person.medium.__name__}) on {page}: {act.__name__} {details}")
        person.doing = asyncio.ensure_future(act)
        self._tasks.append(person.doing)

    async def _breathe(self):
        await asyncio.sleep(0)
        done = [task for task in self._tasks if task.done()]
        self._tasks = [task for task in self._tasks if not task.done()]
        for task in done:
            if not task.cancelled():
                task.result()

    async def come_to_rest(self):
        for _ in range(10_000):
            await self._breathe()
            if self.disk.busy:
                self.disk.move_on()
            elif not self._tasks and not self.hub.jobs._running:
                return
        raise Stuck("a request waits for ever")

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
        if closely and (secret := leaks.check_the_game(connection, self.chance)):
            self.seen["secret", secret] += 1
            self.seen["onlooker", min(len(update.held), 2), person.medium.__name__] += 1

    def _note(self, person, update):
        room, page = update.room, person.connection.page
        playing = room and room.game and page.at_table
        self.seen[
            "page", f"{room.game_name} {room.game.phase}" if playing else page.id.partition(":")[0]
        ] += 1
        if update.held:
            person.last_room = room.code
            person.rejoin_code = update.held[0].rejoin_code or person.rejoin_code
            self.rejoin_codes += [
                held.rejoin_code for held in update.held if held.rejoin_code not in ("", *self.rejoin_codes)
            ]

    def _act(self, person, act):
        if act:
            if act.__name__ not in ("_begin_a_secret", "back", "say"):
                # It may send what was half-typed, which is then the game's to reveal.
                person.drafts = {
                    word: seat for word, seat in person.drafts.items() if not self._behind(person, seat)
                }
            self._start(person, act)
        return bool(act)

    def _behind(self, person, seat):
        return person.connection.link.entitled() == seat

    # The evening

    async def _ask(self, person, *choice_ids):
        for choice_id in choice_ids:
            if person.connection:
                person.connection.glance()
            if person.connection and (choice := person.connection.page.find(choice_id)):
                self._start(person, person.connection.choose(choice))
                await self.come_to_rest()

    async def _write(self, person, *texts):
        for text in texts:
            self.look(person, closely=False)
            if person.connection and person.connection.page.entry:
                self._start(person, person.connection.write(text))
                await self.come_to_rest()

    async def _let_in(self, person, wants):
        self.connect(person, wants)
        await self.come_to_rest()
        for _ in range(4):
            if person.connection and not person.connection.link.update().room:
                await self._help(person)

    async def gather(self):
        """Nearly everyone in one room, some of them sharing a device."""
        host, *guests = self.people
        await self._let_in(host, "")
        await self._ask(host, "new_room")
        self.code = host.connection.link.update().room.code
        if self.local:
            await self._write(
                host, *[name for name in people.EVERYONE if name != host.name][: self.size - 1], ""
            )
        for guest in guests:
            if guest.television or self.chance.random() < 0.9:
                await self._let_in(guest, self.code)
        for at, person in enumerate(self.chance.sample(self.people, min(2, len(guests)))):
            if person.connection and self.chance.random() < 0.6:
                await self._ask(person, "add_player")
                await self._write(person, f"Partner {at}", "")

    async def start_a_game(self):
        """With any settings, if the room is between games and its host is about."""
        self.disk.failing = False
        await self.come_to_rest()
        self._follow_the_crowd()
        for person in self._inside(self.code):
            for _ in range(5):
                if person.connection and person.connection.flow.dialogs:
                    await self._help(person)
            await self._ask(
                person, "lobby", f"game={self._game or self.chance.choice(('profiler', 'caractere'))}"
            )
            if person.connection and person.connection.page.find("start"):
                self.look(person)
                settings = [one for one in person.connection.page.choices[1:] if one.values]
                await self._ask(person, *(self.chance.choice(one.values).id for one in settings))
                room = person.connection.link.update().room
                missing = room.min_seats - sum(member.role == "player" for member in room.members)
                await self._ask(
                    person, *["add_bot"] * max(missing, self.chance.choice((0, 0, 1, 3))), "start"
                )

    def _follow_the_crowd(self):
        if fullest := max(self.hub.rooms, key=lambda code: len(self._inside(code)), default=None):
            self.code = fullest

    def _inside(self, code):
        visits = ((person, person.connection.link.visit) for person in self.people if person.connection)
        return [person for person, visit in visits if visit.seats and visit.live.room.code == code]

    async def run_wild(self, steps, wildness):
        """`wildness` is the share of acts that are not meant to help."""
        chance, lag = self.chance, self.chance.choice((0, 0.3, 0.7))
        for step in range(steps):
            self.clock.advance(0.2)
            if chance.random() < 0.12 * wildness:
                await self._mishap()
            outside = [
                one for one in self.people if not one.connection and (not one.doing or one.doing.done())
            ]
            if outside and chance.random() < 0.08 * len(outside):
                self._come(chance.choice(outside))
            self._someone_acts(wildness)
            await self._breathe()
            while self.disk.busy and chance.random() >= lag:
                self.disk.move_on(chance.choice((1, 2, None)))
                await self._breathe()
            self.disk.failing &= chance.random() < 0.8
            connected = [person for person in self.people if person.connection]
            if connected:
                self.look(chance.choice(connected), closely=chance.random() < 0.5)
            if step % 50 == 0:
                self._follow_the_crowd()

    def _someone_acts(self, wildness):
        chance = self.chance
        free = [person for person in self.people if person.free]
        chance.shuffle(free)
        if chance.random() >= wildness:
            for person in free:
                if self._is_wanted(person):
                    person.connection.glance()
                    if self._act(person, people.helpfully(person, self, agreeing=False)):
                        return
            self.clock.advance(2)
        elif free:
            # Whoever is deep in the menus mostly goes on there.
            if chance.random() < 0.6:
                free.sort(key=lambda person: person.television or not person.connection.flow.dialogs)
            # Some act on what they saw a while ago.
            if chance.random() < 0.85:
                self.look(free[0], closely=False)
            if free[0].connection:
                self._act(free[0], people.anything(free[0], self))

    def _is_wanted(self, person):
        visit = person.connection.link.visit
        if not visit.seats:
            return visit.stage in ("name", "password", "duplicate")
        room = visit.live.room
        awaited = room.match.awaited if room.match else ()
        return room.stopped or any(seat in awaited or room.member(seat).away for seat in visit.seats)

    async def _mishap(self):
        chance, person = self.chance, self.chance.choice(self.people)
        mishap = chance.choices(("time", "drop", "second device", "disk", "restart"), (10, 6, 3, 3, 1))[0]
        self.seen["mishap", mishap] += 1
        self.diary.append(f"{mishap}, {person.name}")
        if mishap == "time":
            self.clock.advance(chance.choice(_SECONDS))
        elif mishap == "disk":
            self.disk.failing = True
        elif mishap == "restart":
            await self.restart(crash=chance.random() < 0.5)
        elif mishap == "drop" and person.connection:
            self._drop(person)
        elif person.free and not self.local:
            # The old connection drops a little later, unless the new one has closed it.
            self.clock.call_later(20, person.connection.link.close)
            self._come(person)

    async def _help(self, person, *, agreeing=True):
        self.clock.advance(0.2)
        if person.connection:
            person.connection.glance()
        acted = person.connection and self._act(person, people.helpfully(person, self, agreeing=agreeing))
        await self.come_to_rest()
        return acted

    async def finish_every_game(self):
        """Whoever is there helps, and nobody ends a game early. If nobody is, those who were come back."""
        self.disk.failing = False
        await self.come_to_rest()
        self.clock.advance(21)
        await self.come_to_rest()
        for summary in self.hub.store.summaries():
            if not summary.playing:
                continue
            for person in () if self._inside(summary.code) else self.people:
                if person.last_room == summary.code:
                    await self._bring_back(person)
            if self._inside(summary.code):
                await self._finish(self.hub.rooms[summary.code])
            else:
                self.seen["game", "deserted"] += 1

    async def _bring_back(self, person):
        if person.connection:
            self._drop(person)
            await self.come_to_rest()
        code = person.last_room
        await self._let_in(
            person, person.rejoin_code if not person.key and code in person.rejoin_code else code
        )
        if self.local:
            await self._ask(person, f"room:{code}")

    async def hurry_on(self):
        """To a phase that this evening has not yet run wild in."""
        self.disk.failing = False
        await self.come_to_rest()
        live, agreement = self.hub.rooms.get(self.code), self.chance.choice((0.5, 0.9))
        for _ in range(_LONGEST_HURRY):
            if not (self._inside(self.code) and live.room.playing):
                return
            if (phase := live.room.match.state.phase.tag) not in self._phases_met:
                self._phases_met.add(phase)
                return
            await self._move_on(live, agreeing=self.chance.random() < agreement)

    async def _move_on(self, live, *, agreeing=True):
        for person in filter(self._is_wanted, self._inside(live.room.code)):
            if await self._help(person, agreeing=agreeing):
                return
        if self.clock.pending:
            self.clock.next()
        await self.come_to_rest()

    async def _finish(self, live):
        state, since_step, since = None, 0, 0
        for step in range(_LONGEST_GAME):
            room = live.room
            if not room.playing:
                self.seen["game", "finished"] += 1
                return
            if room.match.state != state:
                state, since_step, since = room.match.state, step, self.clock.now()
            elif step - since_step > _STANDSTILL_STEPS or self.clock.now() - since > _STANDSTILL_SECONDS:
                break
            await self._move_on(live)
        pages = [(person.name, person.connection.page.id) for person in self._inside(live.room.code)]
        raise Stuck(f"{live.room.match.state.phase.tag} waits for {live.room.match.awaited}, with {pages}")

    async def play(self, stretches, steps):
        await self.gather()
        await self.run_wild(steps * 2, self.chance.choice((0.3, 1)))
        for _ in range(stretches):
            await self.start_a_game()
            await self.hurry_on()
            await self.run_wild(steps, self.chance.choice((0.2, 0.5, 0.9)))
        await self.finish_every_game()
