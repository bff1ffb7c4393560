"""What a connection is shown. Each field is filled on purpose."""

from dataclasses import replace

from engine.room import claims, clocks, rights
from engine.room.view import RoomView, Views
from server.hub import codes, home
from server.hub.identity import LEARNED
from server.hub.live import LiveRoom
from server.hub.visit import Visit
from tui.model.link import HeldSeat, RoomEntry, Update

_ROOMS_LISTED = 9


class Updates:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._public: tuple[Views, RoomView] | None = None

    def latest(self) -> Update:
        visit = self._visit
        live, identity = visit.live, visit.identity
        outside = Update(
            stage=visit.stage,
            local=visit.visitor.local,
            name=identity.profile.name,
            keyed=identity.key is not None,
            preferences={
                name: value for name, value in identity.profile.preferences.items() if name != LEARNED
            },
            chat_limit=visit.hub.config.max_chat_length,
            learned=identity.learned,
            notice=visit.notice,
            wants=codes.room_of_rejoin_code(visit.wants) or visit.wants,
            rooms=self._own_rooms() if visit.stage == "home" else (),
            claim=claims.claim(live.room, visit.claimed) if live and visit.claimed else None,
        )
        return self._inside(outside, live) if live and visit.stage == "room" else outside

    def _own_rooms(self) -> tuple[RoomEntry, ...]:
        listed = [room for room in home.summaries(self._visit) if room.playing or not room.practice]
        return tuple(RoomEntry(room.code, room.names, room.playing) for room in listed[:_ROOMS_LISTED])

    def _inside(self, update: Update, live: LiveRoom) -> Update:
        visit, room, attendance = self._visit, live.room, live.attendance
        now = visit.hub.clock.now()
        sight = visit.device.sight(live.views, now) if visit.device else None
        view = sight.view if sight else self._public_view(live.views)
        web_address = visit.visitor.web_address or visit.hub.web_address
        held = (
            HeldSeat(
                seat,
                may_speak=rights.may_speak(room, seat),
                rejoin_code=visit.identity.rejoin_code(room.code, room.member(seat)),
                may_answer=sight is not None and seat in sight.with_prompts,
            )
            for seat in visit.seats
        )
        return replace(
            update,
            room=view,
            held=tuple(held),
            curtain=sight.curtain if sight else None,
            knocks=attendance.knocks if sight else (),
            invitation=visit.visitor.invitation.replace("{code}", view.code) if view.code else "",
            link=f"{web_address}/{view.code}" if web_address and view.code else "",
            screens=attendance.screens,
            code_hidden=bool(room.code_hidden_by),
            mixed_languages=attendance.mixed_languages,
            seconds_left=clocks.seconds_left(room, now) if view.timer else None,
            chat=live.talk.chat,
            bursts=live.talk.bursts,
        )

    def _public_view(self, views: Views) -> RoomView:
        if self._public is None or self._public[0] is not views:
            view = views.of(None)
            self._public = views, replace(view, code="") if views.room.code_hidden_by else view
        return self._public[1]
