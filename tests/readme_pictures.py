"""`make pictures`: the README's pictures, taken from real `ssh` clients playing on a real server."""

import re
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.e2e import launcher
from tests.picture import picture
from tests.processes import ROOT, Server, Terminal
from tui.languages.words import Words, catalogue

SIZE = (84, 25)
t = Words()


def opening(key):
    """The words with which a text starts, up to its first parameter."""
    return re.escape(re.split(r"[{.]", catalogue("en")[key])[0][:30])


def gather(server, keys):
    """Ana hosts and goes first. Everyone puts the lesson away."""
    players, code = [], "game"
    for name in ("Ana", "Tom", "Zoë", "Li", "Mehdi"):
        player = server.ssh(code, "-o", "SetEnv=COLORTERM=truecolor", size=SIZE)
        player.expect(opening("door.name"))
        player.type(f"{name}\r" + "n" * (not players))
        code = player.expect(t("room_code", code=r"(\w{6})"))[1]
        players.append(player)
    # Backspace goes back, since two Escs in a row can be read as one.
    players[0].type(f"{keys}mw1f\x7f\x7fs")
    for player in players:
        player.expect(r"\d:\d\d\n")
        player.type("u")
    return players


def everyone(players, key, moves):
    for player, keys in zip(players, moves, strict=True):
        player.expect(opening(key))
        player.type(keys)


def save(player, name):
    (ROOT / "docs" / "pictures").mkdir(exist_ok=True)
    picture(player.screen).save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def profiler(server):
    ana, *guessers = players = gather(server, "33\x7f")
    for player in players:
        player.expect(t("key.ready"))
        player.type("\r")
    everyone([ana], "profiler.rate.ask", ["4\r-3\r"])
    everyone(
        guessers[:3], "profiler.vote.ask", ["2tI'd bet my lunch it isn't 2\r", "2", "5tNo no, look at 5!\r"]
    )
    viewer = guessers[3]
    viewer.until(
        lambda: viewer.text.count("✓") == 3 and "lunch" in viewer.text and "look at 5" in viewer.text
    )
    save(viewer, "profiler")


def caractere(server):
    ana, *detectors = gather(server, "1")
    everyone([ana], "caractere.ask.answer", ["2\r"])
    everyone(detectors, "caractere.ask.guess", ["1\r", "2\r", "1\r", "3\rtToo easy, I know Ana\r"])
    viewer = detectors[0]
    viewer.expect(t("key.challenge"))
    # Time for the pawns to walk.
    walked = time.monotonic() + 1
    viewer.until(lambda: time.monotonic() > walked)
    viewer.type("h")
    detectors[2].type("h")
    viewer.until(lambda: "I know Ana" in viewer.text and "×2" in viewer.text)
    save(viewer, "caractere")


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
        # This launcher holds the reveal for as long as someone may challenge.
        server = Server(folder, seed=3, launcher=launcher.NAME)
        stack.callback(server.stop)
        stack.callback(lambda: [terminal.close() for terminal in Terminal.open])
        profiler(server)
        caractere(server)


if __name__ == "__main__":
    main()
