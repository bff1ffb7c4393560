"""Every page of both games at its most crowded. UPDATE_SNAPSHOTS=1 rewrites the files: read their diff."""

import os
import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from tui.pages.caractere.describe import question_text, spelt
from tui.pages.profiler.describe import title_of

from engine.caractere import state as caractere
from engine.profiler import state as profiler
from tests.tui.tour import NAMES, longest_cards, tour
from tui.pages.game import GameContext

SNAPSHOTS = Path(__file__).with_name("snapshots")
SIZES = ((80, 24), (45, 20))
# The lobby's keys for each: the Challenge variant, and Caractère on the long board.
GAMES = {"profiler": (8, "2", profiler.Phase), "caractere": (10, "12", caractere.Phase)}


def scrolled(player):
    """The screen at each press of Space, until all of it has been seen."""
    screens = [player.text]
    while player.keyboard.scroll < player.keyboard.overflow:
        screens.append(player.press("pagedown").text)
    player.keyboard.scroll = 0
    return screens


def must_show(player):
    page, room, t = player.page, player.room, player.flow.t
    texts = [page.prompt, *(reaction.label.rstrip(" !") for reaction in page.reactions)]
    if room.stage == "playing" and (now := getattr(room.game, "question", None)):
        texts += [question_text(t, now), *(spelt(t, now, str(at + 1)) for at in range(len(now.card.choices)))]
        texts += [choice.label for choice in page.choices]
    if now := getattr(room.game, "round", None):
        scene = GameContext(player.flow, room, room.game)
        texts += [title_of(scene, now, one) for one in now.characters] + [
            t.card(one.text) for one in now.phrases
        ]
    return texts


def record(name, player, pages):
    for size in SIZES:
        player.size = size
        screens = scrolled(player)
        assert {cell_len("".join(span.text for span in row)) for row in player.rows} == {size[0]}
        assert len(player.rows) == size[1]
        everything = "\n".join(screens)
        missing = [word for text in must_show(player) for word in text.split() if word not in everything]
        assert not missing, f"cut off in {name} at {size}:\n{everything}"
        if size == (80, 24) and player.room.stage != "over":
            assert len(screens) == 1, f"{name} scrolls:\n{everything}"
        pages[size].append(f"==== {name}\n" + re.sub(r"(-[A-Z0-9]{4}){3}", "-XXXX" * 3, screens[0]))


def compare(name, pages):
    for (width, height), screens in pages.items():
        path, text = SNAPSHOTS / f"{name}-{width}x{height}.txt", "\n".join(screens) + "\n"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")


def tags(phase):
    return {one.__dataclass_fields__["tag"].default for one in phase.__args__}


@pytest.mark.parametrize("game", GAMES)
def test_every_phase_fits_with_the_most_players_the_longest_french_cards_and_wide_names(open_parlour, game):
    seats, keys, phase = GAMES[game]
    parlour = open_parlour(decks=longest_cards(), max_requests_per_minute=10**6)
    players = parlour.gather(*NAMES[:seats], LANG="fr_FR.UTF-8")
    pages, met = {size: [] for size in SIZES}, set()
    record("lobby", players[0].type(keys), pages)
    players[0].type("s")
    for name, player in tour(parlour, players, careful_rounds=4):
        record(name, player, pages)
        met.add(player.room.game.phase)
    # One is met only round one terminal, and the other only with too few players.
    assert met == tags(phase) - {"last_declines", "interval"}
    players[0].type("r")
    for player in players[1:]:
        player.type("mzy")
    record("too few", players[0], pages)
    compare(game, pages)


@pytest.mark.parametrize("game", GAMES)
def test_every_phase_fits_round_one_terminal(open_parlour, game):
    parlour = open_parlour(decks=longest_cards())
    table = parlour.table(LANG="fr_FR.UTF-8").type(f"{NAMES[0]}\rn")
    table.type(
        "".join(f"{name}\r" for name in NAMES[1:4]) + "\r" + {"profiler": "", "caractere": "122"}[game] + "s"
    )
    pages, met = {size: [] for size in SIZES}, set()
    for name, player in tour(parlour, [table], seed=2):
        record(name, player, pages)
        met.add(player.room.game.phase)
    assert met >= {"profiler": {"rating", "voting", "over"}, "caractere": {"last_declines", "over"}}[game]
    compare(f"{game}-one-terminal", pages)
