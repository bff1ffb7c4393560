import pytest

from engine.actions import NO, YES, Signal
from tests.engine.caractere.table import DUO, Caractere
from tests.engine.packs import adjective


def adjectives(seats=4, **options):
    return Caractere(seats, adjective(), at={"ana": DUO}, **options)


def hits(table):
    assert table.phase == "truth"
    return table.question.hits


@pytest.mark.parametrize(
    ("text", "code"), [("", "empty"), (" \t\u200b", "empty"), ("\x1b", "empty"), ("x" * 25, "too_long")]
)
def test_an_empty_or_over_long_adjective_is_refused(text, code):
    table = adjectives()
    assert table.refused("ana", "answer", text) == table.refused("bob", "guess", text) == code


def test_guesses_equal_but_for_case_accents_and_spaces_are_right_at_once():
    table = adjectives().ask("Têtu", bob="tetu", cat=" TÊTU ", dan="te tu")
    assert (table.questioned, table.squares) == ("bob", {"ana": DUO, "bob": 1, "cat": 1, "dan": 1})


def test_the_questioned_player_judges_the_rest_before_their_authors_are_shown():
    table = adjectives(5).ask("kind", bob="nice", cat="kind", dan="bold", eve="NICE")
    assert [word.lower() for word in table.prompt("ana", "judge").parts] == ["bold", "nice"]
    assert table.view("ana").question.guesses == {}
    table.do("ana", "judge", NO, YES)
    assert table.question.guesses["dan"] == "bold"
    table.time_out()
    assert hits(table) == ("bob", "cat", "eve")


def test_guessing_in_turn_the_authors_are_known_while_judging():
    table = adjectives(guessing="in_turn").ask("kind", bob="nice")
    assert (table.phase, table.view("ana").question.guesses) == ("judging", {"bob": "nice"})


def test_nobody_votes_on_their_own_guess():
    table = adjectives().ask("kind", bob="nice", cat="Nice", dan="kind")
    table.do("ana", "judge", NO)
    assert table.asked("overrule") == ["dan"]


@pytest.mark.parametrize(("judged", "against"), [(YES, NO), (NO, YES)])
@pytest.mark.parametrize(("objectors", "overruled"), [(1, False), (2, False), (3, True)])
def test_a_majority_of_the_other_detectors_overrules_a_judgement_once(judged, against, objectors, overruled):
    table = adjectives(6).ask("kind", bob="nice")
    table.do("ana", "judge", judged)
    for seat in ("cat", "dan", "eve", "fay")[:objectors]:
        table.do(seat, "overrule", against)
    table.time_out()
    assert ("bob" in hits(table)) == ((against if overruled else judged) == YES)


@pytest.mark.parametrize("signal", [Signal.TIMEOUT, Signal.AWAY])
@pytest.mark.parametrize(("cat", "accepted"), [(YES, ("bob",)), (NO, ())])
def test_guesses_left_unjudged_go_to_the_vote_and_a_tie_accepts_them(signal, cat, accepted):
    table = adjectives().ask("kind", bob="nice")
    table.apply("ana", signal)
    table.each("overrule", cat=cat, dan=NO)
    assert hits(table) == accepted


def test_bots_never_overrule_a_persons_judgement():
    table = adjectives(bots=("bob", "cat", "dan")).ask("kind", bob="nice")
    table.do("ana", "judge", NO)
    assert hits(table) == ()


@pytest.mark.parametrize(("author", "judges"), [("cat", ["bob"]), ("bob", ["cat", "dan"])])
def test_a_bots_synonyms_are_judged_by_people_whenever_any_may(author, judges):
    table = adjectives(bots=("ana", "cat", "dan")).ask("kind", **{author: "nice"})
    assert table.asked("overrule") == judges


def test_round_one_terminal_one_entry_overrules_for_the_table():
    table = adjectives(one_table=True).ask("kind", bob="nice", cat="kind", dan="kind")
    table.do("ana", "judge", NO)
    (voice,) = table.asked("overrule")
    table.do(voice, "overrule", YES)
    assert hits(table) == ("bob", "cat", "dan")


@pytest.mark.parametrize(
    ("language", "answer", "guess", "same"),
    [("de", "müde", "Muede", True), ("de", "schön", "schon", False), ("es", "ñoño", "nono", False)],
)
def test_spellings_are_compared_in_the_rooms_language(language, answer, guess, same):
    table = Caractere(4, adjective(), at={"ana": DUO}, language=language).ask(answer, bob=guess)
    assert ("bob" in table.squares, table.phase == "judging") == (same, not same)


def test_where_nobody_judges_or_votes_only_equal_words_count():
    table = Caractere(4, adjective(), at={"ana": DUO}).ask("kind", bob="Kind", cat="purple", dan="nice")
    table.time_out()
    table.time_out()
    assert table.question.hits == ("bob",)
