"""Bots in a live room."""

from random import Random

import pytest

from engine.actions import Answer
from engine.bots import random_answer
from engine.room import roles
from engine.room.commands import Verb
from server.rooms.bots import Bots
from tests.server.sessions.evening import answer, do, gather, play, room, seat, start, told


@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_bots_play_a_whole_game_with_a_person_and_keep_the_silences(parlour, game):
    (ana,) = start(gather(parlour, 1), game, bots=3)
    live, chance, spoken = ana.client.live, Random(1), {}
    before = now = live.room

    def listen():
        nonlocal before, now
        if live.room is not now:
            before, now = now, live.room
        for line in live.talk.chat:
            if line.seat:
                spoken.setdefault(line.number, roles.may_speak(before, line.seat))

    def choose(prompt):
        return Answer(prompt.id) if prompt.kind == "challenge" else random_answer(prompt, chance)

    ana.listen(listen)
    play(parlour, [ana], choose=choose)
    assert room(ana).history[game].games == 1
    assert spoken and all(spoken.values())
    assert "room.fault" not in told(ana)


@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_bots_never_answer_for_a_person(parlour, game):
    (ana,) = start(gather(parlour, 1), game, bots=3, pace="none")
    waiting = [one.id for one in room(ana).prompts if one.needed]
    parlour.clock.advance(3600)
    assert waiting and [one.id for one in room(ana).prompts if one.needed] == waiting
    assert room(ana).awaited == (seat(ana),)


def test_bots_wait_out_a_pause(parlour):
    (ana,) = start(gather(parlour, 1), "caractere", bots=3)
    do(ana, Verb.PAUSE)
    before = room(ana).game
    parlour.clock.advance(30)
    assert room(ana).game == before
    do(ana, Verb.RESUME)
    parlour.clock.advance(30)
    assert room(ana).game != before


def test_a_broken_bot_stops_neither_the_people_nor_the_clock(parlour, monkeypatch):
    ana, bo = start(gather(parlour, 2), "caractere", bots=2)
    monkeypatch.setattr(Bots, "move", lambda *_: 1 / 0)
    answer(ana, "answer")
    assert seat(ana) not in room(bo).awaited and "room.fault" in told(bo)
    parlour.clock.advance(bo.update().seconds_left + 1)
    assert "room.timed_out" in told(bo)
