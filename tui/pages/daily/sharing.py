"""What leaves the room by hand: a result to paste, and a reminder for a calendar."""

from functools import partial

from engine.actions import SeatId
from engine.daily.view import Outcome
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.page import Choice, Page
from tui.pages.daily import drawing


def _marks(words: Words, outcome: Outcome) -> str:
    tick, cross = ("+", "x") if words.ascii_only else ("✓", "✗")
    safe_strikes = outcome.points if outcome.truth.target else outcome.right
    return tick * safe_strikes + cross * (not outcome.right)


def share(flow: Flow, seat: SeatId) -> Page | None:
    """Ticks and crosses. It names nobody, and holds neither an answer nor the room's code."""
    words, view = flow.words, flow.link.daily.view(seat)
    lines = [words("daily.share_title")]
    for sheet in view.sheets:
        if marks := " ".join(_marks(words, outcome) for outcome in sheet.guesses):
            lines.append(words("labelled", label=drawing.dated(words, sheet.card), value=marks))
    if view.streak > 1:
        lines.append(words("daily.streak", count=view.streak))
    return _to_copy(flow, "daily:share", words("over.share_title"), lines, "\n".join(lines))


def _to_copy(flow: Flow, page_id: str, title: str, text: list[str], copied: str) -> Page:
    copy = Choice("copy", flow.words("over.copy"), partial(flow.copy, copied), main=True)
    return Page(page_id, title, text=text, commands=[copy] if flow.medium.copies else [])


def remind(flow: Flow) -> None:
    words, update = flow.words, flow.update
    name = update.room.name if update.room else ""
    title = words("labelled", label=name or words("title"), value=words("daily.todays_card"))
    ways_in = "\n".join(filter(None, (update.link, update.way_back)))
    file = flow.link.daily.calendar(title, update.link, ways_in)
    if flow.medium.downloads:
        flow.download = ("parlour.ics", file)
        flow.reassure(words("daily.calendar_saved"))
    else:
        text = [words("daily.calendar_how"), "", *file.splitlines()]
        flow.dialogs.append(
            lambda flow: _to_copy(flow, "daily:calendar", words("daily.calendar"), text, file)
        )
