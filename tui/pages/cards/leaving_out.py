"""Leaving a card out of the room, from the list or as it comes up."""

from functools import partial

from engine.cards import Card
from engine.room.commands import Command, Verb
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.games import GAME_PAGES


def toggle(flow: Flow, room: RoomView, card: Card) -> Choice:
    """Ticked while the card is in play."""
    words, out = flow.words, card.id in room.vetoes
    put_back = partial(flow.link.send, Command(Verb.PUT_BACK, name=card.id), room.you)
    return Choice(
        f"card:{card.id}",
        words.card(card.text),
        put_back if out else partial(_leave_out, flow, room, card),
        " / ".join(words.card(choice.text) for choice in card.choices) or words.card(card.about),
        ticked=not out,
    )


async def _leave_out(flow: Flow, room: RoomView, card: Card) -> None:
    if warning := await flow.link.leave_out(room.you, card.id):
        advice = flow.words("cards.too_few_advice") if warning.code.startswith("refusal.") else ""
        flow.message = f"{flow.words.event(warning)} {advice}".strip()
    else:
        flow.reassure(flow.words("cards.out_later" if room.stage == "playing" else "cards.out_now"))


def on_table(room: RoomView) -> tuple[Card, ...]:
    return GAME_PAGES[room.game_name].cards_on_table(room.game) if room.stage == "playing" else ()


def during_a_game(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or not (cards := on_table(room)):
        return None
    choices = numbered(toggle(flow, room, card) for card in cards)
    # Other cards make another page, so that a key meant for the last ones lands on none of these.
    page_id = f"leave_out:{' '.join(card.id for card in cards)}"
    return Page(page_id, words("cards.leave_one_out"), words("cards.browse"), choices=choices)
