"""Writing many cards at once, editing them, fair shares, and who wrote what."""

import pytest

from engine.drafts import checked_card
from engine.room.commands import Command, Verb, WriteCard
from tests.engine.room.driver import ANA, BO, CY, Table, refused
from tests.engine.room.play import reach


def paste(table, seat, *texts, kind="phrases"):
    table.send(seat, Command(Verb.WRITE_CARD, cards=tuple(WriteCard(kind, text) for text in texts)))


def many(label, count):
    return (f"{label} {number}" for number in range(count))


def edit(table, seat, card, text):
    table.send(seat, Command(Verb.EDIT_CARD, name=card.id, cards=(WriteCard(card.kind, text),)))


def texts(table):
    return [own.card.text[""] for own in table.view(ANA).own_cards]


def test_a_paste_is_one_request_and_its_repeats_are_left_out_whatever_their_case():
    table = Table()
    paste(table, ANA, "Hums")
    paste(table, BO, "Naps", "HUMS", "Sulks", "naps")
    assert texts(table) == ["Hums", "Naps", "Sulks"]
    assert [told["count"] for told in table.told("room.cards_written")] == [2]
    with refused("card_exists"):
        paste(table, CY, "sulks")


def test_a_paste_with_a_bad_line_adds_nothing():
    table = Table()
    with refused("too_long"):
        paste(table, ANA, "Hums", "x" * 201)
    with refused("empty"):
        paste(table, ANA)
    assert texts(table) == []


def test_a_device_may_fill_half_of_the_rooms_two_hundred_places():
    table = Table()
    guest = table.add_guest(BO, "Jo")
    paste(table, BO, *many("Bo", 99))
    with refused("too_many_of_yours"):
        paste(table, guest, "One", "Two")
    paste(table, ANA, *many("Ana", 100))
    with refused("too_many_cards"):
        paste(table, CY, "One", "Two")


def test_on_one_terminal_whoever_types_may_fill_every_place():
    table = Table(local=True)
    paste(table, ANA, *many("Card", 200))
    assert table.view().own_card_count == 200


def test_only_its_author_edits_a_card_and_it_keeps_its_place():
    table = Table()
    paste(table, BO, "hums", "Naps")
    card = table.view(BO).own_cards[0].card
    for seat in (ANA, CY):
        with refused("not_a_choice"):
            edit(table, seat, card, "Mine now")
    with refused("card_exists"):
        edit(table, BO, card, "NAPS")
    edit(table, BO, card, "Hums")
    assert texts(table) == ["Hums", "Naps"]


@pytest.mark.parametrize(
    "typed", ["{Left} {right}", "{gauche} { droite }", "{links} {RECHTS}", "{izquierda} {derecha}"]
)
def test_neighbours_can_be_written_in_each_language(typed):
    card = checked_card("ego", typed, (typed, "b", "c"))
    assert card.text == card.choices[0].text == {"": "{left} {right}"}


def test_a_card_can_be_checked_before_it_has_all_its_choices():
    assert len(checked_card("ego", "Which?", ("a",), finished=False).choices) == 1
    for choices in (("a", "A"), tuple("abcde")):
        with refused("ego_choices"):
            checked_card("ego", "Which?", choices, finished=False)


def test_a_cards_author_is_shown_once_it_is_on_the_table_and_never_before():
    table = Table()
    paste(table, BO, *many("Phrase", 30))
    assert table.view(CY).card_authors == table.start().view(CY).card_authors == {}
    phrases = reach(table, "rating").view(CY).game.round.phrases
    written = {card.id: BO for card in phrases if "" in card.text}
    assert written
    assert table.view(CY).card_authors == table.view(None).card_authors == written


def test_a_card_that_repeats_a_built_in_one_is_played_once_in_its_fuller_form_under_its_authors_name():
    table = Table()
    paste(table, BO, "Phrases 3")
    card_id = table.view(BO).own_cards[0].card.id
    cards = table.start().state.pack.cards
    assert (cards[card_id].readable, "phrases3" in cards) == (True, False)
