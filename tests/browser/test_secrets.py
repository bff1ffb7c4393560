"""Two people share a phone, and nothing of one's secret is left for the other to find."""

import pytest
from playwright.sync_api import expect

from tests.browser.gallery import first_news, open_page, show, without_event_loop
from tests.inprocess import Parlour
from tests.tui.browser.walk import FRIENDS, Walk, gather

_EVERYTHING = """() => JSON.stringify([
  document.documentElement.outerHTML, sessionStorage, localStorage, history.state,
  [...document.querySelectorAll("input, textarea")].map((field) => field.value),
])"""


@without_event_loop
def turns(folder):
    """For a question with choices and for one with a word: each curtain, and the page behind it."""
    parlour, found = Parlour(folder), {}
    host, *others = gather(parlour, FRIENDS[:3])
    host.add_guest("Sam").set(game="caractere").choose("start")
    walk = Walk(parlour)
    while len(found) < 2:
        if not host.page.turn.curtain:
            walk.play_on([host, *others])
            continue
        pages = []
        while host.page.turn.curtain:
            pages += [first_news(host), first_news(host.choose("lift_curtain"))]
            kind = "word" if host.page.entry else "choice"
            host.write("calm") if host.page.entry else host.do(host.page.choices[0].act)
        if len(pages) == 4:
            found.setdefault(kind, pages)
    parlour.crash()
    return found


@pytest.fixture
def phone(chromium):
    return open_page(chromium, "phone")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return turns(tmp_path_factory.mktemp("shared"))


def test_the_screen_readers_log_has_forgotten_an_answer_by_the_next_curtain(phone, pages):
    _, first_answers, second_curtain, _ = pages["choice"]
    show(phone, first_answers)
    phone.locator(".answers button").first.click()
    echo = phone.locator(".confirmation[data-selected] p").text_content()
    expect(phone.locator("#announcements")).to_contain_text(echo)
    show(phone, second_curtain)
    assert echo not in phone.locator("body").text_content()
    assert phone.locator("[data-selected]").count() == 0
    expect(phone.locator("#announcements")).to_contain_text(phone.locator(".curtain").last.inner_text()[-8:])


def test_a_half_typed_word_waits_behind_its_own_curtain_and_is_gone_by_the_next(phone, pages):
    first_curtain, first_types, second_curtain, second_types = pages["word"]
    show(phone, first_types)
    phone.keyboard.type("flamboy")

    phone.reload()
    show(phone, first_curtain)
    assert "flamboy" not in phone.content()
    show(phone, first_types)
    expect(phone.locator(".entry input")).to_have_value("flamboy")

    show(phone, second_curtain)
    assert "flamboy" not in phone.evaluate(_EVERYTHING)
    show(phone, second_types)
    phone.keyboard.press("ControlOrMeta+z")
    expect(phone.locator(".entry input")).to_have_value("")


def test_a_line_of_chat_begun_behind_a_curtain_is_not_shown_to_the_next_person(phone, pages):
    _, first_types, second_curtain, _ = pages["word"]
    show(phone, first_types)
    phone.locator(".opener").click()
    phone.locator(".composer input").fill("I put flamboy")
    show(phone, second_curtain)
    assert "flamboy" not in phone.evaluate(_EVERYTHING)


def test_the_keyboard_is_told_not_to_learn_or_suggest_a_secret_word(phone, pages):
    show(phone, pages["word"][1])
    field = phone.locator(".entry input")
    for name in ("autocomplete", "autocorrect", "autocapitalize"):
        expect(field).to_have_attribute(name, "off")
    for name in ("spellcheck", "writingsuggestions"):
        expect(field).to_have_attribute(name, "false")


def test_a_seat_that_has_moved_leaves_nothing_behind(phone, pages):
    show(phone, pages["word"][1])
    question = phone.locator(".asks").text_content()
    phone.keyboard.type("flamboy")
    phone.evaluate("feed({ end: '<main><h1>Moved</h1></main>', forget: true })")
    assert "flamboy" not in phone.evaluate(_EVERYTHING)
    assert question not in phone.locator("body").text_content()
