"""Choosing decks, and writing the room's own cards."""

from dataclasses import replace
from functools import partial

from engine.actions import Refusal, checked_text
from engine.cards import CHOICE_COUNTS, KINDS, MAX_CHOICE, MAX_TEXT, Card
from engine.room.commands import Verb, WriteCard
from engine.text import fold
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, numbered


def decks(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or Verb.TOGGLE_DECK not in room.may:
        return None
    choices = [
        Choice(
            "",
            t.card(deck.name),
            flow.command(Verb.TOGGLE_DECK, name=deck.id),
            ", ".join(t(f"cards.count.{kind}", count=count) for kind, count in deck.counts.items()),
            ticked=deck.chosen,
        )
        for deck in room.decks
    ]
    commands = [Choice("c", t("key.cards"), flow.open(own_cards))]
    return Page(
        "decks", t("cards.decks_title"), t("cards.decks_prompt"), choices=numbered(choices), commands=commands
    )


def own_cards(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or room.stage != "lobby":
        return None
    blanks = {kind: WriteCard(kind, "") for kind in KINDS} | {
        "adjective": WriteCard("duo", "", adjective=True)
    }
    choices = [
        Choice("", t(f"cards.kind.{name}"), flow.open(partial(_write, name=name, card=card)))
        for name, card in blanks.items()
    ]
    spoils = any(own.author != room.you for own in room.own_cards)
    review = Choice("r", t("cards.review_all" if spoils else "cards.review"), flow.open(_review))
    commands = [review] if room.own_cards else []
    text = [t("cards.intro", count=room.own_card_count)]
    return Page(
        "cards", t("cards.title"), t("cards.prompt"), text=text, choices=numbered(choices), commands=commands
    )


def _write(flow: Flow, name: str, card: WriteCard, typed: str = "") -> Page:
    """The question, then for EGO each of its choices. Esc goes back one."""
    t = flow.t

    def submit(text: str) -> None:
        if not card.text:
            now = replace(card, text=checked_text(text, MAX_TEXT))
        elif text.strip() or len(card.choices) < min(CHOICE_COUNTS):
            if fold(text) in map(fold, card.choices):
                raise Refusal("ego_choices")
            now = replace(card, choices=(*card.choices, checked_text(text, MAX_CHOICE)))
        else:
            now = card
        if now.kind == "ego" and now is not card and len(now.choices) < max(CHOICE_COUNTS):
            flow.dialogs[-1] = partial(_write, name=name, card=card, typed=text)
            flow.dialogs.append(partial(_write, name=name, card=now))
            return
        flow.link.send(now)
        del flow.dialogs[-1 - bool(card.text) - len(card.choices) :]
        flow.reassure(t("cards.saved"))

    number = len(card.choices) + 1
    if card.text:
        text = [card.text, *(f"{at}. {choice}" for at, choice in enumerate(card.choices, 1))]
        prompt = t("cards.last_choice" if number > min(CHOICE_COUNTS) else "cards.choice", number=number)
    else:
        text, prompt = [t(f"cards.advice.{name}")], t("cards.type_it")
    entry = Entry(f"card:{name}:{card.text}:{number}", submit, MAX_CHOICE if card.text else MAX_TEXT, typed)
    return Page(entry.id, t(f"cards.kind.{name}"), prompt, text=text, entry=entry)


def _review(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or not room.own_cards:
        return None

    def worded(card: Card) -> str:
        return " / ".join(t.card(text) for text in (card.text, *(choice.text for choice in card.choices)))

    choices = [
        Choice(
            "",
            worded(own.card),
            flow.command(Verb.REMOVE_CARD, name=own.card.id),
            t.name(own.author),
            confirm=t("cards.remove_sure"),
        )
        for own in room.own_cards
    ]
    return Page(
        f"review:{len(choices)}", t("cards.title"), t("cards.remove_prompt"), choices=numbered(choices)
    )
