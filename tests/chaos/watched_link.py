"""A session that notes what each request did, so that the hub's word isn't taken for it."""

from contextlib import nullcontext

from engine.room.commands import Command
from server.rooms import codes
from server.sessions import profile
from tests.chaos.watched_parts import Counted, WatchedDaily, WatchedModeration, WatchedScrapbook


class _Session(Counted):
    def _name_of(self, name, *arguments, **_):
        if name == "accept_link":
            return f"link as {arguments[0]}"
        if name != "send":
            return name
        return (
            arguments[0].verb.name.lower()
            if isinstance(arguments[0], Command)
            else type(arguments[0]).__name__
        )


class WatchedLink:
    def __init__(self, session, evening):
        client = session.client
        self._session, self._cut_off, self._lifted = _Session(session, client, evening), evening.cut_off, None
        self.daily = WatchedDaily(session.daily, client, evening)
        self.moderation = WatchedModeration(session.moderation, client, evening)
        self.scrapbook = WatchedScrapbook(session.scrapbook, client, evening)

    def __getattr__(self, name):
        return getattr(self._session, name)

    # Ways in

    def _giving(self, text):
        return self._cut_off.proving(self.client) if codes.private_code(text) else nullcontext()

    async def begin(self):
        with self._giving(self.client.wants):
            await self._session.begin()

    async def give_password(self, password):
        with self._giving(self.client.wants):
            await self._session.give_password(password)

    async def give_name(self, name):
        with self._giving(name):
            await self._session.give_name(name)

    async def join(self, code):
        with self._giving(code):
            await self._session.join(code)

    async def accept_link(self, keeping):
        with self._cut_off.proving(self.client):
            await self._session.accept_link(keeping)

    async def knock(self):
        with self._cut_off.proving(self.client):
            await self._session.knock()

    async def make_link(self, seat=None):
        await self._session.make_link(seat)
        self._cut_off.note_link(self.client, seat)

    # Ways out

    async def sign_out(self, device_id=""):
        client = self.client
        listed = profile._devices(client).get(device_id) if device_id else (client.identity.device, "")
        with self._cut_off.signing_out(client, *listed[:2]) if listed and listed[0] else nullcontext():
            await self._session.sign_out(device_id)

    async def erase_profile(self):
        with self._cut_off.erasing(self.client):
            await self._session.erase_profile()

    async def review_knock(self, number, *, undo):
        with self._cut_off.undoing(self.client, number) if undo else nullcontext():
            await self._session.review_knock(number, undo=undo)

    # The curtain

    async def lift_curtain(self):
        seat = self._session.update().curtain
        await self._session.lift_curtain()
        if self.client.live:
            self._lifted = seat, self._secret_prompts(seat)

    def _secret_prompts(self, seat):
        room = self.client.live.room
        match = None if room.stopped else room.playing
        prompts = match.game.prompts(match.state, seat) if match and seat in match.state.ring.present else ()
        return [prompt.id for prompt in prompts if prompt.secret]

    def uncovered(self):
        """On a shared device, the seat whose curtain is up."""
        seats, (seat, prompts) = self.client.seats, self._lifted or (None, None)
        return seat if len(seats) > 1 and seat in seats and self._secret_prompts(seat) == prompts else None

    def entitled(self):
        """The seat whose secrets it may show."""
        seats = self.client.seats
        return seats[0] if len(seats) == 1 else self.uncovered()
