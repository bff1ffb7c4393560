"""Drives a room as the hub does, on a fake clock."""

from contextlib import contextmanager
from copy import copy
from functools import reduce
from unittest.mock import patch

import pytest

from decks.personalities import load_cast
from engine.actions import Answer, Refusal
from engine.caractere import board
from engine.cards import Card, Choice, Deck
from engine.room import clocks, devices, members, reducer
from engine.room.commands import Command, Verb
from engine.room.state import Room, World
from engine.room.view import view

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", *(f"Guest {number}" for number in range(6, 41)))
ANA, BO, CY, DI, ED = "s1", "s2", "s3", "s4", "s5"
# Short enough for hundreds of whole games, with a special square and all three kinds.
BOARDS = dict.fromkeys(("short", "standard", "long"), "E D* M E LAST")


def cards(kind, count, label="", **details):
    traits = {"kind": 1.0}
    choices = tuple(Choice({"en": word}, traits) for word in "abc") if kind == "ego" else ()
    details = {"traits": traits, "choices": choices, "adjective": kind == "duo"} | details
    return tuple(Card(f"{label}{kind}{n}", kind, {"en": f"{kind} {n}"}, **details) for n in range(count))


def deck(*extra, characters=45):
    questions = (*cards("ego", 8), *cards("melo", 8), *cards("duo", 8))
    everything = (*cards("characters", characters), *cards("phrases", 15), *questions, *extra)
    return Deck("test", {"en": "Test"}, everything, builtin=True)


DECKS = (deck(),)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


class Table:
    """Ana hosts, and the others sit to her left in alphabetical order."""

    def __init__(self, people=3, *, decks=DECKS, boards=BOARDS, local=False, seed=0, **settings):
        # As large as a real clock's reading, so that sums round as they will in play.
        self.now = 86_400.1
        self.decks, self.boards, self.seed = decks, boards, seed
        self.room = Room("BCDFGH", visited=self.date, local=local, settings=settings)
        self.log = ()
        """Each event, with the game as it stood afterwards."""
        for name in NAMES[:people]:
            self.arrive(name)

    @property
    def date(self):
        return 1_800_000_000 + self.now

    def fork(self):
        return copy(self)

    def settle(self, room):
        self.room, events = reducer.settle(room, self.now, self.date)
        self.log += tuple((event, self.room.match and self.state) for event in events)

    @property
    def world(self):
        return World(self.now, self.date, self.seed, self.decks, load_cast())

    def arrive(self, name):
        room = members.add(self.room, name)
        seat = room.members[-1].id
        self.settle(devices.connect(room, seat, self.date))
        return seat

    def connect(self, seat):
        self.settle(devices.connect(self.room, seat, self.date))

    def add_guest(self, by, name):
        self.do(by, Verb.ADD_PLAYER, name=name)
        return members.named(self.room, name).id

    def drop(self, *seats):
        for seat in seats:
            self.settle(reduce(members.disconnect, devices.seats(self.room, seat), self.room))

    def restart(self, down_for=0):
        self.now += down_for
        self.settle(reducer.reopen(self.room))

    def send(self, seat, request):
        self.seed += 1
        with patch.dict(board.BOARDS, self.boards):
            self.settle(reducer.apply(self.room, seat, request, self.world))

    def do(self, seat, verb, whom="", name="", value=""):
        self.send(seat, Command(verb, whom, name, value))

    def start(self, first=ANA):
        self.do(self.room.host, Verb.FIRST, first)
        self.do(self.room.host, Verb.START)
        return self

    def answer(self, seat, kind, *values):
        prompt = next(one for one in self.view(seat).prompts if one.kind == kind)
        self.send(seat, Answer(prompt.id, tuple(map(str, values)) or prompt.choices[:1]))

    @property
    def next_wake(self):
        return clocks.next_wake(self.room, self.now)

    def wake(self):
        assert self.next_wake is not None, "the room is waiting for ever"
        self.now += self.next_wake
        self.settle(clocks.tick(self.room, self.now))

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(500):
            if (wake := self.next_wake) is None or self.now + wake > end + 1e-4:
                self.now = max(self.now, end)
                return
            self.wake()
        raise AssertionError("the room keeps waking")

    def view(self, seat=ANA, **how):
        return view(self.room, seat, self.world, **how)

    def may(self, seat):
        return self.view(seat).may

    @property
    def state(self):
        return self.room.match.state

    @property
    def phase(self):
        return self.state.phase.tag

    @property
    def left(self):
        return pytest.approx(clocks.seconds_left(self.room, self.now), abs=0.01)

    @property
    def away(self):
        return {member.id for member in self.room.current if member.away}

    def told(self, code):
        return [event.params for event, _ in self.log if event.code == code]
