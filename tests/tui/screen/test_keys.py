"""What the keyboard and the mouse do."""

import pytest

from engine.caractere.state import Pawn
from tests.inprocess import finish
from tests.tui.tour import MORE_NAMES, NAMES, rewrite, state_of
from tui.screen import keyboard


def deal(parlour):
    """The Profiler, who is about to rate, and the two guessers."""
    players = parlour.gather("Ana", "Tom", "Li")
    players[0].type("33s")
    for player in players:
        player.type("\r")
    return sorted(players, key=lambda player: not player.page.scale)


@pytest.fixture
def voting(parlour):
    players = deal(parlour)
    players[0].type("1\r2\r")
    return players


def votes(player):
    return list(player.room.game.vote.votes.values())


@pytest.mark.parametrize("keys", [["3"], ['"'], ["down", "down", "down", "enter"]])
def test_a_digit_an_azerty_key_and_the_arrows_all_vote(voting, keys):
    assert votes(voting[1].press(*keys)) == [3]


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("3", 3),
        ("-3", -3),
        ("3-", -3),
        ("-34", 4),
        ("-3+", 3),
        ("-0", 0),
        ("-(", -5),
        ("à", 0),
        (["left"] * 9, -5),
    ],
)
def test_a_rating_is_typed_or_moved_to(parlour, keys, value):
    profiler = deal(parlour)[0]
    profiler.press(*keys).type("\r0\r")
    assert profiler.room.game.round.values == (value, 0)


def test_a_rating_is_locked_only_by_enter_on_a_chosen_value(parlour):
    profiler = deal(parlour)[0]
    profiler.type("\r\r2\r\r\r4")
    assert profiler.room.game.phase == "rating"
    profiler.type("\x1b\x1b-1\r5\r")
    assert profiler.room.game.round.values == (-1, 5)


def test_keys_typed_into_chat_play_no_move(voting):
    _, guesser, other = voting
    guesser.type("t3 or 4, c?\r2")
    assert votes(guesser) == []
    assert "3 or 4, c?" in other.text
    assert votes(guesser.type("\x1b2")) == [2]


def test_a_prompt_that_arrives_mid_sentence_takes_neither_focus_nor_text(parlour):
    profiler, guesser, other = deal(parlour)
    guesser.type("tI bet on ")
    profiler.type("1\r2\r")
    guesser.type("4\r")
    assert votes(guesser) == []
    assert "I bet on 4" in other.text


def test_refused_chat_is_kept_for_later(voting):
    profiler, guesser, _ = voting
    profiler.type("tit is 3\r")
    assert profiler.flow.message == profiler.flow.words("refusal.silenced.profiler")
    assert profiler.keyboard.chat.text == "it is 3"
    assert "it is 3" not in guesser.text


def test_a_doubled_key_does_not_answer_the_page_that_it_brought_up(parlour):
    alone = parlour.arrive("Ana").type("p\r")
    while alone.room.game.phase != "voting":
        parlour.clock.next()
    alone.type(str(state_of(parlour, alone).phase.round.target) + "\r")
    while not alone.page.default:
        parlour.clock.next()
    finish(alone.keyboard.press("enter", None, 1000))
    finish(alone.keyboard.press("enter", None, 1000 + keyboard.REPEAT_SECONDS / 2))
    assert alone.room.game.phase == "dealing"
    finish(alone.keyboard.press("enter", None, 1001))
    assert alone.room.game.phase == "rating"


def test_a_card_that_is_not_on_offer_gets_a_message_and_changes_nothing(voting):
    guesser = voting[1].type("9")
    assert guesser.flow.words("refusal.not_a_choice") in guesser.text
    assert votes(guesser) == []


def test_ctrl_c_offers_a_way_out_even_mid_sentence_and_quits_the_second_time(voting):
    guesser = voting[1].type("thalf\x03")
    assert guesser.flow.words("quit.prompt") in guesser.text
    assert guesser.type("n").keyboard.chat.text == "half"
    assert guesser.type("\x03\x03").link.update().stage == "closed"


def test_a_paste_goes_into_a_field_as_one_line_and_nowhere_else(voting):
    guesser = voting[1]
    finish(guesser.keyboard.paste("3\rmzy"))
    assert votes(guesser) == []
    finish(guesser.type("t").keyboard.paste("one\ntwo\x1b[2J"))
    assert guesser.keyboard.chat.text == "one two[2J"


def test_editing_steps_over_accents_and_joined_emoji(voting):
    guesser = voting[1].type("tab e\u0301👩\u200d🚀").press("backspace", "left", "x", "home", "delete")
    assert guesser.keyboard.chat.text == "b xe\u0301"


def click_on(player, text):
    target = next(span.target for row in player.rows for span in row if text in span.text and span.target)
    finish(player.keyboard.click(target, 0))


def test_a_click_on_a_card_votes_for_it(voting):
    click_on(voting[1], "5 ")
    assert votes(voting[1]) == [5]


def test_a_settings_value_is_picked_by_its_number_the_arrows_or_a_click(parlour):
    (ana,) = parlour.gather("Ana")
    pace = ana.type("3").page.find("pace")
    first, second, third = (value.label for value in pace.values)
    assert ana.type(str(pace.number)).page.find("pace").value == second
    assert ana.press(*["down"] * pace.number, "left").page.find("pace").value == first
    click_on(ana, third)
    assert ana.page.find("pace").value == third


def test_each_of_twenty_choices_is_reached_by_its_number(open_parlour):
    host, *_ = open_parlour(max_per_address=20).gather(*NAMES, *MORE_NAMES)
    for choice in host.type("mw").page.choices:
        assert choice.label in host.text
        host.type(str(choice.number) + "\r" * (choice.number <= 2))
        assert host.page.title == choice.label
        host.type("\x1b")
    assert choice.number == 20


@pytest.mark.parametrize("key", ["ь", "Ь", "μ"])
def test_a_letter_on_a_cyrillic_or_greek_keyboard_does_what_the_key_in_its_place_does(parlour, key):
    assert parlour.gather("Ana")[0].type(key).page.id == "menu"


def test_a_letter_of_another_script_gets_a_hint(parlour):
    (ana,) = parlour.gather("Ana")
    assert ana.type("ש").flow.message == ana.flow.words("other_script")
    assert ana.type("ñ").flow.message == ""


def test_a_pasted_list_goes_whole_to_a_field_that_takes_one(parlour):
    (ana,) = parlour.gather("Ana")
    finish(ana.type("cp1").keyboard.paste("A lighthouse keeper\rMy dentist\r\nA yeti\n"))
    assert ana.page.figures[0].lines == ("A lighthouse keeper", "My dentist", "A yeti")


@pytest.mark.parametrize("by_click", [False, True])
def test_going_on_from_a_typed_list_keeps_the_line_that_is_still_in_the_box(parlour, by_click):
    (ana,) = parlour.gather("Ana")
    ana.type("cp1My dentist\rA yeti")
    finish(ana.keyboard.click("preview", 99)) if by_click else ana.type("\t")
    assert ana.page.figures[0].lines == ("My dentist", "A yeti")
    assert ana.type("\x1b\t").page.figures[0].lines == ("My dentist", "A yeti")


def test_tab_ends_a_sentence_so_the_next_letter_is_a_command(parlour):
    (ana,) = parlour.gather("Ana")
    assert ana.type("cp1A yeti\ty").room.own_card_count == 1


def test_on_a_shared_device_tab_changes_who_speaks(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("aJo\r")
    while not ana.page.table.shown:
        ana.type("\x1b")
    ana.type("t\thello\r")
    assert "Jo" in ana.text.splitlines()[-1]
    assert "Jo: hello" in tom.text


def test_a_window_that_is_too_small_says_what_is_needed_and_loses_nothing(voting):
    guesser = voting[1].type("thalf a sente")
    guesser.size = (30, 10)
    assert "40x16" in guesser.text
    guesser.size = (45, 20)
    assert "half a sente" in guesser.text


def test_going_back_three_squares_asks_first(parlour):
    players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    players[0].type("1s")
    state = state_of(parlour, players[0])
    detector = next(player for player in players if player.room.you != state.questioned)
    rewrite(parlour, players, pawns={**state.pawns, detector.room.you: Pawn(5, ())})

    def square():
        return state_of(parlour, detector).pawns[detector.room.you].square

    assert detector.flow.words("caractere.decline.back", squares=3) in detector.type("d").text.lower()
    detector.type("n")
    assert square() == 5
    detector.type("dy")
    assert square() == 2


def caractere(parlour):
    """The host, and a Detector who is not the host."""
    players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    players[0].type("1381f\x1bs")
    return players[:2]


def test_the_rest_of_a_sentence_whose_field_has_gone_runs_no_command(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("3381f\x1bs\r")
    tom.type("\r")
    ana.type("1\r1\reWell, ")
    tom.type(str(state_of(parlour, ana).phase.round.target))
    while ana.room.game.phase != "debrief":
        parlour.clock.next()
    assert ana.page.status == ana.flow.words("table.your_move")
    while ana.room.game.phase != "dealing":
        parlour.clock.next()
    ana.type("maybe they")
    assert ana.flow.words("table.field_gone") in ana.text
    assert ana.type("\r").room.game.ready == ()
    assert ana.type("\r").room.game.ready == (ana.room.you,)


def test_chat_typed_while_being_removed_runs_no_command_and_stays_out_of_the_next_room(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    tom.type("tso ")
    ana.type("mw2ry")
    assert tom.type("queue").link.update().stage == "home"
    assert tom.type("\x1bnt").keyboard.chat.text == ""


def test_a_confirmation_lapses_with_its_question(parlour):
    ana, tom = caractere(parlour)
    assert not tom.type("d").page.table.shown
    ana.type("dy")
    assert tom.page.table.shown
    tom.type("y")
    assert len(state_of(parlour, tom).pawns[tom.room.you].joks) == 3


def test_a_pause_keeps_the_first_rating(parlour):
    profiler, *guessers = deal(parlour)
    (host,) = [one for one in guessers if one.room.controller == one.room.you]
    profiler.type("-4\r")
    assert host.type("mp").room.paused
    assert not profiler.page.scale
    host.type("p")
    assert profiler.type("2\r").room.game.round.values == (-4, 2)
