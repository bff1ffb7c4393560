"""Which part of a page goes in which region of the document."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from tui.browser.drawing import Button, button, draw
from tui.model import figures
from tui.model.figures import Figure
from tui.model.page import Choice, Page

Regions = dict[str, dict[str, str]]
"""By a region's id, its parts in order: each one's name, and its HTML."""

_IN_THE_TOP_BAR = ("language", "help", "menu")
# What is played on comes under the prompt. On a wide screen it stands beside what leads up to it.
_PLAYED_ON = (
    *(figures.Characters, figures.Answers, figures.Slots),
    *(figures.Awards, figures.Rounds, figures.Grid),
)
_REGIONS = ("top", "above", "lead", "body", "below", "dock", "status", "seated", "people")


class _Layout:
    def __init__(self, language: str) -> None:
        self.language = language
        self.regions: Regions = {region: {} for region in _REGIONS}

    def add(self, region: str, macro: str, *values: Hashable) -> None:
        parts, name = self.regions[region], macro
        while name in parts:
            name += "+"
        parts[name] = draw(macro, self.language, *values)


def lay_out(page: Page, language: str) -> Regions:
    layout = _Layout(language)
    _top(layout, page)
    _figures(layout, page)
    _choices(layout, page)
    _dock(layout, page)
    if page.seats:
        seats = tuple(page.seats)
        layout.add("seated", "faces", seats)
        layout.add("people", "seats", seats)
    return layout.regions


def _buttons(choices: Iterable[Choice | None]) -> tuple[Button, ...]:
    return tuple([button(choice) for choice in choices if choice and choice.id not in _IN_THE_TOP_BAR])


def _top(layout: _Layout, page: Page) -> None:
    aside = page.entry.aside if page.entry else None
    offered = {choice.id: choice for choice in (*page.choices, *page.commands, aside) if choice}
    corners = tuple([button(offered[name]) for name in _IN_THE_TOP_BAR if name in offered])
    has_logo = any(isinstance(figure, figures.Logo) for figure in page.figures)
    layout.add("top", "heading", page.title, page.back is not None, has_logo, page.progress)
    layout.add("top", "clock")
    layout.add("top", "corners", corners)
    if page.reminder:
        layout.add("above", "reminder", page.reminder, page.back is not None)
    if page.tip:
        layout.add("above", "tip", page.tip)


def _is_played_on(figure: Figure, *, rating: bool) -> bool:
    if rating:
        return isinstance(figure, figures.Scales)
    return isinstance(figure, _PLAYED_ON)


def _figures(layout: _Layout, page: Page) -> None:
    inviting = any(isinstance(figure, figures.Invitation) for figure in page.figures)
    if inviting:
        _prompt(layout, page)
    region = "lead"
    for figure in page.figures:
        if _is_played_on(figure, rating=page.scale):
            region = "body"
        if isinstance(figure, figures.Board):
            layout.add("above", "Board", figure)
        elif isinstance(figure, figures.Scales) and not page.scale:
            layout.add("lead", "Scales", figure)
        else:
            layout.add(region, type(figure).__name__, figure)
        if isinstance(figure, figures.Invitation):
            region = "body"
    if not inviting:
        _prompt(layout, page)
    elif page.seats:
        layout.add("lead", "guests", tuple(page.seats))
    if page.text:
        layout.add("body", "paragraphs", tuple(page.text))
    if page.lesson:
        # Where it pushes nothing that is needed off a small screen. Before the start, nothing is.
        put_away = button(page.put_lesson_away) if page.put_lesson_away else None
        layout.add("lead" if inviting else "below", "Lesson", page.lesson, put_away)


def _prompt(layout: _Layout, page: Page) -> None:
    if page.prompt:
        layout.add("lead", "prompt", page.prompt, page.curtain)
    if page.status:
        layout.add("status" if page.at_table else "lead", "status", page.status)


def _choices(layout: _Layout, page: Page) -> None:
    if entry := page.entry:
        others = _buttons((entry.finish, entry.aside))
        looks = replace(entry, submit=str, finish=None, aside=None, paste=str if entry.paste else None)
        layout.add("body", "entry", looks, page.prompt or page.title, others)
    if listed := _buttons(page.listed_choices()):
        layout.add("body", "choices", listed)
    if commands := _buttons(choice for choice in page.commands if not choice.main):
        layout.add("below", "commands", commands)


def _dock(layout: _Layout, page: Page) -> None:
    """What is under the thumb."""
    if page.reactions:
        layout.add("dock", "reactions", _buttons(page.reactions))
    mains = _buttons((*(choice for choice in page.commands if choice.main), page.default))
    if mains:
        layout.add("dock", "mains", mains)
    doubts = [choice for choice in page.offered() if choice.confirm]
    if doubts:
        # Where choosing is the whole task, the button waits in its place, so that nothing jumps.
        waits = not mains and len(page.choices) > 1 and all(choice.confirm for choice in page.choices)
        confirms = tuple([(one.id, one.confirm, one.confirm_label or one.label) for one in doubts])
        layout.add("dock", "confirmations", confirms, waits)
