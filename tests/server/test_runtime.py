"""The server's garbage collector."""

import gc
import weakref

import pytest

from server.base import runtime


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def _restore_the_collector():
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_collections_skip_what_was_loaded_at_the_start():
    loaded = Cycle()
    runtime.tune_garbage_collection()
    assert not any(one is loaded for one in gc.get_objects())


def test_a_cycle_that_outlived_a_full_collection_is_still_freed_unasked():
    runtime.tune_garbage_collection()
    cycle = Cycle()
    alive = weakref.ref(cycle)
    gc.collect()
    del cycle
    kept = []
    while alive() and len(kept) < 1_000_000:
        kept.append([])
    assert alive() is None
