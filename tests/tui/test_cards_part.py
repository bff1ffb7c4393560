"""The Cards part, and drafts that outlast a reload or a restart."""

import pytest

from engine.room import own_cards
from engine.room.commands import Command, Verb, WriteCard
from tests.inprocess import finish
from tests.tui.test_pages import shows


def listed(player):
    return [choice for choice in player.page.choices if choice.id.startswith("card:")]


def test_any_member_searches_the_cards_in_their_own_language_whatever_the_case_or_accents(parlour):
    (ana,) = parlour.gather("Ana")
    luc = parlour.arrive("Luc", ana.room.code, LANG="fr").type("csECOLE\r")
    assert listed(luc) and all("école" in f"{one.label} {one.detail}".lower() for one in listed(luc))


def test_leaving_a_card_out_keeps_the_place_and_choosing_it_again_puts_it_back(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    before = [one.id for one in listed(tom.type("cnn"))]
    assert [(one.id, one.ticked) for one in listed(tom.type("2"))] == [
        (one, one != before[1]) for one in before
    ]
    assert [one.id for one in listed(ana.type("cfff"))] == [before[1]]
    assert not tom.type("2").room.vetoes


def test_a_card_can_be_left_out_as_it_comes_up(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("s")
    assert shows(tom.type("mel1"), "cards.out_after_turn")
    assert len(tom.room.vetoes) == 1 and not ana.room.vetoes


def test_removing_a_card_keeps_the_place_and_can_be_undone(parlour):
    (ana,) = parlour.gather("Ana")
    finish(ana.link.write_cards(tuple(WriteCard("phrases", f"Phrase {n}") for n in range(14))))
    before = [one.label for one in listed(ana.type("cffn"))]
    assert [one.label for one in listed(ana.type("2r"))] == before[:1] + before[2:]
    assert [one.label for one in listed(ana.type("z"))] == before


def test_each_author_downloads_their_own_and_the_code_is_not_in_it(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("wOur first boss\r")
    deck = "\n".join(tom.type("wThe postman\rcx").page.text)
    assert "The postman" in deck and "boss" not in deck and ana.room.code not in deck


@pytest.mark.parametrize(("keys", "kind"), [("", "characters"), ("1", "melo"), ("12", "ego")])
def test_the_lobby_asks_for_a_kind_of_card_that_the_next_game_deals(parlour, keys, kind):
    ana, tom, *_ = parlour.gather("Ana", "Tom", "Li", "Zoë")
    ana.type(keys)
    assert shows(tom.type("w\r"), "refusal.empty")
    (own,) = tom.type("hum?\r" + "a\rb\rc\r\r" * (kind == "ego")).room.own_cards
    assert (own.card.kind, own.card.text[""]) == (kind, "Who would hum?" if kind == "melo" else "hum?")


def test_a_paste_that_does_not_all_fit_adds_what_does_and_names_the_rest(parlour):
    (ana,) = parlour.gather("Ana")
    finish(ana.type("cp2").keyboard.paste("\n".join(f"Hums tune number {n}" for n in range(101))))
    assert ana.page.figures[1].lines == ("No space is left for it: Hums tune number 100",)
    assert ana.type("y").room.own_card_count == own_cards.MAX_CARDS_EACH


def test_an_upload_asks_which_column_and_then_previews_the_cards(parlour):
    (ana,) = parlour.gather("Ana")
    table = b"alpha,beta\nHums in lifts,Waves at trains\nCounts the stairs,Names the pigeons\n"
    assert finish(ana.flow.attempt(lambda: ana.type("cp2").page.entry.upload("ours.csv", table)))
    assert ana.page.prompt == ana.flow.words("cards.file.column")
    assert [own.card.text[""] for own in ana.type("2y").room.own_cards] == [
        "Waves at trains",
        "Names the pigeons",
    ]


def restarted(open_parlour, parlour, key="ana"):
    parlour.crash()
    return open_parlour(clock=parlour.clock).arrive(key=key)


def test_a_half_written_card_and_a_list_outlast_back_and_a_restart(open_parlour, parlour):
    ana = parlour.arrive("Ana", key="ana").type("n")
    ana.type("cp4Who hums?\rWho naps?\r\x1b\x1bw3Tea?\rYes\r")
    ana = restarted(open_parlour, parlour)
    assert ana.type("cw3").page.text == ["Tea?", "1. Yes"]
    assert ana.type("\x1b\x1b\x1b\x1bp4Who sings?\t").page.figures[0].lines == (
        "Who hums?",
        "Who naps?",
        "Who sings?",
    )


def test_an_abandoned_edit_does_not_come_back(parlour):
    (ana,) = parlour.gather("Ana")
    ana.type("wOur boss\rcff1e gone wrong\x1b")
    assert ana.keyboard.draft(ana.type("1e").page.entry).text == "Our boss"


def test_a_first_rating_outlasts_a_restart_and_reaches_nobody_else(open_parlour, parlour):
    ana = parlour.arrive("Ana", key="ana").type("n")
    tom = parlour.arrive("Tom", ana.room.code)
    finish(ana.link.send(Command(Verb.FIRST, ana.room.you)))
    ana.type("s")
    while ana.room.game.phase == "dealing":
        ana.type("\r"), tom.type("\r")
    before = tom.text
    second = ana.type("4\r").page.id
    assert tom.text == before and tom.link.drafts() == ({}, {})
    ana = restarted(open_parlour, parlour)
    assert ana.page.id == second and ana.type("2\r").room.game.round.values == (4, 2)
