"""Sharing through a real OpenSSH server, with Caddy in front of it."""

import asyncio
import subprocess

import asyncssh
import pytest

from server.doors.relay.forwarding import Forwarder
from server.doors.relay.watching import REACHED
from tests.processes import need, until
from tests.server.relay.relays import free_ports


@pytest.fixture
def share(laptop, front):
    async def start(relay, **settings):
        settings = {"public_url": front.links[0], "public_port": free_ports(1)[0], **settings}
        return await laptop(relay, front.upstream, **settings)

    return start


async def test_both_doors_are_forwarded_and_visitors_keep_their_addresses(share, open_ssh, front, far_player):
    sshd = open_ssh()
    host = await share(sshd.relay)
    port = host.hub.config.public_port
    await host.says(f"ssh -p {port} game@127.0.0.1")
    ana = await far_player(front.links[0], "127.0.0.7").join("Ana")
    assert f"ssh -p {port} {ana.code}@127.0.0.1" in ana.text

    options = {"username": "guest", "known_hosts": None, "local_addr": ("127.0.0.8", 0)}
    async with asyncssh.connect("127.0.0.1", port, **options) as ben:
        await ben.create_process()
        await host.until(lambda: len(host.hub.sessions) == 2)
        assert [one.visitor.address for one in host.hub.sessions] == ["127.0.0.7", "127.0.0.8"]
    await host.until(lambda: not host.hub.gate.relayed)

    sshd.cut()
    await host.says(REACHED, 2)
    assert "start" in (await ana.reconnect()).choices()


async def test_an_ssh_port_that_friends_cannot_reach_is_not_offered(share, open_ssh, front, far_player):
    """sshd agrees to the forward, but without GatewayPorts opens it on its own loopback alone."""
    host = await share(open_ssh().relay, public_host="127.0.0.2")
    await host.says("set GatewayPorts")
    assert host.about["reachable"] and host.about["invitation"] is None
    assert "ssh" not in (await far_player(front.links[0]).join("Ana")).text


async def test_the_users_ssh_config_gives_the_port_and_the_key(share, open_ssh, home):
    sshd = open_ssh()
    (home / ".ssh" / "id_ed25519").rename(home / "relay_key")
    (home / ".ssh" / "config").write_text(f"Host 127.0.0.1\nPort {sshd.port}\nIdentityFile ~/relay_key\n")
    await (await share("127.0.0.1")).says(REACHED)


async def test_a_server_that_forbids_forwarding_is_named(share, open_ssh):
    await (await share(open_ssh("AllowTcpForwarding no").relay)).says("It needs AllowTcpForwarding")


async def test_without_a_public_url_it_says_to_give_one(laptop, open_ssh):
    await (await laptop(open_ssh("AllowTcpForwarding no").relay)).says("add --public-url")


async def test_a_key_that_only_the_agent_holds_is_used(share, open_ssh, home, monkeypatch, tmp_path_factory):
    sshd, path = open_ssh(), tmp_path_factory.mktemp("agent") / "s"
    command = [need("ssh-agent", "openssh-client"), "-D", "-a", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as agent:
        try:
            until(path.exists)
            async with asyncssh.connect_agent(str(path)) as keys:
                await keys.add_keys([str(home / ".ssh" / "id_ed25519")])
            (home / ".ssh" / "id_ed25519").unlink()
            monkeypatch.setenv("SSH_AUTH_SOCK", str(path))
            await (await share(sshd.relay)).says(REACHED)
        finally:
            agent.kill()


async def test_only_the_servers_own_proxy_reaches_the_web_and_a_relay_cannot_open_sockets_without_end(
    service,
):
    door = await asyncio.start_server(
        lambda _, writer: kept.append(writer) or writer.write(b"hi"), "127.0.0.1"
    )
    kept = []
    async with asyncssh.connect("127.0.0.1", service.port, username="ana", known_hosts=None) as connection:
        forwarder = Forwarder(*door.sockets[0].getsockname(), max_visitors=2)
        assert await forwarder.open(connection, "localhost", 80, local_only=True)

        async def greeting(origin):
            reader, _ = await service.connections[0].open_connection("localhost", 80, origin, 1234)
            return await reader.read(2)

        with pytest.raises(asyncssh.ChannelOpenError):
            await greeting("192.0.2.9")
        assert [await greeting("127.0.0.1") for _ in range(3)] == [b"hi", b"hi", b""]
    door.close()
