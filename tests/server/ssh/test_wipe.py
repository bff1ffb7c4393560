"""Two people at one terminal, in plain mode over SSH."""

import pytest

from server.doors.ssh import lines
from tests.server.ssh.wire import says, until
from tui.plain import Plain

WIPE = b"\x1b[2J\x1b[3J"


async def test_a_secret_is_wiped_before_the_next_person_looks(served):
    client = await (await served.visit("plain")).hosting("Ana")
    # Add Ben, leave out the table cards, start, be ready, and lift the curtain.
    client.type("a\rBen\r\r3\r3\rs\r\ry\r")
    await client.sees(says("profiler.rate.ask", card="\0", phrase="\0").partition("\0")[0])
    secret_ends = len(client.raw)
    assert WIPE not in client.raw

    client.type("3\r-2\r")

    await until(lambda: WIPE in client.raw[secret_ends:], lambda: client.text)


@pytest.mark.parametrize(("term", "erases"), [("xterm", True), ("dumb", False), (None, False)])
async def test_plain_mode_is_told_whether_the_connection_can_erase(served, monkeypatch, term, erases):
    wipes = []
    monkeypatch.setattr(
        lines, "Plain", lambda flow, write, wipe: wipes.append(wipe) or Plain(flow, write, wipe)
    )
    await (await served.visit("plain", term=term)).sees(says("door.name"))
    assert [wipe is not None for wipe in wipes] == [erases]
