"""Requests about posts to the group's chat. This is tui.model.posts.PostsLink."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from engine.actions import Refusal
from engine.room.state import Room, World
from engine.room.webhook import Webhook
from server.posts.addresses import Address, allowed, read_address
from server.posts.outbox import Helpers, Send
from server.rooms import posts
from server.sessions.client import Client
from server.sessions.hub import Hub
from server.store.outbox import Post
from server.store.transactions import Write
from tui.languages.words import Words
from tui.model.posts import SERVICES, PostsView
from tui.pages.posts.wording import heading

Request = Callable[[], Awaitable[None]]


def start_posting(hub: Hub, send: Send) -> None:
    def ways_in(code: str) -> tuple[str, str]:
        command = "" if hub.invitation == "{code}" else hub.invitation.replace("{code}", code)
        return f"{hub.web_address}/{code}" if hub.web_address else "", command

    def open_to_friends() -> bool:
        return not hub.tunnelled or bool(hub.web_address)

    hub.outbox.start(Helpers(send, ways_in, open_to_friends, partial(posts.report, hub.rooms)))


class PostsRequests:
    def __init__(self, client: Client, in_turn: Callable[[Request], Awaitable[None]]) -> None:
        self._client = client
        self._hub = client.hub
        self._in_turn = in_turn

    def view(self) -> PostsView:
        client, hosts = self._client, self._hub.config.webhook_hosts
        if not (self._hub.outbox.running and client.live and client.stage == "room" and client.seats):
            return PostsView()
        room = client.live.room
        webhook, is_host = room.memory.webhook, room.host in client.seats
        if not webhook.service:
            return PostsView(is_host and bool(hosts) and not room.only_practice)
        on = allowed(webhook.address, hosts) is not None
        trouble = "not_listed" if webhook.address and not on else webhook.trouble
        name = SERVICES.get(webhook.service, webhook.service)
        return PostsView(is_host, name, on, room.memory.daily.post_answers, trouble if is_host else "")

    async def set_address(self, address: str, language: str) -> None:
        async def request() -> None:
            room = self._hosted_room()
            checked = read_address(address, self._hub.config.webhook_hosts)
            if trouble := await self._send_test(room, checked, language):
                raise Refusal(f"posts.failed.{trouble}")
            webhook = Webhook(checked.whole, checked.service, language)
            await self._change(lambda room: posts.with_webhook(room, webhook))

        await self._in_turn(request)

    async def test(self) -> None:
        async def request() -> None:
            room = self._hosted_room()
            webhook = room.memory.webhook
            trouble = await self._send_test(room, self._address(room), webhook.language)
            await posts.report(self._hub.rooms, room.code, webhook.address, trouble)
            if trouble:
                raise Refusal(f"posts.failed.{trouble}")

        await self._in_turn(request)

    async def remove_address(self) -> None:
        await self._in_turn(partial(self._change, lambda room: posts.with_webhook(room, Webhook())))

    async def include_answers(self, *, included: bool) -> None:
        def choose(room: Room) -> Room:
            self._address(room)
            return posts.with_answers_posted(room, posted=included)

        await self._in_turn(partial(self._change, choose))

    async def post(self, lines: Sequence[str], *, invites: bool = False, way_in: bool = True) -> None:
        client, limits = self._client, self._hub.outbox.limits

        async def request() -> None:
            live, device = client.seated()
            client.pace()
            also: list[Write] = []

            def add_row(room: Room, _: World) -> Room:
                if client.device is not device or not device.seats(room):
                    raise Refusal("too_late")
                self._address(room)
                limits.check_new(room.code, lines)
                limits.spend(room.code, client.visitor.address)
                also.extend(posts.rows(self._hub.rooms.services, room, lines, invites=invites, way_in=way_in))
                return room

            await live.change(add_row, also=also, then=partial(limits.note, live.room.code, lines))

        await self._in_turn(request)

    def _address(self, room: Room) -> Address:
        if address := allowed(room.memory.webhook.address, self._hub.config.webhook_hosts):
            return address
        raise Refusal("posts.no_address")

    def _hosted_room(self) -> Room:
        """Someone who has the controls while the host is away is not the host."""
        live, device = self._client.seated()
        self._client.pace()
        if live.room.local or live.room.host not in device.seats(live.room):
            raise Refusal("not_allowed")
        return live.room

    async def _send_test(self, room: Room, address: Address, language: str) -> str:
        """Not through the outbox, since the host waits for it. The room is not locked meanwhile."""
        self._hub.outbox.limits.spend(room.code, self._client.visitor.address)
        words = Words(language)
        post = Post(lines=(heading(words, room.name, words("posts.says.test")),))
        return (await self._hub.outbox.send_now(address, room.code, post)).trouble

    async def _change(self, change: Callable[[Room], Room]) -> None:
        def if_host(room: Room, _: World) -> Room:
            self._hosted_room()
            return change(room)

        await self._client.change_room(if_host)
