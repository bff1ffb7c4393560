"""Renaming, erasing, deleting, practice, and stopping the server."""

from engine.actions import Event
from engine.room.commands import Verb
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    notice,
    play,
    refused,
    room,
    seat,
    stage,
    start,
    to_the_secret,
    told,
    visit,
)


def test_a_new_name_is_announced_once_and_remembered(open_hub):
    ana, bo = gather(open_hub(), 2, keyed=True)
    with refused("name_taken"):
        ana.give_name("bo")
    assert ana.update().name == "Ana"
    ana.give_name("Anna")
    ana.give_name("Anna")
    assert room(bo).names[seat(ana)] == "Anna" and told(bo).count("room.renamed") == 1
    assert visit(open_hub(), key="key-Ana").update().name == "Anna"


def test_a_silent_profiler_cannot_chat_react_or_speak_through_a_new_name(parlour):
    ana, bo, _ = to_the_secret(gather(parlour))
    chat = bo.update().chat
    for request, text in ((ana.say, "it is 3"), (ana.react, "wow"), (ana.give_name, "it is 3")):
        with refused("silenced.profiler"):
            request(text)
    assert bo.update().chat == chat


def test_erasing_a_profile_takes_the_name_out_of_every_room(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    own, at_the_door = seat(bo), visit(parlour, "Bo", code(ana))
    bo.go_home()
    bo.new_room("en")
    start([bo], bots=1)
    bo.go_home()
    bo.erase_profile()
    assert (stage(bo), notice(bo)) == ("closed", "closed.erased")
    assert (room(ana).names[own], room(ana).member(own)) == ("", None)
    assert stage(at_the_door) == "home"
    assert [one.code for one in parlour.store.summaries()] == [code(ana)]
    assert stage(visit(parlour, key="key-Bo")) == "name"


def test_only_the_host_deletes_a_room_and_everyone_is_sent_home(parlour):
    ana, bo = start(gather(parlour, 2, keyed=True), bots=1)
    where = code(ana)
    at_the_door = visit(parlour, "Bo", where)
    with refused("not_allowed"):
        do(bo, Verb.DELETE)
    do(ana, Verb.DELETE)
    for link in (ana, bo, at_the_door):
        assert (stage(link), notice(link), link.update().rooms) == ("home", "notice.room_deleted", ())
    with refused("wrong_room_code"):
        bo.join(where)
    assert not parlour.clock.pending


def test_practice_starts_at_once_with_bots_and_can_be_resumed(open_hub):
    ana = visit(open_hub(), "Ana", key="key")
    ana.practise("en", "profiler")
    assert room(ana).stage == "playing" and room(ana).game.round.profiler != seat(ana)
    parlour = open_hub()
    back = visit(parlour, key="key")
    play(parlour, [back])
    back.close()
    home = visit(parlour, key="key").update()
    assert (home.stage, home.rooms) == ("home", ())


def test_a_practice_outlasts_a_dropped_connection_and_a_reload_of_its_recap(parlour):
    ana = visit(parlour, "Ana", key="key-Ana", tab="1")
    ana.practise("en", "profiler")
    where = code(ana)
    for stage_then in ("playing", "over"):
        ana.close()
        ana = visit(parlour, code=where, key="key-Ana", tab="1", resuming=True)
        assert room(ana).stage == stage_then
        play(parlour, [ana])
    ana.go_home()
    assert parlour.store.count() == 0


def test_practising_does_not_delete_a_friends_practice_that_one_watched(parlour):
    ana = visit(parlour, "Ana")
    ana.practise("en", "profiler")
    where = code(ana)
    bo = visit(parlour, "Bo", where)
    ana.go_home()
    bo.go_home()
    bo.practise("en", "profiler")
    ana.join(where)
    assert room(ana).stage == "playing"


def test_stopping_tells_everyone_and_carries_no_vote_to_skip(open_hub):
    parlour = open_hub()
    ana, bo, *_ = links = to_the_secret(gather(parlour, 4, keyed=True))
    parlour.clock.advance(61)
    do(links[-1], Verb.SKIP)
    before = room(ana).game
    assert "room.skip_asked" in told(bo)
    parlour.hub.sessions.append(parlour.hub.sessions.pop(0))
    parlour.hub.stop(Event("closed.shutdown"))
    assert {(stage(link), notice(link)) for link in links} == {("closed", "closed.shutdown")}
    assert not parlour.clock.pending
    assert room(visit(open_hub(), key="key-Ana")).game == before


def test_a_closed_session_can_change_nothing(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    bo.close()
    requests = (lambda: bo.say("hi"), lambda: bo.prefer("bell", "on"), lambda: bo.join(code(ana)), bo.go_home)
    for request in requests:
        with refused("too_late"):
            request()
