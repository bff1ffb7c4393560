"""A room's menu."""

from dataclasses import replace

from engine.room.commands import Verb
from engine.room.settings import PACE
from engine.room.view import RoomView
from tui.model.flow import Dialog, Flow
from tui.model.page import Act, Choice, Page
from tui.pages import door, invitation, lobby, players, settings
from tui.pages.history import history

_ICONS = {
    "pause": "⏸️",
    "resume": "▶️",
    "extend": "⏱️",
    "skip": "⏭️",
    "sit": "🪑",
    "lock": "🔒",
    "unlock": "🔓",
    "pace": "⏱️",
    "end": "🏁",
    "players": "👥",
    "invite_someone": "💌",
    "screens": "📺",
    "rejoin_code": "🔑",
    "history": "📜",
    "preferences": "🌐",
    "rename": "✏️",
    "watch": "👀",
    "home": "🏠",
    "leave": "🚪",
    "delete": "🗑️",
    "quit": "👋",
}
_AT_ONCE = (Verb.PAUSE, Verb.RESUME, Verb.EXTEND, Verb.SKIP, Verb.SIT, Verb.LOCK, Verb.UNLOCK)


def menu(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    choices = [
        Choice(verb.name.lower(), words(f"menu.{verb.name.lower()}"), flow.then_close(flow.command(verb)))
        for verb in _AT_ONCE
        if verb in room.may and (verb is not Verb.SIT or room.seat_free)
    ]
    if Verb.SET in room.may and room.stage == "playing":
        choices += [lobby.setting(flow, option, value) for option, value in room.settings if option is PACE]
    if Verb.END in room.may:
        choices.append(Choice("end", words("menu.end"), ending(flow)))
    choices += [*_pages(flow, room), *_ways_out(flow, room)]
    return Page("menu", words("menu.title"), choices=[replace(one, icon=_ICONS[one.id]) for one in choices])


def ending(flow: Flow) -> Act:
    return flow.confirming(flow.words("menu.end_sure"), flow.words("menu.end"), flow.command(Verb.END))


def _pages(flow: Flow, room: RoomView) -> list[Choice]:
    words = flow.words
    pages: list[tuple[str, str, Dialog]] = [("players", words("menu.players"), players.players)]
    if not room.local:
        pages += [
            ("invite_someone", words("menu.invite"), invitation.invite),
            ("screens", words("screens.title"), invitation.screens),
            ("rejoin_code", words("menu.rejoin_code"), invitation.rejoin_code),
        ]
    pages += [
        ("history", words("menu.history"), history),
        ("preferences", words("menu.settings"), settings.preferences),
        ("rename", words("menu.rename"), door.rename),
    ]
    return [Choice(choice_id, label, flow.open(dialog)) for choice_id, label, dialog in pages]


def _ways_out(flow: Flow, room: RoomView) -> list[Choice]:
    words = flow.words

    def asking_first(verb: Verb) -> list[Choice]:
        name = verb.name.lower()
        deletes = verb is Verb.LEAVE and not room.lasting
        act = flow.confirming(
            words("menu.leave_deletes" if deletes else f"menu.{name}_sure"),
            words(f"menu.{name}"),
            flow.command(verb),
        )
        return [Choice(name, words(f"menu.{name}"), act)] if verb in room.may else []

    return [
        *asking_first(Verb.WATCH),
        Choice("home", words("menu.home"), flow.link.go_home),
        *([] if room.local else asking_first(Verb.LEAVE)),
        *asking_first(Verb.DELETE),
        Choice("quit", words("menu.quit"), flow.ask_to_quit()),
    ]
