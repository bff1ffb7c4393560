"""Lines and themes."""

import re

import pytest
from rich.color import Color

from tests.tui.screen.terminal import shown, text_of
from tui.model.people import COLOURS
from tui.model.preferences import PREFERENCES
from tui.screen import theme
from tui.screen.cells import text_width
from tui.screen.figures.large import inked
from tui.screen.lines import Span, card, fit, line, run_on, width_of, wrap

INKS = [
    "text",
    "soft",
    "accent",
    "good",
    "bad",
    "ego",
    "melo",
    "duo",
    *(f"person{at}" for at in range(COLOURS)),
]
ROLES = [f"bold {ink} on {ground}" for ink in INKS for ground in ("table", "felt", "key", "paper", *INKS[2:])]


def test_french_punctuation_stays_with_its_word():
    assert wrap("Qui a dit « jamais » ici ?", 12) == ("Qui a dit", "« jamais »", "ici ?")


@pytest.mark.parametrize("text", ["李小龙" * 9, "x" * 50, "👩🚀 " * 12, "a-b c" * 9])
def test_wrapping_loses_nothing_and_keeps_to_its_width(text):
    rows = wrap(text, 11)
    assert max(map(text_width, rows)) <= 11
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_text_that_runs_on_from_a_title_breaks_between_words():
    assert text_of(run_on([line("A title")], "La personne qui vient", 16)) == [
        "A title La",
        "  personne qui",
        "  vient",
    ]


@pytest.mark.parametrize("width", range(1, 12))
def test_a_line_cut_through_a_wide_character_is_still_exactly_as_wide(width):
    assert width_of(fit((Span("李小"), Span("龙 Zoë", "bold")), width)) == width


@pytest.mark.parametrize(
    ("colours", "pattern"),
    [
        ("true", r"0(;1)?;38;2;\d+;\d+;\d+;48;2;\d+;\d+;\d+"),
        ("256", r"0(;1)?;38;5;\d+;48;5;\d+"),
        ("16", r"0(;1)?;[39][0-7];(4|10)[0-7]"),
        ("none", "0(;1)?(;7)?"),
    ],
)
@pytest.mark.parametrize("name", PREFERENCES["theme"])
def test_every_role_keeps_to_the_players_depth_of_colour(name, colours, pattern):
    palette = theme.palette(name, colours, False)
    for role in (*ROLES, "edge paper", "qr", "qr dark"):
        assert re.fullmatch(f"\x1b\\[{pattern}m", theme.change(None, palette.pen(role))), role


def luminance(code):
    _, form, *values = map(int, code.split(";"))
    channels = [value / 255 for value in (values if form == 2 else Color.from_ansi(*values).get_truecolor())]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", ["true", "256"])
@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 7)])
def test_every_ink_on_every_ground_has_the_contrast_that_wcag_asks_for(name, least, colours):
    def contrast(pen):
        darker, lighter = sorted((luminance(pen.ink), luminance(pen.ground)))
        return (lighter + 0.05) / (darker + 0.05)

    palette = theme.palette(name, colours, False)
    assert [role for role in ROLES if contrast(palette.pen(role)) < least] == []


@pytest.mark.parametrize("ink", ["person2", "person6"])
def test_large_yellow_and_orange_letters_are_brighter_than_text_on_the_light_table(ink):
    palette = theme.palette("light", "true", False)
    (letters,) = inked("█", ink)
    large, small = palette.pen(letters.role), palette.pen(ink)
    assert luminance(large.ink) > 2 * luminance(small.ink)
    assert (luminance(large.ground) + 0.05) / (luminance(large.ink) + 0.05) >= 3


@pytest.mark.parametrize("name", PREFERENCES["theme"])
def test_with_sixteen_colours_no_ink_is_the_colour_of_its_ground(name):
    pens = {role: theme.palette(name, "16", False).pen(role) for role in ROLES}
    assert [role for role, pen in pens.items() if int(pen.ink) + 10 == int(pen.ground)] == []


@pytest.mark.parametrize("ascii_only", [False, True])
def test_without_colours_a_card_still_stands_out(ascii_only):
    screen = shown(card([line("Joan of Arc")], 20, "paper"), colours="none", ascii_only=ascii_only)
    assert all(screen.buffer[1][x].reverse for x in range(20))
