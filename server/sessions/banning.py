"""Bans, as connections meet them. Both doors lead here."""

from collections.abc import Collection

from engine.actions import Refusal
from engine.text import clean
from server.access.bans import notice, stops
from server.base.log import log
from server.sessions.client import Client, clients
from server.sessions.hub import Hub
from server.store import bans
from server.store.bans import Ban


def turn_away(client: Client) -> bool:
    """Closes the connection if it is banned, and says whether it was."""
    in_force = bans.in_force(client.hub.store, client.hub.clock.date())
    return bool(in_force) and _close_if_stopped(client, in_force, _people_at(client))


def check_seat(client: Client, people: Collection[str]) -> None:
    """A banned person's private codes open nothing on another device either."""
    if not _is_among(client, people) and _close_if_stopped(
        client, bans.in_force(client.hub.store, client.hub.clock.date()), people
    ):
        raise Refusal("too_late")


def disconnect(hub: Hub, new: list[Ban]) -> int:
    """Gives how many connections it closed."""
    return sum(_close_if_stopped(client, new, _people_at(client)) for client in clients(hub.sessions))


def _people_at(client: Client) -> set[str]:
    """The device's owner counts even when they play as someone else, and so does the owner of its seat."""
    people = {client.identity.person.id}
    if client.visitor.key:
        people.add(client.hub.people.of_device(client.visitor.key).person.id)
    of_seat = client.live.room.member(client.device.owner).keys if client.live and client.device else ()
    return people if _is_among(client, of_seat) else people.union(of_seat)


def _is_among(client: Client, people: Collection[str]) -> bool:
    """If so they answer only for themselves, and not for a stranger who was once let into their seat."""
    return client.identity.id in people and not client.identity.borrowed


def _close_if_stopped(client: Client, in_force: list[Ban], people: Collection[str]) -> bool:
    hub, address = client.hub, client.visitor.address
    ends = [ban.until for ban in in_force if stops(ban.target, address, people)]
    if ends:
        log.info("banned address=%s", address)
        client.close(notice(ends, hub.clock.date(), clean(hub.config.contact)))
    return bool(ends)
