"""What a choice is going to do, in the two cases where a browser must know beforehand."""

from functools import partial

from tui.model.flow import Dialog, Flow
from tui.model.page import Choice


def text_to_copy(choice: Choice) -> str:
    """Safari copies only during the tap itself, so the text has to be in the button."""
    act = choice.act
    return (
        act.args[0] if isinstance(act, partial) and getattr(act.func, "__func__", None) is Flow.copy else ""
    )


def dialog_opened(flow: Flow, choice: Choice | None) -> Dialog | None:
    """If opening it is all that the choice does, so that it is safe to repeat after a reload."""
    act = choice.act if choice else None
    return act.args[0] if isinstance(act, partial) and act.func == flow.dialogs.append else None
