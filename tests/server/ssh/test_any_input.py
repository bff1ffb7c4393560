"""Arbitrary bytes, cut anywhere, into a whole running interface."""

import asyncio
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.library import load_library
from server.doors.ssh.driver import FullScreen
from server.doors.ssh.lines import LineByLine
from tests.inprocess import Parlour
from tests.server.ssh.inputs import SCRAPS, cut, cuts, seeded
from tests.server.ssh.wire import until

KEYS = [bytes([key]) for key in b"\r\r\r\t ?0123456bcehjmnopstuy"]
pieces = st.sampled_from(KEYS) | st.sampled_from(SCRAPS) | st.binary(max_size=4)
typed = st.lists(pieces, min_size=10, max_size=50).map(b"".join)
starts = st.sampled_from(["", "Ann\r", "Ann\rn", "Ann\rnt", "Ann\rp"])
sizes = st.sampled_from([(80, 24), (100, 30), (1, 1), (0, 0), (3, 200), (2**32 - 1, 2)])
# Moving the cursor, colours, modes, the pointer and the clipboard: all that the screen should send.
OWN_CODES = re.compile(r"\x1b\[[0-9;]*[HGm]|\x1b\[2J|\x1b\[\?\d+[hl]|\x1b\](52;c|22);[\w+/=]*\a")


@pytest.fixture(scope="module")
def decks():
    return load_library(None).decks


class Recorder:
    sent = ""

    def send(self, text):
        self.sent += text

    def backlog(self):
        return 0


def play(decks, start, pieces, make, waiting):
    """What was sent to someone who pressed `start` and then sent `pieces`."""

    async def run(parlour):
        player, wire = parlour.arrive().type(start), Recorder()
        interface = make(player.flow, wire, parlour.hub.config)
        running = asyncio.create_task(interface.run())
        for piece in pieces:
            interface.feed(piece)
            await until(lambda: running.done() or not waiting(interface))
            await asyncio.sleep(0)
        interface.end_of_input()
        assert await running
        return wire.sent

    with tempfile.TemporaryDirectory() as folder:
        parlour = Parlour(Path(folder), decks=decks)
        try:
            return asyncio.run(run(parlour))
        finally:
            parlour.crash()


@pytest.mark.slow
@settings(seeded, max_examples=30)
@given(starts, typed, cuts, sizes)
def test_no_bytes_break_the_full_screen(decks, start, data, places, size):
    sent = play(
        decks,
        start,
        cut(data, places),
        lambda *parts: FullScreen(*parts, size),
        lambda screen: screen._app.message_queue_size,
    )
    assert not re.search(r"[\x00-\x06\x08\x09\x0b-\x1f\x7f-\x9f]", OWN_CODES.sub("", sent))


@pytest.mark.slow
@settings(seeded, max_examples=25)
@given(starts, typed, cuts, st.booleans())
def test_no_bytes_break_plain_mode(decks, start, data, places, terminal):
    sent = play(
        decks,
        start,
        cut(data, places),
        lambda *parts: LineByLine(*parts, term="xterm" if terminal else None),
        lambda plain: plain._lines.qsize(),
    )
    assert not re.search(r"[\x00-\x07\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]", sent)
