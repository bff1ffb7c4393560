"""Chat, cards and answers stay with those who were meant to have them."""

import pytest

from engine.room.commands import Command, Verb, WriteCard
from tests.inprocess import finish
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    play,
    refused,
    room,
    seat,
    start,
    told,
    visit,
)


def said(link):
    return [line.said for line in link.update().chat if line.seat]


def test_people_and_screens_read_only_the_chat_from_while_they_belonged(parlour):
    ana, bo, cy = gather(parlour, keyed=True)
    where, out = code(ana), seat(cy)
    ana.say("hello")
    do(ana, Verb.KEEP_OUT, out)
    bo.say("at last")
    do(ana, Verb.LET_IN, out)
    cy.join(where)
    finish(ana.moderation.open_door())
    late, tv = visit(parlour, "Di", where), visit(parlour, code=where, screen=True)
    bo.close()
    ana.say("welcome")
    assert said(cy) == ["hello", "welcome"]
    assert said(late) == said(tv) == ["welcome"]
    assert said(visit(parlour, key="key-Bo")) == ["hello", "at last", "welcome"]


def test_a_games_notices_go_with_it_and_what_people_said_stays(parlour):
    ana, bo, _ = start(gather(parlour))
    bo.say("good luck")
    do(ana, Verb.END)
    assert "room.ended" in told(ana)
    do(ana, Verb.REMATCH)
    assert "room.ended" not in told(ana) and told(ana).count("room.started") == 1
    assert said(ana) == ["good luck"]


def test_whoever_stands_in_for_the_host_cannot_download_the_cards(parlour):
    ana, bo, cy = gather(parlour)
    cy.send(WriteCard("melo", "Who hums?"))
    assert "Who hums?" in ana.export_cards(everyones=True)
    ana.close()
    parlour.clock.advance(6)
    assert room(bo).controller == seat(bo)
    with refused("not_allowed"):
        bo.export_cards(everyones=True)


@pytest.mark.parametrize("goes", ["moves", "leaves"])
def test_a_locked_answer_stays_hidden_when_the_other_at_the_device_goes(parlour, goes):
    ana, *_ = gather(parlour, keyed=True)
    ana.send(Command(Verb.ADD_PLAYER, name="Jo"))
    owner, guest = ana.update().held
    start([ana], "caractere", bots=1)
    play(parlour, [ana], until=lambda view: view.game.phase == "asking" and owner.seat not in view.awaited)
    if goes == "moves":
        visit(parlour, guest.rejoin_code)
    else:
        ana.send(Command(Verb.LEAVE), guest.seat)
    for _ in ("as it is", "after a reload"):
        assert ana.update().curtain == owner.seat
        assert not room(ana).game.question.answers
        ana.close()
        ana = visit(parlour, key="key-Ana")
    ana.lift_curtain()
    assert not ana.update().curtain and room(ana).game.question.answers
