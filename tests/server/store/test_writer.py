"""The real writer and its thread, on a disk whose syncs can be held."""

import asyncio
import threading
from contextlib import closing
from functools import partial

import pytest

from engine.actions import Answer, Event, Refusal
from engine.room.commands import Command, Verb
from server.store.database import SERVER_DATABASE, read_only
from server.store.people import Person
from server.store.writer import Writer
from tests.server.sessions.evening import (
    answer,
    code,
    gather,
    on_disk,
    room,
    saved,
    seat,
    stage,
    start,
    told,
    visit,
)

PATIENCE = 10


class Disk:
    """Stops the writer's thread just as it commits, with the database's write lock held."""

    def __init__(self, parlour):
        self.syncs = 0
        self._reached, self._free = threading.Event(), threading.Event()
        self._free.set()
        parlour.store._db.set_trace_callback(self._statement)
        parlour.use_writer(Writer(parlour.store))

    def _statement(self, statement):
        if statement == "COMMIT":
            self.syncs += 1
            self._reached.set()
            self._free.wait(PATIENCE)

    async def hold(self, request):
        self._reached.clear()
        self._free.clear()
        task = asyncio.ensure_future(request)
        assert await asyncio.to_thread(self._reached.wait, PATIENCE)
        return task

    def release(self):
        self._free.set()


def lock(link):
    return link.link.send(Command(Verb.LOCK))


async def waiting(*requests):
    tasks = [asyncio.ensure_future(request) for request in requests]
    await asyncio.sleep(0)
    return tasks


async def outcomes(*tasks):
    results = await asyncio.gather(*tasks, return_exceptions=True)
    return [result.code if isinstance(result, Refusal) else result for result in results]


def hosts(parlour, count):
    return [gather(parlour, 1)[0] for _ in range(count)]


async def test_nobody_is_shown_a_move_or_what_follows_from_it_until_its_sync_returns(parlour):
    ana, bo, cy = links = start(gather(parlour))
    links.append(visit(parlour, code=code(ana), screen=True))
    answer(ana, "ready")
    answer(bo, "ready")
    before, news = [(link.update(), link.update().chat) for link in links], []
    for link in links:
        link.listen(partial(news.append, link))
    disk = Disk(parlour)
    move = await disk.hold(cy.link.send(Answer(room(cy).prompts[-1].id)))
    (late,) = await waiting(ana.link.send(Answer("no such prompt")))
    assert [(link.update(), link.update().chat) for link in links] == before
    assert not (news or move.done() or late.done())
    disk.release()
    assert await outcomes(move, late) == [None, "too_late"]
    assert room(ana).game.round.target and saved(parlour, code(ana)) == ana.client.live.room


async def test_reading_and_talking_go_on_during_a_sync(parlour):
    (away,) = gather(parlour, 1, keyed=True)
    stored = code(away)
    away.go_home()
    ana, bo = gather(parlour, 2)
    disk = Disk(parlour)
    held = await disk.hold(lock(ana))
    bo.say("slow, isn't it?")
    assert ana.update().chat[-1].seat == seat(bo)
    assert [entry.code for entry in away.update().rooms] == [stored]
    assert parlour.store.read(stored) and not parlour.store.read(code(ana)).locked
    second = parlour.session("key-Ana")
    await second.begin()
    assert stage(second) == "duplicate" and not held.done()
    disk.release()
    await held


async def test_the_rooms_that_wait_together_share_one_sync(parlour):
    first, *others = links = hosts(parlour, 6)
    disk = Disk(parlour)
    tasks = [await disk.hold(lock(first)), *await waiting(*map(lock, others))]
    disk.release()
    assert await outcomes(*tasks) == [None] * 6
    assert disk.syncs == 2 and all(saved(parlour, code(link)).locked for link in links)


async def test_a_room_takes_one_change_at_a_time_each_on_top_of_the_last(parlour):
    links = start(gather(parlour))
    ready = Answer(room(links[0]).prompts[-1].id)
    disk = Disk(parlour)
    tasks = await waiting(*(link.link.send(ready) for link in (links[0], *links)))
    assert await outcomes(*tasks) == [None, "too_late", None, None]
    assert disk.syncs == 3 and room(links[0]).game.round.target


async def test_a_group_that_fails_is_refused_whole_and_can_be_tried_again(parlour):
    links = hosts(parlour, 3)
    disk, db = Disk(parlour), parlour.store._db
    # A deferred constraint fails at the commit itself, as a full disk does.
    db.executescript(
        """PRAGMA foreign_keys = ON;
        CREATE TEMP TABLE parent (id PRIMARY KEY);
        CREATE TEMP TABLE child (id REFERENCES parent DEFERRABLE INITIALLY DEFERRED);
        CREATE TEMP TRIGGER fail AFTER UPDATE ON rooms BEGIN INSERT INTO child VALUES (1); END"""
    )
    assert await outcomes(*map(lock, links)) == ["not_saved"] * 3
    assert disk.syncs == 1
    for link in links:
        assert not (room(link).locked or saved(parlour, code(link)).locked or "room.locked" in told(link))
    db.execute("DROP TRIGGER fail")
    assert await outcomes(*map(lock, links)) == [None] * 3


async def test_a_write_that_fails_by_itself_spoils_no_other_in_its_group(parlour):
    links = hosts(parlour, 3)
    Disk(parlour)
    parlour.store._db.execute(
        f"""CREATE TEMP TRIGGER fail AFTER UPDATE ON rooms WHEN new.code = '{code(links[1])}'
        BEGIN SELECT RAISE(FAIL, 'bad page'); END"""
    )
    assert await outcomes(*map(lock, links)) == [None, "not_saved", None]
    assert [saved(parlour, code(link)).locked for link in links] == [True, False, True]


async def test_a_move_is_finished_even_if_its_player_goes_during_the_sync(parlour):
    ana, bo = gather(parlour, 2)
    hers, disk = seat(ana), Disk(parlour)
    (await disk.hold(lock(ana))).cancel()
    ana.close()
    disk.release()
    await parlour.hub.settled()
    assert room(bo).locked and not room(bo).member(hers).online


async def test_stopping_waits_for_what_is_on_its_way(parlour):
    (ana,) = hosts(parlour, 1)
    where, disk = code(ana), Disk(parlour)
    held = await disk.hold(lock(ana))
    parlour.hub.stop(Event("closed.shutdown"))
    (settled,) = await waiting(parlour.hub.settled())
    assert stage(ana) == "closed" and not settled.done()
    disk.release()
    await asyncio.gather(held, settled)
    assert saved(parlour, where).locked and saved(parlour, where).empty and not parlour.hub.rooms


async def test_what_was_erased_leaves_the_log_once_those_who_waited_have_been_told(parlour):
    store, writer, order = parlour.store, Writer(parlour.store), []
    store.save_person(Person("id", "Unmistakable"))
    scrubbed, scrub = threading.Event(), store.scrub
    store.scrub = lambda: (order.append("scrub"), scrub(), scrubbed.set())
    erasing = await waiting(writer.commit(partial(store.delete_person, "id")))
    await asyncio.gather(*erasing, writer.commit(lambda: order.append("move")))
    assert await asyncio.to_thread(scrubbed.wait, PATIENCE)
    assert order == ["move", "scrub"] and b"Unmistakable" not in on_disk(parlour.folder)


@pytest.mark.parametrize("wanted", [True, False])
def test_a_rebuild_gives_way_to_a_player_and_is_then_still_due(parlour, wanted, monkeypatch):
    monkeypatch.setattr("server.store.transactions._REBUILD_STEPS", 1)
    store = parlour.store
    store.save_person(Person("id", "Ana"))
    store.delete_person("id")
    store.rebuild(lambda: wanted)
    with closing(read_only(parlour.folder / SERVER_DATABASE)) as db:
        assert db.execute("SELECT count(*) FROM flags").fetchone() == (wanted,)
    store.save_person(Person("id", "Bo"))


async def test_a_write_that_is_alone_shares_no_transaction_with_those_around_it(parlour):
    store, writer, inside = parlour.store, Writer(parlour.store), []

    def look():
        inside.append(store._db.in_transaction)

    await asyncio.gather(*(writer.commit(look, alone=alone) for alone in (False, True, False, True, True)))
    assert inside == [True, False, True, False, False]
