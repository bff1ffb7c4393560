"""Lines, themes and the board."""

import re

import pyte
import pytest
from rich.cells import cell_len
from rich.color import ColorSystem
from tui.pages.caractere.pawns import letters
from tui.screen.clock import shown_seconds

from decks.boards import load_boards
from engine.caractere.board import parse
from tui.model.preferences import PREFERENCES
from tui.pages.caractere import board
from tui.screen import theme
from tui.screen.lines import Span, box, fit, line, width_of, wrap


def text_of(rows):
    return ["".join(span.text for span in row) for row in rows]


def written(row, *ink):
    return "".join(
        one.style.render(one.text, color_system=ColorSystem.TRUECOLOR) if one.style else one.text
        for one in theme.segments(row, *ink)
    )


def test_french_punctuation_stays_with_its_word():
    assert wrap("Qui a dit « jamais » ici ?", 12) == ("Qui a dit", "« jamais »", "ici ?")


@pytest.mark.parametrize("text", ["李小龙" * 9, "x" * 50, "👩\u200d🚀 " * 12, "a-b c" * 9])
def test_wrapping_loses_nothing_and_keeps_to_its_width(text):
    rows = wrap(text, 11)
    assert max(map(cell_len, rows)) <= 11
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("width", range(1, 12))
def test_a_line_cut_through_a_wide_character_is_still_exactly_as_wide(width):
    assert width_of(fit((Span("李小"), Span("龙 Zoë", "bold")), width)) == width


@pytest.mark.parametrize("name", ["李小龙", "👩\u200d👩\u200d👧", "❤\ufe0f", "🇫🇷", "नमस्ते", "مريم"])
def test_a_border_lines_up_on_a_terminal_that_measures_a_name_differently(name):
    screen = pyte.Screen(30, 1)
    pyte.Stream(screen).feed(
        "x" * 20 + "\r" + written(box((line(name, "name0"),), 20, 3)[1], "dark", "256", False)
    )
    row = [screen.buffer[0][x].data for x in range(20)]
    assert row[19] == "│"
    assert "x" not in row


@pytest.mark.parametrize(
    ("colours", "pattern"),
    [
        ("true", r"38;2;\d+;\d+;\d+;48;2;\d+;\d+;\d+"),
        ("256", r"38;5;\d+;48;5;\d+"),
        ("16", r"[39]\d;(4|10)\d"),
        ("none", "7?"),
    ],
)
@pytest.mark.parametrize("name", PREFERENCES["theme"])
def test_every_role_keeps_to_the_players_depth_of_colour(name, colours, pattern):
    for role in theme.styles(name, colours):
        for codes in re.findall(r"\x1b\[([\d;]+)mx", written(line("x", role), name, colours, False)):
            assert re.fullmatch(f"([19];?)?{pattern}", codes), (role, codes)


def luminance(colour):
    channels = [value / 255 for value in colour.get_truecolor()]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 7)])
def test_text_has_the_contrast_that_wcag_asks_for(name, least):
    for role, style in theme.styles(name, "256").items():
        darker, lighter = sorted((luminance(style.color), luminance(style.bgcolor)))
        assert "border" in role or (lighter + 0.05) / (darker + 0.05) >= least, role


def test_pawns_differ_even_when_names_start_alike_or_have_no_latin_letter():
    assert letters(("Ana", "Anaïs", "Élise", "李", "🌸", "Zoë")) == ("A", "N", "E", "Y", "X", "Z")


@pytest.mark.parametrize("width", [45, 80])
def test_ten_pawns_on_any_square_of_the_long_board_all_show_under_it(width):
    squares = parse(load_boards()["long"])
    for at, square in enumerate(squares):
        rows = board.draw(
            squares, tuple((at, Span(digit, "pawn0")) for digit in "0123456789"), width, "tight"
        )
        assert max(map(width_of, rows)) <= width
        (y,) = [y for y, text in enumerate(text_of(rows)) if "0123456789" in text]
        x = text_of(rows)[y].index("0123456789")
        assert board.label(square) in text_of(rows)[y - 1][x : x + 10]


def test_the_clock_is_coarse_until_its_last_ten_seconds():
    assert [shown_seconds(left) for left in (180, 151, 60, 44, 15, 10.5, 10, 2.5)] == [
        180,
        180,
        60,
        45,
        15,
        15,
        10,
        3,
    ]
