"""Home: a new room, a friend's room, practice, and the player's own rooms."""

from functools import partial

from tui.model.flow import Flow
from tui.model.link import RoomEntry
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages import door, players, settings
from tui.pages.help import help_command
from tui.pages.logo import logo


def home(flow: Flow) -> Page:
    t, link, update = flow.t, flow.link, flow.update
    if update.local:
        choices = [Choice("n", t("home.new_table"), partial(_new_table, flow), t("home.new_table_detail"))]
    else:
        choices = [
            Choice("n", t("home.new"), partial(link.new_room, t.language), t("home.new_detail")),
            Choice("j", t("home.join"), flow.open(_join), t("home.join_detail")),
        ]
    choices.append(
        Choice("p", t("home.practise"), partial(link.practise, t.language), t("home.practise_detail"))
    )
    choices += numbered([_own_room(flow, entry) for entry in update.rooms])
    commands = [
        Choice("o", t("key.settings"), flow.open(settings.settings)),
        Choice("u", t("key.profile"), flow.open(_profile)),
        help_command(flow),
        Choice("q", t("key.quit"), link.close),
    ]
    prompt = t("home.hello", name=update.name)
    return Page("home", t("title"), prompt, picture=logo(t), choices=choices, commands=commands)


def _own_room(flow: Flow, entry: RoomEntry) -> Choice:
    t = flow.t
    label = t("home.resume", game=t(f"{entry.playing}.name")) if entry.playing else t("home.return")
    names = ", ".join(entry.names[:4]) + ("…" if entry.names[4:] else "")
    return Choice(
        "",
        label,
        partial(flow.link.join, entry.code),
        names if flow.update.local else f"{entry.code} · {names}",
    )


def _new_table(flow: Flow) -> None:
    flow.link.new_room(flow.t.language)
    # Reaching the room closes every dialog, so this one opens afterwards.
    flow.page()
    flow.dialogs.append(players.add_player)
    flow.stale()


def _join(flow: Flow) -> Page:
    t = flow.t
    entry = Entry("join", flow.link.join)
    return Page("join", t("home.join"), t("home.join_prompt"), t("door.or_rejoin"), entry=entry)


def _profile(flow: Flow) -> Page:
    t, update = flow.t, flow.update
    erase = flow.confirming(
        t("profile.erase_local_sure" if update.local else "profile.erase_sure"),
        t("profile.erase"),
        flow.link.erase_profile,
    )
    choices = [Choice("n", t("menu.rename"), flow.open(door.rename)), Choice("e", t("profile.erase"), erase)]
    known = "local" if update.local else "keyed" if update.keyed else "keyless"
    return Page(
        "profile", t("profile.title"), text=[t(f"profile.{known}", name=update.name)], choices=choices
    )
