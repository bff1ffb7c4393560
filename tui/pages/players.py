"""The people in a room: who they are, what the host can do about them, and who is at the door."""

from functools import partial

from engine.actions import SeatId, Who
from engine.room.claims import newcomer_name
from engine.room.commands import Command, Verb
from engine.room.view import MemberView, RoomView
from tui.model.flow import Flow
from tui.model.link import Knock
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages import invitation, moderation
from tui.pages.icons import with_icons
from tui.pages.seats import standing


def players(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None:
        return None
    choices = (
        Choice(
            f"member:{member.id}",
            member.name,
            flow.open(partial(_member, seat=member.id)),
            _facts(flow, room, member),
            person=flow.presenter.person(member.id),
        )
        for member in room.members
    )
    invite = Choice("invite", words("key.invite"), flow.open(invitation.invite))
    commands = [] if room.local else [invite]
    if Verb.FIRST in room.may and room.first:
        commands.append(Choice("first_random", words("players.first_random"), flow.command(Verb.FIRST)))
    if Verb.ADD_PLAYER in room.may:
        commands.append(add_player_command(flow))
    if Verb.ADD_BOT in room.may and room.seat_free:
        commands.append(add_bot_command(flow))
    if room.kept_out:
        commands.append(Choice("kept_out", words("players.kept_out"), flow.open(_kept_out)))
    commands += moderation.departed_command(flow, room)
    return Page(
        "players",
        words("menu.players"),
        words("players.prompt"),
        choices=numbered(choices),
        commands=commands,
    )


def _facts(flow: Flow, room: RoomView, member: MemberView) -> str:
    first = [flow.words("players.goes_first")] if room.first == member.id else []
    muted = [flow.words("moderation.muted")] if member.id in flow.link.moderation.muted() else []
    return ", ".join([*standing(flow, room, member), *first, *muted])


def _member(flow: Flow, seat: SeatId) -> Page | None:
    words, room = flow.words, flow.update.room
    member = room.member(seat) if room else None
    if room is None or member is None:
        return None
    plays = member.role == "player"
    here = member.online and not member.away and not member.bot
    # Each command, whether it applies to this member, and whether to ask first.
    offers = (
        (Verb.MOVE_UP, plays and member is not room.members[0], False),
        (Verb.FIRST, plays, False),
        (Verb.HAND_OVER, here and room.host != seat, True),
        (Verb.REMOVE, member.removable, not member.bot),
    )
    choices = [
        _about_member(flow, verb, seat, ask_first=ask_first)
        for verb, applies, ask_first in offers
        if applies and verb in room.may
    ]
    if not member.bot:
        choices += [moderation.keep_out(flow, seat)] * (member.removable and Verb.KEEP_OUT in room.may)
        choices += moderation.about(flow, room, seat)
    if flow.update.shared_device and not room.local and any(held.seat == seat for held in flow.update.held):
        leave = partial(flow.link.send, Command(Verb.LEAVE), seat)
        label = words("players.leaves", who=Who(seat))
        choices.append(
            Choice("leave", label, flow.confirming(words("players.leaves_sure", who=Who(seat)), label, leave))
        )
    text = [_facts(flow, room, member), *map(words.card, member.bot.biography if member.bot else ())]
    return Page(f"member:{seat}", member.name, text=list(filter(None, text)), choices=with_icons(choices))


def _about_member(flow: Flow, verb: Verb, seat: SeatId, *, ask_first: bool) -> Choice:
    name = verb.name.lower()
    label, act = flow.words(f"players.{name}"), flow.command(verb, seat)
    if ask_first:
        return Choice(
            name, label, flow.confirming(flow.words(f"players.{name}_sure", who=Who(seat)), label, act)
        )
    return Choice(name, label, flow.then_close(act))


def _kept_out(flow: Flow) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or not room.kept_out:
        return None
    choices = (
        Choice(f"member:{seat}", words.name(seat), flow.command(Verb.LET_IN, seat)) for seat in room.kept_out
    )
    return Page("kept_out", words("menu.players"), words("players.let_in"), choices=numbered(choices))


def add_bot_command(flow: Flow) -> Choice:
    return Choice("add_bot", flow.words("key.add_bot"), flow.command(Verb.ADD_BOT))


def add_player_command(flow: Flow) -> Choice:
    label = flow.words("key.add_player" if flow.update.local else "key.add_companion")
    return Choice("add_player", label, flow.open(add_player))


def cannot_erase(flow: Flow) -> str:
    if flow.update.local:
        return flow.words("players.cannot_erase_here")
    return flow.words("players.cannot_erase", invitation=flow.update.way_back)


def add_player(flow: Flow) -> Page | None:
    words, update = flow.words, flow.update
    if update.room is None:
        return None

    if not flow.can_erase:
        return Page("cannot_erase", words("players.companion_title"), text=[cannot_erase(flow)])

    def submit(name: str) -> object:
        return flow.link.send(Command(Verb.ADD_PLAYER, name=name))

    here = (
        [member.id for member in update.room.members] if update.local else [one.seat for one in update.held]
    )
    text = [] if update.local else [words("players.companions")]
    done = Choice("everyone_in", words("players.everyone_in"), flow.close)
    return Page(
        f"add_player:{len(here)}",
        words("players.add_title" if update.local else "players.companion_title"),
        words("players.add_prompt"),
        text=[*text, words("players.so_far", names=words.listed(map(words.name, here)))],
        entry=Entry("add_player", submit, words("key.add"), exact=True, finish=done),
    )


def at_the_door(flow: Flow, knock: Knock) -> str:
    if newcomer_name(knock.seat):
        return flow.words("room.newcomer_knocks")
    return flow.words("knock.status", who=Who(knock.seat))


def knock(flow: Flow, knock: Knock) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or knock not in flow.update.knocks:
        return None
    answer = partial(flow.link.answer_knock, knock.number)
    member, who = room.member(knock.seat), Who(knock.seat)
    name = newcomer_name(knock.seat)
    asks = words("moderation.newcomer", name=name) if name else words("knock.text", who=who)
    text = [asks, words("knock.number", number=knock.number)]
    text += [words("knock.still_connected", who=who)] if member and member.online else []
    choices = [
        Choice("yes", words("knock.yes", who=name or who), partial(answer, let_in=True), main=True),
        Choice("no", words("knock.no"), partial(answer, let_in=False)),
    ]
    return Page(f"knock:{knock.number}", words("knock.title"), text=text, choices=choices)


def let_in(flow: Flow, knock: Knock) -> Page | None:
    """For someone whose seat has been opened to another device."""
    words = flow.words
    if knock not in flow.update.let_in:
        return None
    review = partial(flow.link.review_knock, knock.number)
    choices = [
        Choice("yes", words("knock.was_me"), partial(review, undo=False)),
        Choice("no", words("knock.undo"), partial(review, undo=True)),
    ]
    text = [words("knock.let_in", who=Who(knock.by))]
    return Page(f"let_in:{knock.number}", words("knock.title"), text=text, choices=choices)
