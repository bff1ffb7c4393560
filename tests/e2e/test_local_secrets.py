import re
import signal

import pytest

from tests.e2e.deck import CHARACTER
from tests.e2e.local import hand_over, launch, quit_parlour, remains, shared
from tests.e2e.people import start_with_first_turn
from tests.e2e.wording import pattern

both_interfaces = pytest.mark.parametrize("plain", [False, True], ids=["full screen", "plain"])
# The question that names the target, plain mode's line about it, and the note on its card.
TELLING = re.compile("|".join(map(pattern, ("profiler.rate.ask", "plain.target", "profiler.state.target"))))


def at_the_curtain(folder, plain):
    table = shared(folder, 2, plain=plain)
    start_with_first_turn(table)
    table.answers("", "profiler.deal.ask")
    table.sees("table.look_away", who="Ana")
    return table


def see_the_target(table):
    hand_over(table, "Ana")
    target = table.sees("profiler.rate.ask", card=CHARACTER)[1]
    assert TELLING.search(remains(table))
    return target


def visit_the_whos_who(table):
    """By the time that it has opened and closed, every earlier key has been taken."""
    table.press("i")
    table.sees("who_is_who")
    table.back()


@pytest.mark.slow
@both_interfaces
def test_no_held_or_doubled_key_passes_the_look_away_screen(tmp_path, plain):
    table = at_the_curtain(tmp_path, plain)
    for key in ("\r", " ", "1", "\t", "\x1b[B", "y"):
        table.terminal.type(key * 2)
        table.terminal.type(key * 30)
    if plain:
        table.enter()
        table.sees("refusal.not_a_choice")

    visit_the_whos_who(table)

    table.sees("table.look_away", who="Ana")
    assert not TELLING.search(remains(table))
    see_the_target(table)


@pytest.mark.slow
@both_interfaces
def test_the_target_leaves_screen_and_scrollback_on_quitting_and_once_rated_after_resuming(tmp_path, plain):
    table = at_the_curtain(tmp_path, plain)
    target = see_the_target(table)

    quit_parlour(table)
    table.sees("closed.saved")
    assert not TELLING.search(remains(table))

    table = launch(tmp_path, plain=plain, seed=2)
    table.sees("home.resume", game=table.t("profiler.name"))
    table.press("1")
    table.sees("table.look_away", who="Ana")
    assert not TELLING.search(remains(table))
    assert see_the_target(table) == target

    table.enter("3")
    table.enter("-2")
    table.sees("profiler.vote.together")
    assert not TELLING.search(remains(table))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plain", "how"),
    [(False, signal.SIGTERM), (True, signal.SIGINT)],
    ids=["full screen, terminated", "plain, interrupted"],
)
def test_a_signal_leaves_no_secret_either(tmp_path, plain, how):
    table = at_the_curtain(tmp_path, plain)
    see_the_target(table)

    table.terminal.process.send_signal(how)

    assert table.terminal.exit_status() == 0
    assert not TELLING.search(remains(table))
