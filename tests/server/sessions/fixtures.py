"""The shared fixtures, with the tiny deck and no wait for the disk."""

import pytest

from tests.server.sessions.evening import SETTINGS


@pytest.fixture
def open_hub(open_parlour):
    """Each call after the first is a restart after a crash, with the clock where it was."""
    opened = []

    def start(**options):
        if opened:
            opened[-1].crash()
            options.setdefault("clock", opened[-1].clock)
        opened.append(open_parlour(**{**SETTINGS, "seed": len(opened) + 1, **options}))
        opened[-1].store._db.execute("PRAGMA synchronous = OFF")
        return opened[-1]

    return start


@pytest.fixture
def parlour(open_hub):
    return open_hub()
