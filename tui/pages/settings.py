"""A player's language and display."""

from functools import partial

from tui.languages.words import LANGUAGES
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.model.preferences import PREFERENCES


def following(values: tuple[str, ...], value: str) -> str:
    return values[(values.index(value) + 1) % len(values)]


def settings(flow: Flow) -> Page:
    t = flow.t
    choices = []
    for name, values in PREFERENCES.items():
        if flow.plain and name not in ("language", "characters", "bell"):
            continue
        value = flow.preferences[name]
        shown = LANGUAGES[value] if name == "language" else t(f"preference.{name}.{value}")
        label = t("labelled", label=t(f"preference.{name}.label"), value=shown)
        choices.append(Choice("", label, partial(flow.link.prefer, name, following(values, value))))
    return Page("settings", t("menu.settings"), t("preference.prompt"), choices=numbered(choices))
