"""What one visitor may use up."""

import gc
import weakref

import pytest

from engine.room.commands import Verb
from server.access.budget import Budgets
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    on_disk,
    refused,
    room,
    stage,
    start,
    visit,
)

HOUR = 3600
ELSEWHERE = "192.0.2.2"


def open_room(parlour, address="192.0.2.1"):
    link = visit(parlour, "Ana", address=address)
    link.new_room("en")
    return link


def test_an_address_opens_only_so_many_rooms_and_empty_ones_count_for_an_hour(open_hub):
    parlour = open_hub(max_rooms_per_address=2)
    open_room(parlour)
    open_room(parlour).close()
    with refused("too_many_rooms_here"):
        open_room(parlour)
    open_room(parlour, ELSEWHERE)
    parlour.clock.advance(HOUR)
    open_room(parlour)
    with refused("too_many_rooms_here"):
        open_room(parlour)


def test_a_room_that_is_deleted_or_left_unplayed_no_longer_counts(open_hub):
    parlour = open_hub(max_rooms_per_address=1)
    do(open_room(parlour), Verb.DELETE)
    do(open_room(parlour), Verb.LEAVE)
    open_room(parlour)
    assert parlour.store.count() == 1


def test_a_full_server_gives_up_only_a_dropped_practice(open_hub):
    parlour = open_hub(max_rooms=2)
    idle, learner = open_room(parlour), visit(parlour, "Bo")
    kept = {code(idle)}
    learner.practise("en", "profiler")
    idle.close()
    with refused("too_many_rooms"):
        open_room(parlour, ELSEWHERE)
    learner.close()
    parlour.clock.advance(2 * HOUR)
    kept.add(code(open_room(parlour, ELSEWHERE)))
    assert {one.code for one in parlour.store.summaries()} == kept
    with refused("too_many_rooms"):
        open_room(parlour, ELSEWHERE)


def test_one_address_cannot_fill_the_server_however_patient(open_hub):
    parlour = open_hub(max_rooms_per_address=2)
    for _ in range(10):
        start([ana := open_room(parlour)], bots=1)
        ana.close()
        parlour.clock.advance(2 * HOUR)
    with refused("too_many_rooms_here"):
        open_room(parlour)
    assert room(open_room(parlour, ELSEWHERE))


def test_thirty_colleagues_practise_at_once_and_can_then_open_a_room(parlour):
    colleagues = [visit(parlour, f"Colleague {n}", key=f"key-{n}") for n in range(30)]
    for one in colleagues:
        one.practise("en", "profiler")
    for one in colleagues:
        one.go_home()
    assert (parlour.store.count(), colleagues[0].update().rooms) == (0, ())
    colleagues[0].new_room("en")


def test_a_neighbours_wrong_guesses_keep_no_key_from_its_seat(open_hub):
    parlour = open_hub(max_wrong_guesses=1)
    gather(parlour, 1, keyed=True)[0].close()
    visit(parlour, "Bo", "BBBBBB")
    assert stage(visit(parlour, key="key-Ana")) == "room"


def test_a_room_cannot_be_knocked_on_without_end(open_hub):
    parlour = open_hub(max_wrong_guesses=2)
    ana = open_room(parlour)
    pest = visit(parlour, "Ana", code(ana))
    for _ in range(2):
        pest.knock()
        ana.answer_knock(ana.update().knocks[0].number, let_in=False)
    with refused("too_many_guesses"):
        pest.knock()


def test_chat_and_new_names_share_one_rate_for_each_player(open_hub):
    parlour = open_hub(max_chat_per_minute=12)
    ana, bo = gather(parlour, 2)
    requests = (
        lambda: ana.say("hi"),
        lambda: do(ana, Verb.ADD_PLAYER, name="Jo"),
        lambda: ana.give_name("Anna"),
    )
    for request in requests:
        request()
    for request in requests:
        with refused("slow_down"):
            request()
    bo.say("hush")
    parlour.clock.advance(5)
    ana.say("sorry")


def test_a_chat_line_is_short_and_harmless_and_only_the_latest_are_kept(open_hub):
    ana, bo = gather(open_hub(max_chat_length=10, max_chat_per_minute=1000), 2)
    with refused("too_long"):
        ana.say("x" * 11)
    with refused("empty"):
        ana.say(" \x07 ")
    for _ in range(150):
        ana.say("a\x1b[2J\nb")
    assert [line.said for line in bo.update().chat] == ["a[2J b"] * 100


REQUESTS = {
    "command": lambda link: do(link, Verb.SET, name="pace", value="quick"),
    "preference": lambda link: link.prefer("bell", "on"),
    "rejoin code": lambda link: link.new_rejoin_code(),
    "name at home": lambda link: link.give_name("Anna"),
    "new room at home": lambda link: (link.new_room("en"), do(link, Verb.DELETE)),
}


@pytest.mark.parametrize("kind", REQUESTS)
def test_every_request_that_writes_is_paced(open_hub, kind):
    parlour = open_hub(max_requests_per_minute=40)
    (ana,) = gather(parlour, 1, keyed=True)
    if kind.endswith("home"):
        ana.go_home()
    with refused("slow_down"):
        for _ in range(11):
            REQUESTS[kind](ana)
    parlour.clock.advance(15)
    ana.prefer("bell", "off")


def test_trying_a_locked_door_is_paced_too(open_hub):
    parlour = open_hub(max_requests_per_minute=12)
    ana, bo = open_room(parlour), visit(parlour, "Bo")
    do(ana, Verb.LOCK)
    for why in ("room_locked", "room_locked", "slow_down"):
        with refused(why):
            bo.join(code(ana))


@pytest.mark.parametrize(("setting", "value"), [("x" * 999, "on"), ("theme", "x" * 999)], ids=len)
def test_only_known_preferences_are_kept(parlour, setting, value):
    with refused("not_a_choice"):
        visit(parlour, "Ana").prefer(setting, value)


def test_drive_by_logins_leave_nothing_on_disk(open_hub):
    parlour = open_hub(password="sesame")
    before = on_disk(parlour.folder)
    for number in range(20):
        link = visit(parlour, code="BBBBBB", key=f"key{number}")
        link.prefer("language", "fr")
        link.close()
    assert on_disk(parlour.folder) == before


def test_what_is_remembered_of_passers_by_is_bounded(monkeypatch):
    monkeypatch.setattr("server.access.budget._MAX_TRACKED", 2)
    budgets = Budgets(1, 600)
    for key in "abc":
        budgets.of(key).take(0)
    assert [budgets.of(key).left(0) for key in "ca"] == [0, 1]


def test_closed_sessions_and_empty_rooms_are_freed(parlour):
    links = gather(parlour, 2, keyed=True)
    links[0].react("wow")
    start(links, "caractere", bots=2)
    links += [visit(parlour, "Ana", code(links[0])), visit(parlour, key="key-Bo"), visit(parlour)]
    links += [visit(parlour, code=code(links[0]), screen=True)]
    links[2].knock()
    links[3].resolve_duplicate(move_here=True)
    assert room(links[0]).stage == "playing"
    references = [weakref.ref(one) for one in (links[0].client.live, *(link.client for link in links))]
    while links:
        links.pop(0).close()
    gc.collect()
    assert not any(reference() for reference in references)
    assert not parlour.clock.pending


def test_a_refused_visit_leaves_no_room_in_memory(parlour):
    ana = open_room(parlour)
    where = code(ana)
    do(ana, Verb.LOCK)
    ana.close()
    visit(parlour, "Bo", where)
    with refused("wrong_rejoin_code"):
        visit(parlour, f"{where}-2222-2222-2222")
    assert not parlour.hub.rooms
