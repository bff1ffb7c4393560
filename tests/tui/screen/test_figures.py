"""Each figure's drawing, from its data alone."""

import re
from typing import get_args

import pytest
import segno

from tests.tui.screen.terminal import shown, text_of
from tests.tui.tour import MORE_NAMES, NAMES
from tui.model.figures import (
    Answer,
    Answers,
    Bar,
    Bars,
    Board,
    Chart,
    Figure,
    Grid,
    Invitation,
    Moment,
    Notes,
    Pawn,
    Slot,
    Slots,
    Square,
    Way,
)
from tui.model.people import Person, Seat, letters
from tui.model.preferences import PREFERENCES
from tui.screen import seats
from tui.screen.figures import DRAWINGS, drawings_of
from tui.screen.figures.large import dots
from tui.screen.lines import width_of
from tui.screen.viewport import BARE, LAVISH, ROOMY, SQUEEZES, TIGHT, Viewport

EVERYONE = (*NAMES, *MORE_NAMES)
PEOPLE = tuple(
    Person(f"s{at}", name, own, at % 10)
    for at, (name, own) in enumerate(zip(EVERYONE, letters(EVERYONE), strict=True))
)
ADDRESS = "https://play.example.org/BKTRMZ"


def test_every_kind_of_figure_has_a_drawing():
    assert set(DRAWINGS) == set(get_args(Figure))


def cells_of(rows, wanted):
    """The row, and the first and last column, of each span that is wanted."""
    return [
        (y, width_of(row[:at]), width_of(row[: at + 1]) - 1)
        for y, row in enumerate(rows)
        for at, span in enumerate(row)
        if wanted(span)
    ]


@pytest.mark.parametrize("width", [43, 78, 118])
def test_ten_pawns_on_any_square_of_the_long_board_all_stand_on_its_tile(width):
    squares = tuple(Square("ego", "plain", f"<{at}>", "") for at in range(32))
    for at in range(31):
        board = Board(squares, tuple(Pawn(person, at, ()) for person in PEOPLE[:10]), "Start", "Last Test")
        rows = drawings_of(board)(Viewport(width))
        assert max(map(width_of, rows)) <= width
        ((top, left, right),) = cells_of(rows, lambda span, at=at: f"<{at}>" in span.text)
        pawns = cells_of(rows, lambda span: "on person" in span.role)
        assert len(pawns) == 10
        assert all(top < y <= top + 5 for y, _, _ in pawns)
        assert min(x for _, x, _ in pawns) <= right
        assert max(x for _, _, x in pawns) >= left
        assert "Start" in text_of(rows)[0]
        assert "Last Test" in "".join(text_of(rows))


def test_the_legend_explains_a_jok_square_of_each_colour():
    squares = tuple(Square(colour, "jok", "+jok", f"{colour} and a jok") for colour in ("ego", "melo", "duo"))
    text = "".join(text_of(drawings_of(Board(squares, (), "Start", "End"))(Viewport(78, LAVISH))))
    assert [square.meaning for square in squares if square.meaning not in text] == []


def test_a_track_that_takes_two_rows_breaks_between_squares():
    squares = (Square("ego", "plain", "EGO", ""),) * 32
    board = Board(squares, tuple(Pawn(person, at, ()) for at, person in enumerate(PEOPLE)), "Start", "End")
    for width in range(43, 79):
        rows = text_of(drawings_of(board)(Viewport(width, TIGHT)))
        assert len(rows) > 1
        assert all(row.count("[") == row.count("]") for row in rows)


def test_guessers_whose_letters_fit_beside_an_answer_take_no_row_under_it():
    pair = (Person("s1", "Ben", "B", 1), Person("s2", "Cléo", "C", 2))
    figure = Answers(
        (Answer("Greeted by everyone at the market", number=1), Answer("Tea", number=2, people=pair))
    )
    assert text_of(drawings_of(figure)(Viewport(43)))[-1].split() == ["2", "Tea", "←", "B", "C"]


def test_nine_long_answers_take_a_row_each_and_keep_their_names():
    slots = tuple(Slot(person, "wrong", "Nine beautiful, overpriced objects") for person in PEOPLE[:9])
    rows = text_of(drawings_of(Slots(slots))(Viewport(78, BARE)))
    assert all(slot.person.name in row for slot, row in zip(slots, rows, strict=True))


@pytest.mark.parametrize("width", [38, 43, 78])
def test_twenty_players_can_be_told_apart_in_every_strip_of_seats(width):
    for rows in seats.strips(tuple(Seat(person, "waiting") for person in PEOPLE), "", width):
        names = [span.text for row in rows for span in row if "person" in span.role]
        assert len(set(names)) == 20
        assert max(map(width_of, rows)) <= width


@pytest.mark.parametrize("width", [38, 43, 78])
def test_the_counts_of_a_grid_never_run_together(width):
    grid = Grid("Who reads whom", PEOPLE, (((10, 100),) * 20,) * 20)
    rows = drawings_of(grid)(Viewport(width))
    assert max(map(width_of, rows)) <= width
    assert len(re.findall(r"(?<!\S)10/100(?!\S)", "\n".join(text_of(rows)))) == 400


def test_an_accent_stands_above_its_letter_and_a_cedilla_below():
    plain = dots("C")
    assert dots("ć")[3:] == plain == dots("ç")[:-1]


@pytest.mark.parametrize("name", ["Zoë", "Søren", "Jean-François", "¡Olé!"])
@pytest.mark.parametrize(("ascii_only", "block"), [(False, "█"), (True, "#")])
def test_a_winners_name_is_in_large_letters(name, ascii_only, block):
    rows = drawings_of(Moment(name, "good", grand=True))(Viewport(78, ROOMY, ascii_only=ascii_only))
    assert sum(block in row for row in text_of(rows)) >= 2


@pytest.mark.parametrize("name", ["李小龙", "Ана", "प्रिया", "Nguyễn", "W" * 16])
def test_a_name_that_cannot_be_large_is_on_a_banner(name):
    for squeeze in SQUEEZES:
        rows = drawings_of(Moment(name, "good", grand=True))(Viewport(38, squeeze))
        assert [span.role for row in rows for span in row if name in span.text] == ["bold on good"]


@pytest.mark.parametrize("colours", PREFERENCES["colours"])
@pytest.mark.parametrize("name", PREFERENCES["theme"])
def test_a_qr_code_is_dark_on_light_in_every_theme(name, colours):
    rows = drawings_of(Invitation((), ADDRESS, qr_first=True))(
        Viewport(segno.make(ADDRESS, error="l").symbol_size(border=4)[0])
    )
    screen, dark = shown(rows, name, colours), []
    for y in range(screen.lines):
        for halves in ("▀█", "▄█"):
            dark.append([])
            for x in range(screen.columns):
                cell = screen.buffer[y][x]
                colour = cell.fg if (cell.data in halves) != cell.reverse else cell.bg
                # Without colours, the theme says what the terminal's own ground is like.
                own = ((cell.data in halves) != cell.reverse) == (name == "light")
                dark[-1].append(own if colours == "none" else colour in ("000000", "black"))
    wanted = segno.make(ADDRESS, error="l", micro=False, mask=2).matrix_iter(border=4)
    assert dark[:-1] == [list(map(bool, row)) for row in wanted][: len(dark) - 1]


def test_an_address_too_long_for_its_card_loses_no_character():
    way = Way("In a terminal", "ssh -p 2222 BKTRMZ@a-rather-long-name.games.example.org")
    rows = drawings_of(Invitation((way,)))(Viewport(38))
    assert "".join(span.text for row in rows for span in row if span.role == "bold on paper") == way.text


def test_a_charts_ticks_stand_under_their_scores():
    chart = Chart("Games", (3, 12, 0), 12, by_month=True, ticks=("J", "F", "M"))
    *_, scores, ticks = text_of(drawings_of(chart)(Viewport(40)))
    assert (scores.split(), ticks.split()) == (["3", "12", "0"], ["J", "F", "M"])
    assert [ticks.index(tick) for tick in "JFM"] == [scores.index(digit) for digit in "320"]


def test_a_notes_lines_start_level_after_a_dot_for_each_person():
    notes = Notes("Who read you", ("Two knew.", "One did not."), (PEOPLE[:2], PEOPLE[2:3]))
    assert text_of(drawings_of(notes)(Viewport(40)))[1:] == ["●● Two knew.", "●  One did not."]


def test_a_private_link_is_broken_before_its_code():
    code = "BKTRMZ-4F7K-9Q2X-M3PD"
    rows = text_of(drawings_of(Invitation((Way("Open this", f"{ADDRESS}#{code}"),)))(Viewport(40)))
    assert f"#{code}" in map(str.strip, rows)


def test_in_ascii_a_bar_stands_out_from_its_track():
    figure = Bars("Wins", (Bar(PEOPLE[0], 1, "1"),), 2)
    rows = drawings_of(figure)(Viewport(40, ascii_only=True))
    assert "##--" in shown(rows, ascii_only=True).display[1]
