"""Every page of both games at its most crowded. UPDATE_SNAPSHOTS=1 rewrites the files: read their diff."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from engine.caractere import state as caractere
from engine.profiler import state as profiler
from tests.inprocess import finish
from tests.tui.screen.terminal import text_of
from tests.tui.tour import MORE_NAMES, NAMES, longest_cards, rewrite, state_of, tour
from tui.languages.words import LANGUAGES
from tui.model import figures
from tui.screen.frame import laid_out
from tui.screen.lines import width_of

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"
KEPT_SIZES = ((80, 24), (45, 20))
TIGHT_SIZES = ((80, 24), (40, 16))
SIZES = (*KEPT_SIZES, (40, 16), (120, 36))
# The lobby's keys for each: the Challenge variant, and Caractère on the long board.
GAMES = {"profiler": (8, "32\x1b", profiler.Phase), "caractere": (10, "132\x1b", caractere.Phase)}
MAY_SCROLL = ("over", "lobby", "last_chance, contest")
EVERY_LANGUAGE = pytest.mark.parametrize(
    "every_language", [False, pytest.param(True, marks=pytest.mark.slow)]
)


class Pages:
    def __init__(self, every_language):
        self.every_language = every_language
        self.screens = {size: [] for size in KEPT_SIZES}
        self.roles = set()


def scrolled(player):
    """The screen at each press of Page Down, until all of it has been seen."""
    screens = [laid_out(player.keyboard, *player.size, None)]
    scrolling = player.keyboard.scrolling
    if scrolling.top:
        scrolling.top = 0
        screens.append(laid_out(player.keyboard, *player.size, None))
    while scrolling.top < scrolling.overflow:
        scrolling.press("pagedown")
        screens.append(laid_out(player.keyboard, *player.size, None))
    scrolling.top = 0
    return screens


def must_show(page):
    yield from (page.prompt, page.status, *(choice.label for choice in page.commands if choice.main))
    for figure in () if page.turn.curtain else page.figures:
        match figure:
            case figures.Characters():
                yield from (f"{card.title} {card.about * figure.described}" for card in figure.cards)
            case figures.Scales():
                yield from (scale.phrase for scale in figure.scales)
            case figures.QuestionCard():
                yield f"{figure.heading} {figure.text}"
            case figures.Answers():
                yield from (answer.label for answer in figure.answers)
            case figures.Slots():
                yield from (slot.answer for slot in figure.slots)
            case figures.Awards():
                yield from (f"{award.title} {award.reason}" for award in figure.awards)
            case figures.Moment():
                yield figure.line if figure.grand else f"{figure.headline} {figure.line}"


def check(name, player, size):
    """Nothing is cut off, and it returns the screens that it takes."""
    player.size = size
    screens, page = scrolled(player), player.page
    everything = "\n".join(row for screen in screens for row in text_of(screen))
    where = f"{name} at {size} in {player.flow.words.language}:\n{everything}"
    assert {len(screen) for screen in screens} == {size[1]}, where
    assert max(width_of(row) for screen in screens for row in screen) <= size[0], where
    # A word longer than any card is wide has to be broken.
    missing = [
        word for text in must_show(page) for word in text.split() if word not in everything and len(word) < 18
    ]
    assert not missing, where
    if size[0] >= 80 and not page.turn.curtain:
        colours = {span.role.split()[-1] for row in screens[0] for span in row if "person" in span.role}
        assert colours >= {f"person{seat.person.colour}" for seat in page.table.seats} or name == "over", (
            where
        )
    return screens


def record(name, player, pages):
    """The French is kept. The slow run checks other languages and sizes, once for each phase and role."""
    role = re.sub(r", (ego|melo|duo|\d+ cards)", "", name)
    is_new = pages.every_language and role not in pages.roles
    others = [language for language in LANGUAGES if language != "fr"] if is_new else []
    pages.roles.add(role)
    for language in (*others, "fr"):
        if others:
            finish(player.link.prefer("language", language))
        for size in SIZES if language == "fr" and others else KEPT_SIZES if language == "fr" else TIGHT_SIZES:
            screens = check(name, player, size)
            if size[0] >= 80 and name not in MAY_SCROLL:
                assert len(screens) == 1, f"{name} scrolls in {language}:\n{player.text}"
            if language == "fr" and size in KEPT_SIZES:
                pages.screens[size].append("\n".join([f"==== {name}", *text_of(screens[0])]))
        assert player.flow.words.language == language


def compare(name, pages):
    if pages.every_language:
        return
    for (width, height), screens in pages.screens.items():
        path, text = SNAPSHOTS / f"{name}-{width}x{height}.txt", "\n".join(screens) + "\n"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")


def near_the_end(parlour, players):
    """The middle of a long race shows nothing new."""
    pawns = state_of(parlour, players[0]).pawns
    last = len(players[0].room.game.board) - 1
    rewrite(
        parlour,
        players,
        pawns={seat: replace(pawn, square=max(pawn.square, last - 3)) for seat, pawn in pawns.items()},
    )


def tags(phase):
    return {one.__dataclass_fields__["tag"].default for one in get_args(phase)}


@pytest.fixture
def parlour(open_parlour):
    # With no tags, so that a room's tone and company leave none of them out.
    decks = [
        replace(deck, cards=tuple(replace(card, tags=()) for card in deck.cards)) for deck in longest_cards()
    ]
    return open_parlour(decks=decks, max_requests_per_minute=10**6, max_per_address=20)


@EVERY_LANGUAGE
@pytest.mark.parametrize("game", GAMES)
def test_every_phase_fits_with_a_full_table_the_longest_cards_and_wide_names(parlour, game, every_language):
    seats, keys, phase = GAMES[game]
    players = parlour.gather(*NAMES[:seats], LANG="fr_FR.UTF-8")
    pages, met = Pages(every_language), set()
    record("lobby", players[0].type(keys), pages)
    players[0].type("s")
    for name, player in tour(parlour, players, careful_rounds=4):
        record(name, player, pages)
        met.add(player.room.game.phase)
        if met >= {"opening", "appeal", "ruling"} and "last_answers" not in met:
            near_the_end(parlour, players)
    # These are met only round one terminal, with too few players, and in the cooperative game.
    assert met == tags(phase) - {"last_declines", "interval", "team_asking"}
    players[0].type("r")
    for player in players[1:]:
        player.type("mzy")
    record("too few", players[0], pages)
    compare(game, pages)


@EVERY_LANGUAGE
@pytest.mark.parametrize("game", GAMES)
def test_every_phase_fits_round_one_terminal(parlour, game, every_language):
    table = parlour.table(LANG="fr_FR.UTF-8").type(f"{NAMES[0]}\rn")
    table.type("".join(f"{name}\r" for name in NAMES[1:4]) + "\r")
    table.type({"profiler": "", "caractere": "1322"}[game] + "s")
    pages, met = Pages(every_language), set()
    for name, player in tour(parlour, [table], seed=2):
        record(name, player, pages)
        met.add(player.room.game.phase)
    assert met >= {"profiler": {"rating", "voting", "over"}, "caractere": {"last_declines", "over"}}[game]
    compare(f"{game}-one-terminal", pages)


@pytest.mark.parametrize(
    ("count", "keys"),
    [*(pytest.param(20, keys, marks=pytest.mark.slow) for _, keys, _ in GAMES.values()), (3, "1")],
)
def test_nothing_is_cut_off_with_twenty_players_or_in_the_cooperative_game(parlour, count, keys):
    players = parlour.gather(*(*NAMES, *MORE_NAMES)[:count], LANG="fr_FR.UTF-8")
    check("lobby", players[0].type(keys), (80, 24))
    players[0].type("s")
    for name, player in tour(parlour, players, careful_rounds=1):
        for size in TIGHT_SIZES:
            check(name, player, size)
        if name.startswith("scored, melo") and count > 3:
            near_the_end(parlour, players)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_around_the_table_fits(parlour, language):
    parlour.hub.web_address = "https://play.example.org"
    ana = parlour.arrive(LANG=language)
    back = "\x1b"
    for keys in (
        "",
        "Ana\r",
        "o",
        back + "?",
        back + "n",
        "i",
        back + "3",
        back + "h",
        "c",
        "w",
        "1",
        back * 2 + "gm",
        "w",
        back + "i",
        back + "r",
    ):
        ana.type(keys)
        for size in SIZES:
            everything = " ".join(row for screen in check(keys, ana, size) for row in text_of(screen))
            labels = [word for choice in ana.page.choices for word in choice.label.split()]
            assert [word for word in labels if word not in everything] == [], everything


@pytest.mark.parametrize("size", [(40, 16), (45, 20), (80, 24)])
def test_a_newcomers_lobby_shows_who_is_there_and_the_latest_line_of_chat(parlour, size):
    ana, tom, _ = parlour.gather("Ana", "Tom", "Li", size=size)
    tom.type("twait for me\r")
    assert all(text in ana.text for text in ("Ana", "Li", "Tom: wait for me"))


def test_in_the_smallest_window_a_short_list_of_choices_stays_in_view_while_the_table_scrolls(parlour):
    players = parlour.gather(*NAMES[:6], size=(40, 16), LANG="fr_FR.UTF-8")
    players[0].type("1s")
    voter = next(player for name, player in tour(parlour, players) if name.endswith(", ballot"))
    assert all(f" {choice.number}  {choice.label.split()[0]}" in voter.text for choice in voter.page.choices)
    assert voter.keyboard.scrolling.overflow
