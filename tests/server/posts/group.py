"""Three people in a room, on a server that may post to the stand-ins and nowhere else."""

from contextlib import contextmanager
from functools import partial

from engine.daily.playing import Move
from server.posts.sending import send
from server.sessions.posts import start_posting
from server.store.writer import Writer
from tests.inprocess import Parlour
from tests.server.daily.days import LISBON, seat, seen
from tests.server.sessions.evening import SETTINGS

LINK = "https://play.example.org"


class Group:
    def __init__(self, folder, services, names=("Ann", "Bo", "Cy")):
        self.folder, self.services = folder, services
        self._open([services.origin])
        host = self.parlour.arrive(names[0], key="key-0").type("n")
        self.code = host.room.code
        others = (self.parlour.arrive(name, self.code, key=f"key-{name}") for name in names[1:])
        self.players = [host, *others]
        self.links = [player.link for player in self.players]
        self.host = host.link
        self._start()

    def _open(self, hosts):
        self.parlour = Parlour(self.folder, **SETTINGS, webhook_hosts=tuple(hosts))
        self.hub, self.store = self.parlour.hub, self.parlour.store
        self.hub.web_address, self.hub.invitation = LINK, "ssh {code}@play.example.org"

    def _start(self, seconds=8):
        self.parlour.use_writer(Writer(self.store))
        start_posting(self.hub, partial(send, seconds=seconds))

    @contextmanager
    def without_waiting(self):
        """For helpers that need commits to finish at once."""
        writer = self.hub.writer.real
        self.parlour.use_writer(None)
        yield
        self.parlour.use_writer(writer)

    def restart(self, later=0, hosts=None):
        self.parlour.crash()
        time = self.parlour.clock.time + later
        self._open([self.services.origin] if hosts is None else hosts)
        self.parlour.clock.time = time
        self._start()

    async def connect(self, service="slack", language="en"):
        await self.host.posts.set_address(self.services.address(service), language)
        self.services.posts.clear()
        self.services.requests = 0

    async def wait(self, seconds=2):
        """The last two seconds pass one at a time, since the outbox looks once a second."""
        self.parlour.clock.time += max(0, seconds - 2)
        for _ in range(2):
            self.parlour.clock.advance(1)
            await self.hub.settled()

    async def turn(self):
        view = seen(self.host)
        await (self.host.daily.turn_now(view.turned) if view.on else self.host.daily.switch_on(LISBON))
        await self.wait()

    async def play(self):
        for link in self.links * 2:
            while task := seen(link).task:
                values = (task.choices[0],) * (2 if task.target else 1)
                move = Move("guess" if task.subject else "answer", task.card.number, values, task.subject)
                await link.daily.play(seat(link), move)

    async def choose(self, *ids, who=0):
        flow = self.players[who].flow
        for choice_id in ids:
            assert await flow.attempt(flow.page().find(choice_id).act), flow.message
        return flow.page()

    @property
    def waiting(self):
        return self.store.rows("SELECT count(*) FROM outbox WHERE number != 0")[0][0]

    @property
    def troubles(self):
        return [one["trouble"] for one in self.hub.outbox.failing()]
