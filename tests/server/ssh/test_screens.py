"""Many players' apps in one process, and what each does to its terminal."""

import gc
import io
import re
import sys
import webbrowser

import pytest
from asyncssh import SSHServerConnection

from server.doors.ssh import driver
from server.doors.ssh.channel import Channel
from server.doors.ssh.connection import Connection
from server.sessions.client import Client
from server.sessions.session import Session
from tests.server.ssh.wire import ENTER_SCREEN, LEAVE_SCREEN, PASTE_END, PASTE_START, says, until
from tui.model.flow import Flow
from tui.screen.app import ParlourApp

MOUSE_ON = b"\x1b[?1000h"


@pytest.fixture
def apps(monkeypatch):
    made = []

    def make(*arguments):
        made.append(ParlourApp(*arguments))
        return made[-1]

    monkeypatch.setattr(driver, "ParlourApp", make)
    return made


def modes_left_changed(raw):
    """Line wrap and the cursor are on in a fresh terminal, and every other mode is off."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", raw))
    return [mode for mode, state in last.items() if (state == b"h") != (mode in (b"7", b"25"))]


@pytest.mark.parametrize("term", ["xterm", "dumb"])
async def test_whoever_has_gone_is_freed_while_their_room_lives_on(served, term):
    host = await (await served.visit()).hosting("Ann")
    kinds = (ParlourApp, Flow, Session, Client, Channel, Connection, SSHServerConnection)

    def alive():
        gc.collect()
        return {id(one): type(one) for one in gc.get_objects() if type(one) in kinds}

    before = alive()
    for name in ("Bob", "Cat"):
        guest = await served.join(name, term=term)
        await guest.say(f"bye from {name}").sees("bye")
        await host.sees(f"bye from {name}")
        guest.channel.change_terminal_size(90, 30)
        if name == "Bob":
            await guest.type("\x03\x03").exit_status()
        guest.connection.abort()
    await until(lambda: len(served.accepted) == len(served.listener._shared.tasks) == 1)
    await until(lambda: alive().keys() <= before.keys(), lambda: dict(alive().items() - before.items()))


async def test_players_in_one_room_keep_their_own_colours_and_language(served):
    true = await (await served.visit(env={"COLORTERM": "truecolor"})).hosting("Ann")
    usual = await served.join("Bob", term="vt100", env={"LANG": "fr_FR.UTF-8"})
    few = await served.join("Cat", term="linux")
    none = await served.join("Dan", env={"NO_COLOR": "1"})
    none.say("hello all")
    depths = (rb"[\[;]38;2;", rb"[\[;]38;5;", rb"\x1b\[(\d;)*(3[0-7]|9[0-7])[;m]")
    for client, own in zip((true, usual, few, none), (*depths, None), strict=True):
        await client.sees("hello all")
        assert [depth for depth in depths if re.search(depth, client.raw)] == ([own] if own else [])
        assert (says("invite.label", "fr") in client.text) == (client is usual)
        assert (says("invite.label") in client.text) == (client is not usual)


async def test_the_standard_streams_are_left_alone(served):
    before = (sys.stdout, sys.stderr)
    await (await served.visit()).sees(says("door.name"))
    assert (sys.stdout, sys.stderr) == before


@pytest.mark.parametrize("text", ["[/b]", "[@click=app.quit]x[/]", "{name}{0}"])
async def test_markup_in_names_and_chat_stays_text_for_every_viewer(served, text):
    screen = await (await served.visit(size=(140, 40))).hosting("Ann")
    plain = await served.join("Bob", term="dumb")
    writer = await served.join(text[:12], size=(140, 40))
    writer.say(f"<{text}>")
    for viewer in (screen, plain, writer):
        await viewer.sees(f"<{text}>")
        assert viewer.text.count(text[:12]) > 1


@pytest.mark.parametrize("term", ["xterm", None])
async def test_escape_codes_in_names_and_chat_reach_no_viewer(served, term):
    def pasted(text):
        return (PASTE_START + text.encode() + PASTE_END).decode()

    viewers = [await (await served.visit()).hosting("Ann"), await served.join("Bob", term="dumb")]
    writer = await served.join(pasted("C\x1b[5m\x9bat\u202e"), term=term)
    writer.say(pasted("\x1b]0;title\a\x1b[8m\x9b2J\u202e") + " done")
    for viewer in (*viewers, writer):
        await viewer.sees("done")
        assert not re.search("\x1b]0|title\a|\x1b\\[[58]m|\x9b|\u202e", viewer.raw.decode())


async def test_nothing_that_an_app_does_reaches_the_servers_machine(served, apps, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    client = await (await served.visit()).sees(says("door.name"))
    (app,) = apps
    app.open_url("about:blank")
    app.deliver_binary(io.BytesIO(b"picture"), save_directory=tmp_path, save_filename="delivered")
    await client.type("\x10\x1a").named("Ann")
    assert len(app.screen_stack) == 1
    assert not app._driver.can_suspend
    assert not opened
    assert not (tmp_path / "delivered").exists()


@pytest.mark.parametrize(
    ("term", "broken"), [("xterm", "say"), ("xterm", "update"), ("dumb", "say"), ("dumb", "update")]
)
async def test_an_error_ends_only_its_own_connection_and_logs_no_secret(
    served, caplog, capfd, monkeypatch, term, broken
):
    other = await (await served.visit()).hosting("Ann")
    client = await served.join("Bob", term=term)

    bob, working = served.hub.sessions[1], getattr(Session, broken)

    def fail(session, *arguments):
        if session.client is bob:
            secret = "the target"
            raise ValueError(secret)
        return working(session, *arguments)

    monkeypatch.setattr(Session, broken, fail)
    assert await client.say("my answer").exit_status() == 1
    assert says("closed.fault") in client.farewell
    assert not modes_left_changed(client.raw)
    logged = caplog.text + "".join(capfd.readouterr())
    assert "ValueError" in logged
    assert not re.search("the target|my answer", logged)
    await other.say("still here").sees("still here")


async def test_an_error_in_taking_input_is_logged(served, caplog):
    client = await (await served.visit("plain")).sees(says("door.name"))
    served.clock.now = None
    await client.type("a").exit_status()
    assert "a connection failed: TypeError" in caplog.text


async def test_escape_alone_goes_back_and_a_split_character_arrives_whole(served):
    client = await (await served.visit()).sees(says("door.name"))
    for byte in "Zoé字\r".encode():
        await client.type(bytes([byte])).heard()
    await client.sees("Zoé字")
    await client.type("j").sees(says("home.join_prompt"))
    await client.type("\x1b").sees(says("home.new"))


@pytest.mark.parametrize(("asked", "given"), [((0, 0), (80, 24)), ((4000, 2**32 - 1), (100, 30))])
async def test_the_window_is_clamped_at_the_start_and_on_a_resize(listen, apps, asked, given):
    served = await listen(max_columns=100, max_rows=30)
    client = await (await served.visit(size=asked, screen=(100, 30))).sees(says("door.name"))
    assert apps[0].size == given
    client.channel.change_terminal_size(90, 25)
    await until(lambda: apps[0].size == (90, 25))
    client.channel.change_terminal_size(*asked)
    await until(lambda: apps[0].size == given)
    await client.type("\x1b[48;4000;4000;0;0t\x1b[48;0;0;0;0t\x1b[<0;1;1M").named("Ann")
    assert apps[0].size == given


async def test_a_burst_of_resizes_is_drawn_at_its_last_size_only(served, apps):
    client = await served.visit(size=(10, 5), screen=(120, 40))
    for step in range(200):
        client.channel.change_terminal_size(80 + step % 40, 40)
    await until(lambda: apps[0].size == (119, 40))
    await client.sees(says("door.name"))
    assert client.raw.count(b"\x1b[2J") < 40


async def test_the_mouse_is_off_until_asked_for_and_off_again_at_the_end(served):
    client = await (await served.visit()).named("Ann")
    assert client.raw.startswith(ENTER_SCREEN)
    assert MOUSE_ON not in client.raw
    await served.hub.sessions[0].prefer("mouse", "on")
    await until(lambda: MOUSE_ON in client.raw)
    row, line = next(one for one in enumerate(client.text.splitlines()) if says("home.new") in one[1])
    await client.type(f"\x1b[<0;{line.index(says('home.new')) + 1};{row + 1}M").sees("ssh -p")
    assert await client.type("\x03\x03").exit_status() == 0
    assert not re.search(rb"\x1b\[\?100[23]h", client.raw)
    assert LEAVE_SCREEN in client.raw
    assert not modes_left_changed(client.raw)


async def test_the_clipboard_is_sent_without_waiting_for_a_frame(served, apps):
    client = await (await served.visit()).named("Ann")
    apps[0].copy_to_clipboard("hi")
    await until(lambda: b"\x1b]52;c;aGk=\a" in client.raw)


async def test_someone_who_arrives_as_the_server_stops_is_told(served):
    connection = await served.connect()
    served.hub.gate.stopping = True
    result = await connection.run()
    assert says("closed.shutdown") in result.stderr
