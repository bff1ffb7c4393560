"""Plain requests: what they get, and how little they can learn or change."""

import re

import aiohttp
import pytest

from server.base.errors import CommandError
from server.doors.web.caller import language_of
from server.doors.web.door import WebDoor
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
    files = [await get(site, path) for path in named]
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
