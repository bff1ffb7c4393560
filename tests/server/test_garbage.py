"""The server's garbage collector."""

import asyncio
import gc
import weakref

import pytest

from server.base import garbage
from server.base.garbage import Activity
from tests.inprocess import Parlour


class Cycle:
    def __init__(self):
        self.itself = self


async def a_few_checks():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def _restore_the_collector(monkeypatch):
    monkeypatch.setattr(garbage, "_YOUNG_SECONDS", 0)
    monkeypatch.setattr(garbage, "_LOOK_SECONDS", 0)
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def old_garbage():
    cycle = Cycle()
    gc.collect()
    return weakref.ref(cycle)


def blocks(count):
    return [object() for _ in range(count)]


async def test_collections_skip_what_was_loaded_at_the_start():
    loaded = Cycle()
    garbage.start_collecting(lambda: Activity(0, 0))
    assert not any(one is loaded for one in gc.get_objects())


async def test_young_cycles_are_collected_as_time_passes():
    garbage.start_collecting(lambda: Activity(0, 0))
    alive = weakref.ref(Cycle())
    await a_few_checks()
    assert alive() is None


@pytest.mark.parametrize("later", [Activity(51, 60), Activity(50, 0)], ids=["quiet", "few"])
async def test_in_a_crowd_old_cycles_wait_for_a_quiet_minute_or_for_it_to_thin(later):
    activity = Activity(51, 59)
    garbage.start_collecting(lambda: activity)
    alive, _grown = old_garbage(), blocks(100_000)
    await a_few_checks()
    assert alive()
    activity = later
    await a_few_checks()
    assert alive() is None


async def test_a_quiet_server_that_has_not_grown_is_left_alone():
    garbage.start_collecting(lambda: Activity(0, 3600))
    alive = old_garbage()
    await a_few_checks()
    assert alive()


async def test_a_crowd_that_arrives_causes_no_full_collection():
    activity = Activity(0, 0)
    garbage.start_collecting(lambda: activity)
    alive, _grown, activity = old_garbage(), blocks(800_000), Activity(400, 0)
    await a_few_checks()
    assert alive()


async def test_a_crowded_server_that_is_never_quiet_still_collects_each_time_too_much_is_left():
    garbage.start_collecting(lambda: Activity(51, 0))
    grown = []
    for _ in range(2):
        alive = old_garbage()
        await a_few_checks()
        assert alive()
        grown.append(blocks(600_000))
        await a_few_checks()
        assert alive() is None


def test_the_hub_is_quiet_from_the_last_key_of_anyone(tmp_path):
    parlour = Parlour(tmp_path)
    assert parlour.hub.activity().seconds_since_a_key > 60
    _, ben = parlour.gather("Ana", "Ben")
    parlour.clock.advance(50)
    ben.link.touch()
    parlour.clock.advance(20)
    assert parlour.hub.activity() == Activity(2, 20)
