"""Reading `--share` and `--behind`, and what relays print. Nothing here connects."""

import json

import pytest

from server.base.errors import CommandError
from server.cli.arguments import command_line
from server.cli.sharing import choose_route
from server.doors.relay.choice import Relay, relay_named
from server.doors.relay.output import link_in, ssh_address_in
from server.settings.config import Config, load_config

URL = "https://play.example.org"


def test_only_the_flag_shares_and_alone_it_means_localhost_run_with_no_account():
    assert command_line().parse_args(["serve"]).share is None
    named = command_line().parse_args(["serve", "--share"]).share
    assert relay_named(named, "") == Relay("localhost.run", "localhost.run", "nokey")


@pytest.mark.parametrize(
    ("text", "public_url", "relay"),
    [
        ("Tun.Example.org:2222", "", Relay("sish", "tun.example.org", None, 2222)),
        ("me@[2001:db8::1]:22", URL, Relay("own server", "2001:db8::1", "me", 22)),
        ("my_vps", URL, Relay("own server", "my_vps")),
    ],
)
def test_a_relay_is_a_user_a_host_and_a_port(text, public_url, relay):
    assert relay_named(text, public_url) == relay


@pytest.mark.parametrize(
    ("settings", "flags", "message"),
    [
        *[
            ({}, (text, None, None), "--share takes")
            for text in ("", URL, "a b", "a:0", "a:70000", "../a", "a..b")
        ],
        ({}, ("cloudflared", None, None), "cloudflared is not installed"),
        ({"public_url": URL}, ("cloudflared", None, None), "use --behind"),
        ({"public_url": URL}, ("nokey@127.0.0.1", None, None), "picks the link"),
        ({"authorized_keys": "keys"}, ("127.0.0.1", None, None), "authorized_keys"),
        ({}, ("127.0.0.1", 8000, None), "--share-port is for your own server"),
        *[
            ({}, (None, None, text), "--behind should be http")
            for text in ("", "play.example.org", f"{URL}/a")
        ],
    ],
)
def test_flags_that_cannot_work_are_refused_with_the_fix(monkeypatch, settings, flags, message):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError, match=message):
        choose_route(Config(**settings), *flags)


def test_behind_listens_on_and_trusts_this_machine_alone():
    config, _ = choose_route(Config(), None, None, URL)
    assert (config.public_url, config.web_listens_on, config.web_port) == (URL, "127.0.0.1", 8222)
    assert all(network.is_loopback for network in config.proxy_networks) and config.trusted_proxies


def test_trusted_proxies_has_a_flag():
    flags = vars(command_line().parse_args(["serve", "--trusted-proxies", "127.0.0.1, 10.0.0.0/8"]))
    assert load_config(flags, {}, None).trusted_proxies == ("127.0.0.1", "10.0.0.0/8")


def forward(**fields):
    return json.dumps({"event": "tcpip-forward", "status": "success", "tls_termination": True, **fields})


@pytest.mark.parametrize(
    ("line", "link"),
    [
        (forward(address="a1.example"), "https://a1.example"),
        (
            forward(message="a1.example tunneled with tls termination, https://a1.example\r\n"),
            "https://a1.example",
        ),
        ("a1.example tunneled with tls termination, https://a1.example\r\n", "https://a1.example"),
        ("\x1b[44mHTTPS\x1b[0m: https://A1.example:443\r\n", "https://a1.example"),
        (forward(address="a1.example", status="error"), None),
        (forward(address="a1.example", tls_termination=False), None),
        *[
            (forward(address=odd), None)
            for odd in (7, "", "a.example/x", "me@a.example", "a\x1b.example", "{code}")
        ],
        ("Manage your domains at https://admin.example/", None),
        ("HTTP: http://a1.example", None),
        pytest.param("[" * 100_000, None, id="deep"),
    ],
)
def test_only_a_well_formed_announcement_is_a_link(line, link):
    assert link_in(line) == link


@pytest.mark.parametrize(
    "text", ["-oProxyCommand=x:22", "a;rm:22", "a b:22", "a:0", "a:99999", "$(x):22", "a..b:22"]
)
def test_an_ssh_address_is_safe_to_paste_into_a_shell(text):
    assert ssh_address_in("TCP: a.example:22") == ("a.example", 22)
    assert ssh_address_in(f"TCP: {text}") is None
