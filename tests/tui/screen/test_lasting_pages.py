"""The pages of a room that has been lived in, on a terminal of the usual size."""

import pytest

from tests.tui.browser.scenes import every_page
from tests.tui.screen.terminal import text_of
from tui.screen.frame import laid_out
from tui.screen.keyboard import Keyboard
from tui.screen.lines import width_of
from tui.screen.medium import SCREEN

# Lists that are as long as the room makes them.
MAY_SCROLL = ("daily-closed-card", "standings")

pytestmark = pytest.mark.slow


def every_screen(folder, language):
    for name, visitor in every_page(folder, "lasting", language):
        flow = visitor.flow
        flow.medium, flow.message = SCREEN, ""
        flow.rebuild()
        yield name, flow, laid_out(Keyboard(flow), 80, 24, None)


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    return {name: rows for name, _, rows in every_screen(tmp_path_factory.mktemp("lasting"), "en")}


def row_with(rows, text):
    """Its number, and what it says."""
    return next((at, row) for at, row in enumerate(text_of(rows)) if text in row)


def role_of(rows, text):
    return next(span.role for row in rows for span in row if text in span.text)


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_shows_its_whole_prompt_and_only_long_lists_scroll(tmp_path, language):
    for name, flow, rows in every_screen(tmp_path, language):
        text = " ".join(" ".join(text_of(rows)).split())
        assert len(rows) == 24 and max(map(width_of, rows)) <= 80, name
        assert all(word in text for word in flow.page().prompt.split()), name
        assert name in MAY_SCROLL or flow.words("more.below") not in text, name


def test_at_home_a_room_is_a_card_with_its_people_and_what_waits_there(screens):
    rows = screens["home-with-a-card-waiting"]
    assert " ".join(row_with(rows, "Lisbon")[1].split()) == "1 The Lisbon lot A B C D E F A card is waiting"
    assert role_of(rows, "A card is waiting") == "bold on accent"


def test_the_lobby_describes_both_games_and_still_has_the_whole_lesson(screens):
    for text in ("unmask a secret character", "Guess each other's answers", "About 29", " 3. At the end"):
        assert row_with(screens["work-style"], text)


def test_a_shelf_stays_put_strikes_what_is_left_out_and_describes_every_card_alike(screens):
    assert row_with(screens["questions"], "▶")[0] == row_with(screens["no-cards-of-ours"], "▶")[0]
    assert any(
        "struck" in span.role
        for span in screens["card-left-out"][row_with(screens["card-left-out"], "[ ]")[0]]
    )
    cards = [row for row in screens["cards-found"] if "[x]" in text_of([row])[0]]
    assert len(cards) == 9 and all(row[-1].role == "soft" for row in cards)


def test_the_periods_head_the_standings_with_the_present_one_marked(screens):
    assert " ".join(text_of(screens["standings"])[1].split()) == "1 This month 2 [This year] 3 All time"


def test_short_notes_stand_side_by_side_and_long_ones_do_not(screens):
    assert row_with(screens["daily-second-week"], "Who read you")[1].count("Who read you") == 2
    assert all(row.count(" said ") < 2 for row in text_of(screens["daily-closed-card"]))


def test_a_moment_in_a_list_has_its_outcome_whole_on_the_next_row(screens):
    assert (
        row_with(screens["kept-moments"], "Only Ben knew!")[0]
        == row_with(screens["kept-moments"], "euros")[0] + 1
    )


def test_the_year_in_review_has_the_middle_of_the_screen(screens):
    at, _ = row_with(screens["review-Bars"], "Wins")
    assert at > 3 and len(text_of(screens["review-Bars"])[at + 1]) == 79
