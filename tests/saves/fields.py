"""Which of the things that can be stored are in some save, with a value that isn't their default."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import get_args, get_type_hints

from engine.games import GAMES
from engine.room.state import Room
from engine.scrapbook.entries import Moment, Result
from server.store.bans import Ban
from server.store.outbox import Post
from server.store.people import KnownDevice, Person
from server.store.reports import Report
from server.store.summary import Summary

_ROOTS = (
    Room,
    *(game.state_type for game in GAMES.values()),
    Moment,
    Result,
    Post,
    Report,
    Ban,
    Person,
    KnownDevice,
    Summary,
)


_NEVER_STORED = ("engine.actions.", "engine.room.state.Room.events", "engine.state.GameState.events")
"""Events, which are told and then dropped."""


@cache
def _defaults(kind):
    """By field. Empty for a type that has none."""
    if is_dataclass(kind):
        return {
            one.name: one.default if one.default_factory is MISSING else one.default_factory()
            for one in fields(kind)
            if one.name != "tag"
        }
    return {name: kind._field_defaults.get(name, MISSING) for name in getattr(kind, "_fields", ())}


@cache
def _label(kind, name):
    owner = next(one for one in kind.__mro__ if name in vars(one).get("__annotations__", ()))
    return f"{owner.__module__}.{owner.__name__}.{name}"


@cache
def storable():
    found, met, waiting = set(), set(), list(_ROOTS)
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if isinstance(kind, type) and kind not in met and (names := _defaults(kind)):
            met.add(kind)
            found |= {_label(kind, name) for name in names}
            waiting += get_type_hints(kind).values()
    return {label for label in found if not label.startswith(_NEVER_STORED)}


def set_in(value):
    """The fields that have been given a value, at any depth."""
    for name, default in _defaults(type(value)).items():
        if (part := getattr(value, name)) != default:
            yield _label(type(value), name)
            yield from set_in(part)
    if type(value) in (dict, list, tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from set_in(part)
