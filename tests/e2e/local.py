"""The real command on a terminal that several people may share."""

import pyte

from tests.e2e import launcher
from tests.e2e.deck import write_deck
from tests.e2e.people import AtScreen, InPlain, use_only_the_test_deck
from tests.processes import Terminal, parlour

NAMES = ("Ana", "Ben", "Cy", "Dee")


def launch(folder, *, plain=False, seed=1):
    command = parlour("--data-dir", folder, *["--plain"] * plain, seed=seed, launcher=launcher.NAME)
    return (InPlain if plain else AtScreen)(Terminal(command))


def at_home(folder, **options):
    table = launch(folder, **options).gives_name()
    table.sees("home.hello", name="Ana")
    return table


def seat(table, names):
    """From home to the lobby. The first name is the one that was given on the way in."""
    table.press("n")
    for name in (*names[1:], ""):
        table.answers(name, "players.add_prompt")
    table.sees("lobby.title")
    return table


def shared(folder, players, **options):
    table = seat(at_home(write_deck(folder), **options), NAMES[:players])
    use_only_the_test_deck(table)
    return table


def hand_over(table, name):
    table.sees("table.look_away", who=name)
    table.enter("y")


def remains(table):
    """The screen and all its scrollback, on a terminal that has no alternate screen to hide things in."""
    Terminal.pump()
    screen = pyte.HistoryScreen(80, 24, history=100_000)
    pyte.ByteStream(screen).feed(table.terminal.raw)
    rows = (*screen.history.top, *(screen.buffer[y] for y in range(screen.lines)))
    return "\n".join("".join(row[x].data for x in range(screen.columns)) for row in rows)


def quit_parlour(table):
    if isinstance(table, InPlain):
        table.enter("/quit")
    else:
        table.press("\x03")
        table.sees("quit.prompt")
        table.press("y")
    assert table.terminal.exit_status() == 0


def play_blindly(table, keys, over):
    """Answers each prompt in `keys` until `over` shows, and says which it met.

    A bot may redraw the screen before a key is taken, so these must be keys that do no harm twice.
    """
    met = set()
    for _ in range(1000):
        prompt = table.terminal.until(lambda: next(filter(table.shows, (over, *keys)), None))
        if prompt == over:
            return met
        met.add(prompt)
        before = len(table.terminal.raw)
        table.press(keys[prompt])
        table.terminal.until(lambda before=before: len(table.terminal.raw) > before)
    raise AssertionError(f"the game never ended\n{table.text}")
