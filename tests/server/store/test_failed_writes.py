"""A disk that is full or fails: nothing happens that isn't stored, and play goes on afterwards."""

from dataclasses import replace

import pytest

from engine.room.commands import Verb, WriteCard
from tests.server.sessions.evening import (
    answer,
    code,
    do,
    failing_disk,
    gather,
    play,
    refused,
    room,
    saved,
    seat,
    stage,
    start,
    to_the_secret,
    told,
    visit,
)

IN_A_ROOM = {
    "move": lambda link: answer(link, "ready"),
    "command": lambda link: do(link, Verb.END),
    "leave": lambda link: do(link, Verb.LEAVE),
    "card": lambda link: link.send(WriteCard("phrases", "Hums")),
    "rename": lambda link: link.give_name("Anna"),
    "preference": lambda link: link.prefer("bell", "on"),
    "rejoin code": lambda link: link.new_rejoin_code(),
    "delete": lambda link: do(link, Verb.DELETE),
}
AT_HOME = {
    "new room": lambda link: link.new_room("en"),
    "practice": lambda link: link.practise("en", "profiler"),
    "erase": lambda link: link.erase_profile(),
}


@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize("kind", [*IN_A_ROOM, *AT_HOME])
def test_a_request_that_cannot_be_stored_is_refused_whole_and_works_later(open_hub, kind, keyed):
    parlour = open_hub(max_rooms_per_address=2)
    links = start(gather(parlour, keyed=keyed))
    if kind in AT_HOME:
        links[0].go_home()
    request, before = {**IN_A_ROOM, **AT_HOME}[kind], [link.update() for link in links]
    with failing_disk(parlour), refused("not_saved"):
        request(links[0])
    assert [replace(link.update(), cannot_save=False) for link in links] == before
    request(links[0])
    assert replace(links[0].update(), cannot_save=False) != before[0]


def test_a_full_disk_loses_nothing_that_was_shown(open_hub):
    parlour = open_hub()
    (ana,) = gather(parlour, 1, keyed=True)
    parlour.store._db.execute("PRAGMA max_page_count = 1")
    with refused("not_saved"):
        for number in range(100):
            ana.send(WriteCard("phrases", f"{number} {'x' * 190}"))
    assert room(ana).own_cards
    assert room(visit(open_hub(), key="key-Ana")).own_cards == room(ana).own_cards


@pytest.mark.parametrize("mover", ["clock", "bots"])
def test_timers_and_bots_wait_for_the_disk_and_the_room_is_told_once(parlour, caplog, mover):
    links = to_the_secret(gather(parlour)) if mover == "clock" else start(gather(parlour, 1), "caractere", 3)
    before = room(links[0]).game
    with failing_disk(parlour):
        parlour.clock.advance(200 if mover == "clock" else 40)
        assert room(links[0]).game == before
    assert told(links[0]).count("room.not_saved") == caplog.text.count("cannot write") == 1
    # The clock stood still from the first save that failed.
    parlour.clock.advance(links[0].update().seconds_left + 10 if mover == "clock" else 10)
    assert room(links[0]).game != before
    play(parlour, links)


def test_players_still_drop_return_and_chat(parlour):
    ana, bo, _ = to_the_secret(gather(parlour, keyed=True))
    own = seat(ana)
    with failing_disk(parlour):
        ana.close()
        assert not room(bo).member(own).online
        back = visit(parlour, key="key-Ana")
        bo.say("there you are")
        assert back.update().chat[-1].said == "there you are"
        bo.go_home()
    parlour.clock.advance(10)
    assert saved(parlour, code(back)) == back.client.live.room


def test_a_drop_that_would_carry_a_vote_to_skip_happens_and_the_skip_waits(parlour):
    ana, bo, cy = to_the_secret(gather(parlour))
    parlour.clock.advance(61)
    do(cy, Verb.SKIP)
    own, before = seat(bo), room(ana).game
    with failing_disk(parlour):
        bo.close()
        assert (stage(bo), room(cy).member(own).online, room(ana).game) == ("closed", False, before)
    parlour.clock.advance(10)
    assert "room.skipped" in told(cy)


@pytest.mark.parametrize("how", ["one by one", "shutdown"])
def test_everyone_can_go_and_the_game_is_there_afterwards(open_hub, how):
    parlour = open_hub()
    links = to_the_secret(gather(parlour, keyed=True))
    before = room(links[0]).game
    with failing_disk(parlour):
        parlour.hub.stop() if how == "shutdown" else [link.close() for link in links]
        assert not (parlour.hub.rooms or parlour.hub.sessions or parlour.clock.pending)
        parlour.hub.expiry.sweep()
    assert room(visit(open_hub(), key="key-Ana")).game == before


def test_nobody_joins_or_is_let_in_unless_it_is_stored(parlour):
    ana, bo, cy = gather(parlour)
    do(cy, Verb.LEAVE)
    new, knocking = visit(parlour, "Di"), visit(parlour, "Bo", code(ana))
    knocking.knock()
    with failing_disk(parlour):
        for link in (new, cy):
            with refused("not_saved"):
                link.join(code(ana))
        with refused("not_saved"):
            ana.answer_knock(ana.update().knocks[0].number, let_in=True)
    assert [stage(link) for link in (new, cy, knocking, bo)] == ["home", "home", "knocking", "room"]


def test_the_right_password_still_opens_the_door(open_hub):
    gather(open_hub(), 1, keyed=True)
    parlour = open_hub(password="sesame")
    with failing_disk(parlour):
        ana = visit(parlour, key="key-Ana")
        ana.give_password("sesame")
    assert stage(ana) == "room"


def test_a_change_that_was_refused_is_stored_whole_when_it_is_made_again(parlour):
    ana, _ = gather(parlour, 2)
    cy = visit(parlour, "Cy", key="key-Cy")
    with failing_disk(parlour), refused("not_saved"):
        cy.join(code(ana))
    cy.join(code(ana))
    assert parlour.store.rooms_of(parlour.store.person_of("key-Cy").id) == [code(ana)]
