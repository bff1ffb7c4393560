"""Rooms last as long as they were promised, and nobody loses a turn to the disk or the machine."""

import asyncio
import logging
from types import SimpleNamespace

import pytest

from engine.room.commands import Verb, WriteCard
from server.base import clock as clock_module
from server.base.clock import SystemClock
from tests.server.sessions.evening import (
    answer,
    code,
    do,
    failing_disk,
    gather,
    refused,
    room,
    start,
    told,
    visit,
)

DAY = 86_400
TOUCHES = {
    "card": lambda parlour, ana: ana.send(WriteCard("melo", "Who hums?")),
    "name": lambda parlour, ana: do(ana, Verb.NAME_ROOM, name="Friday"),
    "friend": lambda parlour, ana: do(visit(parlour, "Bo", code(ana)), Verb.LEAVE),
}


def after(parlour, days):
    parlour.clock.time += days * DAY
    parlour.hub.expiry.sweep()
    return parlour.store.count()


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize("touch", TOUCHES)
def test_a_prepared_room_lasts_as_long_as_a_played_one(parlour, touch, leaves):
    (ana,) = gather(parlour, 1, keyed=True)
    TOUCHES[touch](parlour, ana)
    assert ana.update().days_kept == 365
    if leaves:
        do(ana, Verb.LEAVE)
    ana.close()
    assert (after(parlour, 364), after(parlour, 2)) == (1, 0)


def test_an_untouched_room_lasts_30_days_and_its_expiry_is_logged(parlour, caplog):
    (ana,) = gather(parlour, 1)
    where = code(ana)
    assert ana.update().days_kept == 30
    ana.close()
    with caplog.at_level(logging.INFO, "parlour"):
        assert (after(parlour, 29), after(parlour, 2)) == (1, 0)
    assert "rooms expired count=1" in caplog.text and where not in caplog.text


def test_a_room_is_dated_by_the_wall_clock_and_its_turns_are_not(open_hub):
    parlour = open_hub()
    ana, *_ = start(gather(parlour))
    left = ana.update().seconds_left
    parlour.clock.set_forward = 400 * DAY
    answer(ana, "ready")
    assert ana.update().seconds_left == left
    assert after(open_hub(), 0) == 1


def test_the_clock_stands_still_while_the_disk_cannot_be_written(parlour):
    ana, bo, _ = start(gather(parlour))
    parlour.clock.advance(ana.update().seconds_left - 2)
    with failing_disk(parlour):
        with refused("not_saved"):
            answer(bo, "ready")
        parlour.clock.advance(600)
        assert (ana.update().cannot_save, round(ana.update().seconds_left)) == (True, 2)
    parlour.clock.advance(6)
    assert not ana.update().cannot_save and 20 < ana.update().seconds_left <= 30
    assert told(ana)[-2:] == ["room.not_saved", "room.saving_again"]
    answer(bo, "ready")


def test_a_slow_save_takes_no_time_from_the_next_step(parlour, monkeypatch):
    ana, bo, _ = start(gather(parlour))
    left, save = ana.update().seconds_left, parlour.store.save

    def slow_save(*arguments):
        parlour.clock.time += 120
        save(*arguments)

    monkeypatch.setattr(parlour.store, "save", slow_save)
    answer(bo, "ready")
    assert ana.update().seconds_left == left and room(ana).stage == "playing"


async def test_the_system_clock_leaves_out_a_suspension_but_its_date_does_not(monkeypatch):
    machine = SimpleNamespace(steady=50.0, wall=1_800_000_000.0)
    fake = SimpleNamespace(monotonic=lambda: machine.steady, time=lambda: machine.wall)
    monkeypatch.setattr(clock_module, "time", fake)
    clock = SystemClock()
    clock.call_later(60, asyncio.Event().set).cancel()
    began = clock.now()
    machine.steady += 120
    machine.wall += 25 * 3600
    assert clock.now() - began == 3
    assert clock.date() == machine.wall
    machine.steady += 1
    assert clock.now() - began == 4
