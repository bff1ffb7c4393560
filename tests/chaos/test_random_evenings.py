"""People press anything in all three media at once. Nothing may raise, leak a secret or leave a room stuck.

For more: EVENINGS=100-300 pytest tests/chaos -k any_evening. A seed replays its evening.
"""

import os

import pytest

FIRST, _, LAST = os.environ.get("EVENINGS", "").partition("-")


@pytest.mark.parametrize(
    ("seed", "setting"),
    [
        (1, {"size": 2, "game": "caractere", "local": False}),
        (2, {"size": 5, "game": "caractere", "local": False}),
        (3, {"size": 9, "game": "profiler", "local": False}),
        (4, {"size": 4, "game": "profiler", "local": True}),
    ],
)
async def test_a_short_evening(play, seed, setting):
    seen = await play(seed, 4, 40, **setting)
    assert {"page", "choice", "secret", "mishap"} <= {group for group, *_ in seen}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1) if FIRST else range(8))
async def test_any_evening(play, seed):
    await play(seed, 12, 50)
