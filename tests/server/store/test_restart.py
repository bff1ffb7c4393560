"""What is on disk when, and what a restart makes of it."""

from random import Random

import pytest

from engine.bots import random_answer
from engine.room.commands import Verb
from tests.server.sessions.evening import (
    NAMES,
    answer,
    code,
    do,
    gather,
    notice,
    play,
    refused,
    rejoin_code,
    room,
    saved,
    stage,
    start,
    step,
    to_the_secret,
    visit,
)

HOUR = 3600
DAY = 24 * HOUR


@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_every_change_is_committed_whole_before_anyone_is_told(parlour, game):
    links = start(gather(parlour), game, bots=2)
    live, chance, matches = links[0].client.live, Random(2), []
    links[0].listen(lambda: matches.append(saved(parlour, live.room.code) == live.room))
    for _ in range(80):
        if room(links[0]).stage == "playing":
            step(parlour, links, lambda prompt: random_answer(prompt, chance))
    assert len(matches) > 40 and all(matches)


def test_a_restart_keeps_seats_secrets_votes_and_cards_seen(open_hub):
    parlour = open_hub()
    ana, bo, _ = links = start(gather(parlour, keyed=True))
    play(parlour, links, lambda view: view.game.phase == "debrief")
    do(ana, Verb.END)
    do(ana, Verb.CLOSE)
    to_the_secret(links)
    answer(ana, "rate", "-3", "4")
    answer(bo, "vote", "2")
    before, seen = [room(link) for link in links], ana.client.live.room.memory.seen
    parlour = open_hub()
    back = [visit(parlour, key=f"key-{name}") for name in NAMES[:3]]
    assert [room(link) for link in back] == before
    assert seen and back[0].client.live.room.memory.seen == seen


@pytest.mark.parametrize("how", ["crash", "everyone drops"])
def test_clocks_wait_until_someone_is_back(open_hub, how):
    parlour = open_hub()
    links = to_the_secret(gather(parlour, keyed=True))
    parlour.clock.advance(50)
    links[1].new_rejoin_code()
    before = links[0].update()
    if how == "crash":
        parlour = open_hub()
        parlour.hub.expiry.sweep()
    else:
        for link in links:
            link.close()
    parlour.clock.advance(DAY)
    ana = visit(parlour, key="key-Ana")
    assert (room(ana).game, ana.update().seconds_left) == (before.room.game, before.seconds_left)
    assert not any(member.away for member in room(ana).members)
    parlour.clock.advance(10)
    assert ana.update().seconds_left == before.seconds_left - 10


def test_a_game_outlives_the_deck_that_it_was_dealt_from(open_hub):
    start(gather(open_hub(), 1, keyed=True), bots=1)
    parlour = open_hub(decks=())
    play(parlour, [visit(parlour, key="key-Ana")])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rooms SET room = substr(room, 1, 50)",
        "UPDATE rooms SET room = CAST(x'7bff' AS TEXT)",
        "UPDATE rooms SET game = replace(game, 'rating', 'dancing')",
        "UPDATE packs SET pack = '{\"cards\":{}}'",
        "DELETE FROM memories",
    ],
)
def test_an_unreadable_room_is_set_aside_and_the_others_go_on(open_hub, damage):
    parlour = open_hub()
    broken, sound = code(to_the_secret(gather(parlour, keyed=True))[0]), to_the_secret(gather(parlour))[0]
    parlour.store._db.execute(f"{damage} WHERE code = ?", (broken,))
    parlour = open_hub()
    parlour.hub.expiry.sweep()
    assert len(parlour.store.summaries()) == 2
    ana = visit(parlour, code=broken, key="key-Ana")
    assert (stage(ana), notice(ana), ana.update().rooms) == ("home", "refusal.room_unreadable", ())
    assert parlour.store._db.execute("SELECT code FROM unreadable").fetchall() == [(broken,)]
    assert room(visit(parlour, rejoin_code(sound))).game == room(sound).game


def test_damaged_preferences_do_not_lock_their_owner_out(open_hub):
    parlour = open_hub()
    gather(parlour, 1, keyed=True)
    parlour.store._db.execute("UPDATE people SET preferences = '{'")
    assert stage(visit(open_hub(), key="key-Ana")) == "room"


@pytest.mark.parametrize(
    ("played", "settings", "days"),
    [
        (False, {}, 30),
        (True, {}, 365),
        (False, {"unplayed_room_days": 3}, 3),
        (True, {"played_room_days": 7}, 7),
    ],
)
def test_an_unvisited_room_expires(open_hub, played, settings, days):
    parlour = open_hub(**settings)
    (ana,) = gather(parlour, 1, keyed=True)
    where = code(start([ana], bots=1)[0] if played else ana)
    ana.close()
    parlour.clock.advance(days * DAY - HOUR / 2)
    parlour.hub.expiry.sweep()
    assert parlour.store.exists(where)
    parlour.clock.advance(HOUR)
    with refused("wrong_room_code"):
        visit(parlour, "Bo").join(where)
    for table in ("rooms", "memories", "packs", "seats"):
        assert not parlour.store._db.execute(f"SELECT * FROM {table}").fetchall()


def test_a_room_with_someone_in_it_never_expires_and_leaving_it_counts_as_a_visit(parlour):
    (ana,) = gather(parlour, 1)
    parlour.hub.expiry.sweep()
    parlour.clock.advance(2 * DAY)
    ana.close()
    parlour.clock.advance(DAY / 2)
    assert parlour.store.count() == 1


def test_profiles_that_no_room_knows_are_bounded_in_number_and_age(open_hub, monkeypatch):
    monkeypatch.setattr("server.store.store._MAX_ROOMLESS_PEOPLE", 1)
    parlour = open_hub()
    links = gather(parlour, keyed=True)
    for key in ("old", "new"):
        parlour.clock.advance(1)
        link = visit(parlour, "Zoe", key=key)
        link.new_room("en")
        do(link, Verb.DELETE)

    def left():
        parlour.hub.expiry.sweep()
        return [key for key in (links[0].client.identity.key, "old", "new") if parlour.store.person_of(key)]

    assert left() == ["key-Ana", "new"]
    parlour.clock.time += 366 * DAY
    assert left() == ["key-Ana"]
