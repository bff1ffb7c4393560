"""People ask for anything at any moment, while commits finish late or fail."""

import asyncio
from collections import Counter
from random import Random

import pytest

from engine.actions import Event, Refusal
from engine.bots import random_answer
from engine.room.commands import Command, Verb
from server.access.gate import TurnedAway
from server.access.visitor import Visitor
from server.sessions.session import Session
from server.store.store import NotSaved

NAMES = ("Ana", "Bo", "Cy", "Di")
VERBS = (
    *(Verb.START, Verb.ADD_PLAYER, Verb.ADD_BOT) * 3,
    *(Verb.LEAVE, Verb.REMOVE, Verb.KEEP_OUT, Verb.LET_IN, Verb.END, Verb.CLOSE, Verb.DELETE, Verb.RETURN),
)
STEPS = 500


class SlowWriter:
    wanted = False

    def __init__(self):
        self.waiting = []

    async def commit(self, write, *, alone=False):
        self.waiting.append((write, asyncio.get_running_loop().create_future()))
        await self.waiting[-1][1]

    def finish_one(self, *, fail=False):
        write, done = self.waiting.pop(0)
        if fail:
            done.set_exception(NotSaved())
        else:
            write()
            done.set_result(None)


class Crowd:
    def __init__(self, parlour, seed):
        self.hub, self.clock, self.chance = parlour.hub, parlour.clock, Random(seed)
        self.disk = SlowWriter()
        parlour.use_writer(self.disk)
        self.sessions, self.tasks, self.codes = [], [], ["BBBBBB"]

    def step(self):
        chance = self.chance
        self.sessions = [session for session in self.sessions if session.update().stage != "closed"]
        luck = chance.random()
        if luck < 0.35 and self.disk.waiting:
            self.disk.finish_one(fail=chance.random() < 0.04)
        elif len(self.sessions) < 7:
            self.arrive()
        elif luck < 0.38:
            chance.choice(self.sessions).close()
        elif luck < 0.42:
            self.clock.advance(chance.choice((1, 5, 70)))
        else:
            self.tasks.append(asyncio.ensure_future(self.ask(chance.choice(self.sessions))))

    def arrive(self):
        choose = self.chance.choice
        visitor = Visitor(
            address=choose(("here", "there")),
            key=choose((None, None, "one", "two", "three", "four")),
            wants=choose(("", *self.hub.rooms, self.codes[-1])),
            screen=self.chance.random() < 0.1,
            tab=choose(("", "", "a", "b")),
            resuming=self.chance.random() < 0.2,
        )
        self.sessions.append(Session.admit(self.hub, visitor))
        self.tasks.append(asyncio.ensure_future(self.sessions[-1].begin()))

    async def ask(self, link):
        choose, update = self.chance.choice, link.update()
        self.codes += [one.rejoin_code for one in update.held if one.rejoin_code]
        self.codes += [update.link_code] * bool(update.link_code)
        room, name, yes = update.room, choose(NAMES), self.chance.random() < 0.6
        where = choose((*self.hub.rooms, self.codes[-1]))
        requests = {
            "name": [lambda: link.give_name(name)],
            "duplicate": [lambda: link.resolve_duplicate(move_here=yes)],
            "home": [lambda: link.join(where)] * 6 + [lambda: link.show_room(where), link.erase_profile],
            "claim": [link.knock, link.knock, link.take_name_back, lambda: link.give_name(name)],
            "knocking": [link.go_home, link.knock, link.withdraw_knock],
            "linking": [lambda: link.accept_link(choose(("mine", "both_mine", "borrowed")))],
        }.get(update.stage, [link.go_home])
        if update.stage == "home" and len(self.hub.rooms) < 2:
            requests = [lambda: link.new_room("en")]
        if room and update.held:
            command = Command(choose(VERBS), choose(list(room.names)), name)
            requests += [lambda: link.send(command)] * 8 + [link.new_rejoin_code, link.close_screens]
            requests += (
                [lambda: link.send(random_answer(choose(room.prompts), self.chance))] * 8 * bool(room.prompts)
            )
            requests += (
                [lambda: link.answer_knock(update.knocks[0].number, let_in=yes)] * 20 * bool(update.knocks)
            )
            requests += [lambda: link.make_link(room.you)] * 3
            requests += [lambda one=one: link.sign_out(one.id) for one in link.devices()]
            requests += [lambda one=one: link.review_knock(one.number, undo=yes) for one in update.let_in] * 9
            requests += [link.lift_curtain] * 8 * bool(update.curtain)
        await choose(requests)()

    async def come_to_rest(self):
        settled = asyncio.ensure_future(self.hub.settled())
        for _ in range(5000):
            await asyncio.sleep(0)
            if self.disk.waiting:
                self.disk.finish_one()
            elif settled.done():
                return
        raise AssertionError("something waits for ever")

    def check_seats(self):
        for live in self.hub.rooms.values():
            held = Counter(seat for visit in live.watchers for seat in visit.seats)
            assert set(held.values()) <= {1}
            assert all(live.room.member(seat).online for seat in held)
        for visit in self.hub.sessions:
            assert (visit.live is not None) == (visit.stage in ("room", "claim", "knocking"))
            assert visit.live is None or visit in self.hub.rooms[visit.live.room.code].watchers

    def check_at_rest(self):
        for code, live in self.hub.rooms.items():
            held = {seat for visit in live.watchers for seat in visit.seats}
            assert {member.id for member in live.room.members if member.online} == held
            assert live.watchers and not live.holds
            assert self.hub.store.read(code).match == live.room.match


@pytest.mark.parametrize("seed", range(6))
async def test_no_seat_is_held_twice_nothing_is_left_behind_and_nothing_raises(open_hub, caplog, seed):
    parlour = open_hub(max_wrong_guesses=10**6, max_rooms_per_address=10**6, max_chat_per_minute=10**6)
    crowd, entered = Crowd(parlour, seed), 0
    for step in range(1, STEPS):
        crowd.step()
        await asyncio.sleep(0)
        crowd.check_seats()
        entered = max(entered, sum(bool(session.update().held) for session in crowd.sessions))
        if step % 100 == 0:
            await crowd.come_to_rest()
            crowd.check_at_rest()
    parlour.hub.stop(Event("closed.shutdown"))
    await crowd.come_to_rest()
    for outcome in await asyncio.gather(*crowd.tasks, return_exceptions=True):
        if outcome and not isinstance(outcome, Refusal):
            raise outcome
    assert entered > 2 and not [record for record in caplog.records if record.levelname == "ERROR"]
    assert not (parlour.hub.rooms or parlour.hub.sessions or parlour.clock.pending)
    with pytest.raises(TurnedAway):
        crowd.arrive()
