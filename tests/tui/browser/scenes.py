"""The walks through every kind of page, by name."""

from collections import defaultdict
from dataclasses import replace

from decks.library import load_library
from tests.inprocess import Parlour
from tests.tui.browser.lasting import CHAT, LastingRoom
from tests.tui.browser.walk import Walk

SCENES = ("usual", "lasting", "crowded")


def _wordiest(deck, language):
    def length(card):
        texts = (card.text, card.about, *(choice.text for choice in card.choices))
        return sum(len(text.get(language, "")) for text in texts if text)

    sorts = defaultdict(list)
    for card in sorted(deck.cards, key=length, reverse=True):
        sorts[card.kind, card.adjective, card.player].append(card)
    return replace(
        deck, cards=tuple(card for cards in sorts.values() for card in cards[: len(cards) // 2 + 1])
    )


def every_page(folder, scene="usual", language="en"):
    """`crowded` has 20 players, up to ten characters and the longer half of the cards.

    `lasting` has the pages of a room that has been lived in.
    """
    folder.mkdir(parents=True, exist_ok=True)
    decks = load_library(None).decks
    if scene == "crowded":
        decks = [_wordiest(deck, language) for deck in decks]
    parlour = Parlour(folder, decks=decks, webhook_hosts=(CHAT,))
    try:
        walk = Walk(parlour, language)
        yield from LastingRoom(walk).pages() if scene == "lasting" else getattr(walk, scene)()
    finally:
        parlour.crash()
