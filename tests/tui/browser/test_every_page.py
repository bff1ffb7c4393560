"""Every kind of page, without a browser."""

import json
import re
from html import unescape
from typing import get_args

import pytest

from tests.tui.browser.walk import every_page
from tui.browser.layout import lay_out
from tui.keys import bindings
from tui.model.figures import Figure
from tui.plain.conversation import PLAIN
from tui.plain.meaning import meaning
from tui.screen.medium import SCREEN


def markup(page, language="en"):
    return "".join(html for parts in lay_out(page, language).values() for html in parts.values())


def reachable_in_a_browser(html):
    """A choice that asks for confirmation needs something to select it with, too."""
    selecting = re.sub(r"<button[^>]* data-sure[^>]*>", "", html)
    ids = {unescape(found) for found in re.findall(r'(?:data-choice|<option value)="([^"]+)"', selecting)}
    for scale in re.findall(r'data-choices="([^"]+)"', html):
        ids.update(json.loads(unescape(scale)))
    return ids


@pytest.mark.parametrize("scene", ["usual", "crowded"])
def test_every_choice_can_be_reached_in_a_browser_and_every_figure_is_drawn(tmp_path, scene):
    drawn = set()
    for name, visitor in every_page(tmp_path, scene):
        page, html = visitor.page, markup(visitor.page)
        reachable = reachable_in_a_browser(html)
        # A setting is reached through its values.
        assert {choice.id for choice in page.offered() if not choice.values} <= reachable, name
        assert reachable <= {choice.id for choice in page.offered()}, name
        confirmed = set(map(unescape, re.findall(r'data-choice="([^"]+)" data-sure', html)))
        assert confirmed == {choice.id for choice in page.offered() if choice.confirm}, name
        assert ('data-send="submit"' in html) == bool(page.entry), name
        assert ("data-back" in html) == bool(page.back), name
        for text in (page.title, page.prompt, page.status, page.tip, page.reminder, *page.text):
            assert text.removeprefix("- ") in unescape(html), name
        assert not re.search(r"<b>Bo|<script|<style| style=| on[a-z]+=", html), name
        parts = {part.rstrip("+") for region in lay_out(page, "en").values() for part in region}
        assert {type(figure).__name__ for figure in page.figures} <= parts, name
        drawn |= parts
    assert scene == "crowded" or {kind.__name__ for kind in get_args(Figure)} <= drawn


def needing_a_key(page):
    """Enter gives the default, and a setting steps through its values."""
    by_enter = (page.default, page.entry and page.entry.finish)
    values = [value for choice in page.offered() for value in choice.values]
    return [choice for choice in page.offered() if choice not in (*by_enter, *values)]


@pytest.mark.parametrize("scene", ["usual", "crowded"])
def test_every_choice_has_a_key_of_its_own_on_the_full_screen(tmp_path, scene):
    for name, visitor in every_page(tmp_path, scene, medium=SCREEN):
        page, keys = visitor.page, bindings(visitor.page)
        assert {choice.id for choice in needing_a_key(page)} == set(keys), name
        assert len(set(keys.values())) == len(keys), name


@pytest.mark.parametrize("scene", ["usual", "crowded"])
def test_every_choice_and_value_has_a_line_that_gives_it_in_plain_mode(tmp_path, scene):
    for name, visitor in every_page(tmp_path, scene, medium=PLAIN):
        page, keys = visitor.page, bindings(visitor.page)
        lines = ["", "/ok", *(f"/{key}" for key in keys.values())]
        lines += [f"/{keys.get(one.id)} {value.label}" for one in page.offered() for value in one.values]
        acts = [meaning(visitor.flow, page, line, look=None) for line in lines]
        # Plain mode has its own word for help, which it always offers.
        missed = [choice.id for choice in page.offered() if choice.act not in acts and choice.id != "help"]
        assert not missed, name
