"""Help: the rules, and the keys that work now."""

from functools import partial

from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.games import GAME_PAGES


def help_command(flow: Flow) -> Choice:
    return Choice("?", flow.t("key.help"), partial(_open, flow))


def _open(flow: Flow) -> None:
    # The keys are read off the page that help was opened from, so they can't go out of date.
    page = flow.page()
    keys = [f"{one.key}  {one.label}" for one in (*page.choices, *page.commands) if one.key.isalpha()]
    room = flow.update.room
    flow.dialogs.append(partial(_topic, topic=room.game_name if room else "parlour", keys=keys))
    flow.stale()


def _topic(flow: Flow, topic: str, keys: list[str]) -> Page:
    t = flow.t
    titles = {
        "parlour": t("title"),
        **{game: t(f"{game}.name") for game in GAME_PAGES},
        "keys": t("help.keys_title"),
    }

    def turn_to(other: str) -> None:
        flow.dialogs[-1] = partial(_topic, topic=other, keys=keys)

    if topic == "keys":
        text = [*t.paragraphs("help.plain" if flow.plain else "help.keys"), "", t("help.keys_here"), *keys]
    else:
        text = t.paragraphs("help.parlour" if topic == "parlour" else f"{topic}.help")
    tabs = numbered([Choice("", title, partial(turn_to, other)) for other, title in titles.items()])
    return Page(f"help:{topic}", f"{t('help.title')} · {titles[topic]}", text=text, commands=tabs)
