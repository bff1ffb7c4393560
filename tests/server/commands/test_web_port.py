"""When `parlour serve` opens the web, and what it says about it."""

import json
import socket
from contextlib import ExitStack, contextmanager, suppress

import asyncssh
import psutil
import pytest

from tests.deploy.tools import fetch_the_pages, serving
from tests.processes import ROOT, parlour
from tests.server.commands.command import fail_to_serve, run

pytestmark = pytest.mark.slow


@contextmanager
def taken(count):
    """A port, of which this many from it on are in use."""
    with ExitStack() as sockets:
        first = sockets.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        for port in range(first + 1, first + count):
            with suppress(OSError):
                sockets.enter_context(socket.create_server(("127.0.0.1", port)))
        yield first


@pytest.fixture
def try_web(tmp_path):
    """As `make serve` does. Gives the server, and what it printed."""

    @contextmanager
    def start(port, *flags, **variables):
        command = parlour("serve", "--try-web-port", port, "--data-dir", tmp_path / "data", *flags)
        with serving(command, tmp_path / "log", PYTHONPATH=ROOT, **variables) as server:
            yield server, (tmp_path / "log").read_text()

    return start


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections("tcp")
    return {tuple(found.laddr) for found in sockets if found.status == psutil.CONN_LISTEN}


def test_without_a_web_port_only_ssh_listens(serve):
    server = serve()
    assert listening(server) == {("127.0.0.1", server.port)} and server.web_port is None
    assert "web" not in server.log.replace(str(server.folder), "")


def test_with_one_it_prints_both_invitations_and_says_that_there_is_no_tls(serve, capsys):
    server = serve(web_port=0)
    assert listening(server) == {("127.0.0.1", server.port), ("127.0.0.1", server.web_port)}
    for said in (server.log, run(capsys, server.folder, "status")[1]):
        assert f"ssh -p {server.port} game@" in said and server.url in said
    assert json.loads(run(capsys, server.folder, "status", "--json")[1])["link"] == server.url
    assert "without TLS" in server.log
    fetch_the_pages(server)
    assert server.stop() == 0 and " error " not in server.log


def test_behind_https_it_gives_the_public_link_and_warns_if_no_proxy_is_trusted(serve):
    said = serve(web_port=0, public_url="https://play.example.org").log
    assert "https://play.example.org" in said and "TLS" not in said and "trusted_proxies" in said


def test_an_allow_list_keeps_the_web_shut_and_start_up_says_why(tmp_path, serve):
    asyncssh.generate_private_key("ssh-ed25519").write_public_key(tmp_path / "keys")
    server = serve(web_port=0, authorized_keys=tmp_path / "keys")
    assert listening(server) == {("127.0.0.1", server.port)}
    assert "The web stays shut: authorized_keys" in server.log


def test_a_web_port_that_was_asked_for_and_is_taken_gives_one_line(tmp_path):
    with taken(1) as port:
        assert f"port {port}" in fail_to_serve(tmp_path / "data", 0, "--web-port", port)


def test_a_port_that_is_only_tried_gives_way_to_the_next(try_web):
    with taken(1) as port, try_web(port) as (server, said):
        assert f"Port {port} could not be had" in said
        fetch_the_pages(server)


def test_with_no_port_to_be_had_ssh_still_opens(try_web):
    with taken(10) as port, try_web(port) as (server, said):
        assert server.url is None and "The web stays shut: cannot listen" in said


def test_a_setting_beats_the_port_to_try_even_when_it_is_off(try_web):
    with taken(1) as port, try_web(port, PARLOUR_WEB_PORT="off") as (server, said):
        assert server.url is None and "The web" not in said
