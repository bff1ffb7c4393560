"""`parlour ban`, `unban` and `bans`."""

import json
import time
from dataclasses import asdict
from ipaddress import ip_address
from typing import Literal

from engine.text import clean
from server.access.bans import banned_network
from server.base.errors import CommandError
from server.cli import sanctions, stored
from server.cli.control import Message
from server.cli.printing import in_utc, print_lines
from server.settings.config import Config
from server.store import bans
from server.store.bans import Ban
from server.store.reader import Reader

Kind = Literal["person", "address"]


def ban(config: Config, target: str, name: str | None, seconds: int, reason: str, *, as_json: bool) -> int:
    with stored.reading(stored.server_database(config.folder())) as reader:
        kind, targets = _targets(reader, target, name)
        if kind == "person" and not name and reader.person(targets[0]) is None:
            raise CommandError(f"there is no {target!r}. `parlour rooms show CODE` gives members' ids")
    if kind == "address" and _is_everybodys(config, targets[0]):
        raise CommandError(
            f"{targets[0]} is the address of this machine or of its proxy, and so of everyone who comes "
            "through that. Ban the person instead, or set trusted_proxies to learn callers' own addresses"
        )
    now = time.time()
    new = [Ban(kind, one, now, now + seconds, clean(reason)) for one in targets]
    closed = sanctions.order(config, "ban", bans=list(map(asdict, new)))["disconnected"]
    if as_json:
        print(json.dumps({"bans": list(map(_facts, new)), "disconnected": closed}))
        return 0
    print_lines(f"Banned {one.target} until {in_utc(one.until)} UTC." for one in new)
    print(f"Connections closed: {closed}")
    return 0


def _is_everybodys(config: Config, target: str) -> bool:
    """A range is taken to be meant."""
    if "/" in target:
        return False
    address = ip_address(target)
    return address.is_loopback or any(address in proxies for proxies in config.proxy_networks)


def unban(config: Config, target: str, name: str | None, *, as_json: bool) -> int:
    with stored.reading(stored.server_database(config.folder())) as reader:
        _, targets = _targets(reader, target, name)
        banned = [one.target for one in bans.in_force(reader, time.time())]
    if not (lifted := [one for one in targets if one in banned]):
        expected = f"These are: {', '.join(banned)}" if banned else "Nobody is"
        raise CommandError(f"{name or target!r} is not banned. {expected}")
    sanctions.order(config, "unban", targets=lifted)
    print(json.dumps({"lifted": lifted}) if as_json else f"No longer banned: {', '.join(lifted)}")
    return 0


def _targets(reader: Reader, target: str, name: str | None) -> tuple[Kind, list[str]]:
    if name is not None:
        return "person", _people(reader, stored.room_code(target), name)
    if target.startswith("person:"):
        return "person", [clean(target)]
    try:
        return "address", [banned_network(target)]
    except ValueError:
        raise CommandError(
            f"{target!r} is nobody to ban. Give a room's code and a member's name, a person's id "
            "(person:...), or an address such as 203.0.113.7 or 203.0.113.0/24"
        ) from None


def _people(reader: Reader, code: str, name: str) -> list[str]:
    room = stored.room(reader, code)
    member = stored.person_named(room, name)
    if member.device:
        owner = room.member(member.device).name
        raise CommandError(f"{member.name!r} plays on the device of {owner!r}, who is the one to ban")
    if not member.keys:
        raise CommandError(
            f"{member.name!r} has no key or cookie, so only their address can be banned. "
            f"`parlour rooms show {code}` gives it while they are connected"
        )
    return list(member.keys)


def list_bans(config: Config, *, as_json: bool) -> int:
    with stored.reading(stored.server_database(config.folder())) as reader:
        listed = bans.in_force(reader, time.time())
        if as_json:
            print(json.dumps(list(map(_facts, listed))))
        else:
            print_lines([_described(reader, one) for one in listed] or ["Nobody is banned."])
    return 0


def _facts(ban: Ban) -> Message:
    return {**asdict(ban), "made": in_utc(ban.made), "until": in_utc(ban.until)}


def _described(reader: Reader, ban: Ban) -> str:
    person = reader.person(ban.target)
    name = f" ({person.name})" if person and person.name else ""
    return f"{ban.target}{name} until {in_utc(ban.until)} UTC{f': {ban.reason}' if ban.reason else ''}"
