"""A real browser keeps its seat and its place, whatever happens to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.people import connect, open_room
from tests.processes import Server

# The socket stays open to both ends, and nothing more gets through, as when a phone changes network.
_DEADEN = """
const Real = WebSocket;
window.WebSocket = class extends Real {
  constructor(address) {
    super(address);
    window.deaden = () => {
      this.send = this.close = () => {};
      this.onmessage = null;
    };
  }
};
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web") / "data", web_port=0)
    yield server
    server.stop()


def test_a_reload_returns_to_the_seat_with_what_was_half_typed(server, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.touch(".opener")
    ana.page.locator(".composer input").fill("as I was say")
    ana.page.reload()
    ana.touch(".opener")
    expect(ana.page.locator(".composer input")).to_have_value("as I was say")
    expect(ana.page.locator("#people .seat")).to_have_count(1)


@pytest.mark.slow
def test_a_socket_that_looks_open_and_is_dead_is_replaced_when_the_phone_wakes(server, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.page.add_init_script(_DEADEN)
    ana.page.clock.install()
    ana.page.reload()
    ana.settle()
    ana.page.evaluate("deaden()")
    open_phone(ana.page.url, "Ben").gives_name()
    assert "Ben" not in ana.page.locator(".guests").text_content()

    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ana.page.clock.run_for(4500)
    ana.reads("Ben", ".guests")
    ana.tap("start")
    ana.sees("profiler.title", number=1)


@pytest.mark.slow
def test_back_closes_the_chat_and_each_menu_before_it_leaves_the_room(server, open_phone):
    ana = open_phone(server.url).opens_room()
    room = ana.page.url
    ana.tap("menu", "preferences")
    for title in ("menu.title", "lobby.title"):
        ana.page.wait_for_function("history.state?.open")
        ana.page.go_back()
        ana.sees(title, "#top")
    ana.touch(".opener")
    ana.page.go_back()
    expect(ana.page.locator("#side")).to_be_hidden()
    assert ana.page.url == room

    ana.tap("menu", "home")
    expect(ana.page).to_have_url(f"{server.url}/")


def test_a_link_with_a_rejoin_code_moves_a_terminals_seat_and_leaves_the_address_bar(server, open_phone):
    terminal = connect(server, "Ana")
    code = open_room(terminal)
    terminal.press("m", "i", "i")
    rejoin_code = terminal.finds(rf"{code}(-\w{{4}}){{3}}")[0]

    phone = open_phone(f"{server.url}/{code}#{rejoin_code}")
    phone.tap("mine")
    phone.reads("Ana", ".guests .you")
    assert phone.page.url == f"{server.url}/{code}"
    assert terminal.terminal.exit_status() == 0


@pytest.mark.slow
def test_a_second_tab_takes_the_seat_only_if_asked_and_the_first_can_come_back(server, open_phone):
    ana = open_phone(server.url).opens_room()
    second = ana.page.context.new_page()
    second.goto(ana.page.url)
    second.locator(".choice.main").press("Enter")
    ana.sees("closed.moved", "#outside")
    ana.page.locator("#outside a").tap()
    ana.sees("door.duplicate", name="Ana")


@pytest.mark.slow
def test_a_round_can_be_played_by_keyboard_alone(server, open_phone):
    desk = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
    ana = open_phone(server.url, **desk)

    def press_on(person, selector, *keys):
        expect(person.page.locator(selector).first).to_be_visible()
        for _ in range(60):
            if person.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                break
            person.page.keyboard.press("Tab")
        else:
            raise AssertionError(f"Tab never reaches {selector}")
        for key in keys:
            person.page.keyboard.press(key)
            person.settle()

    press_on(ana, ".entry input", *"Ana", "Enter")
    press_on(ana, "[data-choice=new_room]", "Enter")
    ben = open_phone(ana.page.url, "Ben", **desk)
    press_on(ben, ".entry input", *"Ben", "Enter")
    press_on(ben, "[data-choice=menu]", "Enter", "Escape")
    press_on(ben, ".composer input", *"hi", "Enter")
    ana.reads("Ben hi", "#lines")
    press_on(ana, "[data-choice=more_settings]", "Enter")
    press_on(ana, '[data-choice="table_cards=no"]', "Space")
    press_on(ana, "[data-choice=start]", "Space")
    for person in (ana, ben):
        press_on(person, "[data-choice=ready]", "Enter")
    ana.page.wait_for_selector(".scales")
    profiler, guesser = (ana, ben) if ana.page.locator(".rating").count() else (ben, ana)
    press_on(profiler, "[type=range]", "ArrowRight", "ArrowRight", "Enter", "Enter")
    press_on(profiler, "[type=range]", "Enter", "Enter")
    expect(guesser.page.locator(".knob")).to_have_text(["+2", "0"])
    expect(guesser.page).to_have_title(re.compile("Your turn"))
    expect(profiler.page).not_to_have_title(re.compile("Your turn"))
    press_on(guesser, "button.card", "Enter")
    expect(profiler.page.locator(".card.out, .card.lost")).to_have_count(1)


@pytest.mark.slow
def test_a_pasted_list_becomes_cards_which_the_host_can_download(server, open_phone):
    ana = open_phone(server.url, permissions=["clipboard-read", "clipboard-write"]).opens_room()
    ana.tap("cards", "paste", "write:characters")
    ana.page.evaluate("navigator.clipboard.writeText('Our caretaker\\n<img src=x>\\nA heron')")
    ana.page.keyboard.press("ControlOrMeta+v")
    ana.reads("<img src=x>")
    ana.tap("yes")
    with ana.page.expect_download() as download:
        ana.tap("export")
    assert ana.code not in download.value.suggested_filename + download.value.path().read_text()
    assert download.value.path().read_text().count("<img src=x>") == 1


@pytest.mark.slow
def test_language_and_theme_follow_the_device_until_they_are_chosen(server, open_phone):
    zoe = open_phone(server.url, "Zoé", language="fr", color_scheme="light")
    zoe.sees("door.name")
    zoe.page.locator(".entry input").fill("Zo")
    zoe.set("language", "en")
    zoe.language = "en"
    zoe.sees("door.name")
    expect(zoe.page.locator(".entry input")).to_have_value("Zo")
    root = zoe.page.locator("html")
    expect(root).to_have_attribute("lang", "en")
    expect(root).to_have_attribute("data-theme", "light")
    zoe.page.emulate_media(color_scheme="dark")
    expect(root).to_have_attribute("data-theme", "dark")

    zoe.gives_name().tap("preferences")
    zoe.set("theme", "contrast")
    zoe.page.reload()
    zoe.sees("menu.settings", "#top")
    expect(root).to_have_attribute("data-theme", "contrast")

    zoe.set("theme", "")
    expect(root).to_have_attribute("data-theme", "dark")
    zoe.page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.slow
def test_reloading_home_stays_there_though_the_bare_address_leads_to_the_room(server, open_phone):
    ana = open_phone(server.url).opens_room()
    room = ana.page.url
    ana.tap("menu", "home")
    ana.page.reload()
    ana.sees("home.hello", name="Ana")
    ana.page.goto("about:blank")
    ana.page.goto(server.url)
    expect(ana.page).to_have_url(room)


@pytest.mark.slow
def test_a_mistyped_link_keeps_its_message_and_its_address(server, open_phone):
    link = f"{server.url}/BBBBBB"
    ana = open_phone(link).gives_name()
    for _ in range(2):
        ana.sees("refusal.wrong_room_code", "#refused")
        assert ana.page.url == link
        ana.page.reload()
    ana.tap("new_room")
    expect(ana.page.locator("#refused")).to_be_empty()
    assert ana.page.url != link


def test_without_a_script_the_page_says_so(server, open_phone):
    page = open_phone(server.url, java_script_enabled=False).page
    expect(page.locator("noscript p")).to_be_visible()
    expect(page.locator(".connecting")).to_be_hidden()
