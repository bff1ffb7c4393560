"""What sets one bot apart from another: its lines, its temper and its point of view."""

from collections import Counter
from dataclasses import replace

import pytest

from decks.personalities import load_cast
from engine.actions import YES
from engine.caractere.game import CARACTERE
from engine.cards import ALIKE, FRIENDS, OPPOSITE, POINTED, Choice
from tests.engine.caractere.table import DUO, LAST, Caractere
from tests.engine.packs import card, ego

CAST = load_cast()
BOTS = ("bob", "cat", "dan")
BOLD_OR_NOT = card(
    "ego", "dare", choices=tuple(Choice({"en": str(weight)}, {"bold": weight}) for weight in (3, -3, -2))
)


def moves(table, seat, times=200, **personalities):
    """Its move under many seeds. Bots that are not named are Odile."""
    bots = {bot: CAST.named(personalities.get(bot, "odile")) for bot in table.state.ring.bots}
    view, prompts = table.view(seat), table.prompts(seat)
    return [CARACTERE.think(view, prompts, CAST.mind(seat, bots, "en", seed)) for seed in range(times)]


def of_kind(kind, made):
    return [move for move in made if move and move.answer.prompt.endswith(f":{kind}")]


def scored(*top, answer=1, **guesses):
    table = Caractere(4, *top, bots=BOTS, first="bob")
    table.do("bob", "answer", answer)
    table.each("guess", **guesses)
    while table.phase != "scored":
        table.time_out()
    return table


@pytest.mark.parametrize(("seat", "occasion"), [("cat", "knew_it"), ("dan", "missed")])
def test_now_and_then_a_bot_remarks_on_an_answer_in_its_own_words_within_the_beat(seat, occasion):
    table = scored(cat=1, dan=2)
    remarks = of_kind("remark", moves(table, seat, **{seat: "sigrid"}))
    assert 5 < len(remarks) < 40
    assert all(move.says.params["line"] in CAST.named("sigrid").lines[occasion] for move in remarks)
    assert all(move.delay < table.timer.seconds for move in remarks)


def test_one_remark_at_most_is_made_on_an_answer_and_it_takes_no_time():
    table = scored(cat=1, dan=2)
    timer = table.timer
    table.do("cat", "remark", "knew_it")
    assert (table.asked("remark"), table.timer) == ([], timer)


def test_a_bot_never_makes_the_same_remark_twice_in_a_game():
    table = scored(cat=1)
    first = moves(table, "cat")
    table.state = replace(table.state, remarks={"cat": ("knew_it",)})
    pairs = [(one, two) for one, two in zip(first, moves(table, "cat"), strict=True) if one]
    assert pairs and all(one.says != two.says for one, two in pairs)
    table.state = replace(table.state, remarks={"cat": ("knew_it",) * 2})
    assert not any(moves(table, "cat"))


def test_a_bot_that_passes_the_last_test_says_so_before_the_game_ends():
    table = Caractere(at={"ana": LAST}, bots=("ana",))
    table.everyone("answer", 1)
    table.do("ana", "guess_all", 1, 1, 2)
    for _ in range(3):
        assert table.asked("remark") == []
        table.time_out()
    (move,) = moves(table, "ana", 1, ana="viktor")
    assert move.says.params["line"] in CAST.named("viktor").lines["winning"]


def test_a_bot_with_a_temper_sometimes_challenges_an_answer_that_is_out_of_character():
    def challenges(answer, guess, doubter):
        table = scored(BOLD_OR_NOT, answer=answer, cat=guess)
        return len(of_kind("bot_challenge", moves(table, "cat", bob="bruno", cat=doubter)))

    assert 20 < challenges(2, 1, "viktor") < 80
    assert challenges(1, 2, "viktor") == challenges(2, 1, "amara") == 0


def test_a_bot_may_challenge_only_where_no_person_can():
    assert scored(ana=2, cat=2).asked("bot_challenge") == []
    table = scored(ana=1, cat=2)
    assert table.timer.kind == "beat"
    table.do("cat", "bot_challenge")
    assert (table.view().challenge.challenger, table.view().challenge.defender) == ("cat", "bob")
    (defence,) = moves(table, "bob", 1, bob="milo")
    assert defence.says.params["line"] in CAST.named("milo").lines["defending"]


@pytest.mark.parametrize(("voter", "side"), [("amara", "ana"), ("viktor", "bob")])
def test_only_an_unkind_bot_sides_with_another_against_a_person(voter, side):
    table = Caractere(4, BOLD_OR_NOT, bots=BOTS)
    table.state = replace(table.state, tally=table.state.tally.heard("ana", BOLD_OR_NOT, "1"))
    table.do("ana", "answer", 3)
    table.do("bob", "guess", 1)
    while table.phase != "scored":
        table.time_out()
    table.do("bob", "bot_challenge", YES)
    table.everyone("rest")
    assert moves(table, "cat", 1, cat=voter)[0].answer.values == (side,)


def test_a_reserved_bot_sometimes_declines_and_a_kind_one_only_a_pointed_card():
    def declines(personality, *tags, **options):
        table = Caractere(4, ego("asked", tags=tags), bots=("ana",), **options)
        assert "ana" not in table.silenced()
        return len(of_kind("decline", moves(table, "ana", ana=personality)))

    assert 5 < declines("sigrid") < 40
    assert 15 < declines("amara", POINTED) < 60
    assert declines("amara") == declines("lola", POINTED) == 0
    assert declines("sigrid", at={"ana": 3}, jokless=("ana",)) == 0


def favourite(answerer, *tags, traits=None):
    duo = card("duo", "who", traits=traits or {"modern": 0.1}, tags=tags)
    table = Caractere(4, duo, at={"ana": DUO}, bots=("ana", *BOTS))
    made = of_kind("answer", moves(table, "ana", 20, ana=answerer, bob="bruno", cat="amara", dan="milo"))
    return Counter(move.answer.values[0] for move in made).most_common(1)[0][0]


def test_on_duo_cards_who_is_like_a_bot_or_unlike_it_depends_on_the_bot():
    assert [favourite(bot, ALIKE) for bot in ("viktor", "odile")] == ["bob", "dan"]
    assert [favourite(bot, OPPOSITE) for bot in ("viktor", "odile")] == ["cat", "bob"]


def test_on_other_duo_cards_taste_decides_only_where_the_card_does_not():
    assert favourite("viktor") != favourite("odile")
    assert favourite("viktor", traits={"brainy": 3}) == favourite("odile", traits={"brainy": 3}) == "dan"


@pytest.mark.parametrize(("at", "bot"), [({}, "ana"), ({"ana": LAST}, "cat")], ids=["turn", "last test"])
def test_a_bot_is_never_asked_about_a_shared_past(at, bot):
    past = ego("past", tags=(FRIENDS,))
    assert Caractere(4, past, at=at).question.card == past
    assert Caractere(4, past, at=at, bots=(bot,)).question.card != past
    assert not CARACTERE.suits_bots(past)
