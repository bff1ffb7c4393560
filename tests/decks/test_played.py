"""An imported list, in a room."""

from pathlib import Path

import pytest

from decks.library import load_library
from engine.cards import wording
from engine.room.commands import Verb
from tests.engine.room.driver import ANA, Table
from tests.engine.room.play import finish


@pytest.mark.parametrize("with_builtin", [True, False])
def test_imported_twins_of_built_in_cards_are_played_in_french_with_a_bot(imported, with_builtin):
    builtin = [card for deck in load_library(None).decks for card in deck.cards]
    twinned = [card for card in builtin if card.kind in ("characters", "phrases") and not card.player]
    lines = "".join(f"{card.kind}\t{card.text['en']}\n" for card in twinned)
    imported("in.tsv", f"kind\ttext\n{lines}", None)
    library = load_library(None, [Path("out.toml")])
    table = Table(decks=library.decks)
    for deck in library.decks:
        if not (deck.builtin and with_builtin):
            table.do(ANA, Verb.TOGGLE_DECK, name=deck.id)
    table.do(ANA, Verb.ADD_BOT)
    played = table.start().state.pack.cards
    fuller = {card.id: card for card in builtin}
    assert played.keys() <= fuller.keys()
    for card in played.values():
        assert wording(card.text, "fr") == fuller[card.id].text["fr"]
        assert (card.about, card.traits) == (fuller[card.id].about, fuller[card.id].traits)
    assert finish(table).phase == "over"
