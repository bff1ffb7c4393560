"""What whoever runs the server does about a complaint, and what the players concerned see of it."""

from engine.actions import Event, Refusal, SeatId
from engine.room import hosting, members
from engine.room.roster import Member
from engine.room.state import Room, World
from server.rooms import removing
from server.rooms.live import LiveRoom
from server.sessions.client import clients
from server.sessions.hub import Hub
from server.store.transactions import Write


def person_named(room: Room, name: str) -> Member:
    member = members.named(room, name)
    if member is None or member.bot:
        raise Refusal("no_such_player")
    return member


async def remove_member(hub: Hub, code: str, name: str) -> None:
    """They are kept out, and what they wrote goes."""
    live, removed, writes = _found(hub, code), list[SeatId](), list[Write]()

    def remove(room: Room, _: World) -> Room:
        removed.append(seat := person_named(room, name).id)
        return removing.writings(live, hosting.send_out(room, seat, keep_out=True), seat, writes)

    def tell_them() -> None:
        for one in clients(live.watchers):
            if one.device and one.device.owner in removed:
                one.send_home(Event("notice.removed_by_operator"))

    with hub.rooms.holding(live):
        await live.change(remove, then=tell_them, also=writes)


async def remove_card(hub: Hub, code: str, card_id: str) -> None:
    writes: list[Write] = []
    with hub.rooms.holding(live := _found(hub, code)):
        await live.change(lambda room, _: removing.cards(live, room, {card_id}, writes), also=writes)


def addresses(hub: Hub, code: str) -> dict[SeatId, str]:
    """Of those who are connected. No member's address is stored."""
    live = hub.rooms.get(code)
    return {seat: one.visitor.address for one in clients(live.watchers if live else ()) for seat in one.seats}


def _found(hub: Hub, code: str) -> LiveRoom:
    if (live := hub.rooms.find(code)) is None:
        raise Refusal("wrong_room_code")
    return live
