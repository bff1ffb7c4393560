"""The real command, and a whole game through each kind of relay, with the tunnel cut in mid-round."""

import asyncio
import signal
import subprocess
import time
from random import Random

import asyncssh
import pytest

from server.cli import control
from server.doors.relay.watching import REACHED
from tests.e2e import launcher
from tests.e2e.deck import write_deck
from tests.processes import PATIENCE, environment, parlour
from tests.server.relay.relays import Cloudflared, free_ports
from tests.server.web.test_limits import eventually


class Command:
    def __init__(self, folder, front, relay, *flags, **variables):
        assert "@127.0.0.1:" in relay or variables["PATH"].startswith(str(folder))
        self.data, self._log = write_deck(folder / "data"), folder / "log"
        place = "--host", "127.0.0.1", "--port", 0, "--web-port", 0, "--data-dir", self.data
        command = parlour("serve", *place, "--share", relay, *flags, seed=1, launcher=launcher.NAME)
        variables = environment(HOME=str(folder / "home"), SSL_CERT_FILE=str(front.certificate), **variables)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=variables)

    @property
    def log(self):
        return self._log.read_text()

    async def says(self, text, times=1):
        await eventually(lambda: self.log.count(text) >= times or self.process.poll() is not None)
        assert self.process.poll() is None, self.log


@pytest.fixture
def share(tmp_path, front):
    started = []

    def start(relay, *flags, **variables):
        started.append(Command(tmp_path, front, relay, *flags, **variables))
        return started[-1]

    yield start
    for command in started:
        command.process.terminate()
        command.process.wait(PATIENCE)


async def play(players, chance, done):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, "\n".join(player.text for player in players)
        if waited_for := [player for player in players if player.state["urgent"]]:
            await waited_for[0].play_a_move(chance)
        for player in players:
            for go_on in {"continue", "ready"}.intersection(player.choices()):
                await player.choose(go_on)
        await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    "kind",
    [
        "localhost.run",
        *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("sish", "sshd", "cloudflared")),
    ],
)
async def test_a_whole_game_outlasts_a_cut(kind, share, front, service, open_ssh, far_player, tmp_path):
    link = front.links[0]
    if kind == "sshd":
        relay = open_ssh()
        ports = "--share-port", front.upstream, "--public-port", free_ports(1)[0]
        host = share(relay.relay, "--public-url", link, *ports)
    elif kind == "cloudflared":
        relay = Cloudflared(tmp_path / "bin", front)
        host = share("cloudflared", PATH=str(relay.folder))
    else:
        relay = service
        host = share(f"{'ana' if kind == 'sish' else 'nokey'}@127.0.0.1:{service.port}")
    await host.says(f"    {link}\n")
    status = control.ask(host.data, {"ask": "status"})
    assert (status["reachable"], status["reach"], status["link"]) == (True, REACHED, link)
    assert status["local_link"] in host.log

    ana = await far_player(link).join("Ana")
    players, chance = [ana, await far_player(link).join("Ben", ana.code)], Random(1)
    assert await ana.choose("style=quick") and await ana.choose("start")
    await play(players, chance, lambda: any("vote:1" in player.choices() for player in players))
    before = [player.html("body") for player in players]

    relay.cut()
    await host.says(REACHED, 2)
    assert [(await player.reconnect()).html("body") for player in players] == before
    await play(players, chance, lambda: "rematch" in ana.choices())

    assert host.log.count("The relay can read the games") == 1
    assert " error " not in host.log and "without TLS" not in host.log and ana.code not in host.log


@pytest.mark.slow
async def test_an_ssh_player_far_away_is_told_when_the_server_stops(share, service):
    host = share(f"ana@127.0.0.1:{service.port}")
    await host.says(f"ssh -p {service.tcp_port} game@127.0.0.1")
    async with asyncssh.connect("127.0.0.1", service.tcp_port, username="guest", known_hosts=None) as far:
        session = await far.create_process()
        await session.stdout.readline()
        host.process.send_signal(signal.SIGINT)
        assert (await session.wait(timeout=PATIENCE)).exit_status == 0
    assert await asyncio.to_thread(host.process.wait, PATIENCE) == 0
    assert "Friends can't" not in host.log and " error " not in host.log
