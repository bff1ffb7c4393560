"""kill -9 on the real server, in both games, the daily card, vetoes, the scrapbook and links between devices.

KILLS says how many times.
"""

import os

import pytest

from tests.server.store.killing.remains import KINDS
from tests.server.store.killing.rounds import kill_again_and_again

KILLS = int(os.environ.get("KILLS", "10"))


@pytest.mark.slow
async def test_nothing_that_a_player_saw_done_is_lost_or_half_made_when_the_server_is_killed(tmp_path):
    checked = await kill_again_and_again(tmp_path / "data", KILLS)
    print(f"\n{KILLS} kills, with nothing lost or half made. Shown as done, and found so:")
    print(*(f"{checked[kind]:7} {kind}" for kind in KINDS), sep="\n")
    assert checked["position"] > KILLS
    if KILLS >= 100:
        assert all(checked[kind] for kind in KINDS)
