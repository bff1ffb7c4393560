"""Which page a player is on."""

from collections.abc import Mapping

from tui.model.flow import Flow
from tui.model.link import Link
from tui.model.medium import Medium
from tui.model.page import Page
from tui.pages import door, home, parts, room
from tui.pages.games import GAME_PAGES

_SHOWN_AT_TABLE = frozenset(
    ("room.started", *(f"{name}.{code}" for name, game in GAME_PAGES.items() for code in game.shown_at_table))
)


def new_flow(link: Link, medium: Medium, guessed: Mapping[str, str]) -> Flow:
    """`guessed` holds the preferences that the player's own terminal or browser suggests."""
    return Flow(link, medium, guessed, _show, _SHOWN_AT_TABLE)


def _show(flow: Flow) -> Page:
    update = flow.update
    parts.open_today_on_arrival(flow)
    page = _dialog(flow) or _root(flow)
    if update.room and not update.local and not (update.shared_screen and update.code_hidden):
        page.code = flow.words("room_code", code=update.room.code)
    if update.room and not page.table.shown and any(prompt.needed for prompt in update.room.prompts):
        page.turn.reminder = flow.words("table.your_move")
    return page


def _dialog(flow: Flow) -> Page | None:
    while flow.dialogs:
        if page := flow.dialogs[-1](flow):
            page.back = page.back or flow.close
            return page
        flow.dialogs.pop()
    return None


def _root(flow: Flow) -> Page:
    update = flow.update
    if update.room:
        return room.room_page(flow, update.room)
    if update.claim:
        return (door.claim if update.stage == "claim" else door.knocking)(flow, update.claim)
    if update.stage == "closed":
        return Page("closed", flow.words("title"))
    pages = {
        "password": door.password,
        "duplicate": door.duplicate,
        "name": door.name,
        "linking": door.linking,
        "home": home.home,
    }
    return pages[update.stage](flow)
