"""The Cards part, and drafts that outlast a reload or a restart."""

import html
from functools import partial

import pytest

from engine.room import own_cards
from engine.room.commands import Command, Verb, WriteCard
from tests.inprocess import finish
from tests.tui.browser.walk import Visitor
from tests.tui.plain import listener
from tests.tui.test_pages import shows
from tui.browser.tab import Tab
from tui.keys import bindings


def listed(player):
    return [choice for choice in player.page.choices if choice.id.startswith("card:")]


def test_any_member_searches_the_cards_in_their_own_language_whatever_the_case_or_accents(parlour):
    (ana,) = parlour.gather("Ana")
    luc = parlour.arrive("Luc", ana.room.code, LANG="fr").type("csECOLE\r")
    assert listed(luc) and all("école" in f"{one.label} {one.detail}".lower() for one in listed(luc))


def test_a_search_follows_a_change_of_settings(parlour):
    ana, tom = parlour.gather("Ana", "Tom")

    def found(player):
        return player.page.status

    gentle = found(tom.type("cswho\r"))
    finish(ana.link.send(Command(Verb.SET, name="tone", value="pointed")))
    assert gentle != found(tom) == found(ana.type("cswho\r"))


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
    assert shows(tom.type("mel1"), "cards.out_later")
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


def test_an_edit_outlasts_a_restart_and_is_where_cards_opens(open_parlour, parlour):
    ana = parlour.arrive("Ana", key="ana").type("ncw3Tea?\rYes\rNo\rMaybe\r\r\x1b")
    step = ana.type("ff1e Now?\r").page.id
    ana = restarted(open_parlour, parlour).type("c")
    assert (ana.page.id, ana.page.text) == (step, ["Tea? Now?"])
    assert [one.label for one in listed(ana.type("!\r\r\r\r"))] == ["Tea? Now?"]
    (own,) = ana.room.own_cards
    assert [choice.text[""] for choice in own.card.choices] == ["Yes!", "No", "Maybe"]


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


def _in_each_medium(parlour, medium):
    """A host, and a way to make a choice by its id that returns all that they are then shown."""
    if medium == "screen":
        host = parlour.arrive("Ana")

        def choose(choice_id):
            return " ".join(host.type(bindings(host.page)[choice_id]).text.split())
    elif medium == "plain":
        host = listener.arrive(parlour, "Ana")

        def choose(choice_id):
            return " ".join(host.type(bindings(host.flow.page())[choice_id]))
    else:
        host = Visitor(parlour)
        host.do(partial(host.link.give_name, "Ana"))
        tab = Tab(host.flow)

        def choose(choice_id):
            host.choose(choice_id)
            return html.unescape(tab.news(parlour.clock.now()).get("toast", ""))

    choose("new_room")
    parlour.arrive("Tom", host.room.code)
    return host.flow, choose


def _cards_listed(flow):
    return [choice.id for choice in flow.page().choices if choice.id.startswith("card:")]


@pytest.mark.parametrize("medium", ["screen", "plain", "browser"])
def test_whoever_leaves_too_few_cards_is_warned(open_parlour, tmp_path, medium):
    """The deck has 32 characters, and a game needs 30."""
    flow, choose = _in_each_medium(open_parlour(decks=listener.own_decks(tmp_path)), medium)
    choose("cards")
    *spare, needed = _cards_listed(flow)[:3]
    assert all(flow.words("cards.out_now") in choose(card) for card in spare)
    assert flow.words("refusal.too_few_cards.characters", has=29, needs=30) in choose(needed)

    for choice_id in (needed, "play", "start", "menu", "this_game", "leave_out"):
        choose(choice_id)
    on_table = _cards_listed(flow)
    assert flow.words("cards.too_few_advice") in choose(on_table[0])

    cards, leave_out = flow.link.cards_in_play(), partial(flow.link.leave_out, flow.update.room.you)
    for card in cards:
        if card.kind == "characters" and f"card:{card.id}" not in on_table:
            finish(leave_out(card.id))
    assert flow.words("cards.still_needed") in choose(on_table[1])
    phrase = next(card for card in cards if card.kind == "phrases")
    assert finish(leave_out(phrase.id)).code != "cards.still_needed"
