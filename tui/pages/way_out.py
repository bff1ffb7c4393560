"""The question behind Ctrl+C and the menu's last entry."""

from tui.model.flow import Flow
from tui.model.page import Choice, Page


def way_out(flow: Flow) -> Page:
    t, update = flow.t, flow.update
    text = [t("quit.saved" if update.local else "quit.seat_kept")] if update.room else []
    choices = [Choice("y", t("quit.yes"), flow.link.close), Choice("n", t("quit.no"), flow.close)]
    return Page("quit", t("menu.quit"), t("quit.prompt"), text=text, choices=choices)
