"""Nothing typed or uploaded is lost, and nothing abandoned comes back."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# A phone that goes offline leaves its socket open, so the test closes it.
_LAST_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; }
};
"""


@pytest.fixture
def server(serve_web):
    return serve_web()


def field(phone):
    return phone.page.locator(".entry input[name=text]")


def test_a_half_written_card_survives_a_reload_a_spell_offline_and_a_restart(server, serve_web, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.page.add_init_script(_LAST_SOCKET)
    ana.starts_card("ego")
    ana.enter("On a long train ride you")
    field(ana).fill("Talk to stra")

    def is_as_it_was():
        ana.settle()
        ana.reads("On a long train ride you")
        expect(field(ana)).to_have_value("Talk to stra")

    ana.page.reload()
    is_as_it_was()

    ana.page.context.set_offline(True)
    ana.page.evaluate("socket.close()")
    expect(ana.page.locator(".offline")).to_be_visible()
    ana.page.context.set_offline(False)
    is_as_it_was()

    assert server.stop() == 0
    expect(ana.page.locator(".offline")).to_be_visible()
    serve_web(port=server.port, web_port=server.web_port)
    is_as_it_was()


def test_the_line_still_in_the_box_joins_a_typed_list(server, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.tap("cards", "paste", "write:characters")
    ana.enter("A heron")
    field(ana).fill("A stork")
    ana.tap("preview")
    expect(ana.page.locator(".notes-card p")).to_have_text(["A heron", "A stork"])


def test_a_file_too_big_for_one_message_becomes_cards(server, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.tap("cards", "paste", "write:characters")
    content = "A héron\r\n" + (" " * 998 + "\r\n") * 100 + "A stork\r\n"
    file = {"name": "birds.txt", "mimeType": "text/plain", "buffer": content.encode("utf-16")}
    ana.page.locator("[type=file]").set_input_files(file)
    expect(ana.page.locator(".notes-card p")).to_have_text(["A héron", "A stork"])


def test_an_abandoned_edit_does_not_come_back_in_place_of_the_card(server, open_phone):
    ana = open_phone(server.url).opens_room()
    ana.starts_card("characters")
    ana.enter("Our caretaker")
    ana.touch("[data-back]")

    def edits_it():
        ana.touch(".choice:has-text('Our caretaker')")
        ana.tap("edit")

    edits_it()
    field(ana).fill("Somebody el")
    ana.page.reload()
    expect(field(ana)).to_have_value("Somebody el")

    ana.touch("[data-back]")
    edits_it()
    expect(field(ana)).to_have_value("Our caretaker")
