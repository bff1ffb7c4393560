"""What a connection is shown. Each field is filled on purpose."""

from dataclasses import replace
from functools import partial

from engine.room import claims
from engine.room.view import RoomView, Views
from server.hub import codes, home
from server.hub.client import Client
from server.hub.device import Sight
from server.hub.identity import LEARNED
from tui.model.link import HeldSeat, RoomEntry, Update

_ROOMS_LISTED = 9


class Updates:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._public: tuple[Views, RoomView] | None = None

    def latest(self) -> Update:
        client = self._client
        live, identity = client.live, client.identity
        preferences = identity.profile.preferences
        update = partial(
            Update,
            stage=client.stage,
            local=client.visitor.local,
            name=identity.profile.name,
            keyed=identity.key is not None,
            preferences={name: value for name, value in preferences.items() if name != LEARNED},
            chat_limit=client.hub.config.max_chat_length,
            learned=identity.learned,
            notice=client.notice,
        )
        if live is None or client.stage != "room":
            return update(
                wants=codes.room_of_rejoin_code(client.wants) or client.wants,
                rooms=self._own_rooms() if client.stage == "home" else (),
                claim=claims.claim(live.room, client.claimed) if live and client.claimed else None,
            )
        now, attendance = client.hub.clock.now(), live.attendance
        sight = client.device.sight(live.views, now) if client.device else None
        view = sight.view if sight else self._public_view(live.views)
        web_address = client.visitor.web_address or client.hub.web_address
        return update(
            room=view,
            held=self._held(sight) if sight else (),
            curtain=sight.curtain if sight else None,
            knocks=attendance.knocks if sight else (),
            invitation=client.visitor.invitation.replace("{code}", view.code) if view.code else "",
            link=f"{web_address}/{view.code}" if web_address and view.code else "",
            screens=attendance.screens,
            code_hidden=bool(live.room.code_hidden_by),
            mixed_languages=attendance.mixed_languages,
            seconds_left=live.seconds_left(now),
            chat=live.talk.chat,
            bursts=live.talk.bursts,
        )

    def _own_rooms(self) -> tuple[RoomEntry, ...]:
        listed = [room for room in home.summaries(self._client) if room.playing or not room.practice]
        return tuple(RoomEntry(room.code, room.names, room.playing) for room in listed[:_ROOMS_LISTED])

    def _held(self, sight: Sight) -> tuple[HeldSeat, ...]:
        rejoin_code = partial(self._client.identity.rejoin_code, sight.view.code)
        return tuple(
            HeldSeat(
                member.id, member.id in sight.speakers, rejoin_code(member), member.id in sight.with_prompts
            )
            for member in sight.members
        )

    def _public_view(self, views: Views) -> RoomView:
        if self._public is None or self._public[0] is not views:
            view = views.of(None)
            self._public = views, replace(view, code="") if views.room.code_hidden_by else view
        return self._public[1]
