"""The queue that all screens are painted from, and the timer that all clocks share."""

import asyncio

import pytest

from tui import painter
from tui.painter import PaintHandle
from tui.screen import metronome


async def turns(count=60):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.fixture
async def set_time():
    loop = asyncio.get_running_loop()
    loop.time = lambda: 1000.0

    async def to(now):
        loop.time = lambda: now
        await turns()

    yield to
    del loop.time


def paint_handle(name, log, fails=False):
    def paint():
        log.append(f"{name}1")
        yield
        if fails:
            raise ValueError(name)
        log.append(f"{name}2")

    return PaintHandle(paint, lambda error: log.append(f"{error} failed"))


async def test_all_take_each_stage_together_once_and_a_failure_stops_no_other():
    log = []
    a, b, c = paint_handle("a", log), paint_handle("b", log, fails=True), paint_handle("c", log)
    for one in (a, b, a, c, a):
        one.ask()
    await turns()
    assert log == ["a1", "b1", "c1", "a2", "b failed", "c2"]


async def test_more_screens_than_a_batch_are_all_painted_but_not_a_closed_one():
    log = []
    paint_handles = [paint_handle(f"{number}:", log) for number in range(60)]
    for one in paint_handles:
        one.ask()
    paint_handles[0].close()
    paint_handles[0].ask()
    await turns()
    assert [entry for entry in log if entry.endswith(":2")] == [f"{number}:2" for number in range(1, 60)]


async def test_whoever_acted_is_painted_ahead_of_the_queue_and_only_once():
    log = []
    waiting, actor = paint_handle("waiting", log), paint_handle("actor", log)
    waiting.ask()
    actor.ask()
    actor.paint_now()
    await turns()
    assert log == ["actor1", "actor2", "waiting1", "waiting2"]


async def test_other_work_gets_turns_while_a_long_queue_is_painted():
    log = []
    for number in range(60):
        paint_handle(number, log).ask()
    await turns(10)
    assert 0 < len(log) < 60
    await turns()
    assert len(log) == 120


async def test_a_screen_that_has_used_its_share_waits_while_others_are_painted(set_time, monkeypatch):
    log, used = [], iter(range(1000))
    monkeypatch.setattr(painter.time, "thread_time", lambda: next(used))
    greedy, other = paint_handle("greedy", log), paint_handle("other", log)
    for _ in range(10):
        greedy.paint_now()
    other.ask()
    await turns()
    assert (log.count("greedy2"), log.count("other2")) == (3, 1)
    await set_time(1001)
    assert log.count("greedy2") == 4


async def test_a_clock_ticks_once_a_second_until_it_is_stopped(set_time):
    heard, deadline = [], metronome.on_the_beat(1010.6)
    assert deadline == 1010.5
    metronome.start(heard.append, deadline)
    for now in (1000.4, 1000.6, 1001.4, 1001.6):
        await set_time(now)
    metronome.stop(heard.append)
    await set_time(1002.6)
    assert heard == [1000.6, 1001.6]


async def test_more_clocks_than_a_batch_all_tick_but_not_one_stopped_meanwhile(set_time):
    heard = [[] for _ in range(100)]
    ticks = [lambda now, own=own: own.append(now) for own in heard]
    metronome.start(lambda now: metronome.stop(ticks[-1]), 1010.5)
    for tick in ticks:
        metronome.start(tick, 1010.5)
    await set_time(1000.6)
    assert heard == [[1000.6]] * 99 + [[]]


async def test_a_clock_that_fails_is_reported_once_and_stops_no_other(set_time):
    heard, errors = [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context["exception"]))
    metronome.start(lambda now: 1 / 0, 1010.5)
    metronome.start(heard.append, 1020.5)
    await set_time(1000.6)
    await set_time(1001.6)
    assert heard == [1000.6, 1001.6]
    assert list(map(type, errors)) == [ZeroDivisionError]
