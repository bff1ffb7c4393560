"""What the room remembers of its games."""

from tui.model.flow import Flow
from tui.model.page import Look, Page, Picture
from tui.pages.games import GAME_PAGES
from tui.screen.lines import BLANK, Block, line


def history(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    parts = {
        f"{t(f'{game}.name')} · {t('history.games', count=record.games)}": GAME_PAGES[game].history(t, record)
        for game, record in room.history.items()
        if record.games or record.readings
    }
    if not parts:
        return Page("history", t("menu.history"), text=[t("history.none")])

    def draw(look: Look) -> Block:
        return [
            row for title, part in parts.items() for row in (line(title, "accent"), *part.draw(look), BLANK)
        ][:-1]

    def describe() -> list[str]:
        return [row for title, part in parts.items() for row in (title, *part.describe())]

    return Page("history", t("menu.history"), picture=Picture(draw, describe))
