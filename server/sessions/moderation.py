"""Muting, reporting, and a host's last resorts. This is tui.model.moderation.ModerationLink."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.actions import Event, Refusal, SeatId
from engine.room import claims, devices, moderation
from engine.room.state import Room, World
from engine.room.webhook import Webhook
from engine.text import clean
from server.access.visitor import digest
from server.rooms import posts, removing
from server.rooms.live import LiveRoom
from server.rooms.quota import opener_mark
from server.sessions.client import Client, clients
from server.store import reports, room_codes
from server.store.reports import Complaint
from server.store.transactions import Write
from tui.model.moderation import Reportable

REPORTS_A_DAY = 10

Request = Callable[[], Awaitable[None]]


class ModerationRequests:
    def __init__(self, client: Client, in_turn: Callable[[Request], Awaitable[None]]) -> None:
        self._client = client
        self._in_turn = in_turn

    @property
    def _room(self) -> Room:
        return self._client.seated()[0].room

    def notice(self) -> str:
        return clean(self._client.hub.config.notice)

    def contact(self) -> str:
        return clean(self._client.hub.config.contact)

    def muted(self) -> tuple[SeatId, ...]:
        return self._client.muted

    def departed(self) -> tuple[SeatId, ...]:
        return tuple(one.id for one in self._room.members[::-1] if one.gone and one.name and not one.bot)

    def is_kept_out(self, seat: SeatId) -> bool:
        return self._room.member(seat).kept_out

    def guarded(self) -> bool:
        return claims.guarded(self._room)

    def reportable(self, seat: SeatId) -> tuple[Reportable, ...]:
        """Their name, then their latest lines, muted or not, then their cards."""
        client, room = self._client, self._room
        heard = client.seated()[0].talk.chat_of(client.readers)
        lines = [
            Reportable(seat, "line", line.said, str(line.number))
            for line in reversed(heard)
            if line.seat == seat and isinstance(line.said, str)
        ]
        cards = {
            own.card.id: Reportable(seat, "card", moderation.full_text(own.card), own.card.id)
            for reader in client.seats
            for own in moderation.cards_seen_by(room, reader)
            if own.author == seat
        }
        return (Reportable(seat, "name", room.member(seat).name), *lines, *cards.values())

    def writings(self, seat: SeatId) -> tuple[tuple[SeatId, ...], int]:
        return moderation.authors_with(self._room, seat), len(moderation.cards_of(self._room, seat))

    async def mute(self, seat: SeatId, *, muted: bool) -> None:
        client = self._client

        def change(room: Room, _: World) -> Room:
            if seat in client.seats:
                raise Refusal("not_allowed")
            return moderation.mute(room, client.seated()[1].owner, seat, muted=muted)

        client.pace()
        await self._in_turn(partial(client.change_room, change))

    async def report(self, what: Reportable) -> None:
        await self._in_turn(partial(self._report, what))

    async def _report(self, what: Reportable) -> None:
        client, hub = self._client, self._client.hub
        live, _ = client.seated()
        client.pace()
        address = client.visitor.address
        reporter = digest(client.identity.id)[:16] if client.identity.id else opener_mark(address)
        # Under the lock, so that neither the room's code nor the count changes before it is stored.
        async with live.lock:
            complaint, date = self._complaint(live.room, what), hub.clock.date()
            earlier = reports.of_last_day(hub.store, reporter, date)
            if any(one.complaint == complaint and one.code == live.room.code for one in earlier):
                raise Refusal("reported_already")
            if len(earlier) >= REPORTS_A_DAY or not hub.gate.may_report(address):
                raise Refusal("too_many_reports")
            await hub.writer.commit(
                partial(reports.add, hub.store, live.room.code, date, reporter, complaint)
            )

    def _complaint(self, room: Room, what: Reportable) -> Complaint:
        author = moderation.person(room, what.author)
        if room.local or author.id in self._client.seats:
            raise Refusal("not_allowed")
        # Nobody can put words in another's mouth.
        if what not in self.reportable(author.id):
            raise Refusal("too_late")
        people = list(room.member(devices.owner_of(room, author.id)).keys)
        card = what.id if what.kind == "card" else ""
        return Complaint(what.kind, what.text, author.name, people, room.name, card)

    async def remove_writings(self, seat: SeatId) -> None:
        self._client.pace()
        await self._in_turn(partial(_remove_writings, self._client, seat))

    async def open_door(self) -> None:
        client = self._client
        client.pace()
        await self._in_turn(
            lambda: client.change_room(lambda room, _: claims.open_door(room, _host(client, room)))
        )

    async def replace_code(self) -> None:
        self._client.pace("chat")
        await self._in_turn(partial(_replace_code, self._client))


def _host(client: Client, room: Room) -> SeatId:
    if room.local or room.host not in client.seats:
        raise Refusal("not_allowed")
    return room.host


async def _remove_writings(client: Client, seat: SeatId) -> None:
    live, _ = client.seated()
    writes: list[Write] = []

    def change(room: Room, _: World) -> Room:
        _host(client, room)
        if not room.member(seat).kept_out:
            raise Refusal("too_late")
        return removing.writings(live, room, seat, writes)

    await live.change(change, also=writes)


async def _replace_code(client: Client) -> None:
    live, _ = client.seated()
    hub = client.hub
    also: list[Write] = []
    with hub.rooms.another_code(live) as code:

        def change(room: Room, _: World) -> Room:
            also.append(partial(room_codes.move, hub.store, room.code, code))
            # Or the next post would hand the new link to whoever reads that chat.
            room = posts.with_webhook(room, Webhook())
            return moderation.with_new_code(room, code, _host(client, room))

        await live.change(change, also=also, then=partial(_follow_new_code, client, live))


def _follow_new_code(client: Client, live: LiveRoom) -> None:
    """Before anyone is shown it."""
    hub, old, new = client.hub, live.room.former_codes[-1], live.room.code
    hub.links.follow_room(old, new)
    for one in clients(hub.sessions):
        known = one.identity.rejoin_codes.items()
        one.identity.rejoin_codes = {(new if at == old else at, seat): code for (at, seat), code in known}
    outside = [one for one in clients(live.watchers) if one.device is None]
    # All at once, since each one's going shows the room to those who are left.
    live.watchers[:] = [one for one in live.watchers if one not in outside]
    for one in outside:
        one.send_home(Event("notice.code_replaced"))
