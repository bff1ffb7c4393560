"""Home: a new room, a friend's room, practice, and the player's own rooms."""

from functools import partial

from tui.model.flow import Flow
from tui.model.link import RoomEntry
from tui.model.page import Act, Choice, Page, numbered
from tui.model.people import COLOURS, Person, letters
from tui.pages import devices, door, moderation, players, settings
from tui.pages.games import GAME_PAGES
from tui.pages.help import help_command

_NAMES_SHOWN = 4


def home(flow: Flow) -> Page:
    words, link, update = flow.words, flow.link, flow.update

    def offer(choice_id: str, text: str, act: Act, icon: str) -> Choice:
        return Choice(
            choice_id,
            words(text),
            act,
            words(f"{text}_detail"),
            icon=icon,
            main=choice_id == "new_room" and not update.rooms,
        )

    if update.local:
        choices = [offer("new_room", "home.new_table", partial(_new_table, flow), "🎉")]
    else:
        choices = [
            offer("new_room", "home.new", partial(link.new_room, words.language), "🎉"),
            offer("join", "home.join", flow.open(_join), "🚪"),
        ]
    for game in GAME_PAGES:
        practise = partial(link.practise, words.language, game)
        choices.append(offer(f"practise_{game}", f"{game}.practise", practise, GAME_PAGES[game].icon))
    choices[:0] = numbered(_own_room(flow, entry) for entry in update.rooms)
    commands = [] if update.local else [Choice("show_room", words("key.show_room"), flow.open(_show_room))]
    commands += devices.offer_way_back(flow) if any(room.lasting for room in update.rooms) else []
    commands += [
        Choice("preferences", words("key.settings"), flow.open(settings.preferences)),
        Choice("profile", words("key.profile"), flow.open(_profile)),
        help_command(flow),
        Choice("quit", words("key.quit"), link.close),
    ]
    prompt = words("home.hello", name=update.name)
    text, logo = moderation.from_operator(flow), door.logo(flow)
    return Page("home", words("title"), prompt, text=text, figures=logo, choices=choices, commands=commands)


def _own_room(flow: Flow, entry: RoomEntry) -> Choice:
    words = flow.words
    names = ", ".join(entry.names[:_NAMES_SHOWN]) + ("…" if entry.names[_NAMES_SHOWN:] else "")
    notes = [
        words("daily.waits" if entry.waiting == "card" else f"home.waits.{entry.waiting}")
        if entry.waiting
        else "",
        words("home.resume", game=words(f"{entry.playing}.name")) if entry.playing else "",
        words("home.here", names=words.listed(entry.here[:_NAMES_SHOWN])) if entry.here else "",
        names if entry.name and not entry.here else "",
        "" if flow.update.local else entry.code,
    ]
    joining = partial(flow.link.join, entry.code)
    detail = " · ".join(filter(None, notes))
    own = letters(entry.names)
    people = tuple(Person("", name, own[at], at % COLOURS) for at, name in enumerate(entry.names))
    return Choice(f"room:{entry.code}", entry.name or names, joining, detail, people=people, badge=notes[0])


async def _new_table(flow: Flow) -> None:
    await flow.link.new_room(flow.words.language)
    # Reaching the room closes every dialog, so this one opens afterwards.
    flow.stale()
    flow.page()
    flow.dialogs.append(players.add_player)


def _join(flow: Flow) -> Page:
    words = flow.words
    entry = door.code_entry(flow, "join", flow.link.join)
    return Page("join", words("home.join"), words("home.join_prompt"), words("door.or_rejoin"), entry=entry)


def _show_room(flow: Flow) -> Page:
    words = flow.words
    entry = door.code_entry(flow, "show_room", flow.link.show_room)
    return Page(
        "show_room",
        words("screens.title"),
        words("home.join_prompt"),
        text=[words("screens.about")],
        entry=entry,
    )


def _profile(flow: Flow) -> Page:
    words, update = flow.words, flow.update
    sure = words("profile.erase_local_sure" if update.local else "profile.erase_sure")
    choices = [
        Choice("rename", words("menu.rename"), flow.open(door.rename)),
        *([] if update.local else devices.choices(flow)),
    ]
    if not update.borrowed:
        erasing = flow.confirming(sure, words("profile.erase"), flow.link.erase_profile)
        choices.append(Choice("erase", words("profile.erase"), erasing))
    known = (
        "local" if update.local else "borrowed" if update.borrowed else "keyed" if update.keyed else "keyless"
    )
    return Page(
        "profile",
        words("profile.title"),
        text=[words(f"profile.{known}", name=update.name), words("scrapbook.stored")],
        choices=choices,
    )
