"""Recaps and history, against games whose every move is scripted."""

from dataclasses import replace

from decks.library import load_library
from engine.actions import NO, YES, Answer
from engine.cards import Card, Choice, Deck
from tests.tui.tour import state_of


def answer(player, kind, *values):
    prompt = next(one for one in player.room.prompts if one.kind == kind)
    player.link.send(Answer(prompt.id, values or (YES,)))


def run_to(parlour, player, *phases):
    while player.room.game.phase not in phases:
        parlour.clock.next()


def told(player):
    return player.page.picture.describe()


def profiler_game(parlour, players, right):
    """`right` is how many are struck out safely in each round. Li votes against each fatal strike."""
    for count in right:
        for player in players:
            answer(player, "ready")
        now = state_of(parlour, players[0]).phase.round
        (profiler,) = [player for player in players if player.room.you == now.profiler]
        answer(profiler, "rate", "-2", "4")
        safe = [number for number in range(1, 7) if number != now.target]
        guessers = [player for player in players if player is not profiler]
        for number in [*safe[:count], now.target][:5]:
            for guesser in guessers:
                objects = number == now.target and guesser is players[2]
                answer(guesser, "vote", str(safe[-1] if objects else number))
            for guesser in guessers[:2]:
                answer(guesser, "call")
            run_to(parlour, profiler, "voting", "debrief")
        for player in players:
            answer(player, "continue")


def test_profilers_recap_and_history_add_up(parlour):
    ana, *_ = players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    ana.type("381f\x1bs")
    profiler_game(parlour, players, [2, 5, 0, 4, 3])
    targets = [one.characters[one.target - 1].card.text["en"] for one in ana.room.game.played]
    lines = told(ana)
    assert lines[:3] == [
        "14 out of 25. Nodding acquaintances.",
        "Clearest Profiler: Tom.",
        "Stood up for the target: Li ×3.",
    ]
    assert lines[3::3] == [
        f"1. Ana as {targets[0]}: lost after 2 right",
        f"2. Tom as {targets[1]}: found!",
        f"3. Li as {targets[2]}: lost after 0 right",
        f"4. Zoë as {targets[3]}: lost after 4 right",
        f"5. Ana as {targets[4]}: lost after 3 right",
    ]
    assert {line[:8] for line in lines[4::3] + lines[5::3]} == {"Rated -2", "Rated +4"}
    assert ana.type("c").page.text[0] == "Parlour · Profiler · 14 out of 25. Nodding acquaintances."
    assert "Clearest Profiler: Tom." in ana.type("c").flow.clipboard

    ana.type("\x1br")
    profiler_game(parlour, players, [5] * 5)
    assert told(ana)[0] == "25 out of 25. One mind in several bodies."
    assert told(ana.type("nh")) == [
        "Profiler · 2 finished games",
        "Latest scores, oldest first: 14, 25.",
        "Best score: 25. Average: 20.",
    ]
    assert "██ ██" in ana.text


def test_each_band_of_scores_has_its_own_rank(parlour):
    (ana,) = parlour.gather("Ana")
    view = ana.type("bs").room.game
    ranks = [replace(view, score=score).rank for score in range(26)]
    assert ranks == [0] * 10 + [1] * 5 + [2] * 4 + [3] * 3 + [4] * 3 + [5]


def test_caracteres_recap_and_history_add_up(open_parlour):
    choices = tuple(Choice({"en": text}) for text in ("Red", "Green", "Blue"))
    ego = [Card(f"ego{at}", "ego", {"en": "Your colour?"}, choices=choices) for at in range(9)]
    others = [card for card in load_library(None).decks[1].cards if card.kind != "ego" and not card.adjective]
    parlour = open_parlour(decks=[Deck("colours", {"en": "Colours"}, (*ego, *others), builtin=True)])
    ana, tom, li, zoe = players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    ana.type("181f\x1bs")

    def turn(questioned, guesses, challenger=None):
        """The answer is the first choice, and each guess is the index of a choice."""
        run_to(parlour, ana, "asking")
        options = questioned.room.prompts[0].choices
        answer(questioned, "answer", options[0])
        for detector, at in guesses.items():
            answer(detector, "guess", options[at])
        run_to(parlour, ana, "scored")
        if challenger:
            answer(challenger, "challenge", YES)
            for side in (questioned, challenger):
                answer(side, "rest")
            for voter in set(players) - {questioned, challenger}:
                answer(voter, "ballot", challenger.room.you)
        else:
            for detector in (one for one, at in guesses.items() if at):
                answer(detector, "challenge", NO)

    turn(ana, {tom: 0, li: 1, zoe: 2})
    turn(tom, {ana: 0, li: 0, zoe: 1})
    turn(li, {ana: 1, tom: 1, zoe: 1}, challenger=zoe)
    ana.type("mey")
    lines = told(ana)
    assert lines[2:6] == [
        "Closest pair: Ana and Tom (100% right).",
        "Hardest to guess: Li (0% right).",
        lines[4],
        "Challenges won: Zoë 1.",
    ]
    assert lines[4].startswith("Biggest surprise:")
    assert "Li said" in lines[4]
    assert lines[4].endswith("and 3 missed it.")
    grid = [row.split()[-4:] for row in ana.text.splitlines() if "·" in row and "%" in row]
    assert grid == [
        ["·", "100%", "0%", "·"],
        ["100%", "·", "0%", "·"],
        ["0%", "100%", "·", "·"],
        ["0%", "0%", "0%", "·"],
    ]
    assert "said" not in " ".join(ana.type("c").page.text)
    assert "Closest pair: Ana and Tom (100% right)." in told(ana.type("\x1bnh"))
