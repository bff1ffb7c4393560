"""Browsing and searching the cards in play, a page at a time."""

from dataclasses import dataclass
from functools import partial

from engine.cards import Card, wording
from engine.room.commands import Verb
from engine.room.view import OwnCard, RoomView
from tui.languages.words import in_ascii
from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages import settings
from tui.pages.cards import downloading, leaving_out, pasting, writing

_PAGE = 9
_SHELVES = ("questions", "characters", "phrases", "ours", "out")


@dataclass(slots=True)
class _Place:
    """Where the reader is in the list. It outlasts every change to the cards."""

    shelf: str = ""
    query: str = ""
    start: int = 0
    spoilers: bool = False
    """The host has asked to see the cards that others have written."""
    may_undo: bool = False
    found: frozenset[str] = frozenset()
    """The ids of the decks' cards that match the query."""


def new_page() -> Dialog:
    return partial(_cards, place=_Place())


def _cards(flow: Flow, place: _Place) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    if editing := writing.edit_under_way(flow, room):
        place.shelf = place.shelf or "ours"
        return editing
    place.shelf = place.shelf or ("characters" if "characters" in room.kinds else "questions")
    ours = {own.card.id: own for own in _ours(flow, room, place)}
    cards = _listed(flow, room, place, ours)
    place.start = min(place.start, max(0, len(cards) - 1) // _PAGE * _PAGE)
    shown = cards[place.start : place.start + _PAGE]
    rows = numbered(_row(flow, room, place, card, ours.get(card.id)) for card in shown)
    span = words("cards.span", first=place.start + 1, last=place.start + len(shown), count=len(cards))
    return Page(
        f"cards:{place.shelf}:{place.query}:{place.start}",
        words("part.cards"),
        words("cards.browse" if cards else "cards.nothing_here"),
        span if cards else "",
        text=_notes(flow, room, place, len(ours)),
        choices=[_shelves(flow, place), *rows],
        commands=_commands(flow, room, place, len(cards)),
    )


def _ours(flow: Flow, room: RoomView, place: _Place) -> list[OwnCard]:
    here = {held.seat for held in flow.update.held}
    return [
        own
        for own in room.own_cards
        if place.spoilers or own.author in here or own.card.id in room.played_cards
    ]


def _listed(flow: Flow, room: RoomView, place: _Place, ours: dict[str, OwnCard]) -> list[Card]:
    own, in_play = [one.card for one in ours.values()], flow.link.cards_in_play()
    if place.query:
        found = (card for card in in_play if card.id in place.found and card.id not in ours)
        return [*filter(partial(_matches, place.query, flow.words.language), own), *found]
    if place.shelf == "ours":
        return own
    cards = [*own, *(card for card in in_play if card.id not in ours)]
    if place.shelf == "out":
        return [card for card in cards if card.id in room.vetoes]
    kinds = ("ego", "melo", "duo") if place.shelf == "questions" else (place.shelf,)
    return [card for card in cards if card.kind in kinds]


def _matches(query: str, language: str, card: Card) -> bool:
    texts = (card.text, card.about, *(choice.text for choice in card.choices))
    return _plain(query) in _plain(" ".join([wording(text, language) for text in texts]))


def _plain(text: str) -> str:
    return (text if text.isascii() else in_ascii(text)).casefold()


def _notes(flow: Flow, room: RoomView, place: _Place, shown: int) -> list[str]:
    if place.query:
        return [flow.words("cards.searched", query=place.query)]
    hidden = room.own_card_count - shown
    return [flow.words("cards.surprises", count=hidden)] if place.shelf == "ours" and hidden else []


def _shelves(flow: Flow, place: _Place) -> Choice:
    def turn_to(shelf: str) -> None:
        place.shelf, place.query, place.start = shelf, "", 0

    labels = {shelf: flow.words(f"cards.shelf.{shelf}") for shelf in _SHELVES}
    labels = {"found": flow.words("cards.shelf.found"), **labels} if place.query else labels
    choice = settings.setting(
        "shelf",
        flow.words("cards.shelf.label"),
        labels,
        "found" if place.query else place.shelf,
        lambda shelf: partial(turn_to, shelf) if shelf in _SHELVES else flow.rebuild,
    )
    choice.look = "row"
    return choice


def _row(flow: Flow, room: RoomView, place: _Place, card: Card, own: OwnCard | None) -> Choice:
    choice = leaving_out.toggle(flow, room, card)
    if own and _may_remove(flow, room, own):
        choice.act = flow.open(partial(_own_card, card_id=card.id, place=place))
    if own:
        choice.detail = (
            f"{choice.detail} {flow.words('cards.credit', who=flow.words.name(own.author))}".strip()
        )
    return choice


def _may_remove(flow: Flow, room: RoomView, own: OwnCard) -> bool:
    return room.local or any(held.seat in (own.author, room.host) for held in flow.update.held)


def _own_card(flow: Flow, card_id: str, place: _Place) -> Page | None:
    words, room = flow.words, flow.update.room
    own = next((own for own in room.own_cards if own.card.id == card_id), None) if room else None
    if room is None or own is None:
        return None

    async def remove() -> None:
        await flow.link.remove_card(card_id)
        place.may_undo = True
        flow.reassure(words("cards.removed"))

    veto = leaving_out.toggle(flow, room, own.card)
    choices = [
        Choice(
            "leave_out",
            words("cards.leave_out" if veto.ticked else "cards.put_back"),
            flow.then_close(veto.act),
        ),
        Choice("remove", words("cards.remove"), remove),
    ]
    if room.local or any(held.seat == own.author for held in flow.update.held):
        choices.insert(0, Choice("edit", words("cards.edit"), writing.edit(flow, own.card)))
    text = list(filter(None, (veto.label, veto.detail)))
    return Page(f"own_card:{card_id}", words("part.cards"), text=text, choices=choices)


def _commands(flow: Flow, room: RoomView, place: _Place, count: int) -> list[Choice]:
    words = flow.words

    def leaf(step: int) -> None:
        place.start += step * _PAGE

    def spoil() -> None:
        place.spoilers = True

    async def undo() -> None:
        await flow.link.undo_removal()
        place.may_undo = False

    on_ours = place.shelf == "ours" and not place.query
    offers = (
        (place.may_undo, Choice("undo", words("cards.undo"), undo)),
        (place.start > 0, Choice("previous_page", words("cards.previous"), partial(leaf, -1))),
        (place.start + _PAGE < count, Choice("next_page", words("cards.next"), partial(leaf, 1))),
        (True, Choice("search", words("cards.search"), flow.open(partial(_search, place=place)))),
        (True, Choice("write", words("cards.write"), flow.open(writing.choose_a_kind), main=True)),
        (
            True,
            Choice(
                "paste",
                words("cards.paste_or_upload" if flow.medium.downloads else "cards.paste"),
                flow.open(pasting.choose_a_kind),
            ),
        ),
        (on_ours and len(room.own_cards) > count, Choice("review", words("cards.review_all"), spoil)),
    )
    return [*(choice for offered, choice in offers if offered), *downloading.commands(flow, room)]


def _search(flow: Flow, place: _Place) -> Page:
    words = flow.words

    async def search(query: str) -> None:
        place.found = await flow.link.search_cards(partial(_matches, query.strip(), words.language))
        place.query, place.start = query.strip(), 0
        flow.close()

    entry = Entry("search", search, words("cards.search"), 60, exact=True)
    return Page("search", words("part.cards"), words("cards.search_prompt"), entry=entry)


def decks(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or Verb.TOGGLE_DECK not in room.may:
        return None
    choices = (
        Choice(
            f"deck:{deck.id}",
            words.card(deck.name),
            flow.command(Verb.TOGGLE_DECK, name=deck.id),
            ", ".join(words(f"cards.count.{kind}", count=count) for kind, count in deck.counts.items()),
            ticked=deck.chosen,
        )
        for deck in room.decks
    )
    return Page("decks", words("cards.decks_title"), words("cards.decks_prompt"), choices=numbered(choices))
