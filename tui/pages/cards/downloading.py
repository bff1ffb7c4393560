"""A room's own cards as a deck file."""

from functools import partial

from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Choice, Page


def commands(flow: Flow, room: RoomView) -> list[Choice]:
    """An author can have their own, and the host everyone's."""
    here = {held.seat for held in flow.update.held}
    mine = sum(own.author in here for own in room.own_cards)
    offers = []
    if mine:
        offers.append(Choice("export", flow.words("cards.export"), partial(_download, flow, everyones=False)))
    if (room.local or room.host in here) and room.own_card_count > mine:
        download = partial(_download, flow, everyones=True)
        offers.append(Choice("export_all", flow.words("cards.export_all"), download))
    return offers


def _download(flow: Flow, *, everyones: bool) -> None:
    deck = flow.link.export_cards(everyones=everyones)
    if flow.medium.downloads:
        # A deck may go by its file's name, in strangers' lobbies too. So the room's code is not in it.
        flow.download = ("our-cards.toml", deck)
    else:
        flow.dialogs.append(partial(_shown, deck=deck))


def _shown(flow: Flow, deck: str) -> Page:
    """A terminal can't be handed a file, so it is shown one."""
    words = flow.words
    copy = Choice("copy", words("over.copy"), partial(flow.copy, deck), main=True)
    text = [words("cards.export_how"), "", *deck.splitlines()]
    return Page("export", words("part.cards"), text=text, commands=[copy] if flow.medium.copies else [])
