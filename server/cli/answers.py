"""A running server's answers to the commands that reach it through its control socket."""

from importlib.metadata import version

from server.base.errors import CommandError
from server.cli import sanctions, stored
from server.cli.control import Message
from server.rooms.rejoining import renew_rejoin_code
from server.sessions import operating
from server.sessions.hub import Hub
from server.store import reports
from server.store.checkup import Checkup


async def answer(hub: Hub, checkup: Checkup, about: Message, request: Message) -> Message:
    """`about` is what the doors have to say in a status."""
    code = str(request.get("code"))
    try:
        match request.get("ask"):
            case "status":
                await checkup.refresh()
                return _status(hub, about)
            case "online":
                return {"online": _online(hub)}
            case "addresses":
                return {"addresses": operating.addresses(hub, code)}
            case "sanction":
                return await sanctions.carry_out(hub, request)
            case "delete":
                with stored.changing(hub.store, code):
                    await hub.rooms.delete(code)
                return {}
            case "rejoin":
                with stored.changing(hub.store, code):
                    return {"rejoin_code": await renew_rejoin_code(hub.rooms, code, str(request.get("name")))}
    except CommandError as error:
        return {"error": str(error)}
    return {"error": "the server does not know that request; restart it if Parlour was upgraded"}


def _status(hub: Hub, about: Message) -> Message:
    counts = {"rooms": hub.store.count(), "live_rooms": len(hub.rooms), "players": len(hub.sessions)}
    return {
        "up": True,
        "version": version("parlour"),
        **counts,
        "open_reports": reports.count_open(hub.store, hub.clock.date()),
        **about,
        "failing_posts": hub.outbox.failing(),
        "problems": hub.store.health.problems,
    }


def _online(hub: Hub) -> dict[str, int]:
    return {code: sum(member.online for member in live.room.members) for code, live in hub.rooms.items()}
