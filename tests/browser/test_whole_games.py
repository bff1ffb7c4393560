"""Whole games, with real browsers and a real server."""

import asyncssh
import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.e2e.deck import CHARACTER
from tests.e2e.people import AtScreen, InPlain

TELEVISION = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}


def goes_first(host):
    host.tap("seats")
    host.touch(".choice")
    host.tap("first")
    while not host.page.locator(".guests").count():
        host.touch("[data-back]")


def use_only_the_test_deck(host):
    host.tap("decks")
    for at in range(3):
        deck = host.page.locator(".choice").nth(at)
        if (deck.get_attribute("aria-pressed") == "true") != ("Testers" in deck.text_content()):
            host.tap(deck.get_attribute("data-choice"))
    host.touch("[data-back]")
    host.sees("lobby.decks", chosen=1)


def deal_and_rate(people, profiler, number):
    """The target's place on the table."""
    phone = next(person for person in people if isinstance(person, Phone))
    for person in people:
        person.sees("profiler.title", number=number)
        person.tap("ready") if isinstance(person, Phone) else person.answers("", "profiler.deal.ask")
    if isinstance(profiler, Phone):
        target = profiler.page.locator(".card.target .title").text_content()
        profiler.rates(3)
        profiler.rates(-2)
    else:
        target = "Baker" + profiler.sees("profiler.rate.ask", card=CHARACTER)[1]
        profiler.enter("3")
        profiler.enter("-2")
    expect(phone.page.locator(".knob")).to_have_text(["+3", "−2"])
    titles = phone.page.locator(".card .title").all_text_contents()
    return [title[-2:] for title in titles].index(target[-2:]) + 1


def strike(guessers, place):
    for guesser in guessers:
        guesser.sees("profiler.vote.how")
        guesser.tap(f"vote:{place}") if isinstance(guesser, Phone) else guesser.press(str(place))
        if type(guesser) is AtScreen:
            # From here on, this screen can't be mistaken for the next vote's.
            guesser.stops_seeing("profiler.vote.how")


def debrief(people, fate):
    for person in people:
        person.sees(f"profiler.debrief.{fate}")
    for person in people:
        person.tap("continue") if isinstance(person, Phone) else person.enter()


def question(people, questioned, answer):
    """Everyone guesses right."""
    for person in people:
        if person is questioned:
            person.sees("caractere.ask.answer")
        else:
            person.sees("caractere.ask.guess", who=questioned.name)
        give(person, answer)


def give(person, answer):
    person.answers(answer) if isinstance(person, Phone) and answer.isdigit() else person.enter(answer)


def test_two_phones_a_terminal_and_plain_mode_finish_both_games_across_a_restart(
    serve_web, open_phone, tmp_path
):
    server = serve_web()
    ana = open_phone(server.url).opens_room()
    code = ana.code
    ben = open_phone(f"{server.url}/{code.lower()}", "Ben", language="fr").gives_name()
    television = open_phone(f"{server.url}/{code}/screen", **TELEVISION)
    for name in ("cy", "dee"):
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(tmp_path / name)
        (tmp_path / name).chmod(0o600)
    cy = AtScreen(server.ssh(code, key=tmp_path / "cy"), "Cy").gives_name()
    television.reads("Cy", "#people")
    dee = InPlain(server.ssh(code, key=tmp_path / "dee", TERM="dumb"), "Dee").gives_name()
    television.reads("Dee", "#people")

    ana.tap("more_settings")
    use_only_the_test_deck(ana)
    ana.set("rounds", "3")
    goes_first(ana)
    ana.tap("start")
    target = deal_and_rate([ana, ben, cy, dee], ana, 1)
    first, *others = (place for place in range(1, 7) if place != target)
    strike([cy, ben, dee], first)
    ben.sees("profiler.vote.how")
    expect(television.page.locator(".card.out")).to_have_count(1)
    expect(television.page.locator(".card.target")).to_have_count(0)

    ben.touch(".opener")
    ben.page.locator(".composer input").fill("half a thought")
    assert server.stop() == 0
    for phone in (ana, ben, television):
        expect(phone.page.locator(".offline")).to_be_visible()
    server = serve_web(port=server.port, web_port=server.web_port)
    cy = AtScreen(server.ssh(key=tmp_path / "cy"), "Cy")
    dee = InPlain(server.ssh(key=tmp_path / "dee", TERM="dumb"), "Dee")
    people = [ana, ben, cy, dee]
    for phone in (ana, ben, television):
        phone.settle()
    expect(television.page.locator(".seat.dropped")).to_have_count(0)
    expect(ben.page.locator(".composer input")).to_have_value("half a thought")
    ben.touch("#side [data-chat]")

    for place in others:
        strike([cy, ben, dee], place)
    television.sees("profiler.debrief.won_headline")
    debrief(people, "won")
    for number, profiler in ((2, ben), (3, cy)):
        target = deal_and_rate(people, profiler, number)
        strike([person for person in (cy, ana, ben, dee) if person is not profiler], target)
        debrief(people, "lost")
    for person in (*people, television):
        person.sees("over.score", score=5, best=15)

    ana.tap("lobby")
    ana.set("game", "caractere")
    ana.tap("more_settings")
    ana.set("board", "short")
    goes_first(ana)
    ana.tap("start")
    for questioned, answer in ((ana, "2"), (ben, "calm"), (cy, "1")):
        question(people, questioned, answer)
    for partner in (ana, ben, cy):
        partner.sees("caractere.last.answer", who="Dee")
        give(partner, "1")
    for partner in (ana, ben, cy):
        dee.answers("1", "caractere.last.guess", who=partner.name)
    for person in (*people, television):
        person.sees("caractere.over.by_last_test")
    television.reads("Dee", ".moment")
    assert " error " not in server.log


@pytest.mark.slow
def test_two_phones_play_profiler_over_https_through_caddy(behind_caddy, open_phone):
    server, address = behind_caddy
    ana = open_phone(address, ignore_https_errors=True).opens_room()
    ana.reads(f"{address}/{ana.code}")
    forged = {"ignore_https_errors": True, "extra_http_headers": {"X-Forwarded-For": "192.0.2.66"}}
    ben = open_phone(f"{address}/{ana.code}", "Ben", **forged).gives_name()
    ana.tap("more_settings")
    use_only_the_test_deck(ana)
    ana.set("rounds", "3")
    goes_first(ana)
    ana.tap("start")
    for number, (profiler, guesser) in enumerate(((ana, ben), (ben, ana), (ana, ben)), 1):
        strike([guesser], deal_and_rate([ana, ben], profiler, number))
        debrief([ana, ben], "lost")
    ben.sees("over.score", score=0, best=15)

    (cookie,) = ana.page.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")
    assert "without TLS" not in server.log
    assert "192.0.2.66" not in server.log
