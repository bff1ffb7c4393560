"""What the room remembers of its games."""

from tui.model.figures import Figure, Notes
from tui.model.flow import Flow
from tui.model.page import Page
from tui.pages.games import GAME_PAGES


def history(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    figures: list[Figure] = []
    for game, record in room.history.items():
        if record.games or record.readings:
            lines, drawn = GAME_PAGES[game].history(flow, record)
            figures += [
                Notes(f"{words(f'{game}.name')} · {words('history.games', count=record.games)}", lines),
                *drawn,
            ]
    return Page(
        "history", words("part.scrapbook"), text=[] if figures else [words("history.none")], figures=figures
    )
