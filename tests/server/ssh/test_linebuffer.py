import unicodedata

import pytest
from hypothesis import given

from server.doors.line_buffer import LineBuffer
from tests.server.ssh.inputs import arbitrary, cut, cuts, seeded


def read(*pieces):
    lines, echoes = [], []
    buffer = LineBuffer(lines.append, echoes.append)
    for piece in pieces:
        buffer.feed(piece)
    buffer.end()
    return lines[:-1], echoes


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("a\nb\rc\r\n\r\nd", ["a", "b", "c", "", "d"]),
        ("cat\x7f\bow\n", ["cow"]),
        ("wrong\x15right\n", ["right"]),
        ("e\u0301\x7fa\n", ["a"]),
        ("a\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[Db\n", ["ab"]),
        ("\x1b[\nb\n", ["", "b"]),
        ("\x03", [None]),
        ("\x04", [None]),
    ],
)
def test_lines_are_edited_as_on_a_terminal(typed, lines):
    assert read(typed.encode())[0] == lines


def test_erasing_takes_back_as_many_cells_as_were_echoed():
    assert read("字\x7f\x7f".encode())[1] == ["字" + "\b \b" * 2]


def test_a_burst_is_echoed_in_one_write():
    assert read(b"hello\r" * 100)[1] == ["hello\n" * 100]


def test_an_endless_line_is_cut():
    (line,), _ = read(b"a" * 20_000)
    assert 2000 <= len(line) < 3000


@seeded
@given(arbitrary, cuts)
def test_any_bytes_give_the_same_harmless_lines_wherever_they_are_cut(data, places):
    lines, echoes = read(*cut(data, places))
    assert (lines, "".join(echoes)) == (read(data)[0], "".join(read(data)[1]))
    shown = "".join(filter(None, lines)) + "".join(echoes).replace("\n", "").replace("\b", "")
    assert not [char for char in shown if unicodedata.category(char) == "Cc"]
