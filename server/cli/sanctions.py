"""The operator's changes. A running server makes them, or else the command does, with the same code."""

import asyncio
from contextlib import closing
from functools import partial

from server.base.errors import CommandError
from server.cli import control, stored
from server.cli.control import Message
from server.sessions import banning, operating
from server.sessions.hub import Hub
from server.settings.config import Config
from server.store import bans, reports
from server.store.store import Store
from server.store.transactions import NotSaved, Write


def order(config: Config, action: str, **details: object) -> Message:
    request = {"ask": "sanction", "action": action, **details}
    reply = control.order(config.folder(), request)
    return asyncio.run(_without_a_server(config, request)) if reply is None else reply


async def _without_a_server(config: Config, request: Message) -> Message:
    with closing(Store(stored.server_database(config.folder()))) as store:
        hub = Hub(store, (), config)
        try:
            return await carry_out(hub, request)
        finally:
            await hub.settled()
            store.scrub()


async def carry_out(hub: Hub, request: Message) -> Message:
    store = hub.store
    match request:
        case {"action": "remove_member", "code": code, "name": name}:
            with stored.changing(store, code):
                await operating.remove_member(hub, code, name)
        case {"action": "remove_card", "code": code, "card": card}:
            with stored.changing(store, code):
                await operating.remove_card(hub, code, card)
        case {"action": "close_reports", "numbers": numbers}:
            await _commit(hub, partial(reports.close, store, numbers, hub.clock.date()))
        case {"action": "ban", "bans": listed}:
            new = [bans.Ban(**ban) for ban in listed]
            await _commit(hub, partial(bans.add, store, new))
            return {"disconnected": banning.disconnect(hub, new)}
        case {"action": "unban", "targets": targets}:
            await _commit(hub, partial(bans.lift, store, targets))
        case _:
            raise CommandError("the server does not know that request; restart it if Parlour was upgraded")
    return {}


async def _commit(hub: Hub, write: Write) -> None:
    try:
        await hub.writer.commit(write)
    except NotSaved as refusal:
        raise stored.not_saved(hub.store, refusal) from None
