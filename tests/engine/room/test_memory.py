"""Which cards a room meets, and what it keeps of its games."""

import pytest

from engine.cards import FRIENDS, POINTED, Deck
from engine.room import members
from engine.room.commands import Verb, WriteCard
from engine.room.history import Record
from tests.engine.room.driver import ANA, BO, CY, Table, cards, deck, refused
from tests.engine.room.play import brisk, caractere, finish, profiler, reach


def drawn(table, kind="characters"):
    return [card for card in table.state.drawn if table.state.pack.cards[card].kind == kind]


def test_no_card_comes_twice_until_the_pile_is_through_and_then_the_oldest_first():
    table = profiler("over", decks=(deck(characters=70),))
    seen = drawn(table)
    for _ in range(3):
        table.do(ANA, Verb.REMATCH)
        seen += drawn(finish(table))
    assert len(set(seen[:70])) == 70
    assert seen[70:] == seen[:50]


def test_the_cards_of_an_abandoned_game_count_as_seen():
    table = profiler()
    first = drawn(table)
    table.do(ANA, Verb.END)
    table.do(ANA, Verb.REMATCH)
    assert list(table.state.pack.cards)[39:45] == first


@pytest.mark.parametrize(
    ("settings", "tags"),
    [({}, {FRIENDS}), ({"tone": "pointed"}, {FRIENDS, POINTED}), ({"company": "just_met"}, set())],
)
def test_pointed_cards_are_opt_in_and_those_for_friends_can_be_left_out(settings, tags):
    tagged = (card for tag in (POINTED, FRIENDS) for card in cards("phrases", 2, tag, tags=(tag,)))
    table = profiler(decks=(deck(*tagged),), **settings)
    assert {tag for card in table.state.pack.cards.values() for tag in card.tags} == tags


def test_a_selection_too_small_for_the_game_is_refused_before_it_starts():
    small = Deck(
        "small", {"en": "Small"}, (*cards("characters", 29, "small"), *cards("phrases", 10, "small"))
    )
    table = Table(decks=(deck(), small))
    assert [one.chosen for one in table.view().decks] == [True, False]
    for name in ("small", "test"):
        table.do(ANA, Verb.TOGGLE_DECK, name=name)
    with refused("not_a_choice"):
        table.do(ANA, Verb.TOGGLE_DECK, name="missing")
    with refused("too_few_cards.characters"):
        table.start()
    table.send(BO, WriteCard("characters", "The thirtieth"))
    with_bot = table.fork()
    assert table.start().phase == "dealing"
    with_bot.do(ANA, Verb.ADD_BOT)
    assert with_bot.start().phase == "dealing"


def test_a_deck_that_is_nearly_all_table_cards_still_deals_a_whole_game_without_them():
    table_cards = cards("characters", 1000, "table", player="fact")
    table = profiler("over", decks=(Deck("t", {}, (*table_cards, *plain_cards()), True),), table_cards="no")
    assert len(drawn(table)) == 30
    assert not any(card.startswith("table") for card in drawn(table))


def plain_cards():
    return (*cards("characters", 30, traits={}), *cards("phrases", 10))


@pytest.mark.parametrize("seed", range(3))
def test_a_rooms_own_cards_come_up_early_and_stay_with_the_room(seed):
    table = Table(decks=(deck(characters=400),), seed=seed)
    for number in range(3):
        table.send(BO, WriteCard("characters", f"Colleague {number}"))
    own = {one.card.id for one in table.room.memory.own_cards}
    assert own < set(drawn(table.start()))
    finish(table).do(ANA, Verb.REMATCH)
    assert own.isdisjoint(drawn(table))
    assert table.view().own_card_count == 3


def test_only_its_author_and_the_host_can_read_or_remove_a_card():
    table = Table()
    table.send(BO, WriteCard("phrases", "Hums\x1b in  lifts"))
    (own,) = table.view(BO).own_cards
    assert list(own.card.text.values()) == ["Hums in lifts"]
    assert (table.view(ANA).own_cards, table.view(CY).own_cards) == ((own,), ())
    with refused("not_a_choice"):
        table.do(CY, Verb.REMOVE_CARD, name=own.card.id)
    for seat in (ANA, BO):
        after = table.fork()
        after.do(seat, Verb.REMOVE_CARD, name=own.card.id)
        assert after.view().own_card_count == 0


@pytest.mark.parametrize(
    ("card", "code"),
    [
        (WriteCard("melo", " "), "empty"),
        (WriteCard("melo", "x" * 201), "too_long"),
        (WriteCard("melo", "Who hums?"), "card_exists"),
        (WriteCard("melo", "Who?", ("a", "b", "c")), "not_a_choice"),
        (WriteCard("ego", "Which?", ("a", "b")), "ego_choices"),
        (WriteCard("ego", "Which?", ("a", "b", "A")), "ego_choices"),
    ],
)
def test_a_card_that_could_not_be_played_is_refused(card, code):
    table = Table()
    table.send(ANA, WriteCard("melo", "Who hums?"))
    with refused(code):
        table.send(BO, card)


def test_history_keeps_scores_of_whole_games_only():
    table = profiler("over")
    table.do(ANA, Verb.REMATCH)
    reach(table, "cleared").do(ANA, Verb.END)
    assert table.view().history == {"profiler": Record(1, {"classic": (1,)}, {"classic": 1})}


def test_once_a_game_is_closed_only_tallies_are_kept():
    def planting(state, seat, prompt):
        if prompt.text_limit:
            return ("planted" if prompt.kind == "answer" else "other",)
        return (
            ("no",) * len(prompt.parts)
            if prompt.kind in ("judge", "overrule")
            else brisk(state, seat, prompt)
        )

    table = reach(caractere(), "over", planting)
    assert "planted" in repr(table.room)
    winner = table.state.phase.winner
    table.do(ANA, Verb.CLOSE)
    assert "planted" not in repr(table.room)
    record = table.view().history["caractere"]
    assert (record.wins, bool(record.readings)) == ({winner: 1}, True)


@pytest.mark.parametrize("phase", ["scored", "over"])
def test_erasing_a_player_leaves_no_name_key_card_or_tally(phase):
    table = reach(caractere(), phase)
    table.send(CY, WriteCard("melo", "Who wrote this?"))
    table.settle(members.recognise(table.room, CY, "a key"))
    table.settle(members.erase(table.room, CY))
    finish(table).do(ANA, Verb.CLOSE)
    assert not any(trace in repr(table.room) for trace in ("'Cy'", "a key", "Who wrote this?"))
    assert table.room.memory.history["caractere"].readings
    assert repr(CY) not in repr(table.room.memory.history)
    assert members.named(table.room, "") is None
    with refused("no_such_player"):
        table.connect(CY)
    assert table.arrive("Cy") != CY
