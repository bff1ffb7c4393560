"""Settings in general, and a player's own language and display."""

from collections.abc import Callable, Mapping
from functools import partial

from tui.languages.words import LANGUAGES
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Page, numbered
from tui.model.preferences import PREFERENCES


def setting(
    name: str,
    label: str,
    labels: Mapping[str, str],
    value: str,
    change: Callable[[str], Act],
    detail: str = "",
) -> Choice:
    """`labels` has each value's, in the order in which the setting steps through them."""
    order = list(labels)
    following = order[(order.index(value) + 1) % len(order)]
    values = tuple(Choice(f"{name}={one}", labels[one], change(one), ticked=one == value) for one in order)
    return Choice(name, label, change(following), detail, values=values)


def _preferring(flow: Flow, name: str) -> Callable[[str], Act]:
    return lambda value: partial(flow.link.prefer, name, value)


def language(flow: Flow) -> Choice:
    # If the first guess is wrong, English is the likeliest help, so it is one step away.
    labels = {code: LANGUAGES[code] for code in (flow.guessed.get("language", "en"), *LANGUAGES)}
    label = flow.words("preference.language.label")
    return setting("language", label, labels, flow.words.language, _preferring(flow, "language"))


def _preference(flow: Flow, name: str) -> Choice:
    if name == "language":
        return language(flow)
    words, key = flow.words, f"preference.{name}"
    labels = {value: words(f"{key}.{value}") for value in PREFERENCES[name]}
    value = flow.preferences[name]
    if name in flow.medium.follows_device:
        labels = {"": words("preference.as_device"), **labels}
        value = value if name in flow.update.preferences else ""
    return setting(name, words(f"{key}.label"), labels, value, _preferring(flow, name))


def preferences(flow: Flow) -> Page:
    choices = numbered(_preference(flow, name) for name in flow.medium.preferences)
    return Page(
        "settings", flow.words("menu.settings"), choices=choices, choices_label=flow.words("key.change")
    )
