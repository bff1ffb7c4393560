"""The lobby: who is here, the game and its style, and the start."""

from dataclasses import replace

from engine.actions import Who
from engine.room.commands import Verb
from engine.room.view import RoomView
from tui.languages.words import everyone
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Table
from tui.pages import door, game_settings, invitation, parts, players
from tui.pages.cards import writing
from tui.pages.daily.results import on_shared_screen
from tui.pages.games import GAME_PAGES
from tui.pages.seats import seats


def lobby(flow: Flow, room: RoomView) -> Page:
    words, steers = flow.words, Verb.SET in room.may
    page = Page(
        f"lobby:{steers}",
        room.name or words("lobby.title"),
        _prompt(flow, room, steers),
        _outlook(flow, room),
        figures=invitation.ways_in(flow, qr_first=flow.update.shared_screen),
        table=Table(seats=seats(flow, room, {})),
        commands=[*_commands(flow, room), *parts.tabs(flow, "play")],
    )
    if steers:
        page.choices, page.choices_label = game_settings.in_the_lobby(flow, room), words("key.change")
    elif flow.update.shared_screen:
        daily = on_shared_screen(flow)
        page.figures = [*(daily or door.logo(flow)), *page.figures]
        # A screen in an office is on all day, with nobody waiting for a game.
        if daily and _missing(room) > 0:
            page.prompt = words("daily.on_screen")
    else:
        page.figures = [*page.figures, game_settings.chosen_so_far(flow, room)]
    return page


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
        (Verb.WRITE_CARD in room.may, writing.while_you_wait(flow, room)),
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
