"""People press anything in all three media at once. Nothing may raise, leak a secret or leave a room stuck.

For more: EVENINGS=100-300 pytest tests/chaos -k any_evening. A seed replays its evening.
With -s it ends by printing how often each thing was done.
"""

import os
from collections import Counter

import pytest

from tests.chaos.evening import Evening
from tests.chaos.gathering import gather
from tests.chaos.media import Browser
from tests.chaos.stories import STORIES, tell_a_story

FIRST, _, LAST = os.environ.get("EVENINGS", "").partition("-")
TO_REACH = {
    "done": (
        *("link as mine", "link as borrowed", "sign_out", "erase_profile", "leave_out", "put_back"),
        *("daily answer", "daily explain", "daily guess", "daily turn_now", "WriteCard"),
        *("keep from game", "keep from daily", "remove_moment", "remove_result", "remove_writings"),
        *("set_never_kept", "allow keeping", "set_open_to_newcomers", "show_review", "export"),
    ),
    "read": ("moments", "standings", "review", "operator's export"),
    "secret": ("daily answer", "veto's author"),
}
REACHED = [(group, name) for group, names in TO_REACH.items() for name in names]


@pytest.fixture(scope="module")
def tally():
    yield (total := Counter())
    print("".join(f"\n{total[one]:7} {' '.join(one)}" for one in REACHED))


@pytest.mark.parametrize(
    ("seed", "setting"),
    [
        (5, {"size": 2, "game": "caractere", "local": False}),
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
async def test_any_evening(play, seed, tally):
    tally += await play(seed, 12, 50)


@pytest.mark.slow
async def test_the_stories_reach_every_part_of_a_room(tmp_path):
    """A story skips what isn't on offer, so a renamed choice would otherwise end its checks in silence."""
    seen = Counter()
    for seed, story in enumerate(STORIES * 12):
        evening = Evening(tmp_path / str(seed), seed, size=4, local=False, medium=Browser)
        await gather(evening)
        await tell_a_story(evening, story)
        await evening.close()
        seen += evening.seen
        if all(seen[one] for one in REACHED):
            break
    assert [one for one in REACHED if not seen[one]] == []
