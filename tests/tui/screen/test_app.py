"""The Textual app itself, on a wire that goes nowhere."""

import asyncio
import contextvars
import gc
import weakref
from types import SimpleNamespace

import pyte
import pytest

from server.doors.ssh.driver import FullScreen
from tests.tui.screen.terminal import blank_terminal
from tests.tui.tour import rewrite, state_of
from tui import painter
from tui.model import preferences
from tui.pages.root import new_flow
from tui.screen import app
from tui.screen.medium import SCREEN
from tui.screen.private import leave_standard_streams_alone


class Seated:
    """A player's app, and the terminal that it writes to."""

    def __init__(self, parlour, player):
        leave_standard_streams_alone()
        self.link, self.sent, self.terminal = player.link, [], blank_terminal(80, 24)
        self._stream = pyte.Stream(self.terminal)
        self.screen = FullScreen(player.flow, self, parlour.hub.config, (80, 24))
        self._task = asyncio.create_task(self.screen.run(), context=contextvars.Context())

    def send(self, text):
        self.sent.append(text)
        self._stream.feed(text)

    def backlog(self):
        return 0

    async def sees(self, text):
        async with asyncio.timeout(20):
            while text not in "\n".join(self.terminal.display):
                await asyncio.sleep(0.005)

    async def leave(self):
        self.link.close()
        assert await asyncio.wait_for(self._task, 20)


async def test_a_closed_app_is_freed(parlour):
    ana, _ = parlour.gather("Ana", "Tom")
    seated = Seated(parlour, ana.type("s"))
    await seated.sees("Tom")
    seated.screen.resize(70, 22)
    seated.screen.feed(b"\x1b[Athello\r")
    await seated.sees("hello")
    alive = weakref.ref(seated.screen._app)
    await seated.leave()
    seated.screen = None
    await asyncio.sleep(0)
    gc.collect()
    assert alive() is None


async def test_news_is_painted_while_an_act_waits_and_later_keys_keep_their_order(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    say, stored = ana.link.say, asyncio.Event()

    async def slow(*arguments):
        await stored.wait()
        await say(*arguments)

    ana.link.say = slow
    seated = Seated(parlour, ana)
    await seated.sees("Tom")
    seated.screen.feed(b"tfirst\r")
    seated.screen.feed(b"second\r")
    await seated.sees("first")
    tom.type("tmeanwhile\r")
    await seated.sees("meanwhile")
    stored.set()
    await seated.sees("Ana: second")
    assert [remark.text for remark in ana.flow.chat(3)] == ["meanwhile", "first", "second"]
    await seated.leave()


async def test_whoever_made_a_move_is_painted_first_and_only_once(open_parlour, monkeypatch):
    parlour, seats, painted = open_parlour(threaded=True), [], []
    for name in ("Ana", "Tom"):
        link = parlour.session(wants=seats[0].link.update().room.code if seats else "")
        await link.begin()
        flow = new_flow(link, SCREEN, preferences.guess({}))
        seats.append(Seated(parlour, SimpleNamespace(link=link, flow=flow)))
        seats[-1].screen.feed(f"{name}\r{'' if len(seats) > 1 else 'n'}".encode())
        await seats[-1].sees("Lobby")
    ana, tom = seats
    await ana.sees("Tom")
    # Or a slow machine could use up a screen's share of the processor, and its paint would wait.
    monkeypatch.setattr(painter, "_SHARE", float("inf"))
    for seated in seats:
        seated.screen._app._paint_handle._rests_until = 0
    lay_out = app.laid_out
    monkeypatch.setattr(app, "laid_out", lambda keys, *rest: painted.append(keys) or lay_out(keys, *rest))
    ana.screen.feed(b"1")
    await ana.sees("[Caractère]")
    await tom.sees("Caractère")
    assert painted == [seated.screen._app.keyboard for seated in seats]
    for seated in seats:
        await seated.leave()
    await parlour.hub.settled()


async def test_letters_typed_one_by_one_never_overtake_a_key_that_waits(parlour):
    ana, _ = parlour.gather("Ana", "Tom")
    say, stored = ana.link.say, asyncio.Event()

    async def slow(*arguments):
        await stored.wait()
        await say(*arguments)

    ana.link.say = slow
    seated = Seated(parlour, ana)
    await seated.sees("Tom")
    seated.screen.feed(b"t")
    await seated.sees("Say")
    seated.screen.feed(b"a")
    for pause in (False, True):
        for key in (b"\r", b"b", b"c"):
            seated.screen.feed(key)
            for _ in range(10 * pause):
                await asyncio.sleep(0)
    seated.screen.feed(b"\r")
    stored.set()
    async with asyncio.timeout(20):
        while len(said := [one.text for one in ana.flow.chat(9) if one.person]) < 3:
            await asyncio.sleep(0.005)
    assert said == ["a", "bc", "bc"]
    await seated.leave()


async def test_the_clock_runs_by_itself(parlour):
    ana, _ = parlour.gather("Ana", "Tom")
    ana.type("s")
    parlour.clock.advance(ana.link.update().seconds_left - 1.2)
    seated = Seated(parlour, ana)
    await seated.sees("0:00")
    assert len(seated.sent[-1]) < 40
    await seated.leave()


@pytest.mark.parametrize(("motion", "walks"), [("full", True), ("less", False)])
async def test_with_less_motion_a_pawn_is_put_straight_on_its_square(parlour, motion, walks):
    players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    await players[0].link.prefer("motion", motion)
    seated = Seated(parlour, players[0].type("1s"))
    await seated.sees("EGO")
    pawns, before = state_of(parlour, players[0]).pawns, len(seated.sent)
    rewrite(parlour, players, pawns={seat: type(pawn)(5, pawn.joks) for seat, pawn in pawns.items()})
    async with asyncio.timeout(20):
        while len(seated.sent) == before:
            await asyncio.sleep(0)
    assert (seated.screen._app._next_effect_step is not None) == walks
    await seated.leave()
