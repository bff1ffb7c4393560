"""No keys, text or window size can break a screen."""

import unicodedata
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.inprocess import Parlour, finish
from tests.tui.screen.terminal import shown
from tests.tui.tour import play_a_move
from tui.screen.cells import text_width

KEYS = [
    *"0123456789abcdefhijklmnoprstuvwxy?-+ ",
    *["enter", "escape"] * 6,
    "up",
    "down",
    "left",
    "tab",
    "pagedown",
]
SIZES = [(80, 24), (45, 20), (120, 40), (40, 16), (72, 20), (112, 16), (240, 80), (39, 16), (1, 1)]


def assert_sound(player):
    width, height = player.size
    rows = ["".join(span.text for span in row) for row in player.rows]
    assert [text_width(row) for row in rows] == [width] * height, "\n".join(rows)
    assert not [
        char for row in rows for char in row if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
    ]


@pytest.mark.parametrize(
    "seed", [0, 5, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]
)
def test_players_who_press_anything_at_any_size_break_nothing(open_parlour, seed):
    chance = Random(seed)
    parlour = open_parlour(seed=seed, max_requests_per_minute=10**6)
    players = (
        [parlour.table().type("Ana\rnTom\rLi\rZoë\r\r")]
        if seed >= 4
        else parlour.gather("Ana", "Tom", "Li", "Zoë")
    )
    code = players[0].room.code
    players[0].type("b" + "1" * (seed % 2) + "s")
    pages = set()
    for step in range(700):
        at = chance.randrange(len(players))
        player = players[at]
        if player.link.update().stage == "closed":
            player = players[at] = parlour.table() if seed >= 4 else parlour.arrive(f"New{step}", code)
        if chance.random() < 0.1 and parlour.clock.pending:
            parlour.clock.next()
        elif (
            chance.random() < 0.4 and player.page.turn.urgent and (player.page.choices or player.page.default)
        ):
            play_a_move(player, chance)
        else:
            player.press(chance.choice(KEYS))
        player.size = chance.choice(SIZES)
        assert_sound(player)
        pages.add(player.page.id.split(":")[0])
    assert len(pages) > 6


@settings(
    max_examples=20, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(text=st.text(st.characters() | st.sampled_from("[/]{}\x1b\u200d\u0301\ufe0f👩🚀李 "), max_size=40))
def test_any_text_in_any_field_stays_text_on_every_screen(tmp_path_factory, text):
    parlour = Parlour(tmp_path_factory.mktemp("data"))
    host, writer = parlour.gather("Ana", "Tom")
    outsider = parlour.arrive()
    fields = [
        (outsider, "", ""),
        (outsider, "\rj", "\x1b"),
        (writer, "t", "\x1b"),
        (writer, "min", ""),
        (writer, "\x1b\x1b\x1bcw1", ""),
    ]
    for player, there, back in fields:
        finish(player.type(there).keyboard.paste(text))
        assert_sound(player)
        assert_sound(player.type("\r"))
        player.type(back)
        assert_sound(host)
    assert_sound(host.type("s"))
    assert "".join(shown(host.rows, ascii_only=True).display).isascii()
    parlour.crash()
