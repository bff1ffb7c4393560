"""Every kind of page, without a browser."""

import json
import re
from html import unescape
from typing import get_args

import pytest

from tests.tui.browser.scenes import every_page
from tui.browser import BROWSER
from tui.browser.layout import lay_out
from tui.keys import bindings
from tui.model.figures import Figure
from tui.plain.conversation import PLAIN
from tui.plain.meaning import meaning
from tui.screen.medium import SCREEN


def check_the_browser(flow, page):
    regions = lay_out(page, "en")
    html = "".join(part for parts in regions.values() for part in parts.values())
    # A choice that is to be confirmed needs something to select it with, too.
    selecting = re.sub(r"<button[^>]* data-sure[^>]*>", "", html)
    reachable = set(map(unescape, re.findall(r'(?:data-choice|<option value)="([^"]+)"', selecting)))
    for scale in re.findall(r'data-choices="([^"]+)"', html):
        reachable.update(json.loads(unescape(scale)))
    # A setting is reached through its values.
    assert {choice.id for choice in page.offered() if not choice.values} <= reachable
    assert reachable <= {choice.id for choice in page.offered()}
    confirmed = set(map(unescape, re.findall(r'data-choice="([^"]+)" data-sure', html)))
    assert confirmed == {choice.id for choice in page.offered() if choice.confirm}
    assert ('data-send="submit"' in html) == bool(page.entry)
    assert ("data-back" in html) == bool(page.back)

    for text in (page.title, page.prompt, page.status, page.teaching.tip, page.turn.reminder, *page.text):
        assert text.removeprefix("- ") in unescape(html)
    drawn = {name.rstrip("+") for parts in regions.values() for name in parts}
    assert {type(figure).__name__ for figure in page.figures} <= drawn
    assert not re.search(r"<b>Bo<|<script|<style| style=| on[a-z]+=", html)


def check_the_full_screen(flow, page):
    """Enter gives the default, and a setting's key steps through its values."""
    keyless = [page.default, page.entry and page.entry.finish]
    keyless += [value for choice in page.offered() for value in choice.values]
    keys = bindings(page)
    assert {choice.id for choice in page.offered() if choice not in keyless} == set(keys)
    assert len(set(keys.values())) == len(keys)


def check_plain_mode(flow, page):
    keys = bindings(page)
    lines = ["", "/ok", *(f"/{key}" for key in keys.values())]
    lines += [f"/{keys.get(choice.id)} {value.label}" for choice in page.offered() for value in choice.values]
    acts = [meaning(flow, page, line, look=None) for line in lines]
    # It has its own word for help, which it always offers.
    assert not [choice.id for choice in page.offered() if choice.act not in acts and choice.id != "help"]


@pytest.mark.parametrize("scene", ["usual", "lasting", pytest.param("crowded", marks=pytest.mark.slow)])
def test_every_choice_on_every_page_can_be_reached_in_all_three_media(tmp_path, scene):
    met = set()
    for name, visitor in every_page(tmp_path, scene):
        flow = visitor.flow
        for medium, check in (
            (SCREEN, check_the_full_screen),
            (PLAIN, check_plain_mode),
            (BROWSER, check_the_browser),
        ):
            flow.medium = medium
            flow.rebuild()
            try:
                check(flow, flow.page())
            except AssertionError as failure:
                failure.add_note(f"On the page {name}")
                raise
        met.update(map(type, (*flow.page().figures, flow.page().teaching.lesson)))
    assert scene != "usual" or set(get_args(Figure)) <= met
