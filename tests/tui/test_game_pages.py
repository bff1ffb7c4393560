"""What the games' pages say and keep, in cases where they could easily say what isn't so."""

from dataclasses import replace

import pytest

from decks.library import load_library
from engine.caractere.state import Opening, Pawn
from engine.cards import Card
from engine.room.commands import Verb, WriteCard
from tests.inprocess import Player, finish
from tests.tui.test_recaps import answer, profiler_game, run_to, send, start, told
from tests.tui.tour import rewrite, state_of
from tui.model.figures import Answers, Ladder, QuestionCard, Scales, Slots
from tui.pages.games import GAME_PAGES

NAMES = ("Ana", "Tom", "Li", "Zoë")


def begin(parlour, game, people=4, cards=(), **settings):
    """Ana hosts, and goes first. Tom writes the cards."""
    ana, *others = players = parlour.gather(*NAMES[:people])
    for name, value in {"game": game, **settings}.items():
        send(ana, Verb.SET, name=name, value=value)
    for card in cards:
        finish(others[0].link.send(card))
    start(ana, game)
    return players


def profiler(parlour, people=4, **details):
    """As far as Ana's rating."""
    players = begin(parlour, "profiler", people, table_cards="no", **details)
    for player in players:
        answer(player, "ready")
    return players


def figure(player, kind):
    return next(one for one in player.page.figures if isinstance(one, kind))


def television(parlour, host):
    return Player(parlour.session("television", host.room.code, screen=True))


def on_television(screen):
    screen.flow.rebuild()
    return told(screen)


def ask(parlour, players, *guesses):
    """Ana gives the first answer, and each guess is a choice's index."""
    run_to(parlour, players[0], "asking")
    options = players[0].room.prompts[0].choices
    answer(players[0], "answer", options[0])
    for player, at in zip(players[1:], guesses, strict=True):
        answer(player, "guess", options[at])
    run_to(parlour, players[0], "scored")


def place(parlour, players, *squares):
    rewrite(
        parlour, players, pawns={one.room.you: Pawn(at) for one, at in zip(players, squares, strict=True)}
    )


def test_going_back_shows_the_earlier_rating_and_can_keep_it(parlour):
    ana, *_ = profiler(parlour)
    first, _ = figure(ana.type("4\r\x1b"), Scales).scales
    assert (first.value, len(first.choices), ana.page.default.label) == (4, 11, "keep +4")
    assert "[+4]" in ana.text
    assert ana.type("\r-2\r").room.game.round.values == (4, -2)


def test_going_back_on_a_team_sheet_shows_each_earlier_choice(parlour):
    ana, *_ = begin(parlour, "caractere", 3)

    def marked():
        return [one.number for one in figure(ana, Answers).answers if one.state == "own"]

    ana.type("3\r2\r")
    assert marked() == []
    ana.type("\x1b")
    assert marked() == [2]
    ana.type("\x1b")
    assert marked() == [3]
    assert list(ana.type("\r\r1\r").room.game.team.sheet.values()) == ["3", "2", "1"]


def test_a_run_off_names_its_cards_and_a_second_tie_says_whose_vote_decided(parlour):
    ana, tom, li = profiler(parlour, 3)
    answer(ana, "rate", "1", "1")
    one, two = (card.card.text["en"] for card in ana.room.game.round.characters[:2])
    for prompt in ("Who is NOT", f"A tie between {one} and {two}!"):
        assert tom.page.prompt.startswith(prompt)
        for player, key in ((tom, "2"), (li, "1"), (tom, "c"), (li, "c")):
            player.type(key)
    assert told(li)[-1].endswith("Tied again, so Tom's vote decides: it comes first going left from Ana.")


def test_a_game_ended_early_shows_no_rank_and_the_rounds_keep_their_explanations(parlour):
    ana, *others = profiler(parlour)
    answer(ana, "rate", "1", "1")
    answer(ana, "explain", "He never sings")
    for player in others:
        answer(player, "vote", str(ana.room.game.round.target))
    run_to(parlour, ana, "debrief")
    send(ana, Verb.END)
    assert figure(ana, Ladder).ranks == ()
    assert "Perfect strangers" not in ana.text
    assert told(ana.type("g"))[-1] == "Ana explains: “He never sings”"
    assert "“He never sings”" in ana.text


def test_players_who_tie_for_an_award_are_both_named_and_equalling_the_best_is_no_new_best(parlour):
    ana, *_ = players = begin(parlour, "profiler", rounds="3")
    profiler_game(parlour, players, [5, 5, 1])
    one, two, _ = (played.characters[played.target - 1].card.text["en"] for played in ana.room.game.played)
    reasons = f"The table read “{one}” perfectly (Ana). The table read “{two}” perfectly (Tom)"
    assert f"Open book: Ana and Tom. {reasons}" in told(ana)
    send(ana, Verb.REMATCH)
    profiler_game(parlour, players, [5, 5, 1])
    assert figure(ana, Ladder).note == "This room's best: 11."


def test_the_practice_says_what_ratings_mean_and_what_ends_a_round_while_it_waits(parlour):
    ana = parlour.arrive("Ana").type("p\r")
    run_to(parlour, ana, "voting")
    target = state_of(parlour, ana).phase.round.target
    ana.type(str(target))
    parlour.clock.advance(30)
    assert ana.room.game.round.struck == (), "one key is not final"
    assert "-5: not at all" in ana.page.teaching.tip and "the round ends" in ana.page.teaching.tip
    run_to(parlour, ana.type("\r"), "debrief")
    assert ana.page.teaching.tip.startswith("Striking out the target ends the round")


@pytest.mark.parametrize(
    ("game", "people", "settings", "says"),
    [
        ("profiler", 2, {}, "a point each"),
        ("profiler", 2, {"variant": "challenge"}, "one mistake ends the game"),
        ("caractere", 3, {}, "a point for the team"),
        ("caractere", 4, {}, "answer a personal question"),
        ("caractere", 4, {"work_rules": "yes"}, "Passing is free"),
    ],
)
def test_each_variant_has_its_own_lesson(parlour, game, people, settings, says):
    ana, *_ = begin(parlour, game, people, **settings)
    assert says in " ".join(ana.page.teaching.lesson.steps)
    match = parlour.hub.rooms[ana.room.code].room.match
    assert GAME_PAGES[game].lesson_name(ana.room) == match.game.lesson_name(match.state)


def test_the_reveal_credits_whoever_wrote_the_target(parlour):
    ours = [WriteCard("characters", f"Colleague {number}") for number in range(40)]
    ana, tom = profiler(parlour, 2, cards=ours)
    answer(ana, "rate", "1", "1")
    state = state_of(parlour, ana)
    number = next(
        one.number for one in tom.room.game.round.characters if one.card.id in tom.room.card_authors
    )
    rewrite(parlour, [ana], phase=replace(state.phase, round=replace(state.phase.round, target=number)))
    answer(tom, "vote", str(number))
    run_to(parlour, ana, "debrief")
    ana.size = (45, 20)
    assert "(by Tom) was the target." in " ".join(ana.text.split())


def test_the_table_is_asked_about_a_fact_card_with_the_real_cause(open_parlour):
    deck, *others = load_library(None).decks
    plain = [card for card in deck.cards if card.kind == "phrases" or not card.player]
    facts = [
        Card(f"fact{hour}", "characters", {"en": f"Rose at {hour}"}, player="fact") for hour in range(999)
    ]
    parlour = open_parlour(decks=[replace(deck, cards=(*facts, *plain)), *others])
    ana, tom = begin(parlour, "profiler", 2)
    first, second = (str(one.number) for one in ana.room.game.round.characters if one.card.player)
    ana.type(f"{first}2{second}2\r")
    assert tom.type("\r").page.prompt.startswith(f"Card {second} can't be Tom, who is another card already.")
    for player in (ana, tom):
        player.type("\r")
    assert "One last look" in tom.page.prompt
    assert tom.flow.chat(1)[0].text.endswith("was replaced: Tom is another card already.")


def test_the_reveal_credits_whoever_wrote_the_question_and_not_before(parlour):
    ours = [WriteCard("ego", f"Habit {number}?", ("a", "b", "c")) for number in range(20)]
    ana, *_ = players = begin(parlour, "caractere", cards=ours, work_rules="yes")
    while ana.room.game.question.card.id not in ana.room.card_authors:
        state = state_of(parlour, ana)
        rewrite(parlour, players, question=replace(state.question, second_card=False))
        answer(ana, "decline", "free")
    assert figure(ana, QuestionCard).credit == ""
    assert GAME_PAGES["caractere"].cards_on_table(ana.room.game) == (ana.room.game.question.card,)
    ask(parlour, players, 0, 1, 1)
    ana.size = (40, 16)
    assert (figure(ana, QuestionCard).credit, "(by Tom)" in ana.text) == ("(by Tom)", True)


def test_the_plain_meaning_comes_before_the_rulebooks_word(parlour):
    ana, tom, *_ = begin(parlour, "caractere")
    assert figure(ana, QuestionCard).heading.startswith("About you · EGO")
    assert figure(tom, QuestionCard).heading == "About Ana · EGO"
    assert told(tom)[-1].startswith("Free passes · joks: self, all and others.")
    squares = {square.effect: square.meaning for square in tom.page.figures[0].squares}
    assert (squares["prems"], squares["der"]) == ("up to the leader · PREMS", "back to the last pawn · DER")


def test_a_challenge_is_one_key_in_the_pause_and_asks_nothing_until_someone_waits(parlour):
    _, tom, li, _ = players = begin(parlour, "caractere")
    ask(parlour, players, 1, 1, 0)
    assert (tom.page.prompt, tom.page.default, tom.page.turn.urgent, tom.flow.clock()) == (
        "",
        None,
        False,
        None,
    )
    assert (tom.type("x").page.prompt, tom.flow.clock().seconds_left) == ("Was Ana sincere?", 15)
    assert li.type("c").room.game.phase == "debate"


def test_a_pawn_on_or_near_the_last_test_is_said_to_make_the_move_that_it_makes(parlour):
    ana, *_ = players = begin(parlour, "caractere")
    place(parlour, players, 0, 18, 17, 0)
    ask(parlour, players, 0, 0, 1)
    assert told(ana)[-1] == "Tom and Li knew! Li moves on one square. Tom is at the Last Test already."


def test_a_challenge_in_the_last_test_shows_the_same_count_twice(parlour):
    ana, *partners = players = begin(parlour, "caractere")
    place(parlour, players, 18, 0, 0, 0)
    rewrite(parlour, players, phase=Opening("last"))
    run_to(parlour, ana, "last_answers")
    for partner in partners:
        answer(partner, "answer", "1")
    answer(ana, "guess_all", "1", "2", "2")
    run_to(parlour, ana, "last_chance")
    answer(ana, "contest", partners[1].room.you)
    assert (len(figure(ana, Slots).slots), figure(ana, Slots).right) == (1, 1)
    assert "● ○  1 right, of the 2 needed." in ana.text


def test_a_team_with_no_swaps_left_is_told_just_that(parlour):
    ana, _ = begin(parlour, "caractere", 2)
    for _ in range(3):
        answer(ana, "decline", "jok")
    assert told(ana)[-1] == "Free passes · joks: none. No swaps left."


def test_the_shared_screen_tells_of_a_pass_a_typed_debate_and_a_time_out(parlour):
    ana, tom, *_ = players = begin(parlour, "caractere")
    screen, passed = television(parlour, ana), "Ana passed, and used up a free pass."
    answer(ana, "decline", "jok")
    assert (on_television(screen)[-1], passed in told(tom)) == (passed, False)
    ask(parlour, players, 1, 1, 1)
    assert passed not in on_television(screen)
    tom.type("c")
    for player, line in ((tom, "No way"), (ana, "Ask my sister"), (tom, "I did")):
        finish(player.link.say(line))
    assert on_television(screen)[-2:] == ["Ana: “Ask my sister”", "Tom: “I did”"]
    answer(tom, "rest")
    run_to(parlour, ana, "ballot")
    assert on_television(screen)[-1] == "Time ran out for Ana."


def test_the_shared_screen_tells_of_a_lost_deal_and_the_last_round(parlour):
    ana, *_ = players = profiler(parlour)
    screen = television(parlour, ana)
    run_to(parlour, ana, "dealing")
    assert on_television(screen)[-1].endswith("Ana gave no clues, so the round is dealt again.")
    rewrite(parlour, players, last_call=True)
    assert screen.page.title == "Profiler · last round"
