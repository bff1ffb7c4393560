"""Bytes that a terminal might send, for the property tests."""

from itertools import pairwise

from hypothesis import settings
from hypothesis import strategies as st

from tests.server.ssh.wire import PASTE_END, PASTE_START

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
KNOWN = {
    b"\x1b[A": "up",
    b"\x1bOB": "down",
    b"\x1b[1;5C": "ctrl+right",
    b"\x1b[5~": "pageup",
    b"\x1b[Z": "shift+tab",
    b"\x1b[3~": "delete",
    b"\r": "enter",
    b"\x7f": "backspace",
    b"\x03": "ctrl+c",
    b"1": "1",
    "é".encode(): "é",
    "字".encode(): "字",
}
UNKNOWN = [
    b"\x1b[97;1:3u",
    b"\x1b[?62;22c",
    b"\x1b[12;40R",
    b"\x1b[I",
    b"\x1b[M 11",
    b"\x1b[" + b"1" * 50 + b"m",
]
SCRAPS = [*KNOWN, *UNKNOWN, PASTE_START, PASTE_END, b"\x1b", b"\x1b[", b"\x1b[<0;1;1M", b"\x1b[48;0;0;0;0t"]
arbitrary = st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=8), max_size=30).map(b"".join)
cuts = st.lists(st.integers(0, 200), max_size=12)


def cut(data, places):
    return [data[start:end] for start, end in pairwise([0, *sorted(places), None])]
