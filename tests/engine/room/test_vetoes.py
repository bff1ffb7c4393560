"""Leaving a card out of a room, and the room's own cards coming up."""

import pytest

from decks.library import load_library
from engine.cards import Card, Deck
from engine.room import members, piles, vetoes
from engine.room.commands import Verb, WriteCard
from tests.engine.room.driver import ANA, BO, CY, Table, deck, refused
from tests.engine.room.play import finish, profiler

CARD = "characters0"


def test_a_card_stays_out_until_whoever_asked_or_the_host_puts_it_back_and_nobody_is_told():
    table = Table(3)
    told = len(table.log)
    table.do(BO, Verb.LEAVE_OUT, name=CARD)
    assert len(table.log) == told
    assert [table.view(seat).vetoes for seat in (ANA, BO, CY, None)] == [
        *({CARD: may} for may in (True, True, False)),
        {},
    ]
    assert CARD not in table.fork().start().state.pack.cards
    with refused("not_your_veto"):
        table.do(CY, Verb.PUT_BACK, name=CARD)
    for seat in (ANA, BO):
        back = table.fork()
        back.do(seat, Verb.PUT_BACK, name=CARD)
        assert CARD in back.start().state.pack.cards


def test_a_veto_outlasts_its_makers_profile():
    table = Table(3)
    table.do(BO, Verb.LEAVE_OUT, name=CARD)
    table.settle(members.erase(table.room, BO))
    assert [(veto.card, veto.by) for veto in table.room.memory.vetoes] == [(CARD, "")]


def test_a_veto_in_a_game_changes_nobody_elses_view_and_leaves_the_round_alone():
    table = profiler("voting")
    target = table.state.drawn[0]
    before = [table.view(seat) for seat in (BO, CY, None)], table.view(ANA).game
    table.do(ANA, Verb.LEAVE_OUT, name=target)
    assert ([table.view(seat) for seat in (BO, CY, None)], table.view(ANA).game) == before
    finish(table).do(ANA, Verb.REMATCH)
    assert target not in table.state.pack.cards


def test_a_card_that_is_left_out_takes_its_twin_in_another_deck_with_it():
    twin = Card("twin", "characters", {"en": "CHARACTERS 0!"})
    table = Table(3, decks=(deck(), Deck("more", {"en": "More"}, (twin,))))
    table.do(ANA, Verb.TOGGLE_DECK, name="more")
    table.do(BO, Verb.LEAVE_OUT, name="twin")
    assert {CARD, "twin"}.isdisjoint(table.start().state.pack.cards)


def test_someone_elses_unplayed_card_can_be_neither_seen_nor_left_out():
    table = Table(3)
    table.send(CY, WriteCard("characters", "Our first boss"))
    (written,) = table.room.memory.own_cards
    assert not table.view(BO).own_cards
    with refused("not_a_choice"):
        table.do(BO, Verb.LEAVE_OUT, name=written.card.id)
    finish(table.start()).do(ANA, Verb.CLOSE)
    assert table.view(BO).own_cards == (written,)
    table.do(BO, Verb.LEAVE_OUT, name=written.card.id)


def test_the_room_can_tell_when_too_few_cards_are_left():
    table = Table(3, decks=(deck(characters=30),))
    assert piles.shortage(table.room, table.world) is None
    table.do(BO, Verb.LEAVE_OUT, name=CARD)
    assert piles.shortage(table.room, table.world).params == {"has": 29, "needs": 30}


def test_one_member_can_leave_out_only_so_many(monkeypatch):
    monkeypatch.setattr(vetoes, "MAX_VETOES_EACH", 1)
    table = Table(2)
    table.do(BO, Verb.LEAVE_OUT, name=CARD)
    with refused("too_many_left_out"):
        table.do(BO, Verb.LEAVE_OUT, name="characters1")


@pytest.mark.parametrize("bots", [0, 2])
@pytest.mark.parametrize("seed", range(3))
def test_characters_written_in_the_lobby_come_up_in_the_shortest_game(bots, seed):
    table = Table(4 - bots, seed=seed, rounds="3")
    for _ in range(bots):
        table.do(ANA, Verb.ADD_BOT)
    for number in range(6):
        table.send(BO, WriteCard("characters", f"Neighbour {number}"))
    written = {own.card.id for own in table.room.memory.own_cards}
    assert written <= set(finish(table.start()).state.drawn)


def test_the_work_style_lists_a_year_of_questions_about_yourself_and_no_others():
    decks = load_library(None).decks
    table = Table(1, decks=decks)
    table.do(ANA, Verb.SET, name="style", value="work")
    kinds = [card.kind for card in piles.from_decks(table.room, decks)]
    assert kinds.count("ego") >= 300 and {"melo", "duo"}.isdisjoint(kinds)
