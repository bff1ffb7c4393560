"""The page that a player is on when no dialog is open."""

from collections.abc import Mapping

from tui.model import preferences
from tui.model.flow import Flow
from tui.model.link import Link
from tui.model.page import Page
from tui.pages import door, home, room


def new_flow(link: Link, environ: Mapping[str, str]) -> Flow:
    """`environ` is the player's, never the server's."""
    return Flow(link, preferences.guess(environ), _root)


def _root(flow: Flow) -> Page:
    update = flow.update
    if update.room:
        return room.room_page(flow, update.room)
    if update.claim:
        return (
            door.claim(flow, update.claim) if update.stage == "claim" else door.knocking(flow, update.claim)
        )
    if update.stage == "closed":
        return Page("closed", flow.t("title"))
    return {"password": door.password, "duplicate": door.duplicate, "name": door.name, "home": home.home}[
        update.stage
    ](flow)
