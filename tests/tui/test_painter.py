"""The queue that all screens are painted from."""

import asyncio
from functools import partial

import pytest

from tui import painter
from tui.painter import PaintHandle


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
        if fails:
            raise ValueError(name)
        log.append(name)
        yield

    return PaintHandle(paint, lambda error: log.append(f"{error} failed"))


async def test_each_is_painted_once_and_a_failure_stops_no_other():
    log = []
    a, b, c = paint_handle("a", log), paint_handle("b", log, fails=True), paint_handle("c", log)
    for one in (a, b, a, c, a):
        one.ask()
    await turns()
    assert log == ["a", "b failed", "c"]


async def test_a_batch_takes_each_step_together_and_one_that_closes_takes_no_more():
    log = []

    def paint(name):
        log.append(f"{name}1")
        yield
        handles["b"].close()
        log.append(f"{name}2")

    handles = {name: PaintHandle(partial(paint, name), log.append) for name in "abc"}
    for one in handles.values():
        one.ask()
    await turns()
    assert log == ["a1", "b1", "c1", "a2", "c2"]


async def test_more_screens_than_a_batch_are_all_painted_but_not_a_closed_one():
    log = []
    paint_handles = [paint_handle(number, log) for number in range(60)]
    for one in paint_handles:
        one.ask()
    paint_handles[0].close()
    paint_handles[0].ask()
    paint_handles[0].paint_now()
    await turns()
    assert log == list(range(1, 60))


async def test_whoever_acted_is_painted_ahead_of_the_queue_and_only_once():
    log = []
    waiting, actor = paint_handle("waiting", log), paint_handle("actor", log)
    waiting.ask()
    actor.ask()
    actor.paint_now()
    await turns()
    assert log == ["actor", "waiting"]


async def test_other_work_gets_turns_while_a_long_queue_is_painted():
    log = []
    for number in range(60):
        paint_handle(number, log).ask()
    await turns(10)
    assert 0 < len(log) < 60
    await turns()
    assert len(log) == 60


async def test_a_screen_that_has_used_its_share_waits_while_others_are_painted(set_time, monkeypatch):
    log, used = [], iter(range(1000))
    monkeypatch.setattr(painter.time, "thread_time", lambda: next(used) * 0.0075)
    greedy, other = paint_handle("greedy", log), paint_handle("other", log)
    for _ in range(10):
        greedy.paint_now()
    other.ask()
    await turns()
    assert (log.count("greedy"), log.count("other")) == (7, 1)
    await set_time(1001)
    assert log.count("greedy") == 8
