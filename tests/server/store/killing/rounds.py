"""Starting the server, playing until it is killed, and checking what it left, over and over."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from random import Random

from engine.daily.schedule import Schedule
from server.access.visitor import cookie_key
from server.cli import control
from server.doors.ssh.hostkey import host_key
from server.doors.web.caller import new_cookie
from tests.inprocess import HandClock, Parlour
from tests.processes import PATIENCE, environment, until
from tests.server.daily.days import daily, seat
from tests.server.sessions.evening import NAMES, SETTINGS, code, gather, rejoin_code, start, visit
from tests.server.store.killing.club import Member
from tests.server.store.killing.players import InBrowser, InPlainMode
from tests.server.store.killing.remains import Shown, check_what_is_left

_EVERY_DAY = Schedule(tuple(range(7)), zone="Europe/Lisbon", game="both")


class Server:
    """One server after another, on one data folder."""

    def __init__(self, folder, fault):
        self._folder, self._log, self._pid = folder, folder.with_suffix(".log"), None
        place = ("--host", "127.0.0.1", "--port", "0", "--web-port", "0", "--data-dir", folder)
        self._parent = subprocess.Popen(
            [sys.executable, "-m", "tests.server.store.killing.stamping", self._log, fault, "serve", *place],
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


def _open_the_rooms(folder, shown):
    """One for each game, and one for a club that plays none."""
    host_key(folder)
    parlour, players, members = Parlour(folder, clock=HandClock(time.time()), **SETTINGS), [], []
    for game, kinds in (("profiler", (InPlainMode, InBrowser)), ("caractere", (InBrowser, InPlainMode))):
        links = start(gather(parlour, 2), game, bots=2)
        players += [kind(code(link), rejoin_code(link)) for kind, link in zip(kinds, links, strict=True)]
    for name in NAMES[:3]:
        cookie = new_cookie()
        link = visit(parlour, name, members[0].room if members else "", cookie_key(cookie), tab="tab")
        if not members:
            link.new_room("en")
            daily(link).switch_on(_EVERY_DAY)
        members.append(Member(code(link), seat(link), cookie, shown))
    parlour.crash()
    return players, members


def _positions(players):
    return {stamp["game"] for player in players for stamp in player.stamps if "game" in stamp}


async def _play_until_killed(server, players, members, chance):
    moves, delay, clients = chance.randint(3, 14), chance.uniform(0, 0.03), [*players, *members]
    for client in clients:
        client.stamps, client.text = [], []
    tasks = [asyncio.create_task(one.play(server, Random(chance.random()))) for one in clients]
    deadline = time.monotonic() + PATIENCE
    while not all(client.stamps for client in clients) or len(_positions(players)) < moves:
        assert time.monotonic() < deadline, "".join(line for one in clients for line in one.text[-15:])
        assert not [task.result() for task in tasks if task.done()], server.log
        await asyncio.sleep(0.002)
    await asyncio.sleep(delay)
    assert server.kill() == -signal.SIGKILL, server.log
    await asyncio.wait_for(asyncio.gather(*tasks), PATIENCE)


async def kill_again_and_again(folder, kills, fault=""):
    """Gives how many things of each kind were shown as done, and then found stored."""
    chance, shown = Random(4), Shown()
    players, members = _open_the_rooms(folder, shown)
    with closing(Server(folder, fault)) as server:
        for kill in range(kills):
            server.start(kill)
            await _play_until_killed(server, players, members, chance)
            assert " error " not in server.log, server.log
            check_what_is_left(folder, server.log, [*players, *members], shown)
        # The last kill's remains must open too.
        server.start(kills)
    return shown.checked
