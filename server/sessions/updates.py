"""What a connection is shown. Each field is filled on purpose."""

from engine.room import claims
from engine.room.view import RoomView, Views
from server.rooms import codes
from server.rooms.live import LiveRoom
from server.sessions import home
from server.sessions.client import Client
from server.sessions.device import DeviceView
from server.sessions.identity import LEARNED
from server.store.reader import Profile
from tui.model.link import HeldSeat, RoomEntry, Update

_ROOMS_LISTED = 9


class Updates:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._public: tuple[Views, RoomView] | None = None
        self._chosen: tuple[Profile | None, dict[str, str], frozenset[str]] = None, {}, frozenset()
        """A profile, with its preferences and the games learned."""

    def latest(self) -> Update:
        client = self._client
        live, identity = client.live, client.identity
        profile = identity.profile
        if self._chosen[0] is not profile:
            chosen = {name: value for name, value in profile.preferences.items() if name != LEARNED}
            self._chosen = profile, chosen, identity.learned
        update = Update(
            stage=client.stage,
            local=client.visitor.local,
            name=profile.name,
            keyed=identity.key is not None,
            preferences=self._chosen[1],
            chat_limit=client.hub.config.max_chat_length,
            learned=self._chosen[2],
            notice=client.notice,
        )
        if live and client.stage == "room":
            self._add_room(update, live)
        else:
            update.wants = codes.room_of_rejoin_code(client.wants) or client.wants
            update.rooms = self._own_rooms() if client.stage == "home" else ()
            update.claim = claims.claim(live.room, client.claimed) if live and client.claimed else None
        return update

    def _add_room(self, update: Update, live: LiveRoom) -> None:
        client = self._client
        now, attendance = live.clock.now(), live.attendance
        if client.device:
            seen = client.device.view(live.views, now)
            view, update.held, update.curtain = seen.view, self._held(seen), seen.curtain
            update.knocks = attendance.knocks
        else:
            view = self._public_view(live.views)
        if view.code:
            web_address, invitation = client.hub.addresses_for(client.visitor)
            update.way_back = client.visitor.invitation.replace("{code}", view.code)
            update.invitation = invitation.replace("{code}", view.code)
            update.link = f"{web_address}/{view.code}" if web_address else ""
        update.room, update.seconds_left = view, live.seconds_left()
        update.cannot_save = live.clock.standing
        update.screens, update.mixed_languages = attendance.screens, attendance.mixed_languages
        config = client.hub.config
        update.days_kept = config.played_room_days if view.lasting else config.unplayed_room_days
        update.code_hidden = bool(live.room.code_hidden_by)
        update.chat, update.bursts = live.talk.chat_of(client.readers), live.talk.bursts

    def _own_rooms(self) -> tuple[RoomEntry, ...]:
        listed = [room for room in home.summaries(self._client) if not room.practice]
        return tuple(RoomEntry(room.code, room.names, room.playing) for room in listed[:_ROOMS_LISTED])

    def _held(self, seen: DeviceView) -> tuple[HeldSeat, ...]:
        identity, held = self._client.identity, []
        for member in seen.members:
            seat, code = member.id, identity.rejoin_code(seen.view.code, member)
            held.append(HeldSeat(seat, seat in seen.speakers, code, seat in seen.with_prompts))
        return tuple(held)

    def _public_view(self, views: Views) -> RoomView:
        if self._public is None or self._public[0] is not views:
            view = views.of(None)
            self._public = views, view._replace(code="") if views.room.code_hidden_by else view
        return self._public[1]
