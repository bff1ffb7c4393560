"""The real command, with the clients that people have."""

import json
import signal
import socket
import subprocess

import paramiko
import pytest

from tests import processes
from tests.processes import PATIENCE, Server, Terminal, environment, need
from tests.server.ssh.wire import LEAVE_SCREEN, new_key, says


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("clients") / "data", seed=None)
    yield server
    server.stop()


def shows(terminal, key):
    terminal.until(lambda: says(key) in terminal.text)
    return terminal


@pytest.mark.parametrize("user", ["game", "guest"])
def test_openssh_without_a_key_sees_the_first_screen(server, tmp_path, user):
    shows(server.ssh(user, HOME=str(tmp_path)), "door.name")


def test_openssh_with_only_the_public_half_of_a_key_is_a_stranger(server, tmp_path):
    key, own, borrowed = new_key(), tmp_path / "own", tmp_path / "borrowed.pub"
    key.write_private_key(own)
    key.write_public_key(borrowed)
    own.chmod(0o600)
    borrowed.chmod(0o600)
    owner = shows(server.ssh(key=own, HOME=str(tmp_path)), "door.name")
    owner.type("Ann\r")
    shows(owner, "home.new")
    shows(server.ssh(key=borrowed, HOME=str(tmp_path)), "door.name")
    shows(server.ssh(key=own, HOME=str(tmp_path)), "door.move_here")


@pytest.mark.parametrize("user", ["game", "guest"])
def test_dropbear_sees_the_first_screen(server, tmp_path, user):
    dbclient, key = need("dbclient", "dropbear-bin"), tmp_path / "key"
    subprocess.run([need("dropbearkey", "dropbear-bin"), "-t", "ed25519", "-f", key], capture_output=True)
    command = [dbclient, "-y", "-y", "-i", key, "-p", str(server.port), f"{user}@127.0.0.1"]
    shows(Terminal(command, HOME=str(tmp_path)), "door.name")


def test_plink_sees_the_first_screen(server, tmp_path):
    fingerprint = server.log.partition("fingerprint: ")[2].split()[0]
    options = ["-batch", "-t", "-noagent", "-no-antispoof", "-hostkey", fingerprint, "-P", str(server.port)]
    command = [need("plink", "putty-tools"), *options, "game@127.0.0.1"]
    shows(Terminal(command, HOME=str(tmp_path)), "door.name")


def test_paramiko_sees_the_first_screen(server):
    with paramiko.Transport(("127.0.0.1", server.port)) as transport:
        transport.connect(username="game", pkey=paramiko.ECDSAKey.generate())
        channel, raw = transport.open_session(), b""
        channel.settimeout(PATIENCE)
        channel.get_pty()
        channel.invoke_shell()
        while says("door.name").encode() not in raw:
            data = channel.recv(65536)
            assert data
            raw += data


@pytest.mark.parametrize("cipher", ["aes128-gcm@openssh.com", "aes128-ctr"])
def test_openssh_plays_on_through_many_changes_of_keys(server, tmp_path, cipher):
    log = tmp_path / "ssh.log"
    options = ("-v", "-E", str(log), "-c", cipher, "-o", "RekeyLimit=1K")
    terminal = shows(server.ssh("game", *options, HOME=str(tmp_path)), "door.name")
    terminal.type("Ann\r")
    shows(terminal, "home.new").type("n")
    terminal.expect("ssh -p")
    assert log.read_text().count("SSH2_MSG_NEWKEYS received") > 2


def test_ssh_audit_finds_no_failure(server, tmp_path):
    command = [
        need("ssh-audit", "ssh-audit"),
        "--json",
        "--skip-rate-test",
        "-p",
        str(server.port),
        "127.0.0.1",
    ]
    audit = subprocess.run(
        command, env=environment(HOME=str(tmp_path)), capture_output=True, timeout=PATIENCE
    )
    report = json.loads(audit.stdout)
    offered = [one for kind in ("kex", "key", "enc", "mac") for one in report[kind]]
    assert not [one for one in offered if one["notes"].get("fail")]
    assert [one["algorithm"] for one in report["kex"][:2]] == ["curve25519-sha256", "mlkem768x25519-sha256"]
    assert report["compression"] == ["none"]


def test_the_server_starts_without_warnings(server):
    assert server.log.startswith("Parlour is open")


@pytest.mark.slow
def test_openssh_shows_why_it_was_turned_away_before_logging_in(serve, tmp_path):
    server = serve(max_logging_in_per_address=1, max_per_address=1)
    place = ("127.0.0.1", server.port)
    with socket.create_connection(place) as logging_in, socket.create_connection(place) as waiting:
        assert logging_in.recv(100) and waiting.recv(100)
        refused = server.ssh(HOME=str(tmp_path), size=(200, 24))
        assert refused.exit_status() == 255
    assert "Too many people are logging in" in refused.text


@pytest.mark.slow
def test_48_openssh_clients_from_one_address_all_get_in_at_their_first_try(serve, tmp_path):
    server = serve(seed=None)
    # Stopped, so that they all arrive at once, as after a restart.
    server.process.send_signal(signal.SIGSTOP)
    try:
        players = [server.ssh(HOME=str(tmp_path)) for _ in range(48)]
    finally:
        server.process.send_signal(signal.SIGCONT)
    for player in players:
        shows(player, "door.name")


@pytest.mark.slow
def test_the_servers_own_terminal_settings_reach_no_player(serve, tmp_path, monkeypatch):
    own = {"NO_COLOR": "1", "COLORTERM": "truecolor", "LANG": "fr_FR.UTF-8", "TERM": "dumb", "COLUMNS": "20"}
    debug = {"TEXTUAL_DEBUG": "1", "TEXTUAL_LOG": str(tmp_path / "textual.log"), "TEXTUAL_PRESS": "Z,Z,Z"}
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(processes, "environment", lambda **changes: environment(**own, **debug, **changes))
        server = serve(seed=None)
    player = shows(server.ssh(HOME=str(tmp_path)), "door.name")
    player.type("Ann\r")
    shows(player, "home.new")
    assert b"38;5;" in player.raw
    assert b"38;2;" not in player.raw
    assert b"ZZZ" not in player.raw
    assert [path.name for path in tmp_path.glob("*.log")] == ["data.log"]


def test_stopping_the_server_tells_players_and_restores_their_terminals(serve, tmp_path):
    server = serve(seed=None)
    screen, plain = (shows(server.ssh(user, HOME=str(tmp_path)), "door.name") for user in ("game", "plain"))
    screen.type("Ann\rn")
    screen.expect("ssh -p")
    server.process.terminate()
    assert (screen.exit_status(), plain.exit_status(), server.process.wait(PATIENCE)) == (0, 0, 0)
    assert says("closed.shutdown").encode() in screen.raw.partition(LEAVE_SCREEN)[2]
    assert says("closed.shutdown").encode() in plain.raw
    assert not screen.screen.cursor.hidden
    assert " error " not in server.log
