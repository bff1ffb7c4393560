"""Recaps and history, against games whose every move is scripted."""

from decks.library import load_library
from engine.actions import NO, YES, Answer
from engine.cards import Card, Choice, Deck
from engine.room.commands import Command, Verb
from tests.inprocess import finish
from tests.tui.tour import state_of
from tui.plain.describe import describe


def answer(player, kind, *values):
    prompt = next(one for one in player.room.prompts if one.kind == kind)
    finish(player.link.send(Answer(prompt.id, values or (YES,))))


def send(player, *command, **details):
    finish(player.link.send(Command(*command, **details)))


def start(host, game):
    """The host goes first."""
    send(host, Verb.SET, name="game", value=game)
    send(host, Verb.FIRST, host.room.you)
    send(host, Verb.START)


def run_to(parlour, player, *phases):
    while player.room.game.phase not in phases:
        parlour.clock.next()


def told(player):
    page = player.page
    return [line for figure in page.figures for line in describe(player.flow.words, figure) if line]


def profiler_game(parlour, players, right):
    """`right` is how many are struck out safely in each round. Li votes against each fatal strike."""
    for count in right:
        while players[0].room.game.phase == "dealing":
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
    start(ana, "profiler")
    profiler_game(parlour, players, [2, 5, 0, 4, 3])
    targets = [one.characters[one.target - 1].card.text["en"] for one in ana.room.game.played]
    assert told(ana)[:2] == ["14 out of 25. Nodding acquaintances.", "This room's best: 14."]
    assert f"Open book: Tom. The table read “{targets[1]}” perfectly" in told(ana)
    lines = told(ana.type("g"))
    assert lines[::3] == [
        f"1. {targets[0]}: Ana profiled; lost after 2 safe strikes",
        f"2. {targets[1]}: Tom profiled, and the table found it!",
        f"3. {targets[2]}: Li profiled; lost at the first strike",
        f"4. {targets[3]}: Zoë profiled; lost after 4 safe strikes",
        f"5. {targets[4]}: Ana profiled; lost after 3 safe strikes",
    ]
    assert {line[:8] for line in lines[1::3] + lines[2::3]} == {"Rated -2", "Rated +4"}
    assert ana.type("\x1bc").page.text[0] == "Parlour · Profiler · 14 out of 25. Nodding acquaintances."
    assert "Open book: Tom" in ana.type("c").flow.clipboard

    ana.type("\x1br")
    profiler_game(parlour, players, [5] * 5)
    assert told(ana)[:2] == [
        "25 out of 25. One mind in several bodies.",
        "A new best for this room! It was 14.",
    ]
    assert told(ana.type("nh")) == ["15 Jan 2027 · Profiler", "25 out of 25."]
    assert told(ana.type("3"))[-1] == "Latest scores, oldest first: 56, 100."


def test_a_lost_round_shows_who_voted_to_spare_the_target(parlour):
    ana, tom, li, zoe = players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    start(ana, "profiler")
    while ana.room.game.phase == "dealing":
        for player in players:
            answer(player, "ready")
    answer(ana, "rate", "-2", "4")
    target = state_of(parlour, ana).phase.round.target
    for guesser, number in ((tom, target), (li, target % 6 + 1), (zoe, target)):
        answer(guesser, "vote", str(number))
    run_to(parlour, ana, "debrief")
    assert (tom.page.figures[0].mood, told(tom)[-1]) == ("bad", "Voted to spare it: Li")


def test_caracteres_recap_and_history_add_up(open_parlour):
    choices = tuple(Choice({"en": text}) for text in ("Red", "Green", "Blue"))
    ego = [Card(f"ego{at}", "ego", {"en": "Your colour?"}, choices=choices) for at in range(9)]
    others = [card for card in load_library(None).decks[1].cards if card.kind != "ego" and not card.adjective]
    parlour = open_parlour(decks=[Deck("colours", {"en": "Colours"}, (*ego, *others), builtin=True)])
    ana, tom, li, zoe = players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    start(ana, "caractere")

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
    send(ana, Verb.END)
    assert "Plot twist: Li. One answer fooled 3 of you" in told(ana)
    assert "Silver tongue: Zoë. Won a debate" in told(ana)
    assert "said" not in " ".join(ana.type("c").page.text)
    grid, surprise = ana.type("\x1bg").page.figures
    assert surprise.lines[1].startswith("Li said")
    assert [person.name for person in grid.people] == ["Ana", "Li", "Tom", "Zoë"]
    assert grid.counts == (
        ((0, 0), (0, 1), (1, 1), (0, 0)),
        ((0, 1), (0, 0), (1, 1), (0, 0)),
        ((1, 1), (0, 1), (0, 0), (0, 0)),
        ((0, 1), (0, 1), (0, 1), (0, 0)),
    )
    assert ana.type("\x1bnh3").page.figures[-1] == grid


def test_a_couple_score_together_and_the_room_keeps_their_best(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("1s")
    for _ in range(10):
        run_to(parlour, ana, "team_asking")
        # Ana guesses Tom's answer, and he misses hers.
        ana.type("1\r2\r")
        tom.type("2\r2\r")
    run_to(parlour, ana, "over")
    assert told(tom)[:2] == ["10 out of 20. Good company.", "This room's best: 10."]
    assert told(ana.type("h"))[1] == "10 out of 20."
