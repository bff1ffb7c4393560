"""The check of a public address that doesn't change: `--behind`, or a server's own."""

import asyncio
import ssl

import pytest
from aiohttp import web

from server.doors.relay import check
from server.doors.relay.check import Checker
from server.doors.relay.tunnel import Addresses, SshAddress
from server.doors.relay.watching import REACHED
from tests.server.relay.relays import free_ports


async def test_behind_a_tunnel_one_flag_gives_the_link_the_addresses_and_no_ssh_line(
    laptop, front, far_player
):
    host = await laptop(behind=front.links[0] + "/", web_port=front.upstream)
    await host.says(REACHED)
    ana = await far_player(front.links[0], "127.0.0.7").join("Ana")
    assert f"{front.links[0]}/{ana.code}" in ana.text and "ssh" not in ana.text
    assert (host.hub.sessions[0].visitor.address, ana.cookie_name) == ("127.0.0.7", "__Host-parlour")


async def test_a_server_that_stays_up_checks_both_doors(laptop, front):
    host = await laptop(public_url=front.links[0], public_host="127.0.0.1", web_port=front.upstream)
    await host.says(REACHED)
    assert "not by ssh" not in host.printed and "they all share one address's limits" in host.about["reach"]
    assert not host.hub.sessions


async def test_another_ssh_server_at_our_address_is_named(laptop, service):
    host = await laptop(public_host="127.0.0.1", public_port=service.port)
    await host.says(f"But not by ssh, at 127.0.0.1 port {service.port}: another server answers there.")


async def test_a_proxy_that_leads_to_the_wrong_port_is_named(laptop, front):
    host = await laptop(public_url=front.links[0])
    await host.says(
        f"status 502. Check that your tunnel or proxy is running, and leads to port {host.web.port}"
    )


async def test_a_proxy_that_sends_another_name_is_named(laptop, front):
    await (await laptop(behind=front.links[1], web_port=front.upstream)).says("add the name that it sends")


async def test_another_site_at_our_link_is_named(laptop, front):
    async def page(_):
        return web.Response(text="Welcome")

    runner = web.ServerRunner(web.Server(page))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", front.upstream).start()
    await (await laptop(public_url=front.links[0])).says("another server answers there")
    await runner.cleanup()


async def test_a_certificate_that_nobody_vouches_for_is_named(laptop, front, monkeypatch):
    monkeypatch.setattr(check, "_trusted_authorities", lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    await (await laptop(behind=front.links[0], web_port=front.upstream)).says("certificate is not trusted")


async def test_the_manuals_example_name_is_not_looked_up(laptop):
    await (await laptop(public_url="https://play.example.org")).says("play.example.org is only an example")


async def test_nothing_is_checked_or_shared_unless_a_public_address_is_given(laptop):
    host = await laptop()
    assert host.sharing._task is None and not host.hub.tunnelled


@pytest.mark.parametrize("relay", ["192.0.2.1", ""])
async def test_a_far_relay_cannot_aim_the_check_at_this_computer(relay):
    """The relay's address is only compared."""
    calls, (port,) = [], free_ports(1)
    service = await asyncio.start_server(lambda *_: calls.append(1), "127.0.0.1", port)
    named = Addresses(f"https://127.0.0.1:{port}", SshAddress("127.0.0.1", port), named_by=relay)
    checker = Checker("id", "fingerprint")
    for problem in (await checker.link_problem(named), await checker.ssh_problem(named)):
        assert "so it was not opened" in problem.cause
    assert not calls
    service.close()
