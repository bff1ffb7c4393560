"""The installer, run for real into a scratch prefix. Only the programs that change a machine are fakes."""

import json
import os
import re
import shlex
import socket
import sys
from pathlib import Path

import pytest

from server.settings.config import load_config
from tests.deploy.tools import (
    DEPLOY,
    Listening,
    as_nobody,
    attempt,
    fetch_the_pages,
    free_port,
    outside,
    refused,
    run,
    script,
    serving,
    start_a_game,
    unit_settings,
)
from tests.processes import Terminal, need, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

FAKES = ("apt-get", "getent", "journalctl", "systemctl", "useradd", "userdel")
OWN_SITE = ":80 {\n\trespond hello\n}\n"
# An upgrade that changes the database and then fails to start.
BROKEN_SERVE = """
def serve(config, *arguments, **options):
    import sqlite3
    sqlite3.connect(config.folder() / "parlour.db").execute("PRAGMA user_version = 99")
    raise SystemExit("this version is broken")
"""


class Machine:
    def __init__(self, scratch, deploy):
        self.root = scratch / "root"
        self.prefix = scratch / "parlour"
        self.unit = self.root / "etc/systemd/system/parlour.service"
        self.caddyfile = self.root / "etc/caddy/Caddyfile"
        self.installer = [deploy / "install.sh", "--prefix", self.prefix]
        fake = shlex.join([sys.executable, str(Path(__file__).with_name("fake_system.py"))])
        for name in FAKES:
            script(self.root / "fakes" / name, f'#!/bin/sh\nexec {fake} {name} "$@"\n')
        (self.root / "calls").touch()
        self.variables = {
            "SYSTEM_ROOT": self.root,
            "PATH": f"{self.root}/fakes:{outside()['PATH']}",
            "OWN_SITE": OWN_SITE,
        }

    def install(self, *options, expect=run, **variables):
        return expect(*self.installer, *options, **self.variables, **variables)

    def systemctl(self, verb):
        run(self.root / "fakes/systemctl", verb, "parlour", **self.variables)

    def parlour(self, *arguments):
        return run(self.prefix / "bin/parlour", *arguments)

    def await_status(self):
        until(lambda: attempt(self.prefix / "bin/parlour", "status").returncode == 0)
        return json.loads(self.parlour("status", "--json"))

    def room_codes(self):
        return [room["code"] for room in json.loads(self.parlour("rooms", "list", "--json"))]

    @property
    def calls(self):
        return (self.root / "calls").read_text()

    @property
    def releases(self):
        return list((self.prefix / "releases").iterdir())


@pytest.fixture
def machine(scratch, checkout):
    machine = Machine(scratch, checkout / "deploy")
    yield machine
    machine.systemctl("stop")


def fingerprint(said):
    return re.search(r"fingerprint: (SHA256:\S+)", said)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--no-service --bogus", "unknown option --bogus"),
        ("--no-service --port", "--port needs a value"),
        ("--no-service --port=65536", "--port takes a number from 1 to 65535"),
        ("--no-service --public-host example.org:22", "--public-host takes a bare name or address"),
        ("--no-service --public-host game@example.org", "--public-host takes a bare name or address"),
        ("--no-service --web-port web", "--web-port takes a number from 1 to 65535"),
        ("--no-service --domain https://example.org", "--domain takes a bare name"),
        ("--no-service --domain 192.0.2.1", "--domain takes a bare name"),
        ("--no-service --user nobody", "--user is for the service"),
        ("--user root", "a user other than root"),
        ("--no-service --purge", "--purge goes with --uninstall"),
        ("--uninstall --purge", "nothing is installed in"),
    ],
)
def test_a_wrong_option_is_named_and_changes_nothing(tmp_path, options, message):
    machine = Machine(tmp_path, DEPLOY)
    assert message in machine.install(*options.split(), expect=refused)
    assert not machine.prefix.exists()
    assert machine.calls == ""


def test_a_prefix_that_holds_someone_elses_data_is_refused(tmp_path):
    machine = Machine(tmp_path, DEPLOY)
    (machine.prefix / "data").mkdir(parents=True)
    assert "data is not from this installer" in machine.install("--no-service", expect=refused)
    assert "nothing is installed" in machine.install("--uninstall", "--purge", expect=refused)
    assert [path.name for path in machine.prefix.iterdir()] == ["data"]


@pytest.mark.slow
def test_without_a_service_it_asks_installs_upgrades_and_uninstalls(scratch, checkout, machine):
    machine.prefix = machine.installer[-1] = scratch / "game night"
    variables = [f"{name}={value}" for name, value in outside(**machine.variables).items()]
    terminal = Terminal(["env", "-i", *variables, *map(str, machine.installer), "--no-service"], (100, 40))
    terminal.expect("Which name or address")
    terminal.type("play.example.org\r")
    terminal.process.wait(900)
    assert terminal.exit_status() == 0, terminal.text
    assert "ssh -p 2222 game@play.example.org" in terminal.text
    assert not list(checkout.glob("*.egg-info"))

    with serving([machine.prefix / "bin/parlour", "serve"], scratch / "log") as server:
        start_a_game(server)
        assert fingerprint(machine.parlour("status")) == fingerprint(terminal.text)
        assert "stop it first" in machine.install("--no-service", expect=refused)
        assert "stop it first" in machine.install("--uninstall", expect=refused)

    # As after a system upgrade that replaces Python.
    for python in (machine.prefix / "current/bin").glob("python*"):
        python.unlink()
    said = machine.install("--no-service", "--port", 22)
    assert "ssh game@play.example.org" in said
    assert fingerprint(said) == fingerprint(terminal.text)
    assert len(list((machine.prefix / "backups").iterdir())) == 1

    machine.install("--uninstall")
    assert {path.name for path in machine.prefix.iterdir()} == {
        ".installed",
        "backups",
        "data",
        "parlour.toml",
    }
    machine.install("--uninstall", "--purge")
    assert not machine.prefix.exists()
    assert machine.calls == ""


@pytest.mark.slow
def test_as_a_service_it_installs_upgrades_survives_a_bad_upgrade_and_uninstalls(scratch, checkout, machine):
    _, python = as_nobody()
    port = free_port()
    lacks_venv = f'#!/bin/sh\ngrep -q "install.*python3-venv" {machine.root}/calls && exec {python} "$@"\n'
    options = ("--user", "nobody", "--host", "127.0.0.1", "--port", port, "--public-host", "play.example.org")
    said = machine.install(*options, PYTHON=script(scratch / "python", lacks_venv))
    assert f"ssh -p {port} game@play.example.org" in said
    assert re.search(r"useradd --system .* nobody\n(.*\n)*systemctl enable", machine.calls)
    run(need("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", machine.unit)
    key, config = machine.prefix / "data/host_key", machine.prefix / "parlour.toml"
    assert (key.owner(), key.stat().st_mode & 0o777) == ("nobody", 0o600)
    assert (config.owner(), config.stat().st_mode & 0o777) == ("root", 0o640)
    start_a_game(Listening(port))
    assert "Players: 1" in run(machine.root / "usr/local/bin/parlour", "status")
    rooms = machine.room_codes()
    assert len(rooms) == 1

    # An upgrade keeps the settings, the key and the rooms, and leaves a backup.
    first = machine.releases
    with config.open("a") as stream:
        stream.write("max_rooms = 77\n")
    settings = config.read_text()
    assert fingerprint(machine.install()) == fingerprint(said)
    second = machine.releases
    assert len(second) == 1 and second != first
    assert (config.read_text(), machine.room_codes()) == (settings, rooms)
    (backup,) = (machine.prefix / "backups").iterdir()
    assert (backup.owner(), backup.stat().st_mode & 0o777) == ("root", 0o600)

    with (checkout / "server/cli/commands/serve.py").open("a") as stream:
        stream.write(BROKEN_SERVE)
    failure = machine.install("--public-host", "other.example.org", expect=refused)
    assert "this version is broken" in failure and "previous version is still in place" in failure
    assert machine.await_status()["fingerprint"] == fingerprint(said)
    assert (machine.releases, config.read_text(), machine.room_codes()) == (second, settings, rooms)

    os.mkfifo(scratch / "pipe")
    assert "not a plain file" in refused(machine.prefix / "bin/parlour", "backup", scratch / "pipe")
    assert "in the data folder" in refused(machine.prefix / "bin/parlour", "backup", key)

    # The manual's backup and restore, by way of a folder that the service's user can't write in.
    machine.parlour("backup", scratch / "saved.tar.gz")
    assert "no cards of its own" in refused(machine.prefix / "bin/parlour", "rooms", "export", rooms[0])
    saved, key_text = (scratch / "saved.tar.gz").read_bytes(), key.read_text()
    key.write_text("damaged")
    said_why = refused(machine.prefix / "bin/parlour", "backup", scratch / "saved.tar.gz")
    assert f"{scratch}/saved.tar.gz may hold" in said_why and (scratch / "saved.tar.gz").read_bytes() == saved
    key.write_text(key_text)
    machine.parlour("rooms", "delete", rooms[0])
    machine.systemctl("stop")
    (machine.prefix / "data").rename(scratch / "old-data")
    run("install", "-d", "-m", "700", "-o", "nobody", machine.prefix / "data")
    machine.parlour("restore", scratch / "saved.tar.gz")
    machine.systemctl("start")
    assert machine.await_status()["fingerprint"] == fingerprint(said)
    assert machine.room_codes() == rooms

    machine.install("--uninstall")
    assert not (machine.root / "pid").exists() and not machine.unit.exists()
    assert not (machine.root / "usr/local/bin/parlour").is_symlink()
    assert key.exists() and "userdel" not in machine.calls
    machine.install("--uninstall", "--purge")
    assert not machine.prefix.exists()
    assert "userdel nobody" in machine.calls
    assert not re.search("ssh|ufw|caddy", machine.calls.replace(str(scratch), ""))


def upstream_in(caddyfile):
    """The site and what it leads to, as Caddy reads them. It is not started."""
    said = run(need("caddy", "caddy"), "adapt", "--adapter", "caddyfile", "--config", caddyfile)
    return re.findall(r'"host":\["(.*?)"\].*?"dial":"(.*?)"', said)


@pytest.mark.slow
def test_a_domain_puts_caddy_in_front_and_later_upgrades_leave_it_alone(machine):
    as_nobody()
    web_port, other_port = free_port(), free_port()
    place = ("--user", "nobody", "--host", "127.0.0.1", "--port", free_port())
    said = machine.install(*place, "--domain", "Play.Example.org", "--web-port", web_port)
    assert "game@play.example.org\n    https://play.example.org\n" in said and ",80,443/tcp" in said
    assert re.search(r"apt-get install .* caddy\n(.*\n)*systemctl reload-or-restart caddy", machine.calls)
    assert upstream_in(machine.caddyfile) == [("play.example.org", f"127.0.0.1:{web_port}")]
    config = load_config({}, {}, machine.prefix / "parlour.toml")
    assert (config.web_host, config.trusted_proxies) == ("127.0.0.1", ("127.0.0.1",))
    assert (
        machine.await_status().items() >= {"web_port": web_port, "link": "https://play.example.org"}.items()
    )

    files = (machine.caddyfile, machine.prefix / "Caddyfile", machine.prefix / "parlour.toml")
    before, calls = [file.read_text() for file in files], machine.calls
    assert "https://play.example.org" in machine.install()
    assert "caddy" not in machine.calls.removeprefix(calls)
    assert [file.read_text() for file in files] == before

    (machine.root / "port-80-taken").touch()
    assert "ports 80 and 443" in machine.install("--domain", "other.example.org", expect=refused)
    assert [file.read_text() for file in files] == before
    assert machine.await_status()["link"] == "https://play.example.org"
    (machine.root / "port-80-taken").unlink()

    machine.install("--web-port", other_port)
    assert upstream_in(machine.caddyfile) == [("play.example.org", f"127.0.0.1:{other_port}")]
    machine.install("--uninstall", "--purge")
    assert machine.caddyfile.read_text() == OWN_SITE and not machine.prefix.exists()


@pytest.mark.slow
def test_a_first_install_on_a_port_in_use_says_so_and_leaves_no_service(machine):
    as_nobody()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = ("--user", "nobody", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
        said = machine.install(*options, expect=refused)
    assert "Address already in use" in said and "Parlour was not installed" in said
    assert not machine.unit.exists() and machine.releases == []
    assert "systemctl enable" not in machine.calls


def system_calls(group):
    names = re.findall(r"^ +([@\w-]+)$", run("systemd-analyze", "syscall-filter", group), re.MULTILINE)
    return {call for name in names for call in (system_calls(name) if name[0] == "@" else [name])}


@pytest.mark.slow
def test_the_units_command_does_nothing_that_its_sandbox_forbids(scratch, machine):
    """Tests have no systemd to enforce the unit, so a trace of the server is held against it."""
    as_nobody()
    strace = need("strace", "strace")
    need("systemd-analyze", "systemd")
    ports = ("--port", free_port(), "--web-port", free_port())
    assert "without TLS" in machine.install("--user", "nobody", "--host", "127.0.0.1", *ports)
    machine.systemctl("stop")
    unit = unit_settings(machine.unit)
    command = [strace, "-f", "-o", scratch / "trace", "-u", "nobody", *shlex.split(unit["ExecStart"][0])]
    with serving(command, scratch / "log", TMPDIR="/tmp") as server:
        start_a_game(server)
        fetch_the_pages(server)
        machine.parlour("status")
    trace = (scratch / "trace").read_text()
    assert "+++ exited with 0 +++" in trace.splitlines()[-1]

    allowed, denied = unit["SystemCallFilter"]
    used = set(re.findall(r"^\d+ +(\w+)\(", trace, re.MULTILINE))
    assert "bind" in used and used <= system_calls(allowed) - system_calls(denied.lstrip("~"))
    families = set(re.findall(r" socket(?:pair)?\((\w+)", trace))
    assert "AF_UNIX" in families and families <= set(unit["RestrictAddressFamilies"][0].split())
    assert not re.findall(r"mmap\(.*PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC", trace)
    written = re.findall(r'openat\(AT_FDCWD, "([^"]+)", O_(?:RDWR|WRONLY).* = \d', trace)
    # Looking for optional libraries makes temporary files, for which the unit has a /tmp of its own.
    folders = {str(Path(path).parent) for path in written if path != "/dev/null"} - {"/tmp"}
    assert folders == set(unit["ReadWritePaths"])
