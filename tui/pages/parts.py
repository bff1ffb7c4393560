"""A room's parts, which are tabs between games."""

from functools import partial

from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Page
from tui.pages.cards import browsing
from tui.pages.daily import today
from tui.pages.scrapbook.front import front

_ICONS = {"today": "☀️", "play": "🎲", "scrapbook": "📖", "cards": "🃏"}


def tabs(flow: Flow, current: str = "") -> list[Choice]:
    room = flow.update.room
    if room is None or room.stage != "lobby" or flow.update.shared_screen:
        return []
    dialogs: dict[str, Dialog] = {
        "today": today.new_page(room),
        "scrapbook": front,
        "cards": browsing.new_page(),
    }
    choices = []
    for name, icon in _ICONS.items():
        if name == "today" and not today.offered(room):
            continue
        opened = [partial(_with_tabs, name=name, dialog=dialogs[name])] if name in dialogs else []
        # From the lobby it is a plain opening, which a browser can repeat after a reload.
        act = flow.open(*opened) if opened and not flow.dialogs else partial(flow.show_only, *opened)
        label = flow.words(f"part.{name}")
        choices.append(Choice(name, label, act, ticked=name == current, icon=icon, look="tab"))
    return choices


def open_today_on_arrival(flow: Flow) -> None:
    if (room := flow.update.room) and today.opens_on_arrival(flow):
        flow.show_only(partial(_with_tabs, name="today", dialog=today.new_page(room)))


def _with_tabs(flow: Flow, name: str, dialog: Dialog) -> Page | None:
    row = tabs(flow, name)
    page = dialog(flow) if row or name == "today" else None
    if page:
        page.commands += row
    return page
