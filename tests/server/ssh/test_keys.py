import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from decks.importing.paste import MAX_PASTE
from server.doors.ssh import keys
from server.doors.ssh.keys import KeyReader
from tests.server.ssh.inputs import KNOWN, UNKNOWN, arbitrary, cut, cuts, seeded
from tests.server.ssh.wire import PASTE_END, PASTE_START


class StillLoop(asyncio.SelectorEventLoop):
    now = 1000.0

    def time(self):
        return self.now


def read(*steps, max_bytes=4096):
    """Each step is bytes to feed or seconds to let pass. Keys come back by name, and pastes in a list."""
    seen = []

    async def run():
        reader = KeyReader(seen.append, max_bytes)
        for step in steps:
            if isinstance(step, bytes):
                reader.feed(step)
            else:
                asyncio.get_running_loop().now += step
                await asyncio.sleep(0)
                await asyncio.sleep(0)

    with asyncio.Runner(loop_factory=StillLoop) as runner:
        runner.run(run())
    return [[one.text] if isinstance(one, events.Paste) else getattr(one, "key", type(one)) for one in seen]


def test_a_lone_escape_arrives_after_a_moment():
    assert read(b"\x1b") == []
    assert read(b"\x1b", 0.2) == ["escape"]


def test_a_key_right_after_escape_is_a_key_of_its_own():
    assert read(b"\x1b1\x1b\x1b[A\x1bt") == ["escape", "1", "escape", "up", "escape", "t"]


def test_a_sequence_delayed_half_way_is_still_one_key():
    assert read(b"\x1b[1;", 0.5, b"5C") == ["ctrl+right"]


def test_an_empty_read_or_half_a_character_does_not_end_the_input():
    assert read(b"", b"\xc3", b"\xa9", b"\xff", b"a") == ["é", "replacement_character", "a"]


@pytest.mark.parametrize("sequence", UNKNOWN)
def test_a_sequence_that_is_no_key_presses_none(sequence):
    assert read(sequence, 0.2, b"a") == ["a"]


def test_a_resize_sent_as_input_is_dropped_and_clicks_still_work():
    assert read(b"\x1b[48;0;0;0;0t\x1b[48;4000;4000;1;1t\x1b[<0;5;5Ma") == [events.MouseDown, "a"]


def test_keys_go_on_after_the_parser_raises(monkeypatch):
    def fail(self, code):
        raise ZeroDivisionError

    monkeypatch.setattr(keys.XTermParser, "parse_mouse_code", fail)
    assert read(b"a\x1b[<0;5;5Mb") == ["a", "b"]


def test_a_long_paste_is_cut_and_typing_goes_on_at_once():
    steps = [PASTE_START, *["🎲".encode() * 500] * 100, PASTE_END[:3], PASTE_END[3:] + b"a"]
    assert read(*steps, max_bytes=64) == [["🎲" * (MAX_PASTE + 1)], "a"]


@pytest.mark.parametrize("marked", [True, False])
def test_a_list_of_thirty_kilobytes_arrives_whole_however_it_is_cut(marked):
    text = "Qui rêve éveillé ?\r" * 1400
    data = PASTE_START * marked + text.encode() + PASTE_END * marked
    steps = [step for at in range(0, len(data), 1001) for step in (data[at : at + 1001], 0.05)]
    assert read(*steps, 0.2, b"a") == [[text], "a"]


@pytest.mark.parametrize("text", ["make\rmy day", "one\ntwo\n", "李小龙\r김민준", "me or you, " * 7])
def test_words_that_come_faster_than_anyone_types_are_a_paste(text):
    assert read(text.encode(), 0.2) == [[text]]


@pytest.mark.parametrize("text", ["Ana\rn", "4\r-3\r", "tsee you\r", "tone\r\x7ftwo"])
def test_keys_that_a_slow_line_has_bunched_up_are_still_keys(text):
    assert len(read(text.encode(), 0.2)) == len(text)


def test_ctrl_c_right_after_an_unmarked_paste_is_a_key():
    assert read(b"one\rtwo", b"\x03") == [["one\rtwo"], "ctrl+c"]


def test_a_paste_that_stalls_never_turns_into_keys():
    steps = [PASTE_START + b"1" * 100, 30, b"2" * 100, 30, b"3\r" + PASTE_END]
    assert read(*steps) == [["1" * 100 + "2" * 100 + "3\r"]]


def test_a_paste_with_no_end_does_not_lock_the_keyboard():
    assert read(PASTE_START + b"so", 2, b"\x03") == [["so"], "ctrl+c"]


def test_none_of_a_flood_is_played_even_if_it_stalls():
    assert read(b"1" * 5000, b"2", 0.5, b"3" * 100, 5, b"4" * 100, 2, b"a") == ["a"]


def test_typing_through_the_end_of_a_flood_gets_through():
    assert read(b"1" * 5000, 0.4, b"a", 0.4, b"b", 0.4, b"c") == ["c"]


def test_small_pieces_count_towards_the_budget():
    assert len(read(*[b"1"] * 500, max_bytes=64)) == 64
    assert len(read(*[PASTE_START + b"1" + PASTE_END] * 500, max_bytes=64)) < 64


@seeded
@given(st.lists(st.sampled_from([*KNOWN, *UNKNOWN]), max_size=20), cuts)
def test_keys_are_the_same_wherever_they_are_cut(pressed, places):
    assert read(*cut(b"".join(pressed), places)) == [KNOWN[one] for one in pressed if one in KNOWN]


@seeded
@given(arbitrary.filter(lambda data: data and PASTE_END not in data), cuts)
def test_nothing_inside_a_paste_is_a_key(data, places):
    pieces = cut(PASTE_START + data + PASTE_END + b"a", places)
    assert read(*pieces) == [[data.decode(errors="replace")], "a"]


@seeded
@given(arbitrary, cuts, st.sampled_from([0, 0.2, 2]), st.sampled_from([64, 4096]))
def test_the_keyboard_works_after_any_bytes(data, places, gap, max_bytes):
    steps = [step for piece in cut(data, places) for step in (piece, gap)]
    assert read(*steps, 20, b"....", 20, b"\x1b[A", max_bytes=max_bytes)[-1] == "up"


def test_a_key_that_comes_by_itself_is_named_as_it_is_among_others():
    for key in (*(bytes([code]) for code in range(0x20, 0x80)), b"\r", b"\t", b"\x1b[A"):
        assert read(key, b"\x1b[D") == read(key + b"\x1b[D")
    assert read(b"\xc3", b"a") == read(b"\xc3a")
