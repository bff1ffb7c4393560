"""The owner of a shared laptop gives their rejoin code on a second connection, from the same address."""

import pytest

from server.doors.ssh import keepalive
from tests.server.ssh.wire import says, until


@pytest.mark.parametrize(("laptop_answers", "seats"), [(True, [("s2",), ("s1",)]), (False, [("s1", "s2")])])
async def test_the_guest_stays_at_a_laptop_that_still_answers(served, monkeypatch, laptop_answers, seats):
    laptop = await (await served.visit("plain")).hosting("Ana")
    laptop.type("a\rJo\r\r")
    (old,) = served.hub.sessions
    await until(lambda: len(old.seats) == 2)
    code = old.identity.rejoin_codes[served.code, "s1"]
    if not laptop_answers:
        monkeypatch.setattr(keepalive, "_QUICK_TRIES", 2)
        laptop.connection._transport.pause_reading()

    phone = await (await served.visit("plain")).sees(says("door.name"))
    await phone.type(f"{code}\r").sees("ssh -p")

    assert [client.seats for client in served.hub.sessions] == seats
