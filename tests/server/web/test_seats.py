"""Keeping a seat through drops and restarts, and moving it."""

import re
from random import Random

import pytest

from server.access.visitor import Visitor
from server.sessions.session import Session
from tests.server.web.client import Closed
from tui.languages.words import Words

t = Words()


def members(site, code):
    return [(member.name, member.online) for member in site.hub.rooms[code].room.members]


async def test_a_link_and_a_name_lead_into_the_room_in_the_browsers_language(site):
    (ana,) = await site.gather("Ana")
    zoe = await site.player(headers={"Accept-Language": "fr"}).join("Zoé", ana.code.lower())
    assert (zoe.state["path"], zoe.state["language"]) == (f"/{ana.code}", "fr")
    await ana.until(lambda: "Zoé" in ana.text)


async def test_a_newcomer_whose_socket_drops_before_they_give_their_name_still_gets_in(site):
    (ana,) = await site.gather("Ana")
    ben = await site.player().connect(f"/{ana.code}")
    await ben.reconnect()
    assert await ben.submit("Ben")
    assert members(site, ana.code) == [("Ana", True), ("Ben", True)]


async def test_the_same_tab_resumes_with_no_question_and_no_word_in_chat(site):
    ana, ben = await site.gather("Ana", "Ben")
    chat = ben.html("lines")
    await ana.drop()
    site.parlour.clock.advance(5)
    await ana.reconnect()
    await ben.ping()
    assert "start" in ana.choices()
    assert ben.html("lines") == chat


async def test_a_second_tab_is_asked_and_the_first_is_told_if_it_takes_the_seat(site):
    (ana,) = await site.gather("Ana")
    second = await site.player(cookie=ana.cookie).connect(f"/{ana.code}")
    assert t("door.duplicate", name="Ana") in second.text
    assert await second.choose(second.choices("body")[0])
    assert t("closed.moved") in await ana.until(lambda: ana.end)
    assert members(site, second.code) == [("Ana", True)]


async def test_a_seat_moves_from_a_terminal_to_a_phone_and_back(site):
    terminal = Session.admit(site.hub, Visitor("192.0.2.1", "SHA256:ana"))
    await terminal.begin()
    await terminal.give_name("Ana")
    await terminal.new_room("en")
    code, rejoin_code = terminal.update().room.code, terminal.update().held[0].rejoin_code

    phone = await site.player().connect(f"/{code}", fragment=rejoin_code)
    assert await phone.choose("mine")
    assert "start" in phone.choices()
    assert terminal.update().notice.code == "closed.moved"

    for choice in ("menu", "you", "link_device"):
        assert await phone.choose(choice)
    shown = re.search(r"/[A-Z]{6}#(\S+)", phone.text)[1]
    await phone.drop()
    back = Session.admit(site.hub, Visitor("192.0.2.1", wants=shown))
    await back.begin()
    # The phone wakes up, and leaves the seat where it now is.
    assert t("closed.moved") in (await phone.reconnect()).end
    assert back.update().stage == "room"
    assert members(site, code) == [("Ana", True)]


async def test_a_restart_says_nothing_to_a_page_which_then_finds_its_seat_again(open_site):
    site = await open_site()
    ana, ben = await site.gather("Ana", "Ben")
    assert await ana.choose("start")
    await site.door.stop()
    with pytest.raises(Closed):
        await ana.until(lambda: ana.end)
    site.parlour.crash()

    ana.url = ben.url = (await open_site()).url
    for player in (ben, ana):
        await player.reconnect()
    assert "ready" in ana.choices()


async def test_a_page_from_before_an_upgrade_is_told_to_reload(site):
    old = site.player()
    await old.open()
    await old.hello(version="older", something_since_dropped=True)
    assert await old.socket.receive_json() == {"reload": True}
    assert not site.hub.sessions


async def test_a_choice_that_answers_an_earlier_page_is_refused(site):
    ana, ben = await site.gather("Ana", "Ben")
    lobby = ben.state["page"]
    assert await ana.choose("start")
    assert not await ben.request(kind="choose", page=lobby, id="ready")
    assert ben.toast == t("refusal.too_late")
    assert await ben.choose("ready")


async def test_a_shared_screen_takes_no_seat_can_hide_its_code_and_stays_closed(site):
    (ana,) = await site.gather("Ana")
    screen = await site.player().connect(f"/{ana.code.lower()}/screen")
    assert members(site, ana.code) == [("Ana", True)]
    assert screen.choices() == ["menu"]
    assert ana.code in screen.text
    await ana.until(lambda: t("room.screen_opened") in ana.text)
    assert not await screen.say("boo")

    for choice in ("menu", "this_room", "screens", "hide_code"):
        assert await ana.choose(choice)
    await screen.reconnect()
    assert screen.state["view"] == "screen"
    assert ana.code not in screen.html() + screen.state["path"] + screen.state["title"]

    assert await ana.choose("close_screens")
    assert t("refusal.screen_closed") in await screen.until(lambda: screen.end)


@pytest.mark.parametrize("game", ["profiler", "caractere"])
async def test_four_sockets_finish_a_game(open_site, game):
    site = await open_site(max_requests_per_minute=100_000)
    players, chance = await site.gather("Ana", "Ben", "Cy", "Dee"), Random(2)
    host = players[0]
    assert await host.choose(f"game={game}")
    assert await host.choose("style=quick")
    assert await host.choose("start")
    for _ in range(3000):
        for player in players:
            await player.ping()
        if "rematch" in host.choices():
            break
        if waited_for := [player for player in players if player.state["urgent"]]:
            assert await waited_for[0].play_a_move(chance), waited_for[0].toast
        else:
            site.parlour.clock.next()
    assert "rematch" in host.choices()
