"""Past the limits on logins, players wait their turn."""

import asyncio

import pytest

from server.doors.ssh.login_queue import Login, LoginQueue
from tests.processes import PATIENCE
from tests.server.ssh.wire import open_session, says, until


class Callers:
    """Each is named by a letter, which is its address, and a number."""

    def __init__(self, parlour):
        self.clock = parlour.clock
        self.queue = LoginQueue(parlour.hub.config, parlour.clock)
        self.logins, self.started, self.dropped = {}, [], {}

    def arrive(self, names):
        for name in names.split():
            self.logins[name] = Login(
                name[0],
                lambda name=name: self.started.append(name),
                lambda limit, name=name: self.dropped.update({name: limit}),
            )
            self.queue.join(self.logins[name])
        return self

    def leave(self, name):
        self.queue.leave(self.logins[name])


def test_an_address_takes_turns_in_order_and_holds_up_no_other(open_parlour):
    callers = Callers(open_parlour(max_logging_in_per_address=2)).arrive("a1 a2 a3 a4 a5 b1")
    callers.clock.advance(60)
    assert callers.started == ["a1", "a2", "b1"]
    callers.leave("a3")
    callers.leave("a2")
    callers.leave("a2")
    assert callers.started[3:] == ["a4"]
    assert not callers.dropped


def test_a_free_turn_goes_to_the_address_that_has_fewest(open_parlour):
    callers = Callers(open_parlour(max_logging_in=2)).arrive("a1 a2 a3 b1")
    callers.leave("a1")
    assert callers.started == ["a1", "a2", "b1"]


def test_only_a_slow_login_makes_way_and_only_for_someone_who_waits(open_parlour):
    callers = Callers(open_parlour(max_logging_in=2)).arrive("a1 b1 c1")
    callers.clock.advance(4)
    assert (callers.started, callers.dropped) == (["a1", "b1"], {})
    callers.clock.advance(60)
    assert (callers.started, callers.dropped) == (["a1", "b1", "c1"], {"a1": "max_logging_in"})


def test_no_more_wait_than_could_play(open_parlour):
    callers = Callers(open_parlour(max_logging_in=1, max_per_address=3, max_connections=4))
    callers.arrive("a1 a2 a3 a4 a5 b1 c1")
    assert callers.dropped == {"a5": "max_logging_in_per_address", "a4": "max_logging_in"}


@pytest.mark.parametrize("limits", [{}, {"max_logging_in": 5}])
async def test_48_players_from_one_address_all_get_in_at_their_first_try(listen, limits):
    served = await listen(**limits)
    for client in await asyncio.gather(*(served.visit("plain") for _ in range(48))):
        await client.sees(says("door.name"))


async def test_one_who_waits_is_not_answered_until_the_login_before_is_done(listen):
    served = await listen(max_logging_in_per_address=1)
    slow = await served.connect()
    waiting = asyncio.create_task(served.visit())
    await until(lambda: any(one._inpbuf for one in served.accepted))
    assert [bool(one.get_extra_info("client_version")) for one in served.accepted].count(False) == 1
    await (await open_session(slow)).sees(says("door.name"))
    await (await waiting).sees(says("door.name"))


async def test_one_who_waits_can_pile_up_no_input(listen, caplog):
    served = await listen(max_logging_in_per_address=1)
    await served.connect()
    _, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(bytes(100_000))
    await until(lambda: "limit=flood" in caplog.text)
    writer.close()


async def test_waiting_takes_nothing_from_the_time_to_log_in_and_has_an_end(listen, skip):
    served = await listen(max_logging_in_per_address=1, login_seconds=1000)
    lines = [await asyncio.open_connection("127.0.0.1", served.port) for _ in range(3)]
    await until(lambda: len(served.accepted) == 3)
    (_, first), (second, _), (third, _) = lines
    skip(900)
    first.close()
    await until(lambda: len(served.accepted) == 2)
    skip(200)
    assert b"Too many people are logging in" in await asyncio.wait_for(third.read(), PATIENCE)
    assert len(served.accepted) == 1
    skip(801)
    assert b"took too long" in await asyncio.wait_for(second.read(), PATIENCE)
    for _, writer in lines:
        writer.close()
