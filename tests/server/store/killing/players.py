"""Players of the two games, over SSH and in browsers."""

import asyncio
import json
from contextlib import suppress

import asyncssh

from tests.server.store.killing.stamping import MARK
from tests.server.web.client import Closed, WebPlayer

PLAIN = {"username": "guest", "known_hosts": None, "client_keys": None, "agent_path": None, "config": None}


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


class StampedPage(WebPlayer):
    def __init__(self, client, url, cookie):
        super().__init__(url, cookie)
        self._client, self.stamp = client, {}

    def _take(self, text):
        super()._take(text)
        self._client.text.append(f"{self.toast} {self.end}\n")
        if stamp := json.loads(text).get("stamp"):
            self.stamp = stamp
            self._client.stamps.append(stamp)


class InBrowser(Client):
    """The first time by a link with the rejoin code, and from then on by its cookie alone."""

    cookie = None

    async def play(self, server, chance):
        page = StampedPage(self, server.url, self.cookie)
        try:
            await page.connect(f"/{self.room}", fragment="" if self.cookie else self.rejoin_code)
            first_time, self.cookie = not self.cookie, page.cookie
            # The kill may come between the table and the answer.
            with suppress(Closed):
                assert not first_time or await page.choose("mine")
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
