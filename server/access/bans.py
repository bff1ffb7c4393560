"""Whom a ban stops, and what they are told."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from ipaddress import ip_network
from math import ceil

from engine.actions import Event
from server.access.addresses import network_of

_HOUR = 3600


def banned_network(text: str) -> str:
    """An address or a range, as it is banned. Raises a ValueError for anything else."""
    network = ip_network(text if "/" in text else network_of(text), strict=False)
    if network.version == 6 and network.prefixlen > 56:
        # Callers are only known by their /56.
        network = network.supernet(new_prefix=56)
    return str(network.network_address if network.num_addresses == 1 else network)


def stops(target: str, address: str, people: Collection[str]) -> bool:
    """`target` is a person's id or a network."""
    with suppress(ValueError):
        return ip_network(target).overlaps(ip_network(address))
    return target in people


def notice(ends: Iterable[float], date: float, contact: str) -> Event:
    hours = ceil((max(ends) - date) / _HOUR)
    unit, count = ("hours", hours) if hours <= 48 else ("days", ceil(hours / 24))
    return Event(f"closed.banned.{unit}{'_contact' if contact else ''}", {"count": count, "contact": contact})
