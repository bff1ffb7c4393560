import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest

from engine.actions import Refusal
from server.access import addresses
from server.access.addresses import invitation, network_of, own_address
from server.settings.config import Config
from tests.server.ssh.wire import open_session


@pytest.mark.parametrize(
    ("settings", "reached", "expected"),
    [
        ({}, None, "ssh -p 2222 game@192.0.2.1"),
        ({}, "198.51.100.7", "ssh -p 2222 game@198.51.100.7"),
        ({}, "::ffff:198.51.100.7", "ssh -p 2222 game@198.51.100.7"),
        ({}, "2001:db8::7", "ssh -p 2222 game@2001:db8::7"),
        ({}, "127.0.0.1", "ssh -p 2222 game@192.0.2.1"),
        ({}, "::1", "ssh -p 2222 game@192.0.2.1"),
        ({}, "fe80::1%eth0", "ssh -p 2222 game@192.0.2.1"),
        ({"public_host": "play.example.org"}, "198.51.100.7", "ssh -p 2222 game@play.example.org"),
        ({"public_port": 4000}, None, "ssh -p 4000 game@192.0.2.1"),
        ({"public_port": 22}, None, "ssh game@192.0.2.1"),
    ],
)
def test_an_invitation_names_an_address_that_friends_can_reach(settings, reached, expected):
    assert invitation(Config(**settings), "game", "192.0.2.1", 2222, reached) == expected


def test_the_usual_port_is_left_out():
    assert invitation(Config(), "game", "192.0.2.1", 22) == "ssh game@192.0.2.1"


async def test_a_room_shows_the_public_address(listen):
    served = await listen(public_host="play.example.org", public_port=4000)
    client = await (await served.visit()).hosting("Ann")
    await client.sees(f"ssh -p 4000 {served.code}@play.example.org")


@pytest.mark.parametrize(
    ("host", "expected"),
    [("", "192.0.2.1"), ("0.0.0.0", "192.0.2.1"), ("::", "2001:db8::7"), ("192.0.2.9", "192.0.2.9")],
)
def test_the_servers_own_address_is_one_that_it_listens_on(monkeypatch, host, expected):
    ips = ["127.0.0.1", ("::1", 0, 0), ("fe80::1", 0, 2), ("2001:db8::7", 0, 0), "192.0.2.1"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    assert own_address(Config(host=host)) == expected


def test_ipv6_addresses_count_together_by_their_first_56_bits():
    assert network_of("2001:db8:0:100::1") == network_of("2001:db8:0:1ff:ffff::2%eth0")
    assert network_of("2001:db8:0:100::1") != network_of("2001:db8:0:200::1")


@pytest.mark.parametrize(
    ("spread", "allowances"), [("2001:db8:0:1{:02x}::1", 1), ("2001:db8:0:{:02x}00::1", 4)]
)
def test_changing_address_within_an_ipv6_network_gains_few_guesses(open_parlour, spread, allowances):
    gate, guesses = open_parlour(max_wrong_guesses=3).hub.gate, 0
    for number in range(256):
        address = network_of(spread.format(number))
        with suppress(Refusal):
            gate.check_may_guess(address)
            gate.count_guess(address)
            guesses += 1
    assert guesses == 3 * allowances
    gate.check_may_guess(network_of("2001:db8:1::1"))


async def test_someone_who_comes_through_a_relay_counts_under_their_own_address(served):
    with socket.socket() as carrier:
        carrier.bind(("127.0.0.1", 0))
        served.hub.gate.relayed[carrier.getsockname()] = "198.51.100.7"
        carrier.connect(("127.0.0.1", served.port))
        connection = await served.connect(sock=carrier.dup())
    await (await open_session(connection)).named("Ann")
    assert served.hub.sessions[0].visitor.address == "198.51.100.7"


def test_ipv4_addresses_count_apart_however_they_are_written():
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1")
    assert network_of("::ffff:192.0.2.1") != network_of("::ffff:192.0.2.2")
