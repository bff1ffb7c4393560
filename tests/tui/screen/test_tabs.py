"""The row of keys for the room's parts."""

from dataclasses import replace

import pytest

from tests.inprocess import finish
from tests.tui.screen.terminal import text_of
from tui.model.page import Choice


@pytest.fixture
def ana(parlour):
    return parlour.gather("Ana", "Tom")[0]


def with_tabs(player, *labels):
    """The second is open. Returns the list that records which are chosen."""
    chosen = []
    tabs = [
        Choice(name, label, lambda name=name: chosen.append(name), ticked=name == "history", look="tab")
        for name, label in zip(("quit", "history", "export", "yes"), labels, strict=False)
    ]
    page = replace(player.page, commands=[*tabs, player.page.find("menu")])
    player.flow.page = lambda: page
    return chosen


def test_tabs_have_a_row_of_their_own_with_the_open_one_marked(ana):
    with_tabs(ana, "Play", "Scrapbook", "Cards")
    rows = text_of(ana.rows)
    assert rows[1].split() == ["q", "Play", "h", "[Scrapbook]", "x", "Cards"]
    assert len(rows) == 24
    assert ana.text.count("Scrapbook") == 1


def test_a_key_or_a_click_opens_a_tab(ana):
    chosen = with_tabs(ana, "Play", "Scrapbook", "Cards")
    ana.type("x")
    finish(ana.keyboard.click(next(span.target for span in ana.rows[1] if "Play" in span.text), 9))
    assert chosen == ["export", "quit"]


def test_tabs_offer_no_keys_while_letters_go_into_the_chat(ana):
    with_tabs(ana, "Play", "Scrapbook", "Cards")
    assert text_of(ana.type("t").rows)[1].split() == ["Play", "[Scrapbook]", "Cards"]


def test_in_the_smallest_window_only_the_longest_label_is_shortened(ana):
    with_tabs(ana, "Heute", "Erinnerungsalbum", "Karten", "Spiel")
    ana.size = 40, 16
    assert text_of(ana.rows)[1].split() == ["q", "Heute", "h[Erinner…]", "x", "Karten", "y", "Spiel"]
