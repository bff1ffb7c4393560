import pytest

from server.doors.web.door import WebDoor
from tests.server.web.client import WebPlayer


class Site:
    """A real door on loopback, in front of a hub whose clock is wound by hand."""

    def __init__(self, parlour):
        self.parlour, self.hub = parlour, parlour.hub
        self.hub.invitation = "ssh {code}@play.example.org"
        self.door = WebDoor(self.hub)
        self._players = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.door.port}"

    def player(self, **options):
        self._players.append(WebPlayer(self.url, **options))
        return self._players[-1]

    async def gather(self, *names):
        host = await self.player().join(names[0])
        return [host, *[await self.player().join(name, host.code) for name in names[1:]]]

    async def close(self):
        for player in self._players:
            await player.close()
        await self.door.stop()


@pytest.fixture
async def open_site(open_parlour, caplog):
    caplog.set_level("INFO")
    sites = []

    async def start(**settings):
        sites.append(Site(open_parlour(host="127.0.0.1", **settings)))
        await sites[-1].door.start(0)
        return sites[-1]

    yield start
    for site in sites:
        await site.close()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
async def site(open_site):
    return await open_site()
