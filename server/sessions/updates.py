"""What a connection is shown. Each field is filled on purpose."""

from engine.room import claims
from engine.room.state import Room
from engine.room.view import RoomView, Views
from server.rooms import codes
from server.rooms.live import LiveRoom
from server.sessions import home
from server.sessions.client import Client
from server.sessions.device import DeviceView
from server.sessions.identity import OFFERED
from server.store.people import Person
from tui.model.link import HeldSeat, Knock, Update


class Updates:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._public: tuple[Views, RoomView] | None = None
        self._chosen: tuple[Person | None, dict[str, str], frozenset[str]] = None, {}, frozenset()
        """A person, with their preferences and the lessons that they have had."""

    def latest(self) -> Update:
        client = self._client
        live, me = client.live, client.identity
        person = me.person
        if self._chosen[0] is not person:
            self._chosen = person, me.chosen, me.learned
        update = Update(
            stage=client.stage,
            local=client.visitor.local,
            name=person.name,
            keyed=me.key is not None,
            borrowed=me.borrowed,
            preferences=self._chosen[1],
            chat_limit=client.hub.config.max_chat_length,
            learned=self._chosen[2],
            notice=client.notice,
            way_back_state="kept" if person.way_back else "declined" if OFFERED in person.preferences else "",
        )
        if client.link_code and client.hub.links.find(client.link_code):
            update.link_code = client.link_code
        if live and client.stage == "room":
            self._add_room(update, live)
            return update
        update.wants = codes.room_of_private_code(client.wants) or client.wants
        update.rooms = home.entries(client) if client.stage == "home" else ()
        update.offer = client.offered[1] if client.offered and client.stage == "linking" else None
        if live and client.claimed:
            update.claim, update.knock = claims.claim(live.room, client.claimed), client.knock
            update.knock_code = (
                me.rejoin_codes.get((live.room.code, client.claimed), "") if client.knock else ""
            )
        return update

    def _add_room(self, update: Update, live: LiveRoom) -> None:
        client = self._client
        now, attendance = live.clock.now(), live.attendance
        if client.device:
            seen = client.device.view(live.views, now)
            view, update.held, update.curtain = seen.view, self._held(seen), seen.curtain
            if live.room.knocks:
                self._add_knocks(update, live.room)
        else:
            view = self._public_view(live.views)
        if view.code:
            web_address, invitation = client.hub.addresses_for(client.visitor)
            update.way_back = ((client.hub.tunnelled and invitation) or client.visitor.invitation).replace(
                "{code}", view.code
            )
            update.invitation = invitation.replace("{code}", view.code)
            update.link = f"{web_address}/{view.code}" if web_address else ""
        update.room, update.seconds_left = view, live.seconds_left()
        update.cannot_save = live.clock.standing
        update.screens, update.mixed_languages = attendance.screens, attendance.mixed_languages
        if (next_card := live.room.memory.daily.next_turn) is not None:
            update.half_hours_to_card = int((next_card - client.hub.clock.date()) // 1800)
        config = client.hub.config
        update.days_kept = config.played_room_days if view.lasting else config.unplayed_room_days
        update.code_hidden = bool(live.room.code_hidden_by)
        muted = client.muted
        update.chat, update.bursts = live.talk.chat_of(client.readers, muted), live.talk.bursts_without(muted)

    def _add_knocks(self, update: Update, room: Room) -> None:
        me, date = self._client.identity.id, self._client.hub.clock.date()
        knocks = [knock for knock in room.knocks if not knock.lapsed(date)]
        update.knocks = tuple(Knock(knock.number, knock.seat) for knock in knocks if not knock.answer)
        update.let_in = tuple(
            Knock(knock.number, knock.seat, knock.by) for knock in knocks if me in knock.told
        )

    def _held(self, seen: DeviceView) -> tuple[HeldSeat, ...]:
        identity, held = self._client.identity, []
        for member in seen.members:
            seat, code = member.id, identity.rejoin_code(seen.view.code, member)
            held.append(
                HeldSeat(
                    seat, seat in seen.speakers, code, seat in seen.with_prompts, seat in seen.with_secrets
                )
            )
        return tuple(held)

    def _public_view(self, views: Views) -> RoomView:
        if self._public is None or self._public[0] is not views:
            view = views.of(None)
            self._public = views, view._replace(code="") if views.room.code_hidden_by else view
        return self._public[1]
