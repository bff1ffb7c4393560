"""Help: the rules, and how to work this medium."""

from functools import partial

from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.games import GAME_PAGES


def help_command(flow: Flow) -> Choice:
    room = flow.update.room
    topic = room.game_name if room else "parlour"
    return Choice("help", flow.words("key.help"), flow.open(partial(_topic, topic=topic)))


def _topic(flow: Flow, topic: str) -> Page:
    words = flow.words
    titles = {"parlour": words("title"), **{game: words(f"{game}.name") for game in GAME_PAGES}}
    titles["controls"] = words("help.controls")
    texts = {"parlour": "help.parlour", "controls": f"help.medium.{flow.medium.name}"}

    def turn_to(other: str) -> None:
        flow.dialogs[-1] = partial(_topic, topic=other)

    tabs = (Choice(f"topic:{other}", title, partial(turn_to, other)) for other, title in titles.items())
    return Page(
        f"help:{topic}",
        f"{words('help.title')} · {titles[topic]}",
        text=words.paragraphs(texts.get(topic, f"{topic}.help")),
        commands=numbered(tabs),
    )
