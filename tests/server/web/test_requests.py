"""Plain requests: what they get, and how little they can learn or change."""

import html
import json
import re
import socket

import aiohttp
import pytest

from server.base.errors import CommandError
from server.doors.web.door import WebDoor
from server.doors.web.language import language_of
from server.doors.web.paths import Place, wanted_code
from tui.languages.words import Words


async def get(site, path, method="GET", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    async with (
        aiohttp.ClientSession() as http,
        http.request(method, site.url + path, headers=headers) as response,
    ):
        response.body = await response.text()
        return response


async def test_a_request_says_nothing_of_a_room_not_even_that_it_exists_and_changes_nothing(open_site):
    site = await open_site(max_wrong_guesses=1)
    (ana,) = await site.gather("Ana")
    room = site.hub.rooms[ana.code].room
    paths = ("/", f"/{ana.code}", f"/{ana.code.lower()}/", f"/{ana.code}/screen", "/ZZZZZZ", "/ZZZZZZ/screen")

    answers = [await get(site, path) for path in paths]

    assert {(answer.status, answer.body) for answer in answers} == {(200, answers[0].body)}
    assert site.hub.rooms[ana.code].room is room
    assert len(site.hub.sessions) == 1
    # No guess has been used up.
    assert (await site.player().join("Ben", ana.code.lower())).code == ana.code


@pytest.mark.parametrize("path", ["/", "/nowhere/at/all", "/static/old/parlour.js", "/socket"])
async def test_every_answer_forbids_inline_code_other_hosts_frames_and_referrers(site, path):
    headers = (await get(site, path)).headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert set(policy.values()) == {"'none'", "'self'"}
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
    assert headers["Server"] == "Parlour"


async def test_the_first_load_is_its_own_three_files_and_under_60_kb(site):
    home = await get(site, "/")
    named = re.findall(r'(?:src|href)="([^"]*)"', home.body)
    files = [await get(site, path) for path in named if path != "/manifest.webmanifest"]
    player = await site.player().connect()

    assert [file.content_type for file in files] == ["image/svg+xml", "text/css", "text/javascript"]
    assert all("immutable" in file.headers["Cache-Control"] for file in files)
    assert home.headers["Cache-Control"] == "no-store"
    assert sum(file.content_length for file in (home, *files)) + player.received < 60_000
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", home.body)
    assert not any(re.search(r"https?://|@import", file.body) for file in files[1:])


async def test_a_file_of_another_version_is_never_cached_under_that_name(site):
    assert (await get(site, "/static/0ld/parlour.js")).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("path", ["/favicon.ico", "/static/x/../tab.py", "/static/x/styles/base.css", "/ABC"])
async def test_any_other_address_gets_a_page_in_the_visitors_language(site, path):
    answer = await get(site, path, Accept_Language="fr-CA,en;q=0.5")
    assert answer.status == 404
    assert '<html lang="fr">' in answer.body
    assert path not in answer.body


@pytest.mark.parametrize(
    "tail", [".", ")", "!", "%22", "'", "%20", ").", "/.%20", "%E2%80%9D", "%C2%A0", ",", "%3E"]
)
async def test_a_link_leads_to_its_room_whatever_punctuation_followed_it(site, tail):
    (ana,) = await site.gather("Ana")
    for path in ("/", f"/{ana.code}", f"/{ana.code}/screen"):
        assert (await get(site, path + tail)).status == 200
    assert (await site.player().join("Ben", ana.code + tail)).state["path"] == f"/{ana.code}"
    screen = await site.player().connect(f"/{ana.code}/screen{tail}")
    assert screen.state["path"] == f"/{ana.code}/screen"


def test_so_does_a_code_after_the_hash():
    assert wanted_code(Place("BCDFGH"), "BCDFGH-2222-3333-4444).%20") == "BCDFGH-2222-3333-4444"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[
            (host, 200)
            for host in ("192.168.1.20:8222", "[fd00::1]:8222", "localhost:8222", "Den", "den.local.")
        ],
        *[
            (host, 200)
            for host in ("den.example.net", "play.example.org", "ssh.example.org:80", "xn--caf-dma.example")
        ],
        *[(host, 421) for host in ("other.example", "den.other.example", "play.example.org.other.example")],
        *[
            (host, 421)
            for host in ("127.0.0.1.other.example", "localhost.other.example", "nook.local", ":80")
        ],
    ],
)
async def test_only_addresses_the_machines_names_and_configured_ones_are_answered(
    open_site, monkeypatch, host, status
):
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    monkeypatch.setattr(socket, "getfqdn", lambda: "den.example.net")
    site = await open_site(
        public_url="https://play.example.org", public_host="ssh.example.org", web_names=("café.example",)
    )
    assert (await get(site, "/", Host=host)).status == status


async def test_another_name_gets_no_socket_and_a_page_that_names_the_setting(site, caplog):
    page = await get(site, "/BCDFGH", Host="other.example", Accept_Language="de")
    assert Words("de")("hosting.unknown_name") in html.unescape(page.body) and "web_names" in page.body
    assert not page.cookies
    stylesheet = re.search(r'href="([^"]*css)"', page.body)[1]
    assert (await get(site, stylesheet, Host="other.example")).status == 200

    rebound = site.player()
    await rebound.load()
    rebound.headers = {"Host": "other.example", "Origin": "http://other.example"}
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await rebound.open()
    assert refusal.value.status == 421
    assert caplog.text.count("web_names") == 1


async def test_a_phone_can_put_the_site_on_its_home_screen(site):
    answer = await get(site, "/manifest.webmanifest")
    assert answer.content_type == "application/manifest+json"
    assert "manifest-src 'self'" in answer.headers["Content-Security-Policy"]
    assert (await get(site, json.loads(answer.body)["icons"][0]["src"])).status == 200


async def test_only_reading_is_allowed(site):
    assert (await get(site, "/", "POST")).status == 405
    assert (await get(site, "/", "HEAD")).status == 200


async def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_kept_from_visit_to_visit(site):
    cookie = (await get(site, "/")).cookies["parlour"]
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    assert (await get(site, "/", Cookie=f"parlour={cookie.value}")).cookies["parlour"].value == cookie.value
    assert (await get(site, "/", Cookie="parlour=1234")).cookies["parlour"].value not in (
        "1234",
        cookie.value,
    )


@pytest.mark.parametrize(
    ("settings", "headers", "secure"),
    [
        ({"public_url": "https://play.example.org"}, {"Host": "play.example.org"}, True),
        ({"trusted_proxies": ("127.0.0.1",)}, {"X_Forwarded_Proto": "https"}, True),
        ({}, {"X_Forwarded_Proto": "https"}, False),
        ({"public_url": "https://play.example.org"}, {}, False),
    ],
)
async def test_the_cookie_is_secure_exactly_under_https(open_site, settings, headers, secure):
    ((name, cookie),) = (await get(await open_site(**settings), "/", **headers)).cookies.items()
    assert (name, bool(cookie["secure"])) == ("__Host-parlour" if secure else "parlour", secure)


async def test_under_https_a_cookie_that_plain_http_could_have_set_is_nobody(open_site):
    site = await open_site(trusted_proxies=("127.0.0.1",))
    https = {"X-Forwarded-Proto": "https", "Origin": site.url.replace("http", "https")}
    ana = await site.player(headers=https).join("Ana")
    await ana.drop()
    planted = f"parlour={ana.cookie}"

    page = await get(site, "/", X_Forwarded_Proto="https", Cookie=planted)
    assert page.cookies["__Host-parlour"].value != ana.cookie
    assert "Ana" not in (await site.player(headers={**https, "Cookie": planted}).connect(f"/{ana.code}")).text
    assert "Ana" in (await site.player(headers=https, cookie=ana.cookie).connect(f"/{ana.code}")).text


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-FR,fr;q=0.9,en;q=0.8", "fr"),
        ("en;q=0.4, FR;q=0.7", "fr"),
        ("ja, fr;q=0.1", "fr"),
        ("en-GB,fr", "en"),
        ("fr;q=0", "en"),
        ("fr;q=nan,,*;", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_browsers_favourite_among_ours(header, language):
    assert language_of(header) == language


async def test_an_address_that_asks_too_often_is_told_to_wait_and_others_are_not(open_site):
    site = await open_site(max_per_address=1, trusted_proxies=("127.0.0.1",))
    answers = [await get(site, "/", X_Forwarded_For="192.0.2.1") for _ in range(241)]
    assert [answer.status for answer in answers[-2:]] == [200, 429]
    assert Words()("browser.too_often") in answers[-1].body
    assert (await get(site, "/", X_Forwarded_For="192.0.2.2")).status == 200


async def test_the_door_stays_shut_to_browsers_when_only_listed_keys_may_come_in(open_parlour):
    with pytest.raises(CommandError, match="authorized_keys"):
        await WebDoor(open_parlour(host="127.0.0.1", authorized_keys="friends").hub).start(0)


async def test_a_port_that_is_taken_is_reported_in_one_line(site):
    with pytest.raises(CommandError, match=rf"port {site.door.port}: Address already in use"):
        await WebDoor(site.hub).start(site.door.port)
