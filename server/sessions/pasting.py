"""A pasted list, as the cards that it would add to a room."""

from decks.importing.paste import read_paste
from engine.cards import Kind, wording
from engine.room import own_cards
from engine.room.commands import WriteCard
from engine.room.state import Room
from tui.model.link import PastedCards


def read_cards(room: Room, kind: Kind, text: str, *, adjective: bool) -> PastedCards:
    pasted = read_paste(text, kind)
    known = {own_cards.likeness(own.card) for own in room.memory.own_cards}
    cards, left_out = [], [(line.text, str(line.reason)) for line in pasted.left_out]
    for card in pasted.cards:
        words = wording(card.text, "en")
        if own_cards.likeness(card) in known:
            left_out.append((words, "repeat"))
        else:
            choices = tuple(wording(choice.text, "en") for choice in card.choices)
            cards.append(WriteCard(kind, words, choices, adjective or card.adjective))
    return PastedCards(tuple(cards), tuple(left_out))
