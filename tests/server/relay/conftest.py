import asyncio
import socket
import ssl
from ipaddress import ip_address

import aiohttp
import asyncssh
import pytest

from server.cli.sharing import Sharing, choose_route
from server.doors.relay import check, cloudflared, watching
from server.doors.ssh.listener import Listener
from server.doors.web.door import WebDoor
from server.settings.config import Config
from tests.processes import PATIENCE
from tests.server.relay.relays import Front, OpenSsh, Service
from tests.server.web.client import WebPlayer


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test here can look up a name, or find the developer's keys, agent or ssh config."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        assert ip_address(host).is_loopback
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home" / ".ssh").mkdir(parents=True)
    return tmp_path / "home"


@pytest.fixture
def own_key(home):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(home / ".ssh" / "id_ed25519")
    return key


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    front = Front(tmp_path_factory.mktemp("front"))
    yield front
    front.close()


@pytest.fixture
async def service(front):
    service = await Service(front).start()
    yield service
    await service.stop()


@pytest.fixture
def open_ssh(tmp_path, own_key):
    started = []

    def start(*settings):
        started.append(OpenSsh(tmp_path, own_key, *settings))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
async def far_player(front):
    """Someone who opens a link from an address of their own."""
    players = []

    def start(link, address="127.0.0.1", **options):
        trust = ssl.create_default_context(cafile=front.certificate)
        connector = aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0))
        players.append(WebPlayer(link, connector=connector, **options))
        return players[-1]

    yield start
    for player in players:
        await player.close()


class Laptop:
    """Both doors and their way in, in this process."""

    def __init__(self, parlour, capsys):
        self.hub, self._capsys, self._printed = parlour.hub, capsys, ""

    async def start(self, route):
        key = asyncssh.generate_private_key("ssh-ed25519")
        self.listener, self.web = Listener(self.hub, key), WebDoor(self.hub)
        await self.listener.start()
        await self.web.start(self.hub.config.web_port or 0)
        self.about = {"port": self.listener.port, "fingerprint": key.get_fingerprint(), "reach": ""}
        self.sharing = Sharing(self.hub, self.web, self.about, route)
        await self.sharing.start()

    @property
    def printed(self):
        self._printed += self._capsys.readouterr().out
        return self._printed

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await asyncio.sleep(0.005)
        except TimeoutError:
            pytest.fail(self.printed)

    async def says(self, text, times=1):
        await self.until(lambda: self.printed.count(text) >= times)

    async def stop(self):
        await asyncio.gather(self.listener.stop(), self.web.stop())
        await self.sharing.stop()


@pytest.fixture
async def laptop(open_parlour, tmp_path, front, capsys, caplog, monkeypatch):
    """`share` has no default here, and must be on loopback."""
    trust = ssl.create_default_context(cafile=front.certificate)
    monkeypatch.setattr(check, "_trusted_authorities", lambda: trust)
    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
    for name in ("FIRST_RETRY_SECONDS", "SETTLE_SECONDS"):
        monkeypatch.setattr(watching, name, 0.02)
    monkeypatch.setattr(watching, "LONGEST_RETRY_SECONDS", 0.1)
    caplog.set_level("INFO", "parlour")
    running, folder = [], str(tmp_path)

    async def start(share=None, share_port=None, behind=None, **settings):
        config, route = choose_route(Config(**settings), share, share_port, behind)
        assert route.relay is None or route.relay.host == "127.0.0.1" or route.relay.host.startswith(folder)
        changed = {key: value for key, value in vars(config).items() if value != getattr(Config, key)}
        parlour = open_parlour(**changed, host="127.0.0.1", port=0, data_dir=folder)
        running.append(Laptop(parlour, capsys))
        await running[-1].start(route)
        return running[-1]

    yield start
    for one in running:
        await one.stop()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]
