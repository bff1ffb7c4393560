import asyncio

from server.posts.outbox import Outbox
from tests.launcher import FastClock


def test_the_outbox_s_looks_do_not_run_down_players_clocks():
    async def look_for_a_moment():
        clock = FastClock()
        outbox = Outbox.__new__(Outbox)
        outbox._clock, outbox._helpers = clock, None
        outbox._look()
        await asyncio.sleep(0.12)
        return clock.skipped

    assert asyncio.run(look_for_a_moment()) == 0
