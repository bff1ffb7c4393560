"""Home: a new room, a friend's room, practice, and the player's own rooms."""

from functools import partial

from tui.model.flow import Flow
from tui.model.link import RoomEntry
from tui.model.page import Act, Choice, Page, numbered
from tui.pages import door, players, settings
from tui.pages.games import GAME_PAGES
from tui.pages.help import help_command

_NAMES_SHOWN = 4


def home(flow: Flow) -> Page:
    t, link, update = flow.t, flow.link, flow.update

    def offer(choice_id: str, text: str, act: Act, icon: str) -> Choice:
        return Choice(choice_id, t(text), act, t(f"{text}_detail"), icon=icon, main=choice_id == "new_room")

    if update.local:
        choices = [offer("new_room", "home.new_table", partial(_new_table, flow), "🎉")]
    else:
        choices = [
            offer("new_room", "home.new", partial(link.new_room, t.language), "🎉"),
            offer("join", "home.join", flow.open(_join), "🚪"),
        ]
    for game in GAME_PAGES:
        practise = partial(link.practise, t.language, game)
        choices.append(offer(f"practise_{game}", f"{game}.practise", practise, GAME_PAGES[game].icon))
    choices += numbered(_own_room(flow, entry) for entry in update.rooms)
    commands = [] if update.local else [Choice("show_room", t("key.show_room"), flow.open(_show_room))]
    commands += [
        Choice("preferences", t("key.settings"), flow.open(settings.preferences)),
        Choice("profile", t("key.profile"), flow.open(_profile)),
        help_command(flow),
        Choice("quit", t("key.quit"), link.close),
    ]
    prompt = t("home.hello", name=update.name)
    return Page("home", t("title"), prompt, figures=door.logo(flow), choices=choices, commands=commands)


def _own_room(flow: Flow, entry: RoomEntry) -> Choice:
    t = flow.t
    label = t("home.resume", game=t(f"{entry.playing}.name")) if entry.playing else t("home.return")
    names = ", ".join(entry.names[:_NAMES_SHOWN]) + ("…" if entry.names[_NAMES_SHOWN:] else "")
    detail = names if flow.update.local else f"{entry.code} · {names}"
    return Choice(f"room:{entry.code}", label, partial(flow.link.join, entry.code), detail)


async def _new_table(flow: Flow) -> None:
    await flow.link.new_room(flow.t.language)
    # Reaching the room closes every dialog, so this one opens afterwards.
    flow.stale()
    flow.page()
    flow.dialogs.append(players.add_player)


def _join(flow: Flow) -> Page:
    t = flow.t
    entry = door.code_entry(flow, "join", flow.link.join)
    return Page("join", t("home.join"), t("home.join_prompt"), t("door.or_rejoin"), entry=entry)


def _show_room(flow: Flow) -> Page:
    t = flow.t
    entry = door.code_entry(flow, "show_room", flow.link.show_room)
    return Page(
        "show_room", t("screens.title"), t("home.join_prompt"), text=[t("screens.about")], entry=entry
    )


def _profile(flow: Flow) -> Page:
    t, update = flow.t, flow.update
    sure = t("profile.erase_local_sure" if update.local else "profile.erase_sure")
    choices = [
        Choice("rename", t("menu.rename"), flow.open(door.rename)),
        Choice(
            "erase", t("profile.erase"), flow.confirming(sure, t("profile.erase"), flow.link.erase_profile)
        ),
    ]
    known = "local" if update.local else "keyed" if update.keyed else "keyless"
    return Page(
        "profile", t("profile.title"), text=[t(f"profile.{known}", name=update.name)], choices=choices
    )
