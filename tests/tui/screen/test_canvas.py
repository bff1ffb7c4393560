"""What is sent to a terminal, read back through an emulator."""

from random import Random

import pyte
import pytest

from tests.tui.screen.terminal import blank_terminal, shown
from tui.model.page import Page
from tui.model.talk import Clock
from tui.screen import header, theme
from tui.screen.canvas import Canvas
from tui.screen.cells import text_width
from tui.screen.lines import Span, fit, line

DARK = theme.palette("dark", "256", False)
SPANS = [
    Span(text, role)
    for text in ("Ana", "   ", " ", "Zoë ✓", "李小龙", "a longer stretch of words")
    for role in ("", "bold", "good", "bold on accent", "soft on felt")
] + [Span("▄▄▄▄", "edge paper")]


def looks(screen):
    """Blank space has no ink."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell if cell.data.strip() else (cell.bg, cell.reverse) for cell in cells]


@pytest.mark.parametrize("colours", ["256", "none"])
def test_sending_only_the_changes_leaves_the_same_screen_as_sending_everything(colours):
    chance, canvas, screen = Random(1), Canvas(), blank_terminal(40, 3)
    stream, rows = pyte.Stream(screen), [[chance.choice(SPANS) for _ in range(6)] for _ in range(3)]
    for _ in range(150):
        chance.choice(rows)[chance.randrange(6)] = chance.choice(SPANS)
        # Some too long for the screen, and some shorter than what they replace.
        frame = [tuple(row[: chance.choice((0, 2, 6, 6, 6))]) for row in rows]
        stream.feed(canvas.show(frame, 40, theme.palette("dark", colours, False)))
        assert looks(screen) == looks(shown([fit(row, 40) for row in frame], colours=colours))


def test_a_tick_of_the_clock_is_a_few_bytes_even_beside_a_name_in_another_script():
    canvas, row = Canvas(), header.header(Page("turn", "李小龙's turn"), Clock(180, True), 80)
    canvas.show([row], 80, DARK)
    sent = [canvas.show_row(0, header.ticked(row, left)) for left in range(179, 10, -1)]
    assert all(sent)
    assert max(map(len, sent)) <= 16


def test_after_ticks_and_typed_rows_the_next_frame_is_still_right():
    canvas, screen = Canvas(), blank_terminal(40, 2)
    stream, top = pyte.Stream(screen), header.header(Page("turn", "李小龙's turn"), Clock(61, True), 40)
    first = [top, fit(line("Say"), 40)]
    stream.feed(canvas.show(first, 40, DARK))
    for left in (60, 59, 9):
        later = [header.ticked(top, left), fit(line(f"Say 李 {left}", "on felt"), 40)]
        stream.feed(canvas.show_row(0, later[0]) + canvas.show_row(1, later[1]))
        assert looks(screen) == looks(shown(later, colours="256"))
    stream.feed(canvas.show(first, 40, DARK))
    assert looks(screen) == looks(shown(first, colours="256"))


def test_an_unchanged_screen_sends_nothing():
    canvas = Canvas()
    canvas.show([line("Ana")], 20, DARK)
    assert canvas.show([(Span("Ana", target="elsewhere"),)], 20, DARK) == ""


@pytest.mark.parametrize(
    "name", ["李小龙", "👍🏽Sam", "👩\u200d👩\u200d👧", "❤\ufe0f", "🇫🇷", "प्रिया", "مريم"]
)
def test_the_rest_of_a_row_keeps_its_place_on_a_terminal_that_measures_a_name_differently(name):
    screen = blank_terminal(30, 1)
    pyte.Stream(screen).feed("x" * 30 + Canvas().show([line(name, "person0") + line(": hello")], 30, DARK))
    row = [screen.buffer[0][x].data for x in range(30)]
    assert "".join(row[text_width(name) :]).rstrip() == ": hello"
    assert "x" not in row


@pytest.mark.parametrize(
    ("name", "widest"), [("👍🏽Sam", 7), ("प्रिया", 5), ("❤\ufe0f", 2), ("👩\u200d🚀", 4)]
)
def test_a_name_gets_as_many_cells_as_the_terminal_that_draws_it_widest(name, widest):
    assert text_width(name) == widest
