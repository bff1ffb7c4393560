"""A room's menu. Each entry keeps its letter, whichever others are on offer."""

from functools import partial

from engine.room.commands import Verb
from engine.room.settings import PACE
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Page
from tui.pages import door, lobby, players, settings
from tui.pages.history import history
from tui.pages.way_out import way_out

_AT_ONCE = {
    Verb.PAUSE: "p",
    Verb.RESUME: "p",
    Verb.EXTEND: "x",
    Verb.SKIP: "k",
    Verb.SIT: "s",
    Verb.LOCK: "l",
    Verb.UNLOCK: "l",
}


def menu(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    choices = [
        Choice(key, t(f"menu.{verb.name.lower()}"), flow.then_close(flow.command(verb)))
        for verb, key in _AT_ONCE.items()
        if verb in room.may
    ]
    if Verb.SET in room.may and room.stage == "playing":
        paces = (lobby.setting(flow, option, value) for option, value in room.settings if option is PACE)
        choices += [Choice("c", pace.label, pace.act) for pace in paces]
    choices += [Choice("e", t("menu.end"), ending(flow))] if Verb.END in room.may else []
    choices.append(Choice("w", t("menu.players"), flow.open(players.players)))
    choices += [] if room.local else [Choice("i", t("menu.invitation"), flow.open(_invitation))]
    choices += [
        Choice("h", t("menu.history"), flow.open(history)),
        Choice("o", t("menu.settings"), flow.open(settings.settings)),
        Choice("n", t("menu.rename"), flow.open(door.rename)),
        *_ways_out(flow, room),
    ]
    return Page("menu", t("menu.title"), choices=choices)


def ending(flow: Flow) -> Act:
    return flow.confirming(flow.t("menu.end_sure"), flow.t("menu.end"), flow.command(Verb.END))


def _ways_out(flow: Flow, room: RoomView) -> list[Choice]:
    t = flow.t

    def sure(key: str, name: str, act: Act) -> Choice:
        return Choice(key, t(f"menu.{name}"), flow.confirming(t(f"menu.{name}_sure"), t(f"menu.{name}"), act))

    choices = [sure("v", "watch", flow.command(Verb.WATCH))] if Verb.WATCH in room.may else []
    choices.append(Choice("g", t("menu.home"), flow.link.go_home))
    choices += [] if room.local else [sure("z", "leave", flow.command(Verb.LEAVE))]
    choices += [sure("d", "delete", flow.link.delete_room)] if room.local or room.you == room.host else []
    return [*choices, Choice("q", t("menu.quit"), flow.open(way_out))]


def _invitation(flow: Flow) -> Page | None:
    t, update = flow.t, flow.update
    if update.room is None:
        return None
    code = [t("invite.rejoin"), update.rejoin_code] if update.rejoin_code else [t("invite.rejoin_unknown")]
    text = [
        t("invite.label"),
        update.invitation,
        "",
        *code,
        "",
        t("invite.keyed" if update.keyed else "invite.keyless"),
    ]
    commands = [Choice("r", t("invite.new_code"), flow.link.new_rejoin_code)]
    commands += [] if flow.plain else [Choice("c", t("invite.copy"), partial(flow.copy, update.invitation))]
    return Page(f"invitation:{update.rejoin_code}", t("menu.invitation"), text=text, commands=commands)
