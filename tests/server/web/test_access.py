"""The web door is bound by the same rules and counts as SSH."""

import aiohttp
import pytest

from engine.actions import Refusal
from server.access.gate import TurnedAway
from server.access.visitor import Visitor
from server.sessions.session import Session
from tui.languages.words import Words

t = Words()
PROXY = {"trusted_proxies": ("127.0.0.1", "10.0.0.0/8")}


@pytest.mark.parametrize(
    "origin",
    [
        *("https://other.example", "null", "", "http://127.0.0.1", "http://127.0.0.1:1"),
        *("{own}0", "{own}.other.example", "https://play.example.org.other.example", "https://play.example"),
    ],
)
async def test_a_socket_from_another_origin_is_refused(open_site, origin):
    site = await open_site(public_url="https://play.example.org")
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await site.player(headers={"Origin": origin.format(own=site.url)}).open()
    assert refusal.value.status == 403


async def test_the_public_address_is_an_own_origin_and_makes_the_link(open_site):
    site = await open_site(public_url="https://play.example.org")
    ana = await site.player(headers={"Origin": "https://play.example.org"}).join("Ana")
    assert f"https://play.example.org/{ana.code}" in ana.text


async def test_without_a_public_address_the_link_is_the_one_that_the_player_came_by(open_site):
    site = await open_site(web_names=("den.local",))
    ana = await site.player(headers={"Host": "den.local:8222", "Origin": "http://den.local:8222"}).join("Ana")
    assert f"http://den.local:8222/{ana.code}" in ana.text
    assert "den.local" not in (await site.player().join("Ben", ana.code)).text


@pytest.mark.parametrize(
    ("settings", "forwarded", "counted"),
    [
        ({}, "192.0.2.9", "127.0.0.1"),
        (PROXY, "192.0.2.9", "192.0.2.9"),
        (PROXY, "198.51.100.1, 192.0.2.9", "192.0.2.9"),
        (PROXY, "198.51.100.1, 192.0.2.9, 10.1.2.3", "192.0.2.9"),
        (PROXY, "2001:db8::5", "2001:db8::/56"),
        (PROXY, "192.0.2.9, nonsense", "127.0.0.1"),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(
    open_site, settings, forwarded, counted
):
    site = await open_site(**settings)
    await site.player(headers={"X-Forwarded-For": forwarded}).connect()
    assert [visit.visitor.address for visit in site.hub.sessions] == [counted]


async def test_the_password_comes_before_everything_and_is_asked_once(open_site):
    site = await open_site(password="sesame")
    ana = await site.player().connect()
    assert 'type="password"' in ana.html()
    assert not await ana.choose("new_room")
    assert not await ana.submit("barley")
    assert await ana.submit("sesame")
    assert await ana.submit("Ana")
    assert await ana.choose("new_room")

    await ana.reconnect()
    assert "start" in ana.choices()
    screen = await site.player(record=True).connect(f"/{ana.code}/screen")
    assert "Ana" not in "".join(screen.frames)
    assert await screen.submit("sesame")
    assert "Ana" in screen.text


async def test_wrong_guesses_at_either_door_count_against_both(open_site):
    site = await open_site(max_wrong_guesses=3)
    (ana,) = await site.gather("Ana")
    terminal = Session.admit(site.hub, Visitor("127.0.0.1"))
    await terminal.begin()
    await terminal.give_name("Ben")
    with pytest.raises(Refusal, match="wrong_room_code"):
        await terminal.join("BBBBBB")
    assert t("refusal.wrong_room_code") in (await site.player().join("Cy", "CCCCCC")).refused
    assert t("refusal.wrong_room_code") in (await site.player().connect("/DDDDDD/screen")).end

    assert t("refusal.too_many_guesses") in (await site.player().join("Dee", ana.code)).refused
    with pytest.raises(Refusal, match="too_many_guesses"):
        await terminal.join(ana.code)


@pytest.mark.parametrize(
    ("limit", "why"), [("max_per_address", "closed.address_full"), ("max_connections", "closed.server_full")]
)
async def test_players_at_both_doors_share_the_limits(open_site, limit, why):
    site = await open_site(**{limit: 2})
    terminal = Session.admit(site.hub, Visitor("127.0.0.1"))
    ana = await site.player().join("Ana")

    assert t(why) in (await site.player().connect()).end
    with pytest.raises(TurnedAway):
        Session.admit(site.hub, Visitor("127.0.0.1"))
    # A tab that comes back while its old socket still looks open takes no second place.
    assert (await site.player(cookie=ana.cookie, tab=ana.tab).connect(f"/{ana.code}")).code == ana.code
    terminal.close()
    assert (await site.player().connect()).state


async def test_sockets_count_against_an_addresses_visits(open_site):
    site = await open_site(max_per_address=1)
    while site.hub.gate.may_visit("127.0.0.1"):
        pass
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await site.player().open()
    assert refusal.value.status == 429


async def test_a_lock_keeps_out_newcomers_and_screens_but_not_members(site):
    ana, ben = await site.gather("Ana", "Ben")
    assert await ana.choose("menu") and await ana.choose("this_room") and await ana.choose("lock")

    assert t("refusal.room_locked") in (await site.player().join("Cy", ana.code)).refused
    assert t("refusal.room_locked") in (await site.player().connect(f"/{ana.code}/screen")).end
    assert (await ben.reconnect()).code == ana.code


async def test_someone_kept_out_stays_out(site):
    ana, ben = await site.gather("Ana", "Ben")
    assert await ana.choose("menu") and await ana.choose("players")
    assert await ana.choose(ana.choices("body")[1])
    assert await ana.choose("keep_out")
    if "yes" in ana.choices():
        assert await ana.choose("yes")
    await ben.until(lambda: ben.state["path"] == "/")

    assert t("refusal.kept_out") in (await ben.connect(f"/{ana.code}")).refused
    assert t("refusal.kept_out") in (await ben.connect(f"/{ana.code}/screen")).end


async def test_an_idle_page_is_let_go_however_often_it_pings(open_site):
    site = await open_site(idle_minutes=1)
    ana = await site.player().connect()
    site.parlour.clock.advance(50)
    await ana.ping()
    site.parlour.clock.advance(11)
    assert t("closed.idle") in await ana.until(lambda: ana.end)


async def test_neither_the_log_nor_the_data_folder_holds_a_cookie_and_the_log_no_code(site, caplog):
    (ana,) = await site.gather("Anastasia")
    rejoin_code = f"{ana.code}-2222-3333-4444"
    await site.player().connect(f"/{ana.code}", fragment=rejoin_code)
    stranger = site.player(headers={"Sec-WebSocket-Protocol": ana.code})
    await stranger.load(f"/{ana.code}")
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await stranger.open()

    assert "wrong rejoin code" in caplog.text
    assert not any(secret in caplog.text for secret in (ana.code, ana.cookie, "2222-3333", "Anastasia"))
    stored = b"".join(path.read_bytes() for path in site.parlour.folder.iterdir() if path.is_file())
    assert b"Anastasia" in stored
    assert ana.cookie.encode() not in stored
