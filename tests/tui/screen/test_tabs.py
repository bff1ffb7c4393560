"""The row of keys for the room's parts."""

from dataclasses import replace

import pytest

from tests.inprocess import finish
from tests.tui.screen.terminal import text_of
from tui.screen.tabs import tab_row


@pytest.fixture
def ana(parlour):
    return parlour.gather("Ana", "Tom")[0]


def tabs(player):
    return " ".join(text_of(player.rows)[1].split())


def test_tabs_have_a_row_of_their_own_with_the_open_one_marked(ana):
    assert "g [Play] h Scrapbook c Cards" in tabs(ana)
    assert ana.text.count("Scrapbook") == 1


def test_a_key_or_a_click_opens_a_tab(ana):
    assert "[Cards]" in tabs(ana.type("c"))
    finish(ana.keyboard.click(next(span.target for span in ana.rows[1] if "Play" in span.text), 9))
    assert "[Play]" in tabs(ana)


def test_tabs_offer_no_keys_while_letters_go_into_the_chat(ana):
    assert "[Play] Scrapbook Cards" in tabs(ana.type("t"))


def test_where_they_do_not_fit_only_the_longest_label_is_shortened(ana):
    commands = [ana.page.find(name) for name in ("play", "scrapbook", "cards")]
    (row,) = text_of(tab_row(ana.keyboard, replace(ana.page, commands=commands), 26))
    assert row.split() == ["g[Play]", "h", "Scra…", "c", "Cards"]
