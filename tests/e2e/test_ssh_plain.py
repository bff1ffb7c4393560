import re
import subprocess

import pytest

from tests.e2e.people import (
    InPlain,
    choose_short_caractere,
    gather,
    join,
    open_room,
    start_with_first_turn,
    use_only_the_test_deck,
)
from tests.e2e.scripts import play_caractere, play_profiler
from tests.processes import PATIENCE, Terminal, environment
from tui.languages.words import Words

t = Words()
# Control characters but the ends of lines, then arrows, boxes, blocks, shapes and dingbats.
NOT_SPEECH = re.compile("[\0-\t\v\f\x0e-\x1f\x7f-\x9f\u2190-\u21ff\u2500-\u27bf]")


def piped(server, text):
    command = server.ssh_command("game", "-T")
    done = subprocess.run(
        command, input=text.encode(), capture_output=True, env=environment(), timeout=PATIENCE
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_a_plain_player_hosts_and_finishes_both_games_with_full_screen_players(server):
    ana = InPlain(server.ssh("plain")).gives_name()
    code = open_room(ana)
    use_only_the_test_deck(ana)
    ben, cy = join(server, code, "Ben", "Cy")
    start_with_first_turn(ana)
    play_profiler([ana, ben, cy])

    ana.press("n")
    ana.sees("lobby.title")
    choose_short_caractere(ana)
    (dee,) = join(server, code, "Dee")
    start_with_first_turn(ana)
    play_caractere(ana, ben, cy, dee)

    ana.enter("quit")
    assert ana.terminal.exit_status() == 0
    transcript = ana.terminal.raw.decode()
    assert not NOT_SPEECH.search(transcript)
    assert transcript.count(t("plain.full_screen")) == 1
    assert t("plain.nonsense") not in transcript


@pytest.mark.slow
def test_the_plain_user_no_terminal_and_a_code_as_command_all_give_plain_mode_at_the_same_table(server):
    (ana,) = gather(server, "Ana")
    ways = {
        "Ben": server.ssh_command("plain"),
        "Cy": server.ssh_command("game", "-T"),
        "Dee": [*server.ssh_command("game"), ana.code.lower()],
    }
    for name, command in ways.items():
        person = InPlain(Terminal(command), name)
        person.sees("plain.full_screen")
        person.gives_name()
        if name != "Dee":
            person.answers("j", "home.hello", name=name)
            person.answers(ana.code, "home.join_prompt")
        person.sees("lobby.wait", who="Ana")

        person.say(f"{name} can hear")
        ana.reads(f"{name} can hear")
        ana.say(f"hello {name}")
        person.sees("plain.says", name="Ana", text=f"hello {name}")
        assert not NOT_SPEECH.search(person.terminal.raw.decode())


@pytest.mark.slow
def test_lines_may_end_with_lf_or_crlf_and_the_end_of_input_is_a_clean_exit(server):
    lines = ["Ana", "u", "back", "look", "u"]
    unix, windows = piped(server, "\n".join(lines)), piped(server, "\r\n".join(lines))

    assert unix == windows
    assert unix.count(t("profile.keyless", name="Ana")) == 2
    assert unix.count(t("home.hello", name="Ana")) == 3
    assert unix.endswith(f"{t('closed.bye')}\n")


@pytest.mark.slow
def test_a_script_looks_says_gets_help_and_leaves_cleanly(server):
    transcript = piped(server, "Ana\nn\nflibble\nsay anyone there?\nlook\nhelp\nquit\nsay too late\n")

    _, after_nonsense, _ = re.split(f"{re.escape(t('plain.nonsense'))}|anyone there", transcript)
    assert re.search(rf"^1\. .*{t('setting.game.profiler')}", after_nonsense, re.MULTILINE)
    assert t("key.start") in after_nonsense
    assert t("plain.says", name="Ana", text="anyone there?") in transcript
    assert transcript.count(t("invite.label")) == 2
    assert t.paragraphs("profiler.help")[0] in transcript
    assert t("closed.bye") in transcript
    assert "too late" not in transcript
