"""Two people at one terminal, in plain mode over SSH."""

import pytest

from tests.server.ssh.wire import says, until

WIPES = {"xterm": b"\x1b[2J\x1b[3J", "dumb": b"\r\n" * 200, None: b"\n" * 200}


@pytest.mark.parametrize("term", WIPES)
async def test_a_secret_is_wiped_before_the_next_person_looks(served, term):
    client = await (await served.visit("plain", term=term)).hosting("Ana")
    # Add Ben, start, be ready, and lift the curtain.
    client.type("a\rBen\r\rs\r\ry\r")
    await client.sees(says("profiler.rate.ask", card="\0", phrase="\0").partition("\0")[0])
    secret_ends = len(client.raw)
    assert WIPES[term] not in client.raw

    client.type("3\r-2\r")

    await until(lambda: WIPES[term] in client.raw[secret_ends:], lambda: client.text)
    assert term == "xterm" or b"\x1b" not in client.raw
