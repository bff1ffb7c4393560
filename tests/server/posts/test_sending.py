"""The outbox, against services that are slow, huge, redirecting, limiting or gone."""

import asyncio
import logging

import pytest
from aiohttp import web

from engine.actions import Refusal
from server.cli.commands.status import _failing_posts
from server.posts.addresses import read_address
from server.posts.formats import Message
from server.posts.outbox import RETRY_SECONDS
from server.posts.replies import Outcome, outcome_of
from server.posts.sending import send
from server.store import outbox
from server.store.transactions import NotSaved
from tests.server.posts.group import LINK
from tests.server.posts.services import GONE, PATHS, SECRET


@pytest.mark.parametrize("service", PATHS)
async def test_each_service_takes_a_post_until_the_address_is_gone(group, services, service, caplog):
    caplog.set_level(logging.INFO)
    await group.connect(service)
    await group.links[1].posts.post(["Hello Zoë"])
    await group.wait()
    assert (services.texts, group.waiting) == ([f"Hello Zoë\n{LINK}/{group.code}"], 0)
    services.answer(*GONE[service])
    await group.host.posts.post(["one"])
    await group.host.posts.post(["two"])
    await group.wait()
    await group.wait(60)
    view = group.host.posts.view()
    assert (view.on, services.requests, group.waiting) == (False, 2, 0)
    assert [view.trouble] == group.troubles in (["gone"], ["forbidden"])
    [line] = _failing_posts(group.hub.outbox.failing())
    assert group.code in line and "switched off" in line
    assert "post failed" in caplog.text and SECRET not in caplog.text
    group.store.scrub()
    assert not any(SECRET.encode() in file.read_bytes() for file in group.folder.glob("*.*"))


async def test_a_rate_limit_is_waited_out_and_the_order_kept(group, services):
    await group.connect("discord")
    services.answer(429, '{"retry_after": 100.5, "global": false}', **{"Retry-After": "101"})
    await group.host.posts.post(["one"])
    await group.wait()
    await group.host.posts.post(["two"])
    await group.wait(90)
    assert (services.requests, group.troubles, group.host.posts.view().trouble) == (1, ["busy"], "busy")
    await group.wait(12)
    await group.wait(4)
    assert [text.split()[0] for text in services.texts] == ["one", "two"]
    assert (group.troubles, group.host.posts.view().trouble) == ([], "")


@pytest.mark.parametrize("asked", ["nan", "-5", "soon", "", "[" * 2000])
def test_a_wait_that_makes_no_sense_is_none(asked):
    assert outcome_of("slack", 429, asked, asked.encode()) == Outcome("busy", 0)


async def test_a_wait_past_the_posts_life_drops_it(group, services):
    await group.connect()
    services.answer(429, **{"Retry-After": "inf"})
    await group.host.posts.post(["one"])
    await group.wait()
    assert (group.waiting, group.troubles) == (0, ["busy"])


async def test_a_service_that_is_down_gets_a_few_tries_and_status_forgets_in_a_week(group, services):
    await group.connect()
    for _ in range(9):
        services.answer(503)
    await group.host.posts.post(["one"])
    for seconds in (2, *RETRY_SECONDS, 1800):
        await group.wait(seconds + 3)
    assert (services.requests, group.waiting, group.host.posts.view().on) == (5, 0, True)
    group.restart()
    assert group.troubles == ["down"]
    await group.wait(7 * 86_400)
    assert group.troubles == []


async def test_a_post_waits_for_a_service_that_cannot_be_reached(group, services):
    await group.connect()
    await services.stop()
    await group.host.posts.post(["one"])
    await group.wait()
    assert group.troubles == ["unreachable"]
    await services.start(services.port)
    await group.wait(20)
    assert len(services.posts) == 1


async def test_no_redirect_is_followed(group, services):
    await group.connect()
    services.answer(307, Location=services.address("mattermost"))
    await group.host.posts.post(["one"])
    await group.wait()
    assert (services.requests, group.troubles, group.host.posts.view().on) == (1, ["moved"], False)


@pytest.mark.parametrize(("status", "trouble"), [(200, ""), (429, "busy")])
async def test_a_huge_reply_is_not_read(services, status, trouble):
    async def huge(request):
        reply = web.StreamResponse(status=status, headers={"Content-Length": str(10**12)})
        await reply.prepare(request)
        await reply.write(b"x" * 10_000)
        await services.closing.wait()
        return reply

    services.instead.append(huge)
    address = read_address(services.address("slack"), [services.origin])
    assert await asyncio.wait_for(send(address, Message(["a"]), seconds=600), 30) == Outcome(trouble)


async def test_silence_has_a_time_limit(services):
    services.instead.append(lambda _: services.closing.wait())
    address = read_address(services.address("slack"), [services.origin])
    assert (await send(address, Message(["a"]), seconds=0.5)).trouble in ("silent", "unreachable")


async def test_play_goes_on_during_a_slow_post_which_is_not_repeated_if_it_breaks(group, services):
    arrived, go_on = asyncio.Event(), asyncio.Event()

    async def slow(request):
        arrived.set()
        await go_on.wait()
        request.transport.abort()
        return web.Response()

    await group.connect()
    await group.turn()
    services.instead.append(slow)
    await group.host.posts.post(["one"])
    group.parlour.clock.advance(2)
    await arrived.wait()
    await group.play()
    go_on.set()
    await group.wait()
    await group.wait(60)
    assert (services.requests, group.waiting, group.troubles) == (2, 0, ["silent"])


@pytest.mark.parametrize(
    ("restart", "sent", "troubles"),
    [({}, 1, []), ({"later": 4 * 3600}, 0, ["stale"]), ({"hosts": []}, 0, ["not_listed"])],
)
async def test_a_post_outlives_a_crash_unless_it_is_stale_or_no_longer_allowed(
    group, services, restart, sent, troubles
):
    await group.connect()
    await group.host.posts.post(["one"])
    group.restart(**restart)
    await group.wait()
    assert (services.requests, group.waiting, group.troubles) == (sent, 0, troubles)
    assert not group.hub.rooms


async def test_a_post_is_not_repeated_while_the_disk_cannot_record_it(group, services, monkeypatch):
    def full(*_):
        raise NotSaved

    await group.connect()
    await group.host.posts.post(["one"])
    with monkeypatch.context() as patched:
        patched.setattr(outbox, "delete", full)
        for _ in range(3):
            await group.wait()
        assert group.waiting == 1
    await group.wait()
    assert (services.requests, group.waiting) == (1, 0)


async def test_a_post_waits_for_a_tunnels_link(group, services):
    await group.connect()
    group.hub.invite_through_tunnel("", "")
    await group.host.posts.post(["one"])
    await group.wait()
    group.hub.invite_through_tunnel("https://new.example.org", "")
    await group.wait()
    assert services.texts == [f"one\nhttps://new.example.org/{group.code}"]


async def test_posts_by_hand_are_limited(group):
    await group.connect()
    await group.host.posts.post(["0"])
    with pytest.raises(Refusal, match="repeated"):
        await group.links[1].posts.post(["0"])
    for number in range(1, 9):
        await group.host.posts.post([str(number)])
    with pytest.raises(Refusal, match="too_many"):
        await group.links[1].posts.post(["more"])
    assert group.waiting == 9
