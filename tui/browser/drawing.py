"""The templates, and the cache through which a whole table shares one drawing."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tui.browser import shapes
from tui.browser.acts import text_to_copy
from tui.browser.pawns import arrange_pawns
from tui.languages.words import Words
from tui.model.page import Choice, Entry
from tui.model.people import Person

_TEMPLATES = ("around", "profiler", "caractere", "page", "choices", "rooms", "scrapbook", "talk", "document")
_HELPERS = (
    *(shapes.digest, shapes.signed, shapes.qr_path, arrange_pawns),
    *(shapes.podium_steps, shapes.rank_reached, shapes.latest_scores),
)


class Button(NamedTuple):
    """A choice without its act, so that equal ones draw alike."""

    id: str
    label: str
    detail: str = ""
    icon: str = ""
    ticked: bool | None = None
    main: bool = False
    person: Person | None = None
    values: tuple["Button", ...] = ()
    copies: str = ""
    look: str = ""
    people: tuple[Person, ...] = ()
    badge: str = ""


class Field(NamedTuple):
    """An entry without its acts."""

    id: str
    label: str
    limit: int
    initial: str
    masked: bool
    exact: bool
    secret: bool
    """The keyboard must neither learn it nor suggest it to the next person."""
    pastes: bool
    uploads: bool
    adds_line_first: str
    """The id of a choice that first submits whatever is still in the box."""


def button(choice: Choice) -> Button:
    return Button(
        *(choice.id, choice.label, choice.detail, choice.icon, choice.ticked, choice.main, choice.person),
        values=tuple(map(button, choice.values)) if choice.values else (),
        copies=text_to_copy(choice),
        look=choice.look,
        people=choice.people,
        badge=choice.badge,
    )


def field(entry: Entry, *, secret: bool) -> Field:
    return Field(
        *(entry.id, entry.label, entry.limit, entry.initial, entry.masked, entry.exact, secret),
        pastes=entry.paste is not None,
        uploads=entry.upload is not None,
        adds_line_first=entry.aside.id if entry.aside and entry.aside_adds_line else "",
    )


class _Loader(PackageLoader):
    def get_source(self, environment: Environment, template: str) -> Any:
        """Without the templates' own indentation, which every message would otherwise carry."""
        source, *rest = super().get_source(environment, template)
        return re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source), *rest


@cache
def _macros() -> dict[str, Any]:
    environment = Environment(
        loader=_Loader("tui.browser"), autoescape=True, undefined=StrictUndefined, auto_reload=False
    )
    environment.globals.update({helper.__name__: helper for helper in _HELPERS}, each=_each)
    modules = [environment.get_template(f"{name}.html").module for name in _TEMPLATES]
    return {name: macro for module in modules for name, macro in vars(module).items() if callable(macro)}


@lru_cache(maxsize=8192)
def draw(macro: str, language: str, *values: Hashable) -> str:
    """One element. A figure's macro has the name of its class."""
    return str(_macros()[macro](Words(language), *values))


def draw_list(macro: str, item_macro: str, language: str, items: Sequence[Hashable]) -> str:
    """Fills the empty list that `macro` draws. Items are cached singly, as the whole seldom repeats."""
    start, closing, tag = draw(macro, language, len(items)).rpartition("</")
    return "".join([start, *map(partial(draw, item_macro, language), items), closing, tag])


def _each(macro: str, words: Words, items: Iterable[Hashable], *more: Hashable) -> Markup:
    """For a template. A vote changes two cards or one seat, so the others come from the cache."""
    return Markup("".join([draw(macro, words.language, item, *more) for item in items]))
