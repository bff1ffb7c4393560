"""The server's end of a player's link. A door makes one for each visitor."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Self, TypeVar

from engine.actions import Event, Refusal, SeatId
from engine.cards import Card, Kind
from engine.games import GAMES
from engine.room.commands import Command, Verb, WriteCard
from engine.room.reducer import Request
from server.access import idling
from server.access.gate import TurnedAway
from server.access.visitor import Visitor
from server.sessions import admission, cards, claiming, home, linking, opening, playing, profile, screens
from server.sessions.client import Client
from server.sessions.daily import DailyRequests
from server.sessions.hub import Hub
from server.sessions.moderation import ModerationRequests
from server.sessions.posts import PostsRequests
from server.sessions.scrapbook import ScrapbookRequests
from server.sessions.updates import Updates
from tui.model.drafts import Parts
from tui.model.link import DeviceEntry, FileQuestion, Keeping, PastedCards, Update, Upload
from tui.model.preferences import PREFERENCES

T = TypeVar("T")


class Session:
    """Requests that may wait for the disk are taken one at a time. Talk and the curtain never wait."""

    def __init__(self, hub: Hub, visitor: Visitor) -> None:
        self.client = Client(hub, visitor)
        self._updates = Updates(self.client)
        self._lock = asyncio.Lock()

    @classmethod
    def admit(cls, hub: Hub, visitor: Visitor) -> Self:
        """For a door. It counts against the limits, and is watched for idling, until it closes."""
        # A tab that comes back to a full server has its old place.
        older = admission.same_tab(hub, visitor)
        for old in older:
            old.on_close.close()
        try:
            hub.gate.start_playing(visitor.address)
        except TurnedAway:
            # Close the old tabs: their places under the limits were released above.
            for old in older:
                old.close(Event("closed.moved"))
            raise
        try:
            session = cls(hub, visitor)
        except BaseException:
            hub.gate.stop_playing(visitor.address)
            raise
        client = session.client
        client.on_close.callback(hub.gate.stop_playing, visitor.address)
        client.on_close.callback(idling.watch(client, hub.clock, hub.config.idle_minutes * 60))
        return session

    @classmethod
    def local(cls, hub: Hub) -> Self:
        """Local play: a device that holds every person's seat."""
        return cls(hub, Visitor(key="local", local=True))

    async def begin(self) -> None:
        await self._in_turn(partial(admission.begin, self.client))

    def touch(self) -> None:
        """The person has done something, so they aren't idle."""
        self.client.touched_at = self.client.hub.clock.now()

    async def _in_turn(self, request: Callable[[], Awaitable[T]], *, from_home: bool = False) -> T:
        async def take_turn() -> T:
            async with self._lock:
                if from_home:
                    self.client.check_stage("home")
                    self.client.pace()
                return await request()

        return await self.client.hub.jobs.run(take_turn())

    # The rest is tui.model.link.Link.

    @property
    def daily(self) -> DailyRequests:
        # Made afresh, since one that was kept would make a cycle of references.
        return DailyRequests(self.client, self._in_turn)

    @property
    def posts(self) -> PostsRequests:
        return PostsRequests(self.client, self._in_turn)

    @property
    def scrapbook(self) -> ScrapbookRequests:
        return ScrapbookRequests(self.client, self._in_turn)

    @property
    def moderation(self) -> ModerationRequests:
        return ModerationRequests(self.client, self._in_turn)

    def listen(self, on_change: Callable[[], None]) -> None:
        if self.client.stage != "closed":
            self.client.on_change = on_change

    def update(self) -> Update:
        return self._updates.latest()

    def close(self, why: Event | None = None) -> None:
        self.client.close(why)

    def cards_in_play(self) -> tuple[Card, ...]:
        return self.client.seated()[0].cards_in_play()

    def export_cards(self, *, everyones: bool) -> str:
        return cards.export_cards(self.client, everyones=everyones)

    def drafts(self) -> tuple[Parts, Parts]:
        return playing.drafts(self.client)

    async def keep_drafts(self, seat: SeatId, parts: Parts, *, of_game: bool) -> None:
        await self._in_turn(partial(playing.keep_drafts, self.client, seat, parts, of_game=of_game))

    async def search_cards(self, matches: Callable[[Card], bool]) -> frozenset[str]:
        return await self._in_turn(partial(cards.search, self.client, matches))

    async def read_cards(self, kind: Kind, text: str, *, adjective: bool) -> PastedCards:
        return await self._in_turn(partial(cards.read_cards, self.client, kind, text, adjective=adjective))

    async def read_file(self, kind: Kind, file: Upload, *, adjective: bool) -> PastedCards | FileQuestion:
        return await self._in_turn(partial(cards.read_file, self.client, kind, file, adjective=adjective))

    async def leave_out(self, seat: SeatId, card_id: str) -> Event | None:
        return await self._in_turn(partial(cards.leave_out, self.client, seat, card_id))

    async def remove_card(self, card_id: str) -> None:
        await self._in_turn(partial(cards.remove_card, self.client, card_id))

    async def undo_removal(self) -> None:
        await self._in_turn(partial(cards.undo_removal, self.client))

    async def give_password(self, password: str) -> None:
        await self._in_turn(partial(admission.give_password, self.client, password))

    async def resolve_duplicate(self, *, move_here: bool) -> None:
        await self._in_turn(partial(admission.resolve_duplicate, self.client, move_here=move_here))

    async def give_name(self, name: str) -> None:
        await self._in_turn(partial(admission.give_name, self.client, name))

    async def prefer(self, setting: str, value: str) -> None:
        self._check_open()
        if setting not in PREFERENCES or value not in (*PREFERENCES[setting], ""):
            raise Refusal("not_a_choice")
        await self._in_turn(partial(self.client.prefer, setting, value))

    async def mark_learned(self, game: str) -> None:
        self._check_open()
        if not re.fullmatch(r"\w+(\.\w{1,20})?", game) or game.partition(".")[0] not in GAMES:
            raise Refusal("not_a_choice")
        await self._in_turn(partial(playing.mark_learned, self.client, game))

    def _check_open(self) -> None:
        if self.client.stage == "closed":
            raise Refusal("too_late")
        self.client.pace()

    async def erase_profile(self) -> None:
        await self._in_turn(partial(profile.erase, self.client), from_home=True)

    async def new_room(self, language: str) -> None:
        await self._in_turn(partial(opening.new_room, self.client, language), from_home=True)

    async def practise(self, language: str, game: str) -> None:
        await self._in_turn(partial(opening.practise, self.client, language, game), from_home=True)

    async def join(self, code: str) -> None:
        await self._in_turn(partial(admission.join, self.client, code))

    async def show_room(self, code: str) -> None:
        await self._in_turn(partial(screens.show_room, self.client, code), from_home=True)

    async def knock(self) -> None:
        await self._in_turn(partial(claiming.knock, self.client))

    async def withdraw_knock(self) -> None:
        await self._in_turn(partial(claiming.withdraw_knock, self.client))

    async def review_knock(self, number: int, *, undo: bool) -> None:
        await self._in_turn(partial(claiming.review_knock, self.client, number, undo=undo))

    def addresses(self) -> tuple[str, str]:
        web_address, invitation = self.client.hub.addresses_for(self.client.visitor)
        return web_address, invitation.replace("{code}", "game")

    def devices(self) -> tuple[DeviceEntry, ...]:
        return profile.devices(self.client)

    def count_rooms(self) -> int:
        return sum(not room.practice for room in home.summaries(self.client))

    async def make_link(self, seat: SeatId | None = None) -> None:
        linking.make_link(self.client, seat)

    async def accept_link(self, keeping: Keeping) -> None:
        await self._in_turn(partial(linking.accept, self.client, keeping))

    async def new_way_back(self) -> str:
        return await self._in_turn(partial(linking.new_way_back, self.client))

    async def decline_way_back(self) -> None:
        await self._in_turn(partial(linking.decline_way_back, self.client))

    async def sign_out(self, device_id: str = "") -> None:
        await self._in_turn(partial(profile.sign_out, self.client, device_id))

    async def rename_in_rooms(self) -> tuple[str, ...]:
        return await self._in_turn(partial(profile.rename_in_rooms, self.client))

    async def take_name_back(self) -> None:
        await self._in_turn(partial(claiming.take_name_back, self.client))

    async def go_home(self) -> None:
        await self._in_turn(partial(opening.go_home, self.client))

    async def send(self, request: Request, seat: SeatId | None = None) -> None:
        await self._in_turn(partial(playing.send, self.client, request, seat))

    async def write_cards(self, written: tuple[WriteCard, ...]) -> None:
        await self.send(Command(Verb.WRITE_CARD, cards=written))

    async def say(self, text: str, seat: SeatId | None = None) -> None:
        playing.say(self.client, text, seat)

    async def react(self, reaction: str) -> None:
        playing.react(self.client, reaction)

    async def answer_knock(self, number: int, *, let_in: bool) -> None:
        await self._in_turn(partial(claiming.answer_knock, self.client, number, let_in=let_in))

    async def new_rejoin_code(self, seat: SeatId | None = None) -> None:
        await self._in_turn(partial(playing.new_rejoin_code, self.client, seat))

    async def lift_curtain(self) -> None:
        live, device = self.client.seated()
        if seat := device.overlooked(live.room):
            alone = partial(self.client.change_room, lambda room, _: room.with_member(seat, overlooked=False))
            await self._in_turn(alone)
            return
        device.lift_curtain(live.room)
        self.client.changed()

    async def pass_to(self, seat: SeatId) -> None:
        await self._in_turn(partial(playing.pass_to, self.client, seat))

    async def hide_code(self, *, hidden: bool) -> None:
        self._check_open()
        await self._in_turn(partial(screens.hide_code, self.client, hidden=hidden))

    async def close_screens(self) -> None:
        self._check_open()
        await self._in_turn(partial(screens.close_screens, self.client))
