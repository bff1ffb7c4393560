"""Claiming a name that a room already knows: by knocking, or by taking it back in an empty room."""

from engine.actions import Event, Refusal, SeatId, Who
from engine.room import claims
from engine.room.state import Room, World
from server.sessions.client import Client, clients
from server.sessions.entering import enter
from tui.model.link import Knock

_MAX_KNOCKS = 3


def knock(client: Client) -> None:
    client.check_stage("claim")
    live, gate, address = client.live, client.hub.gate, client.visitor.address
    assert live is not None
    knocking = sum(other.knock is not None for other in clients(live.watchers))
    if not claims.claim(live.room, client.claimed).may_knock or knocking >= _MAX_KNOCKS:
        raise Refusal("not_allowed")
    # Counted as a guess, so that nobody can pester a room without end.
    gate.check_may_guess(address)
    gate.count_guess(address)
    client.knock = Knock(next(live.talk.numbers), client.claimed)
    client.show("knocking")
    live.announce(None, Event("room.knock", {"who": Who(client.claimed)}))


async def answer_knock(client: Client, number: int, *, let_in: bool) -> None:
    live, device = client.seated()
    knocker = next(
        (other for other in clients(live.watchers) if other.knock and other.knock.number == number), None
    )
    if knocker is None:
        raise Refusal("too_late")
    knocked = knocker.knock

    def admit(room: Room, _: World) -> tuple[Room, SeatId]:
        if knocker.knock is not knocked or client.device is not device:
            raise Refusal("too_late")
        by, seat = device.seats(room)[0], knocker.claimed
        return room.tell("room.let_in", who=Who(by), whom=Who(seat)), seat

    if let_in:
        await enter(knocker, live, admit, known=False, taking=knocker.claimed)
    else:
        knocker.notice, knocker.knock = Event("notice.turned_away"), None
        knocker.show("claim")
        live.publish()


async def take_name_back(client: Client) -> None:
    client.check_stage("claim")
    assert client.live is not None
    seat = client.claimed
    await enter(client, client.live, lambda room, _: (claims.take_back(room, seat), seat), known=False)
