import subprocess

import pytest

from tests.e2e.local import at_home, launch, quit_parlour, seat
from tests.e2e.people import AtScreen, gather
from tests.processes import PATIENCE, Terminal, environment, parlour
from tui.languages.words import Words


def test_the_command_itself_starts_a_game_and_saves_it_in_the_users_own_folder(tmp_path):
    table = AtScreen(Terminal(parlour(), HOME=str(tmp_path))).gives_name()
    table.sees("home.hello", name="Ana")
    seat(table, ["Ana", "Ben"]).press("s")
    table.sees("profiler.title", number=1)

    quit_parlour(table)

    table.sees("closed.saved")
    assert [found.parent.name for found in tmp_path.rglob("*.db")] == ["local"]


@pytest.mark.slow
def test_local_play_and_a_running_server_share_a_folder_and_leave_each_other_alone(server):
    (remote,) = gather(server, "Zoe")
    table = at_home(server.folder)
    assert "Zoe" not in table.text
    seat(table, ["Ana", "Ben"]).press("s")
    table.sees("profiler.title", number=1)

    remote.press("b", "s")
    remote.sees("profiler.title", number=1)
    quit_parlour(table)
    remote.say("still here")

    second = launch(server.folder)
    second.sees("home.resume", game=second.t("profiler.name"))
    assert "Zoe" not in second.text


@pytest.mark.slow
def test_resizing_keeps_a_half_typed_sentence_and_ctrl_l_repaints(tmp_path):
    table = seat(at_home(tmp_path), ["Ana"])
    terminal = table.terminal
    table.press("c", "w", "2", "Would hum in")
    table.reads("Would hum in")

    terminal.resize(30, 10)
    table.sees("too_small", width=30, height=10)
    terminal.resize(120, 40)
    table.press(" the lift")
    table.reads("Would hum in the lift")

    terminal.screen.erase_in_display(2)
    table.press("\x0c")
    table.reads("Would hum in the lift")
    table.sees("cards.kind.phrases")
    table.enter()
    table.reads(table.t("cards.saved", count=1))


@pytest.mark.slow
def test_without_a_terminal_the_command_is_plain_and_names_a_broken_deck(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "broken.toml").write_text("characters = [")
    done = subprocess.run(
        parlour("--data-dir", tmp_path),
        input="Ana\r\np\r\n",
        capture_output=True,
        encoding="utf-8",
        env=environment(),
        timeout=PATIENCE,
    )

    t = Words()
    assert done.returncode == 0
    assert "broken.toml" in done.stderr
    assert done.stdout.count(t("plain.full_screen_local")) == 1
    assert t("profiler.deal.ask") in done.stdout
    assert t("notice.deck_skipped") not in done.stdout
    assert "\x1b" not in done.stdout
