"""A knock, on the pages where members spend their time: the table, and the daily card's results."""

from functools import partial

from engine.actions import Who
from tui.model.flow import Flow
from tui.model.page import Choice, Page
from tui.pages import players


def add_to(flow: Flow, page: Page) -> None:
    words = flow.words
    for knock in flow.update.knocks[:1]:
        page.status = players.at_the_door(flow, knock)
        answering = flow.open(partial(players.knock, knock=knock))
        page.commands.insert(0, Choice("let_in", words("key.let_in"), answering, main=True))
    for knock in flow.update.let_in[:1]:
        page.status = words("knock.let_in", who=Who(knock.by))
        reviewing = flow.open(partial(players.let_in, knock=knock))
        page.commands.insert(0, Choice("was_it_you", words("knock.was_it_you"), reviewing, main=True))
