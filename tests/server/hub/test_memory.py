"""Keeping garbage collections short."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from server import memory


class Knot:
    def __init__(self):
        self.itself = self


async def a_few_looks():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def _restore_the_collector():
    thresholds, callbacks = gc.get_threshold(), list(gc.callbacks)
    yield
    gc.callbacks[:] = callbacks
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.mark.parametrize(("long_seconds", "passed_over"), [(-1, True), (60, False)])
async def test_what_outlives_a_slow_collection_is_passed_over_until_nobody_is_connected(
    monkeypatch, long_seconds, passed_over
):
    monkeypatch.setattr(memory, "_LONG_SECONDS", long_seconds)
    monkeypatch.setattr(memory, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(memory, "_WORK_SECONDS", 0)
    monkeypatch.setattr(memory, "_LULL_LOOKS", 2)
    players = ["Ana"]
    memory.settle_in(lambda: bool(players))
    knot = Knot()
    alive = weakref.ref(knot)
    gc.collect()
    del knot
    await a_few_looks()
    assert (alive() is not None) == passed_over
    players.clear()
    await a_few_looks()
    assert alive() is None


async def test_a_server_collects_only_after_it_has_done_some_work(monkeypatch):
    worked = [0.0]
    monkeypatch.setattr(memory, "time", SimpleNamespace(thread_time=lambda: worked[0]))
    monkeypatch.setattr(memory, "_LOOK_SECONDS", 0)
    memory.settle_in(lambda: True)
    alive = weakref.ref(Knot())
    await a_few_looks()
    assert alive()
    worked[0] += 1
    await a_few_looks()
    assert not alive()
