"""Keeping garbage collections short."""

import asyncio
import gc
import weakref

import pytest

from server import memory


class Knot:
    def __init__(self):
        self.itself = self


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
    monkeypatch.setattr(memory, "_LULL_SECONDS", 0)
    players = ["Ana"]
    memory.settle_in(lambda: bool(players))
    knot = Knot()
    alive = weakref.ref(knot)
    gc.collect()
    del knot
    gc.collect()
    await asyncio.sleep(0.01)
    assert (alive() is not None) == passed_over
    players.clear()
    await asyncio.sleep(0.01)
    assert alive() is None
