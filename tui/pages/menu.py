"""A room's menu, in groups: the game, the people, you, and the room."""

from functools import partial

from engine.room.commands import Command, Verb
from engine.room.hosting import MAX_ROOM_NAME
from engine.room.settings import PACE
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Entry, Page
from tui.pages import devices, door, game_settings, invitation, moderation, players, settings
from tui.pages.cards import leaving_out
from tui.pages.daily import today
from tui.pages.icons import with_icons
from tui.pages.posts import setup as posts
from tui.pages.scrapbook.front import front


def menu(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    choices = _at_once(flow, room, Verb.PAUSE, Verb.RESUME)
    if _game_choices(flow, room):
        choices.append(Choice("this_game", words("menu.this_game"), flow.open(_this_game)))
    choices += [
        Choice("players", words("menu.people"), flow.open(players.players)),
        Choice("you", words("menu.you"), flow.open(_you)),
        Choice("preferences", words("menu.settings"), flow.open(settings.preferences)),
        Choice("this_room", words("menu.this_room"), flow.open(_this_room)),
        Choice("home", words("menu.stop_practice" if room.only_practice else "menu.home"), flow.link.go_home),
        Choice("quit", words("menu.quit"), flow.ask_to_quit()),
    ]
    if flow.update.borrowed and not flow.update.keyed:
        choices = [choice for choice in choices if choice.id != "home"]
    return Page("menu", words("menu.title"), choices=with_icons(choices))


def _at_once(flow: Flow, room: RoomView, *verbs: Verb) -> list[Choice]:
    return [
        Choice(name, flow.words(f"menu.{name}"), flow.then_close(flow.command(verb), every=True))
        for verb in verbs
        if verb in room.may and (name := verb.name.lower())
    ]


def _asking_first(flow: Flow, room: RoomView, verb: Verb, question: str = "") -> list[Choice]:
    words, name = flow.words, verb.name.lower()
    act = flow.confirming(words(question or f"menu.{name}_sure"), words(f"menu.{name}"), flow.command(verb))
    return [Choice(name, words(f"menu.{name}"), act)] if verb in room.may else []


def ending(flow: Flow) -> Act:
    return flow.confirming(flow.words("menu.end_sure"), flow.words("menu.end"), flow.command(Verb.END))


def _game_choices(flow: Flow, room: RoomView) -> list[Choice]:
    choices = _at_once(flow, room, Verb.EXTEND, Verb.SKIP)
    if Verb.SET in room.may and room.stage == "playing":
        choices += [game_settings.setting(flow, one, value) for one, value in room.settings if one is PACE]
    if leaving_out.on_table(room):
        choices.append(
            Choice("leave_out", flow.words("cards.leave_one_out"), flow.open(leaving_out.during_a_game))
        )
    return choices + _asking_first(flow, room, Verb.END)


def _this_game(flow: Flow) -> Page | None:
    room = flow.update.room
    choices = _game_choices(flow, room) if room else []
    return Page("this_game", flow.words("menu.this_game"), choices=choices) if choices else None


def _you(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    choices = [Choice("rename", words("menu.rename"), flow.open(door.rename))]
    if not room.local:
        choices += devices.choices(flow)
    choices += _at_once(flow, room, *[Verb.SIT] * room.seat_free) + _asking_first(flow, room, Verb.WATCH)
    return Page("you", words("menu.you"), choices=with_icons(choices))


def _this_room(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    choices = [Choice("scrapbook", words("part.scrapbook"), flow.open(front))]
    if today.offered(room):
        choices.append(Choice("today", words("daily.todays_card"), flow.open(today.new_page(room))))
    if Verb.NAME_ROOM in room.may:
        choices.append(Choice("name_room", words("menu.name_room"), flow.open(_name_room)))
    if not room.local:
        choices.append(Choice("screens", words("screens.title"), flow.open(invitation.screens)))
    choices += posts.choices(flow)
    choices += _at_once(flow, room, Verb.LOCK, Verb.UNLOCK) + _asking_first(flow, room, Verb.TAKE_OVER)
    choices += moderation.for_the_host(flow, room)
    if not room.local:
        choices += _asking_first(flow, room, Verb.LEAVE, "" if room.lasting else "menu.leave_deletes")
    choices += _asking_first(flow, room, Verb.DELETE)
    return Page("this_room", room.name or words("menu.this_room"), choices=with_icons(choices))


def _name_room(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or Verb.NAME_ROOM not in room.may:
        return None

    def submit(name: str) -> object:
        return flow.then_close(partial(flow.link.send, Command(Verb.NAME_ROOM, name=name)), every=True)()

    entry = Entry(f"name_room:{room.name}", submit, words("key.confirm"), MAX_ROOM_NAME + 1)
    return Page("name_room", words("menu.name_room"), words("menu.name_room_prompt"), entry=entry)
