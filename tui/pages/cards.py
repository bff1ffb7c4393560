"""Choosing decks, and looking after the room's own cards."""

from functools import partial

from engine.cards import Card
from engine.room.commands import Verb
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages import writing


def decks(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or Verb.TOGGLE_DECK not in room.may:
        return None
    choices = (
        Choice(
            f"deck:{deck.id}",
            t.card(deck.name),
            flow.command(Verb.TOGGLE_DECK, name=deck.id),
            ", ".join(t(f"cards.count.{kind}", count=count) for kind, count in deck.counts.items()),
            ticked=deck.chosen,
        )
        for deck in room.decks
    )
    commands = [Choice("cards", t("key.cards"), flow.open(own_cards))]
    return Page(
        "decks", t("cards.decks_title"), t("cards.decks_prompt"), choices=numbered(choices), commands=commands
    )


def own_cards(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or room.stage != "lobby":
        return None
    choices = (
        Choice(f"write:{sort}", t(f"cards.kind.{sort}"), writing.begin(flow, blank))
        for sort, blank in writing.BLANKS.items()
    )
    commands = [Choice("paste", t("cards.paste"), flow.open(writing.choose_what_to_paste))]
    if room.own_cards:
        spoils = any(own.author != room.you for own in room.own_cards)
        commands.append(
            Choice("review", t("cards.review_all" if spoils else "cards.review"), flow.open(_review))
        )
    if _editable(flow):
        commands.append(Choice("edit", t("cards.edit"), flow.open(_choose_to_edit)))
    if room.own_cards and Verb.SET in room.may:
        commands.append(Choice("export", t("cards.export"), partial(_export, flow)))
    count = t("cards.so_far", count=room.own_card_count) if room.own_card_count else ""
    text = [f"{count} {t('cards.intro')}".strip()]
    return Page(
        "cards", t("cards.title"), t("cards.prompt"), text=text, choices=numbered(choices), commands=commands
    )


def _worded(flow: Flow, card: Card) -> str:
    return " / ".join(flow.t.card(text) for text in (card.text, *(choice.text for choice in card.choices)))


def _review(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or not room.own_cards:
        return None
    choices = numbered(
        Choice(
            f"card:{own.card.id}",
            _worded(flow, own.card),
            flow.command(Verb.REMOVE_CARD, name=own.card.id),
            t.name(own.author),
            confirm=t("cards.remove_sure"),
            confirm_label=t("key.remove"),
        )
        for own in room.own_cards
    )
    return Page(f"review:{len(choices)}", t("cards.title"), t("cards.remove_prompt"), choices=choices)


def _editable(flow: Flow) -> list[Card]:
    room, here = flow.update.room, {held.seat for held in flow.update.held}
    return [own.card for own in room.own_cards if own.author in here] if room else []


def _choose_to_edit(flow: Flow) -> Page | None:
    choices = numbered(
        Choice(f"card:{card.id}", _worded(flow, card), writing.edit(flow, card)) for card in _editable(flow)
    )
    return (
        Page("edit", flow.t("cards.title"), flow.t("cards.edit_prompt"), choices=choices) if choices else None
    )


def _export(flow: Flow) -> None:
    deck, room = flow.link.export_cards(), flow.update.room
    if flow.medium.downloads and room:
        flow.download = (f"parlour-{room.code}.toml", deck)
    else:
        flow.dialogs.append(partial(_exported, deck=deck))


def _exported(flow: Flow, deck: str) -> Page | None:
    """A terminal can't be handed a file, so it is shown one."""
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    copy = [Choice("copy", t("over.copy"), partial(flow.copy, deck), main=True)] if flow.medium.copies else []
    text = [t("cards.export_how"), *([] if room.local else [t("cards.export_command", code=room.code)])]
    return Page("export", t("cards.title"), text=[*text, "", *deck.splitlines()], commands=copy)
