"""The settings of the next game: the game and its style, and all the rest behind one choice."""

from dataclasses import replace

from engine.game import Option
from engine.room.commands import Verb
from engine.room.settings import GAME, STYLE
from engine.room.view import RoomView
from tui.languages.words import LANGUAGES
from tui.model.figures import Notes
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages import players, settings
from tui.pages.cards import browsing
from tui.pages.games import GAME_PAGES

# Scripts pick these by number, so any other setting goes after the decks and the seats.
_NUMBERED_FIRST = ("game", "variant", "table_cards", "board", "guessing", "pace", "tone", "company")


def setting(flow: Flow, option: Option, value: str) -> Choice:
    words, key = flow.words, f"setting.{option.name}"
    return settings.setting(
        option.name,
        words(f"{key}.label"),
        {one: words(f"{key}.{one}") for one in dict.fromkeys((*option.values, value))},
        value,
        lambda one: (
            flow.command(Verb.SET, name=option.name, value=one) if one in option.values else flow.open(more)
        ),
        words(f"{key}.{value}_detail"),
    )


def in_the_lobby(flow: Flow, room: RoomView) -> list[Choice]:
    game, style = setting(flow, GAME, room.game_name), _style(flow, room)
    for name, value in zip(GAME.values, game.values, strict=True):
        value.icon, value.detail = GAME_PAGES[name].icon, flow.words(f"setting.game.{name}_detail")
    game.look, style.look = "tiles", "row"
    return numbered([game, style, Choice("more_settings", flow.words("lobby.more"), flow.open(more))])


def _style(flow: Flow, room: RoomView) -> Choice:
    choice = setting(flow, STYLE, room.style or "own")
    if room.style == "work":
        choice.detail = flow.words(f"setting.style.work_{room.game_name}")
    return choice


def chosen_so_far(flow: Flow, room: RoomView) -> Notes:
    """For those who aren't choosing."""
    words, game, style = flow.words, setting(flow, GAME, room.game_name), _style(flow, room)
    if room.style:
        return Notes(game.value, (game.detail, words("labelled", label=style.value, value=style.detail)))
    idle = (GAME.name, *GAME_PAGES[room.game_name].idle_settings(room))
    others = (setting(flow, option, value) for option, value in room.settings if option.name not in idle)
    chosen = " · ".join(words("labelled", label=one.label, value=one.value) for one in others)
    return Notes(game.value, (game.detail, chosen))


def more(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or room.stage != "lobby" or Verb.SET not in room.may:
        return None
    idle = GAME_PAGES[room.game_name].idle_settings(room)
    options = [setting(flow, option, value) for option, value in room.settings]
    options = [replace(one, detail=words("lobby.idle")) if one.id in idle else one for one in options]
    decks = Choice(
        "decks",
        words("lobby.decks", chosen=sum(deck.chosen for deck in room.decks), all=len(room.decks)),
        flow.open(browsing.decks),
        words("lobby.own", count=room.own_card_count) if room.own_card_count else "",
    )
    first = words.name(room.first) if room.first else words("lobby.first_random")
    order = Choice(
        "seats", words("lobby.seats"), flow.open(players.players), words("lobby.first", name=first)
    )
    earlier = [choice for choice in options if choice.id in _NUMBERED_FIRST]
    later = [choice for choice in options if choice.id not in _NUMBERED_FIRST]
    return Page(
        "more_settings",
        words("lobby.more"),
        choices=numbered([*earlier, decks, order, *later, *_language_of_adjectives(flow, room)]),
        choices_label=words("key.change"),
        commands=[Choice("start", words("key.start"), flow.command(Verb.START))],
    )


def _language_of_adjectives(flow: Flow, room: RoomView) -> list[Choice]:
    words, matters = flow.words, flow.update.mixed_languages or room.language != flow.words.language
    if not (matters and GAME_PAGES[room.game_name].has_adjectives and room.language in LANGUAGES):
        return []
    choice = settings.setting(
        "adjectives",
        words("lobby.adjectives"),
        LANGUAGES,
        room.language,
        lambda code: flow.command(Verb.SET_LANGUAGE, value=code),
        words("lobby.adjectives_detail"),
    )
    return [choice]
