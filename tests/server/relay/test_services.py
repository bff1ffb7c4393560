"""Sharing through stand-ins for localhost.run, sish and cloudflared."""

import asyncio
import json
import sys

import aiohttp
import asyncssh
import psutil
import pytest

from server.base.log import log
from server.doors.relay import login, watching
from server.doors.relay.watching import REACHED
from tests.server.relay.relays import Cloudflared, free_ports


def anonymous(service):
    return f"nokey@127.0.0.1:{service.port}"


def sish(service):
    return f"ana@127.0.0.1:{service.port}"


async def test_a_relay_for_the_web_alone_gives_a_checked_link_and_no_ssh_line(
    laptop, service, far_player, own_key
):
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    assert f"    {service.link}\n" in host.printed and "█" in host.printed
    assert ".invalid" not in host.printed and "ssh" not in host.printed
    assert (host.about["reachable"], host.about["reach"], host.about["invitation"]) == (True, REACHED, None)
    assert "--inject-http-proxy-headers" in service.sessions[0].command
    assert not service.offered_keys

    at_the_laptop = await far_player(f"http://127.0.0.1:{host.web.port}").join("Ana")
    far = await far_player(service.link).join("Ben", at_the_laptop.code)
    for player in (at_the_laptop, far):
        assert f"{service.link}/{far.code}" in player.text and "ssh" not in player.text


@pytest.mark.parametrize("link", [0, 1], ids=["Host kept", "Host rewritten"])
async def test_visitors_keep_their_addresses_and_get_secure_cookies(laptop, service, far_player, link):
    service.link = service.front.links[link]
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    forged = {"X-Forwarded-For": "192.0.2.66", "X-Forwarded-Proto": "https"}
    far = await far_player(service.link, "127.0.0.7", headers=forged).connect()
    near = await far_player(f"http://127.0.0.1:{host.web.port}", "127.0.0.8", headers=forged).connect()
    assert [session.visitor.address for session in host.hub.sessions] == ["127.0.0.7", "127.0.0.8"]
    assert (far.cookie_name, near.cookie_name) == ("__Host-parlour", "parlour")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await far_player(service.link, headers={"Origin": "https://other.example"}).open()


async def test_sish_takes_the_users_key_and_carries_ssh_too(laptop, service, far_player, own_key):
    service.allowed_key = own_key.convert_to_public()
    host = await laptop(sish(service))
    await host.says(f"ssh -p {service.tcp_port} game@127.0.0.1")
    assert service.sessions[0].command is None and service.sessions[0].term_type is None
    ana = await far_player(service.link).join("Ana")
    assert f"ssh -p {service.tcp_port} {ana.code}@127.0.0.1" in ana.text


async def test_wrong_codes_over_sish_do_not_shut_out_the_host_at_the_laptop(laptop, service, far_player):
    host = await laptop(sish(service), max_wrong_guesses=1)
    await host.says(f"ssh -p {service.tcp_port} game@127.0.0.1")
    code = (await far_player(service.link, "127.0.0.7").join("Ana")).code
    nobody = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None, "password": ""}
    async with asyncssh.connect("127.0.0.1", service.tcp_port, username="game", **nobody) as stranger:
        said = await stranger.run("BKTRMZ", input="Oaf\nj\nBKTRMX\n")
    assert "Too many wrong tries" in said.stdout
    assert (await far_player(f"http://127.0.0.1:{host.web.port}").join("Ben", code)).code == code


@pytest.mark.parametrize("in_a_window", [True, False])
async def test_visits_are_logged_except_in_the_hosts_own_window(
    laptop, service, far_player, monkeypatch, caplog, in_a_window
):
    monkeypatch.setattr(log, "filters", [])
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: in_a_window)
    await (await laptop(anonymous(service))).says(REACHED)
    await far_player(service.link).join("Ana")
    assert ("connected address" in caplog.text) is not in_a_window


async def test_a_refused_forward_of_ssh_leaves_the_web(laptop, service, far_player):
    service.refused = (2222,)
    host = await laptop(sish(service), public_port=2222)
    await host.says(REACHED)
    assert "ssh" not in (await far_player(service.link).join("Ana")).text


async def test_a_changed_address_is_printed_and_reaches_every_open_invitation(laptop, service, far_player):
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    ana = await far_player(f"http://127.0.0.1:{host.web.port}").join("Ana")
    old, service.link = service.front.links
    service.announce()
    await host.says("The link has changed")
    await ana.until(lambda: f"{service.link}/{ana.code}" in ana.text)
    await ana.until(lambda: "The link has changed" in ana.text)
    assert host.printed.rindex("█") < host.printed.rindex(service.link)
    assert old not in ana.text and f"    {service.link}\n" in host.printed
    assert (await far_player(service.link).join("Ben", ana.code)).code == ana.code


async def test_after_a_change_the_host_at_the_laptop_lets_a_friend_back_in(laptop, service, far_player):
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    ana = await far_player(f"http://127.0.0.1:{host.web.port}").join("Ana")
    await far_player(service.link).join("Ben", ana.code)
    assert await ana.choose("start")
    service.link = service.front.links[1]
    service.cut()
    await host.says("The link has changed")
    await host.until(lambda: len(host.hub.sessions) == 1)

    ben = await far_player(service.link).join("Ben", ana.code)
    assert await ben.choose("knock")
    await ana.until(lambda: "let_in" in ana.choices())
    assert await ana.choose("let_in") and await ana.choose("yes")
    await ben.until(lambda: "ready" in ben.choices())
    assert [member.name for member in host.hub.rooms[ana.code].room.members] == ["Ana", "Ben"]


async def test_a_cut_is_told_and_mended(laptop, service, far_player):
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    ana = await far_player(service.link).join("Ana")
    await service.stop()
    await host.says("Cannot connect to 127.0.0.1: connection refused")
    assert host.about["reachable"] is False
    await service.start()
    await host.says(REACHED, 2)
    assert "start" in (await ana.reconnect()).choices()
    assert "has changed" not in host.printed


async def test_a_line_that_died_in_silence_is_noticed(laptop, service, monkeypatch):
    """As after the laptop has slept."""
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    monkeypatch.setattr(login, "KEEPALIVE_SECONDS", 0.1)
    service.cut()
    await host.until(lambda: len(service.sessions) > 1)
    monkeypatch.setattr(login, "KEEPALIVE_SECONDS", 8)
    seen = len(service.sessions)
    service.connections[-1]._transport.pause_reading()
    await host.until(lambda: len(service.connections) > seen)


async def test_a_link_that_the_relay_has_dropped_gets_a_new_tunnel(laptop, service, monkeypatch):
    monkeypatch.setattr(watching, "RECHECK_SECONDS", 0.02)
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    service.listeners[0].close()
    await host.says("no longer passes on the link")
    await host.says(REACHED, 2)
    assert "status 502" in host.printed


async def test_a_refused_forward_is_named(laptop, service):
    service.refused = (80,)
    host = await laptop(sish(service))
    await host.says("refused to forward the web. If it is your own OpenSSH server, add --public-url")
    assert host.about["link"] is None


async def test_a_refused_key_is_named(laptop, service, own_key):
    service.allowed_key = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
    await (await laptop(sish(service))).says("did not let us log in")


@pytest.mark.parametrize(
    ("script", "advice"), [("", "add --public-url"), ("HTTP: http://127.0.0.1:1\r\n", "only plain HTTP")]
)
async def test_a_relay_that_gives_no_link_is_named(laptop, service, monkeypatch, script, advice):
    monkeypatch.setattr(watching, "ADDRESS_SECONDS", 0.5)
    service.script = script
    host = await laptop(sish(service))
    await host.says(advice)
    assert "gave no link in time" in host.printed and REACHED not in host.printed


async def test_a_port_that_never_greets_is_named(laptop, monkeypatch):
    monkeypatch.setattr(login, "CONNECT_SECONDS", 0.1)
    mute = await asyncio.get_running_loop().create_server(asyncio.Protocol, "127.0.0.1", 0)
    await (await laptop(f"nokey@127.0.0.1:{mute.sockets[0].getsockname()[1]}")).says("it does not answer")
    mute.close()


async def test_what_a_relay_says_is_shown_as_one_short_line_of_text(laptop, service):
    service.script = "x" * 400_000 + "\n"
    service.script += json.dumps({"message": "Full\x1b]0;title\x07\x1b[2J\nup" + "!" * 5000}) + "\n"
    host = await laptop(anonymous(service))
    await host.until(lambda: service.sessions)
    service.sessions[0].exit(1)
    await host.says("hung up before it gave a link")
    assert 'It said: "Full]0;title up!!!' in host.printed
    assert "\x1b" not in host.printed and len(host.printed) < 1000


@pytest.mark.parametrize("kind", ["ssh-ed25519", "ecdsa-sha2-nistp256"])
async def test_a_changed_host_key_is_refused_until_the_old_one_is_deleted(laptop, service, tmp_path, kind):
    host = await laptop(anonymous(service))
    await host.says(REACHED)
    await service.stop()
    service.key = asyncssh.generate_private_key(kind)
    await service.start()
    (remembered,) = (tmp_path / "relays").iterdir()
    await host.says(f"delete {remembered}")
    assert "host key of 127.0.0.1 has changed" in host.printed and len(service.sessions) == 1
    remembered.unlink()
    await host.says(REACHED, 2)


async def test_a_relay_can_open_nothing_but_the_doors(laptop, service, home):
    (home / ".ssh" / "config").write_text("ForwardAgent yes\nForwardX11 yes\nSendEnv *\n")
    calls = []
    other = await asyncio.start_server(lambda *_: calls.append(1), "127.0.0.1", 0)
    host = await laptop(sish(service))
    await host.says(REACHED)
    for name in ("127.0.0.1", "localhost"):
        with pytest.raises(asyncssh.ChannelOpenError):
            await service.connections[0].open_connection(name, other.sockets[0].getsockname()[1])
    assert not calls and not service.sessions[0].env
    assert service.connections[0].get_agent_path() is None
    other.close()


async def test_a_link_that_leads_nowhere_is_never_promised(laptop, service):
    service.link = f"https://127.0.0.1:{free_ports(1)[0]}"
    host = await laptop(anonymous(service))
    await host.says(f"Friends can't reach {service.link}: nothing answers there. Try again later")
    assert REACHED not in host.printed and "█" not in host.printed


async def test_cloudflared_is_run_restarted_and_ended(laptop, front, far_player, tmp_path, monkeypatch):
    program = Cloudflared(tmp_path / "bin", front)
    monkeypatch.setenv("PATH", str(program.folder))
    host = await laptop("cloudflared")
    await host.says(REACHED)
    ana = await far_player(front.links[0], "127.0.0.7").join("Ana")
    assert host.hub.sessions[0].visitor.address == "127.0.0.7" and "ssh" not in ana.text

    program.give(front.links[1])
    program.cut()
    await host.says("cloudflared stopped")
    await host.says(f"    {front.links[1]}\n")
    await host.sharing.stop()
    assert not psutil.pid_exists(program.pid)
