"""The way to keep a moment, wherever an answer is revealed."""

from functools import partial

from engine.actions import Refusal, SeatId, Who
from tui.model.flow import Flow
from tui.model.page import Choice
from tui.pages.scrapbook.moments import to_remove


def keep_choice(flow: Flow, source: str, among_several: SeatId = "") -> list[Choice]:
    """Where a page shows several answers, each choice says whose it keeps."""
    words, keeping = flow.words, flow.link.scrapbook.keeping(source)
    if keeping == "barred":
        return []
    label = words("scrapbook.kept" if keeping else "scrapbook.keep")
    if among_several:
        label = words("scrapbook.kept_of" if keeping else "scrapbook.keep_of", who=Who(among_several))
    return [Choice(f"keep_moment:{source}", label, partial(_keep, flow, source), icon="📌")]


async def _keep(flow: Flow, source: str) -> None:
    try:
        await flow.link.scrapbook.keep(source)
    except Refusal as refusal:
        if refusal.code == "scrapbook.full":
            flow.dialogs.append(to_remove())
        raise
    sealed = flow.link.scrapbook.sealed(source)
    flow.reassure(flow.words("scrapbook.kept_for_later" if sealed else "scrapbook.kept_now"))
