"""The lobby: the invitation, the settings, and the start."""

from dataclasses import replace

from engine.actions import Who
from engine.game import Option
from engine.room.commands import Verb
from engine.room.view import RoomView
from tui.languages.words import LANGUAGES, everyone
from tui.model.figures import Figure, Notes
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Table, numbered
from tui.pages import cards, door, invitation, players, settings
from tui.pages.games import GAME_PAGES
from tui.pages.history import history
from tui.pages.seats import seats

# Scripts pick these by number, so any other setting goes after the decks and the seats.
_NUMBERED_FIRST = ("game", "variant", "table_cards", "board", "guessing", "pace", "tone", "company")


def setting(flow: Flow, option: Option, value: str) -> Choice:
    words, key = flow.words, f"setting.{option.name}"
    return settings.setting(
        option.name,
        words(f"{key}.label"),
        {one: words(f"{key}.{one}") for one in option.values},
        value,
        lambda one: flow.command(Verb.SET, name=option.name, value=one),
        words(f"{key}.{value}_detail"),
    )


def lobby(flow: Flow, room: RoomView) -> Page:
    words, steers = flow.words, Verb.SET in room.may
    page = Page(
        f"lobby:{steers}",
        words("lobby.title"),
        _prompt(flow, room, steers),
        _outlook(flow, room),
        figures=invitation.ways_in(flow, qr_first=flow.update.shared_screen),
        table=Table(seats=seats(flow, room, {})),
        commands=_commands(flow, room),
    )
    if steers:
        page.choices, page.choices_label = _settings(flow, room), words("key.change")
    elif flow.update.shared_screen:
        page.figures = [*door.logo(flow), *page.figures]
    else:
        page.figures = [*page.figures, _chosen_so_far(flow, room)]
    return page


def _settings(flow: Flow, room: RoomView) -> list[Choice]:
    words = flow.words
    idle = GAME_PAGES[room.game_name].idle_settings(room)
    options = [setting(flow, option, value) for option, value in room.settings]
    options = [replace(one, detail=words("lobby.idle")) if one.id in idle else one for one in options]
    decks = Choice(
        "decks",
        words("lobby.decks", chosen=sum(deck.chosen for deck in room.decks), all=len(room.decks)),
        flow.open(cards.decks),
        words("lobby.own", count=room.own_card_count) if room.own_card_count else "",
    )
    first = words.name(room.first) if room.first else words("lobby.first_random")
    order = Choice(
        "seats", words("lobby.seats"), flow.open(players.players), words("lobby.first", name=first)
    )
    earlier = [choice for choice in options if choice.id in _NUMBERED_FIRST]
    later = [choice for choice in options if choice.id not in _NUMBERED_FIRST]
    return numbered([*earlier, decks, order, *later, *_language_of_adjectives(flow, room)])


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


def _chosen_so_far(flow: Flow, room: RoomView) -> Figure:
    words = flow.words
    game, *others = (setting(flow, option, value) for option, value in room.settings)
    idle = GAME_PAGES[room.game_name].idle_settings(room)
    chosen = " · ".join(
        words("labelled", label=one.label, value=one.value) for one in others if one.id not in idle
    )
    return Notes(game.value, (game.detail, chosen))


def _commands(flow: Flow, room: RoomView) -> list[Choice]:
    words = flow.words
    ready = _missing(room) <= 0
    offers = (
        (Verb.START in room.may, Choice("start", words("key.start"), flow.command(Verb.START), main=ready)),
        (
            not room.local,
            Choice("invite", words("key.invite"), flow.open(invitation.invite), main=not ready),
        ),
        (
            Verb.ADD_PLAYER in room.may,
            replace(players.add_player_command(flow), main=room.local and not ready),
        ),
        (Verb.ADD_BOT in room.may and room.seat_free, players.add_bot_command(flow)),
        (
            Verb.ICEBREAKER in room.may and not room.icebreaker,
            Choice("ice_breaker", words("key.ice_breaker"), flow.command(Verb.ICEBREAKER)),
        ),
        (True, Choice("cards", words("key.cards"), flow.open(cards.own_cards))),
        (bool(room.history), Choice("history", words("key.history"), flow.open(history))),
    )
    return [choice for offered, choice in offers if offered]


def _missing(room: RoomView) -> int:
    return room.min_seats - sum(member.role == "player" for member in room.members)


def _prompt(flow: Flow, room: RoomView, steers: bool) -> str:
    words, game = flow.words, flow.words(f"{room.game_name}.name")
    me = room.member(room.you)
    if (missing := _missing(room)) > 0:
        advice = words("lobby.add_local" if room.local else "lobby.add" if steers else "lobby.invite")
        return f"{words('lobby.missing', count=missing, game=game)} {advice}"
    if Verb.START in room.may:
        return words("lobby.start", game=game)
    watching = words("lobby.watching") if me and me.role == "spectator" else ""
    return f"{words('lobby.wait', who=Who(room.controller), game=game)} {watching}".strip()


def _outlook(flow: Flow, room: RoomView) -> str:
    """How long the game will take, and whom it would leave out."""
    words = flow.words
    if _missing(room) > 0:
        return ""
    notes = [words("lobby.minutes", count=room.minutes), GAME_PAGES[room.game_name].outlook(words, room)]
    if room.left_out:
        notes.append(
            words(
                "lobby.left_out", who=everyone(room.left_out), count=len(room.left_out), seats=room.max_seats
            )
        )
    return " ".join(filter(None, notes))
