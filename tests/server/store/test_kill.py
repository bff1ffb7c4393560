"""kill -9 on the real server, in the middle of both games. KILLS says how many times."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from random import Random

import asyncssh
import pytest

from server.cli import control
from server.doors.ssh.hostkey import host_key
from server.store.database import SERVER_DATABASE, read_only
from tests.inprocess import HandClock
from tests.processes import PATIENCE, environment, until
from tests.server.sessions.evening import code, gather, rejoin_code, start
from tests.server.store.stamping import MARK, digest
from tests.server.web.client import Closed, WebPlayer

KILLS = int(os.environ.get("KILLS", "10"))
PLAIN = {"username": "guest", "known_hosts": None, "client_keys": None, "agent_path": None, "config": None}


class Server:
    """One server after another, on one data folder."""

    def __init__(self, folder):
        self._folder, self._log, self._pid = folder, folder.with_suffix(".log"), None
        place = ("--host", "127.0.0.1", "--port", "0", "--web-port", "0", "--data-dir", folder)
        self._parent = subprocess.Popen(
            [sys.executable, "-m", "tests.server.store.stamping", self._log, "serve", *place],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=environment(PARLOUR_MAX_REQUESTS_PER_MINUTE="1000000"),
        )

    @property
    def log(self):
        return self._log.read_text()

    def start(self, seed):
        print(seed, file=self._parent.stdin, flush=True)
        self._pid = int(self._parent.stdout.readline())
        until(lambda: "Data folder:" in self.log, lambda: self.log)
        status = control.ask(self._folder, {"ask": "status"})
        self.port, self.url = status["port"], f"http://127.0.0.1:{status['web_port']}"

    def kill(self):
        pid, self._pid = self._pid, None
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        return int(self._parent.stdout.readline())

    def close(self):
        if self._pid:
            self.kill()
        self._parent.communicate()


class Client:
    """A player who comes back after each kill, and notes all that they are shown."""

    def __init__(self, room, rejoin_code):
        self.room, self.rejoin_code = room, rejoin_code
        self.stamps, self.text = [], []

    async def moves(self, chance):
        while True:
            await asyncio.sleep(chance.uniform(0.01, 0.04))
            if self.stamps and self.stamps[-1]["moves"]:
                yield chance.choice(self.stamps[-1]["moves"])


class InPlainMode(Client):
    async def play(self, server, chance):
        async with asyncssh.connect("127.0.0.1", server.port, **PLAIN) as connection:
            process = await connection.create_process()
            process.stdin.write(f"{self.rejoin_code}\n")
            typing = asyncio.create_task(self._type(process, chance))
            with suppress(OSError, asyncssh.Error):
                async for line in process.stdout:
                    if not line.startswith(MARK):
                        self.text.append(line)
                    elif line.endswith("\n"):
                        self.stamps.append(json.loads(line.removeprefix(MARK)))
            typing.cancel()

    async def _type(self, process, chance):
        with suppress(OSError):
            async for line, _ in self.moves(chance):
                process.stdin.write(f"{line}\n")


class _StampedPage(WebPlayer):
    def __init__(self, client, url, cookie):
        super().__init__(url, cookie)
        self._client = client

    def _take(self, text):
        super()._take(text)
        self._client.text.append(f"{self.toast} {self.end}\n")
        if stamp := json.loads(text).get("stamp"):
            self._client.stamps.append(stamp)


class InBrowser(Client):
    """The first time by a link with the rejoin code, and from then on by its cookie alone."""

    cookie = None

    async def play(self, server, chance):
        page = _StampedPage(self, server.url, self.cookie)
        try:
            await page.connect(f"/{self.room}", fragment="" if self.cookie else self.rejoin_code)
            if not self.cookie:
                assert await page.choose("mine")
            self.cookie = page.cookie
            tapping = asyncio.create_task(self._tap(page, chance))
            with suppress(Closed):
                await page.until(lambda: False)
            tapping.cancel()
        finally:
            await page.close()

    async def _tap(self, page, chance):
        with suppress(OSError, Closed):
            async for line, choice in self.moves(chance):
                await (page.choose(choice) if choice else page.submit(line))


def positions(clients):
    return {stamp["game"] for client in clients for stamp in client.stamps}


async def play_until_killed(server, clients, chance):
    moves, delay = chance.randint(3, 14), chance.uniform(0, 0.03)
    for client in clients:
        client.stamps, client.text = [], []
    tasks = [asyncio.create_task(one.play(server, Random(chance.random()))) for one in clients]
    deadline = time.monotonic() + PATIENCE
    while not all(client.stamps for client in clients) or len(positions(clients)) < moves:
        assert time.monotonic() < deadline, "".join(line for one in clients for line in one.text[-15:])
        assert not [task.result() for task in tasks if task.done()], server.log
        await asyncio.sleep(0.002)
    await asyncio.sleep(delay)
    assert server.kill() == -signal.SIGKILL, server.log
    await asyncio.wait_for(asyncio.gather(*tasks), PATIENCE)


def stored(folder):
    with closing(read_only(folder / SERVER_DATABASE)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = db.execute("SELECT code, room, game FROM rooms").fetchall()
    return {
        code: (int(json.loads(room)["settings"].get("change", 0)), digest(game)) for code, room, game in rows
    }


@pytest.mark.slow
async def test_no_move_that_a_client_saw_is_lost_when_the_server_is_killed(tmp_path, open_hub, request):
    folder, chance, clients = tmp_path / "data", Random(4), []
    host_key(folder)
    parlour = open_hub(clock=HandClock(time.time()))
    for game, kinds in (("profiler", (InPlainMode, InBrowser)), ("caractere", (InBrowser, InPlainMode))):
        links = start(gather(parlour, 2), game, bots=2)
        clients += [kind(code(link), rejoin_code(link)) for kind, link in zip(kinds, links, strict=True)]
    parlour.crash()
    server, seen = Server(folder), {client.room: set() for client in clients}
    request.addfinalizer(server.close)
    server.start(0)
    for kill in range(1, KILLS + 1):
        await play_until_killed(server, clients, chance)
        assert " error " not in server.log
        server.start(kill)
        rooms = stored(folder)
        for client in clients:
            (change, game), last = rooms[client.room], client.stamps[-1]
            assert change > last["change"] or (change, game) == (last["change"], last["game"]), kill
            seen[client.room] |= positions([client])
    assert all(len(games) > KILLS // 2 for games in seen.values())
    print(f"{KILLS} kills, {sum(map(len, seen.values()))} positions seen, none lost")
