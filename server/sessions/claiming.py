"""At a room's door: knocking, answering a knock, and taking a name back in an empty room."""

from contextlib import suppress

from engine.actions import Event, Refusal
from engine.room import claims
from engine.room.state import Room, World
from server.rooms import codes
from server.sessions import entering
from server.sessions.client import Client, clients
from server.store.transactions import Write


async def knock(client: Client) -> None:
    client.check_stage("claim")
    live, me, seat = client.live, client.identity, client.claimed
    gate, address = client.hub.gate, client.visitor.address
    assert live is not None
    # Counted as a guess, so that nobody can pester a room without end.
    gate.check_may_guess(address)
    gate.count_guess(address)
    rejoin_code = "" if me.id else codes.new_private_code(live.room.code)
    also: list[Write] = []

    def add(room: Room, world: World) -> Room:
        also.extend([me.saving()] if me.id else [])
        rejoin = codes.hashed(rejoin_code) if rejoin_code else ""
        return claims.knock(room, seat, world.date, person=me.id or "", rejoin=rejoin)

    def wait() -> None:
        if rejoin_code:
            me.note_rejoin_code(live.room.code, seat, rejoin_code)
        if client.live is live:
            client.wait_at_door(live, live.room.knocks[-1])

    await live.change(add, then=wait, also=also)


async def withdraw_knock(client: Client) -> None:
    client.check_stage("knocking")
    client.pace()
    live, number = client.live, client.knock
    assert live is not None
    await live.change(lambda room, _: claims.withdraw(room, claims.numbered(room, number, "")))


async def answer_knock(client: Client, number: int, *, let_in: bool) -> None:
    live, device = client.seated()
    client.pace()
    seat = claims.numbered(live.room, number, "").seat

    def answer(room: Room, world: World) -> Room:
        seats = device.seats(room)
        by = seat if seat in seats else seats[0]
        return claims.let_in(room, number, by, world.date) if let_in else claims.turn_away(room, number)

    def pass_on_code() -> None:
        """A newcomer with no device noted their rejoin code before they had a seat."""
        for one in clients(client.hub.sessions) if let_in and claims.newcomer_name(seat) else ():
            if code := one.identity.rejoin_codes.get((live.room.code, seat)):
                member = live.room.members[-1]
                if codes.hashed(code) == member.rejoin:
                    one.identity.note_rejoin_code(live.room.code, member.id, code)

    await client.change_room(answer, pass_on_code)
    for knocker in clients(live.watchers) if let_in else ():
        if knocker.claimed == seat and knocker.stage != "room":
            with suppress(Refusal):
                await entering.as_before(knocker, live)


async def review_knock(client: Client, number: int, *, undo: bool) -> None:
    """By someone whose seat was opened to a knock."""
    live, _ = client.seated()
    client.pace()
    knocked = claims.numbered(live.room, number, "yes")
    if client.identity.id not in knocked.told:
        raise Refusal("not_allowed")
    shut_out: set[str] = set()

    def review(room: Room, _: World) -> Room:
        shut_out.update(set(room.member(knocked.seat).keys) - set(knocked.told))
        return (claims.undo if undo else claims.withdraw)(room, claims.numbered(room, number, "yes"))

    await client.change_room(review)
    for other in clients(client.hub.sessions) if undo else ():
        if other.identity.id in shut_out:
            other.shut_out_of(live.room.code, Event("notice.seat_signed_out"))
    if undo:
        client.hub.links.cancel_into(live.room.code, knocked.seat)


async def take_name_back(client: Client) -> None:
    client.check_stage("claim")
    assert client.live is not None
    seat = client.claimed
    await entering.enter(
        client, client.live, lambda room, _: (claims.take_back(room, seat), seat), known=False
    )
