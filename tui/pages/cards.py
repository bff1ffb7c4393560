"""Choosing decks, and looking after the room's own cards."""

from functools import partial

from engine.cards import Card
from engine.room.commands import Verb
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages import writing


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
    commands = [Choice("cards", words("key.cards"), flow.open(own_cards))]
    return Page(
        "decks",
        words("cards.decks_title"),
        words("cards.decks_prompt"),
        choices=numbered(choices),
        commands=commands,
    )


def own_cards(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or room.stage != "lobby":
        return None
    choices = (
        Choice(f"write:{sort}", words(f"cards.kind.{sort}"), writing.begin(flow, blank))
        for sort, blank in writing.BLANKS.items()
    )
    commands = [Choice("paste", words("cards.paste"), flow.open(writing.choose_what_to_paste))]
    if room.own_cards:
        spoils = any(own.author != room.you for own in room.own_cards)
        commands.append(
            Choice("review", words("cards.review_all" if spoils else "cards.review"), flow.open(_review))
        )
    if _editable(flow):
        commands.append(Choice("edit", words("cards.edit"), flow.open(_choose_to_edit)))
    if room.own_cards and Verb.DELETE in room.may:
        commands.append(Choice("export", words("cards.export"), partial(_export, flow)))
    count = words("cards.so_far", count=room.own_card_count) if room.own_card_count else ""
    text = [f"{count} {words('cards.intro')}".strip()]
    return Page(
        "cards",
        words("cards.title"),
        words("cards.prompt"),
        text=text,
        choices=numbered(choices),
        commands=commands,
    )


def _worded(flow: Flow, card: Card) -> str:
    return " / ".join(
        flow.words.card(text) for text in (card.text, *(choice.text for choice in card.choices))
    )


def _review(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or not room.own_cards:
        return None
    choices = numbered(
        Choice(
            f"card:{own.card.id}",
            _worded(flow, own.card),
            flow.command(Verb.REMOVE_CARD, name=own.card.id),
            words.name(own.author),
            confirm=words("cards.remove_sure"),
            confirm_label=words("key.remove"),
        )
        for own in room.own_cards
    )
    return Page(f"review:{len(choices)}", words("cards.title"), words("cards.remove_prompt"), choices=choices)


def _editable(flow: Flow) -> list[Card]:
    room, here = flow.update.room, {held.seat for held in flow.update.held}
    return [own.card for own in room.own_cards if own.author in here] if room else []


def _choose_to_edit(flow: Flow) -> Page | None:
    choices = numbered(
        Choice(f"card:{card.id}", _worded(flow, card), writing.edit(flow, card)) for card in _editable(flow)
    )
    return (
        Page("edit", flow.words("cards.title"), flow.words("cards.edit_prompt"), choices=choices)
        if choices
        else None
    )


def _export(flow: Flow) -> None:
    deck = flow.link.export_cards()
    if flow.medium.downloads:
        # A deck goes by its file's name, in strangers' lobbies too. So the room's code is not in it.
        flow.download = ("our-cards.toml", deck)
    else:
        flow.dialogs.append(partial(_exported, deck=deck))


def _exported(flow: Flow, deck: str) -> Page | None:
    """A terminal can't be handed a file, so it is shown one."""
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    copy = (
        [Choice("copy", words("over.copy"), partial(flow.copy, deck), main=True)]
        if flow.medium.copies
        else []
    )
    text = [
        words("cards.export_how"),
        *([] if room.local else [words("cards.export_command", code=room.code)]),
    ]
    return Page("export", words("cards.title"), text=[*text, "", *deck.splitlines()], commands=copy)
