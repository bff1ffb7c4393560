from tests.engine.caractere.table import MELO, Caractere


def test_the_questioned_player_returns_a_jok_of_the_cards_colour_for_another_of_the_same_kind():
    table = Caractere(at={"ana": MELO})
    table.do("ana", "decline", "jok")
    assert (table.questioned, table.question.card.id, table.joks("ana")) == ("ana", "melo2", ("ego", "duo"))


def test_a_jok_of_another_colour_is_no_use():
    table = Caractere(at={"ana": MELO})
    table.do("ana", "decline", "jok")
    assert table.prompt("ana", "decline").choices == ("back",)
    assert table.refused("ana", "decline", "jok") == "not_a_choice"


def test_a_doubled_key_spends_neither_a_second_jok_nor_three_squares():
    table = Caractere(at={"ana": 6})
    decline = table.answer("ana", "decline", "jok")
    table.apply("ana", decline)
    assert table.refusal("ana", decline) == "too_late"


def test_nobody_declines_after_locking_an_answer():
    table = Caractere()
    table.do("ana", "answer", 1)
    table.do("bob", "guess", 1)
    assert table.asked("decline") == ["cat", "dan"]


def test_guesses_and_what_detectors_paid_on_the_old_question_are_undone():
    table = Caractere(at={"dan": 5}, jokless=["dan"])
    table.do("bob", "guess", 1)
    table.each("decline", cat="jok", dan="back")
    assert (table.joks("cat"), table.squares) == (("melo", "duo"), {"dan": 2})
    table.do("ana", "decline", "jok")
    assert (len(table.joks("cat")), table.squares) == (3, {"dan": 5})
    assert table.asked("guess") == ["bob", "cat", "dan"]


def test_a_detector_who_declines_sits_the_question_out_and_cannot_challenge():
    table = Caractere()
    table.do("bob", "decline", "jok")
    assert (table.prompts("bob"), table.question.card.id) == ((), "ego1")
    table.ask(1, cat=2, dan=2)
    assert (table.asked("challenge"), table.joks("bob")) == (["cat", "dan"], ("melo", "duo"))


def test_going_back_three_ends_the_questioned_players_turn():
    table = Caractere(at={"ana": 7}, jokless=["ana"])
    table.do("ana", "decline", "back")
    assert (table.squares, table.questioned) == ({"ana": 4}, "bob")


def test_going_back_stops_at_the_start_where_a_player_without_the_jok_cannot_decline():
    table = Caractere(at={"ana": 1}, jokless=["ana"])
    table.do("ana", "decline", "back")
    assert (table.squares, table.asked("decline")) == ({}, ["bob", "cat", "dan"])


def test_a_square_reached_by_refusing_gives_only_its_kind_of_question():
    table = Caractere(board="E PREMS D E M D E M LAST", at={"ana": 4, "bob": 6}, jokless=["ana"])
    table.do("ana", "decline", "back")
    for _ in range(2):
        table.pass_to("ana")
        assert (table.squares["ana"], table.question.card.kind) == (1, "melo")


def test_squares_act_again_once_the_pawn_has_moved_on():
    table = Caractere(board="E M +2 E M D E M LAST", at={"ana": 4}, jokless=["ana"])
    table.do("ana", "decline", "back")
    table.ask(1, ana=1).pass_to("ana")
    assert table.squares == {"ana": 4}


def test_running_out_of_time_loses_the_turn_and_is_never_a_refusal():
    table = Caractere(at={"ana": 6, "bob": 6})
    table.do("cat", "decline", "jok")
    table.time_out()
    assert (table.questioned, table.squares) == ("bob", {"ana": 6, "bob": 6})
    assert [len(table.joks(seat)) for seat in table.seats] == [3, 3, 3, 3]


def test_a_player_who_ran_out_of_time_meets_the_same_card_at_their_next_question_of_its_kind():
    table = Caractere()
    table.time_out()
    table.ask(1, ana=1).pass_to("ana")
    assert table.question.card.kind == "melo"
    table.pass_turn()
    table.ask(1, ana=1).ask(1, ana=1).pass_turn()
    assert (table.questioned, table.question.card.id) == ("ana", "ego1")
    table.pass_to("ana")
    assert table.question.card.id != "ego1"
