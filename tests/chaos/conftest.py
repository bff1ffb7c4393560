import logging

import pytest

from tests.chaos.evening import Evening
from tests.chaos.finishing import finish_every_game, hurry_on
from tests.chaos.gathering import gather, start_a_game
from tests.chaos.running_wild import run_wild
from tests.chaos.stories import tell_a_story


async def play_through(evening, stretches, steps):
    await gather(evening)
    await tell_a_story(evening)
    await run_wild(evening, steps * 2, evening.chance.choice((0.3, 1)))
    for _ in range(stretches):
        await start_a_game(evening)
        await hurry_on(evening)
        await tell_a_story(evening)
        await run_wild(evening, steps, evening.chance.choice((0.2, 0.5, 0.9)))
    await finish_every_game(evening)
    evening.audit(exports=True)


@pytest.fixture
def play(tmp_path, caplog):
    async def play(seed, stretches, steps, **setting):
        evening = Evening(tmp_path, seed, **setting)
        try:
            await play_through(evening, stretches, steps)
        except BaseException:
            print(*evening.diary, sep="\n")
            raise
        finally:
            await evening.close()
        # The hub keeps going after a fault of its own, and only logs it.
        faults = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
        assert not faults, f"logged: {faults[0]}"
        return evening.seen

    return play
