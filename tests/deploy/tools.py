"""Installing Parlour away from the checkout, and playing on what was installed."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.processes import PATIENCE, ROOT, Server, need, until
from tui.languages.words import Words

DEPLOY = ROOT / "deploy"


def outside(**changes):
    """Keeps how this machine reaches its packages, and drops whatever leads back to the checkout or make."""
    dropped = ("PARLOUR_", "PYTHON", "MAKE", "MFLAGS", "VENV", "ARGS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return {**kept, **{name: str(value) for name, value in changes.items()}}


def attempt(*command, cwd="/", **variables):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=outside(**variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def refused(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode != 0, done.stdout
    return done.stdout


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def copy_checkout(target):
    """What a clone would hold if the work tree were committed now."""
    git = need("git", "git")
    names = run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    for name in names:
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    return target


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def as_nobody():
    """The start of a command line, and a Python that is within that user's reach."""
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("only root on Linux can run a command as another user")
    setpriv = need("setpriv", "util-linux")
    group = run("id", "-g", "nobody").strip()
    command = [setpriv, "--reuid", "nobody", "--regid", group, "--clear-groups", "--no-new-privs"]
    return command, need("/usr/bin/python3", "python3-venv")


def unit_settings(path):
    settings = {}
    for key, value in re.findall(r"^(\w+)=(.*)$", path.read_text(), re.MULTILINE):
        settings.setdefault(key, []).append(value)
    return settings


class Listening(Server):
    """A server that something else has started."""

    def __init__(self, port, url=None):
        self.port, self.url = port, url


@contextmanager
def serving(command, log, cwd="/", **variables):
    """Runs a command that serves on loopback and a free port."""
    variables = outside(PARLOUR_HOST="127.0.0.1", PARLOUR_PORT=0, **variables)
    with log.open("w") as stream:
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=cwd,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
            start_new_session=True,
        )
    try:
        until(lambda: "Data folder:" in log.read_text() or process.poll() is not None, log.read_text)
        assert process.poll() is None, log.read_text()
        link = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())
        yield Listening(int(re.search(r"ssh -p (\d+)", log.read_text())[1]), link and link[0])
    finally:
        # The whole group, since the server may be a child of make or strace.
        if process.poll() is None:
            os.killpg(process.pid, 15)
        process.wait(60)


def fetch_the_pages(server):
    """The home page, and the script, stylesheet and icon that it names."""
    fetch = build_opener(ProxyHandler({})).open
    with fetch(server.url, timeout=PATIENCE) as home:
        named = re.findall(r'(?:src|href)="(/static/[^"]+)"', home.read().decode())
    assert {Path(path).suffix for path in named} >= {".js", ".css", ".svg"}
    for path in named:
        with fetch(server.url + path, timeout=PATIENCE) as answer:
            assert len(answer.read()) > 100


def start_a_game(server):
    """In French and on the full screen, which takes the decks, the themes and the catalogues."""
    french = Words("fr")
    player = server.ssh(size=(100, 30), LANG="fr_FR.UTF-8")
    player.expect(re.escape(french("door.name")[:20]))
    player.type("Zoë\r")
    player.expect(re.escape(french("profiler.practise")))
    player.type("p")
    player.expect(re.escape(french("profiler.deal.ask")[:20]))
    return player
