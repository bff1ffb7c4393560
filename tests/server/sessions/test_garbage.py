"""Keeping garbage collections short."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from server.base import runtime


class Knot:
    def __init__(self):
        self.itself = self


async def a_few_looks():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def _restore_the_collector(monkeypatch):
    monkeypatch.setattr(runtime, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(runtime, "_BUSY_LOOK_SECONDS", 0)
    thresholds, callbacks = gc.get_threshold(), list(gc.callbacks)
    yield
    gc.callbacks[:] = callbacks
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.mark.parametrize(("long_seconds", "passed_over"), [(-1, True), (60, False)])
async def test_what_outlives_a_slow_collection_is_passed_over_until_nobody_is_connected(
    monkeypatch, long_seconds, passed_over
):
    monkeypatch.setattr(runtime, "_LONG_SECONDS", long_seconds)
    monkeypatch.setattr(runtime, "_SPELL_SECONDS", 0)
    monkeypatch.setattr(runtime, "_BUSY_SHARE", float("inf"))
    monkeypatch.setattr(runtime, "_LULL_SECONDS", 0)
    players = ["Ana"]
    runtime.settle_in(lambda: bool(players))
    knot = Knot()
    alive = weakref.ref(knot)
    gc.collect()
    del knot
    await a_few_looks()
    assert (alive() is not None) == passed_over
    players.clear()
    await a_few_looks()
    assert alive() is None


@pytest.fixture
async def work(monkeypatch):
    """Lets seconds pass, of which the server works for some, and counts the full collections."""
    loop, clocks, collections = asyncio.get_running_loop(), {"time": 0.0, "work": 0.0}, []
    monkeypatch.setattr(runtime, "time", SimpleNamespace(thread_time=lambda: clocks["work"]))
    monkeypatch.setattr(loop, "time", lambda: clocks["time"])
    runtime.settle_in(lambda: True)
    gc.callbacks.append(lambda phase, details: collections.append((phase, details["generation"])))

    async def spells(count, seconds, worked):
        collections.clear()
        for _ in range(count):
            clocks["time"] += seconds
            clocks["work"] += worked
            await a_few_looks()
        return collections.count(("stop", 2))

    return spells


async def test_a_server_collects_only_after_it_has_done_some_work(work):
    alive = weakref.ref(Knot())
    assert await work(5, 1, 0.01) == 0
    assert alive()
    assert await work(1, 1, 0.2) == 1
    assert not alive()


async def test_one_spell_in_ten_is_looked_at_until_one_has_garbage(work):
    assert await work(3, 1, 0.2) == 3
    assert await work(1, 60, 0.2) == 0
    assert await work(28, 0.25, 0.2) == 2
    Knot()
    assert await work(20, 0.25, 0.2) == 20
