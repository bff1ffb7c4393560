from collections import Counter
from dataclasses import replace

import pytest

from engine.actions import Answer, Signal
from engine.cards import FLIPPANT, OBSCURE, SOLEMN
from tests.engine.packs import card, cards, table_card
from tests.engine.profiler.table import Profiler

FACT = table_card("fact")


def test_the_host_may_name_the_first_player_and_otherwise_it_is_drawn():
    assert Profiler(first="cat").profiler == "cat"
    assert {Profiler(first=None, seed=seed).profiler for seed in range(30)} == {"ana", "bob", "cat", "dan"}


def test_a_round_deals_six_characters_face_up_numbered_from_one():
    table = Profiler()
    assert [one.number for one in table.round.characters] == [1, 2, 3, 4, 5, 6]
    assert len(set(table.cards)) == 6


def test_a_replaced_character_gives_its_place_to_a_fresh_one():
    table = Profiler()
    before = table.cards
    table.do("bob", "replace", before[2])
    assert table.cards == [*before[:2], "character7", *before[3:]]


def test_each_player_may_replace_two_cards_a_deal():
    table = Profiler()
    for _ in range(2):
        table.do("bob", "replace", table.cards[0])
    assert table.asked("replace") == ["ana", "cat", "dan"]
    table.play_round()
    assert table.view("bob").swaps_left == 2


def test_a_doubled_replacement_costs_one_card_only():
    table = Profiler()
    answer = table.answer("bob", "replace", table.cards[0])
    table.apply("bob", answer)
    assert table.refusal("bob", answer) == "not_a_choice"


def test_no_card_is_replaced_once_the_target_is_drawn():
    table = Profiler()
    late = table.answer("bob", "replace", table.cards[0])
    assert table.rating().refusal("bob", late) == "too_late"


def test_the_target_is_drawn_when_all_are_ready():
    table = Profiler()
    for seat in table.seats:
        assert table.target is None
        table.do(seat, "ready")
    assert table.target


def test_the_target_is_drawn_when_time_runs_out():
    table = Profiler()
    table.time_out()
    assert table.target


def test_everyone_gets_to_see_a_replacement_before_the_target_is_drawn():
    table = Profiler()
    table.do("ana", "ready")
    table.do("bob", "replace", table.cards[0])
    assert table.asked("ready") == list(table.seats)


@pytest.mark.parametrize(("variant", "rounds", "characters"), [("classic", 0, 6), ("challenge", 1, 7)])
def test_the_target_is_drawn_uniformly_among_all_the_characters(variant, rounds, characters):
    table = Profiler(2, variant=variant)
    for _ in range(rounds):
        table.play_round()
    dealt, targets = table.state, Counter()
    for seed in range(100 * characters):
        table.state = replace(dealt, seed=seed)
        targets[table.rating().target] += 1
    assert sorted(targets) == list(range(1, characters + 1))
    assert all(70 < count < 130 for count in targets.values())


def test_only_the_profiler_sees_the_target():
    table = Profiler().voting()
    assert [seat for seat in (*table.seats, None) if table.view(seat).round.target] == ["ana"]


def test_seat_cards_resolve_to_a_name_by_themselves():
    assert Profiler(4, table_card("left"), table_card("right")).players == {"left": "bob", "right": "dan"}
    assert Profiler(4, table_card("profiler")).players == {"profiler": "ana"}


def test_a_deal_has_at_most_two_table_cards():
    assert len(Profiler(4, *map(table_card, ("left", "right", "profiler", "fact"))).players) == 2


def test_two_seat_cards_never_mean_the_same_player():
    assert Profiler(2, table_card("left"), table_card("right")).players == {"left": "bob"}


def test_a_table_card_can_be_replaced_among_strangers():
    table = Profiler(4, table_card("left"))
    table.do("cat", "replace", "left")
    assert table.players == {}


def test_a_fact_card_goes_to_the_player_whom_most_name():
    table = Profiler(4, FACT)
    for seat, named in {"ana": "dan", "bob": "cat", "cat": "dan"}.items():
        table.do(seat, "name", named)
    assert table.rating().players == {"fact": "dan"}


@pytest.mark.parametrize("names", [{}, {"ana": "dan", "bob": "cat"}], ids=["no vote", "tie"])
def test_a_fact_card_is_replaced_on_a_tie_or_with_no_vote(names):
    table = Profiler(4, FACT)
    for seat, named in names.items():
        table.do(seat, "name", named)
    assert table.rating().players == {}
    assert len(set(table.cards)) == 6


@pytest.mark.parametrize("other", [table_card("left"), table_card("fact", "other fact")])
def test_of_two_table_cards_that_turn_out_to_mean_the_same_player_one_is_replaced(other):
    table = Profiler(4, FACT, other)
    for prompt in table.prompts("ana"):
        if prompt.kind == "name":
            table.apply("ana", Answer(prompt.id, ("bob",)))
    assert list(table.rating().players.values()) == ["bob"]


def test_a_table_cards_name_stays_for_the_round():
    table = Profiler(4, table_card("left")).voting()
    table.apply("bob", Signal.LEFT)
    assert table.players == {"left": "bob"}


def test_table_cards_can_be_switched_off():
    assert Profiler(4, table_card("left"), FACT, table_cards="no").players == {}


@pytest.mark.parametrize(
    ("bots", "dealt"), [(("ana",), False), (("bob", "cat"), False), (("bob",), True), ((), True)]
)
def test_cards_without_traits_stay_out_of_rounds_that_depend_on_a_bot(bots, dealt):
    unrated = (card("characters", "stranger"), table_card("left"), card("phrases", "riddle"))
    table = Profiler(3, *unrated, bots=bots).rating()
    on_table = [*table.cards, *(phrase.id for phrase in table.round.phrases)]
    assert [one.id in on_table for one in unrated] == [dealt] * 3


def test_cards_without_traits_go_when_the_last_person_guessing_does_before_the_draw():
    table = Profiler(3, card("characters", "stranger"), table_card("left"), bots=("cat",))
    table.apply("bob", Signal.LEFT)
    assert all(one.card.readable for one in table.round.characters)


@pytest.mark.parametrize("one_table", [False, True])
def test_the_card_that_stands_in_for_an_unnamed_fact_card_can_be_replaced(one_table):
    table = Profiler(4, FACT, one_table=one_table)
    table.everyone("ready")
    table.everyone("ready")
    assert (table.phase, table.view().stand_ins, table.target) == ("dealing", (1,), None)
    stand_in = table.cards[0]
    table.do("ana", "replace", stand_in)
    assert stand_in not in table.rating().cards
    assert table.target


def test_the_look_at_a_stand_in_is_short_and_starts_again_with_a_replacement():
    table = Profiler(4, FACT)
    table.time_out()
    table.time_out()
    first = table.timer
    table.do("bob", "replace", table.cards[0])
    assert (first.kind, first.seconds, table.timer.kind) == ("countdown", 15, "countdown")
    assert table.timer.id != first.id
    table.time_out()
    assert table.phase == "rating"


def test_a_fact_card_that_was_named_keeps_its_player_through_that_look():
    table = Profiler(4, FACT, table_card("fact", "other fact"))
    table.do("ana", "name", "dan")
    table.everyone("ready")
    table.everyone("ready")
    assert (table.view().stand_ins, table.asked("name")) == ((2,), [])
    assert table.rating().players == {"fact": "dan"}


def test_with_no_replacement_left_there_is_nothing_to_look_again_for():
    table = Profiler(2, FACT)
    for seat in table.seats * 2:
        table.do(seat, "replace", table.cards[1])
    table.everyone("ready")
    table.everyone("ready")
    assert table.phase == "rating"


@pytest.mark.parametrize(
    ("names", "fate", "players"),
    [
        ({}, "unnamed", ()),
        ({"ana": "dan", "bob": "cat"}, "tied", ("dan", "cat")),
        ({"ana": "bob"}, "taken", ("bob",)),
    ],
)
def test_the_table_is_asked_before_a_fact_card_goes_and_is_told_the_real_cause(names, fate, players):
    table = Profiler(4, FACT, table_card("left"))
    for seat, named in names.items():
        table.do(seat, "name", named)
    table.everyone("ready")
    assert (table.cards[0], table.view().unsettled) == ("fact", ((1, fate, players),))
    table.time_out()
    assert ("fact" in table.cards, table.codes) == (False, [f"profiler.fact_replaced.{fate}"])


def test_a_fact_card_that_is_named_at_the_last_chance_stays():
    table = Profiler(4, FACT)
    table.everyone("ready")
    table.do("bob", "name", "dan")
    table.everyone("ready")
    assert (table.phase, table.players) == ("rating", {"fact": "dan"})


@pytest.mark.parametrize("variant", ["classic", "challenge"])
def test_a_deal_has_one_obscure_character_at_most_and_a_replacement_is_never_one(variant):
    unknowns = [card("characters", f"unknown{number}", tags=(OBSCURE,)) for number in range(20)]
    table = Profiler(4, *unknowns, variant=variant)

    def obscure():
        return [card for card in table.cards if card.startswith("unknown")]

    for _ in range(3):
        table.do("bob", "replace", table.cards[-1])
        (unknown,) = obscure()
        table.do("bob", "replace", unknown)
        assert obscure() == []
        table.play_round()


@pytest.mark.parametrize(
    ("gentle", "tags", "jokes"), [(True, (SOLEMN,), 0), (False, (SOLEMN,), 2), (True, (), 2)]
)
def test_a_gentle_game_has_no_flippant_phrase_with_a_solemn_character_on_the_table(gentle, tags, jokes):
    flippant = [replace(phrase, id=f"joke {phrase.id}") for phrase in cards("phrases", 2, tags=(FLIPPANT,))]
    table = Profiler(4, card("characters", "hero", tags=tags), *flippant, gentle=gentle).rating()
    assert sum(FLIPPANT in phrase.tags for phrase in table.round.phrases) == jokes
