"""What a host arranges: the settings, the seats, and who may be in the room."""

import re
from dataclasses import replace

from engine.actions import Refusal, SeatId, Who, checked_text
from engine.game import Option
from engine.room import claims, members, roles, styles
from engine.room.roster import Member
from engine.room.settings import COMPANY, GAME, PACE, STOP_AFTER, STYLE, TONE
from engine.room.state import Room

MAX_ROOM_NAME = 30
HOST_GONE_DAYS = 30
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}")


def settings_of(room: Room) -> tuple[Option, ...]:
    """The settings that can be changed now."""
    pace = () if room.local else (PACE,)
    return pace if room.match else (GAME, *room.game.options, *pace, TONE, COMPANY, STOP_AFTER)


def choose(room: Room, name: str, value: str) -> Room:
    if name == STYLE.name and value in STYLE.values and room.match is None:
        return styles.choose(room, value)
    if not any(option.name == name and value in option.values for option in settings_of(room)):
        raise Refusal("not_a_choice")
    return replace(room, settings={**room.settings, name: value})


def set_language(room: Room, language: str) -> Room:
    if not _LANGUAGE_CODE.fullmatch(language):
        raise Refusal("not_a_choice")
    return replace(room, language=language)


def move_up(room: Room, seat: SeatId) -> Room:
    order, member = room.willing, room.member(seat)
    if member not in order:
        raise Refusal("no_such_player")
    if member is order[0]:
        raise Refusal("not_allowed")
    above = order[order.index(member) - 1]
    swap = {member.id: above, above.id: member}
    return replace(room, members=tuple(swap.get(other.id, other) for other in room.members))


def choose_first(room: Room, seat: SeatId) -> Room:
    """With no seat, it is left to chance."""
    if not seat:
        return replace(room, first=None, rotation={})
    if room.member(seat) not in room.next_players:
        raise Refusal("no_such_player")
    return replace(room, first=seat)


def hand_over(room: Room, seat: SeatId) -> Room:
    if not _current(room, seat).here or seat == room.host:
        raise Refusal("not_allowed")
    return make_host(room, seat)


def make_host(room: Room, seat: SeatId) -> Room:
    return replace(room, host=seat).tell("room.host", who=Who(seat))


def host_long_gone(room: Room) -> bool:
    return room.host_seen is not None and room.visited - room.host_seen >= HOST_GONE_DAYS * 86400


def name_room(room: Room, by: SeatId, text: str) -> Room:
    name = checked_text(text, MAX_ROOM_NAME)
    return replace(room, name=name).tell("room.named", who=Who(by), name=name)


def remove(room: Room, by: SeatId, seat: SeatId, *, keep_out: bool = False) -> Room:
    """Someone who has already left can still be kept out."""
    member = room.member(seat)
    if member.gone and (not keep_out or member.bot or member.kept_out or not member.name):
        raise Refusal("no_such_player")
    if seat in roles.protected(room, by):
        raise Refusal("not_allowed")
    return send_out(room, seat, keep_out=keep_out)


def send_out(room: Room, seat: SeatId, *, keep_out: bool) -> Room:
    """An owner's guests go too, or the owner could play on in their names. They aren't kept out."""
    person = not room.member(seat).bot
    room = members.leave_with_guests(room, seat, "room.removed")
    if keep_out and person:
        room = claims.guard(replace(room, knocks=tuple(one for one in room.knocks if one.seat != seat)))
    return room.with_member(seat, removed=person and not room.local, kept_out=person and keep_out)


def kept_out(room: Room) -> tuple[SeatId, ...]:
    """Who needs the host's word to come back. A removed guest does, having no device to come back on."""
    named = (member for member in room.members if member.name)
    return tuple(member.id for member in named if member.kept_out or (member.removed and member.device))


def let_in(room: Room, seat: SeatId) -> Room:
    if seat not in kept_out(room):
        raise Refusal("no_such_player")
    return room.with_member(seat, kept_out=False, removed=False, expected=True).tell(
        "room.may_return", who=Who(seat)
    )


def _current(room: Room, seat: SeatId) -> Member:
    member = room.member(seat)
    if member.gone:
        raise Refusal("no_such_player")
    return member
