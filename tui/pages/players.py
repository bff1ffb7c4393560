"""The people in a room: who they are, what the host can do about them, and who is at the door."""

from functools import partial

from engine.actions import SeatId, Who
from engine.room.commands import Command, Verb
from engine.room.view import MemberView, RoomView
from tui.model.flow import Flow
from tui.model.link import Knock
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.standing import standing


def players(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    choices = [
        Choice(
            "",
            member.name,
            flow.open(partial(_member, seat=member.id)),
            ", ".join(_facts(flow, room, member)),
        )
        for member in room.members
    ]
    commands = []
    if Verb.FIRST in room.may and room.first:
        commands.append(Choice("r", t("players.first_random"), flow.command(Verb.FIRST)))
    if Verb.ADD_PLAYER in room.may:
        commands.append(Choice("a", t("key.add_player"), flow.open(add_player)))
    if Verb.ADD_BOT in room.may:
        commands.append(Choice("b", t("key.add_bot"), flow.command(Verb.ADD_BOT)))
    return Page(
        "players", t("menu.players"), t("players.prompt"), choices=numbered(choices), commands=commands
    )


def _facts(flow: Flow, room: RoomView, member: MemberView) -> list[str]:
    return [
        *standing(flow.t, room, member),
        *([flow.t("players.goes_first")] if room.first == member.id else []),
    ]


def _member(flow: Flow, seat: SeatId) -> Page | None:
    t, room = flow.t, flow.update.room
    member = room.member(seat) if room else None
    if room is None or member is None:
        return None
    who = Who(seat)
    choices = []

    def offer(key: str, verb: Verb, when: bool, *, sure: bool) -> None:
        if when and verb in room.may:
            label, act = t(f"players.{verb.name.lower()}"), flow.command(verb, seat)
            ask = t(f"players.{verb.name.lower()}_sure", who=who) if sure else ""
            choices.append(
                Choice(key, label, flow.confirming(ask, label, act) if sure else flow.then_close(act))
            )

    plays = member.role == "player"
    offer("u", Verb.MOVE_UP, plays, sure=False)
    offer("f", Verb.FIRST, plays, sure=False)
    here = member.online and not member.away and not member.bot
    offer("h", Verb.HAND_OVER, here and room.you == room.host != seat, sure=True)
    offer("r", Verb.REMOVE, member.removable, sure=not member.bot)
    offer("k", Verb.KEEP_OUT, member.removable and not member.bot, sure=True)
    text = [", ".join(_facts(flow, room, member)), *map(t.card, member.bot.biography if member.bot else ())]
    return Page(f"member:{seat}", member.name, text=[one for one in text if one], choices=choices)


def add_player(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None

    def submit(name: str) -> None:
        if name.strip():
            flow.link.send(Command(Verb.ADD_PLAYER, name=name))
        else:
            flow.close()

    text = [t("players.so_far", names=t.listed(member.name for member in room.members))]
    entry = Entry("add_player", submit)
    return Page(
        f"add_player:{len(room.members)}",
        t("players.add_title"),
        t("players.add_prompt"),
        text=text,
        entry=entry,
    )


def knock(flow: Flow, knock: Knock) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or knock not in flow.update.knocks:
        return None
    answer = partial(flow.link.answer_knock, knock.number)
    member = room.member(knock.seat)
    who = Who(knock.seat)
    text = [
        t("knock.text", who=who),
        *([t("knock.still_connected", who=who)] if member and member.online else []),
    ]
    choices = [
        Choice("y", t("knock.yes", who=who), partial(answer, let_in=True)),
        Choice("n", t("knock.no"), partial(answer, let_in=False)),
    ]
    return Page(f"knock:{knock.number}", t("knock.title"), text=text, choices=choices)
