"""The server's garbage collector."""

import asyncio
import gc
import sys
import weakref

import pytest

from server.base import runtime


class Cycle:
    def __init__(self):
        self.itself = self


async def a_few_checks():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def _restore_the_collector():
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)
    gc.unfreeze()


async def test_collections_skip_what_was_loaded_at_the_start():
    loaded = Cycle()
    runtime.tune_garbage_collection()
    assert not any(one is loaded for one in gc.get_objects())


async def test_young_cycles_are_collected_as_time_passes(monkeypatch):
    monkeypatch.setattr(runtime, "_YOUNG_SECONDS", 0)
    runtime.tune_garbage_collection()
    alive = weakref.ref(Cycle())
    await a_few_checks()
    assert alive() is None


async def test_old_cycles_are_collected_once_memory_has_grown_and_not_before(monkeypatch):
    monkeypatch.setattr(runtime, "_YOUNG_SECONDS", 0)
    runtime.tune_garbage_collection()
    kept = []
    for _ in range(2):
        cycle = Cycle()
        alive = weakref.ref(cycle)
        gc.collect()
        del cycle
        await a_few_checks()
        assert alive()
        kept.append([object() for _ in range(sys.getallocatedblocks() // 3)])
        await a_few_checks()
        assert alive() is None
