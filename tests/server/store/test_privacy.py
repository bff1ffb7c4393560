"""What must not be found in the bytes of the data folder."""

from contextlib import closing

import pytest

from engine.actions import Answer
from engine.room.commands import Verb, WriteCard
from server.store.database import SERVER_DATABASE, read_only
from tests.server.sessions.evening import (
    answer,
    do,
    failing_disk,
    gather,
    like_minded,
    on_disk,
    play,
    room,
    start,
    to_the_secret,
    visit,
)

PLANTED = "xylophonic"


def found(parlour):
    return PLANTED.encode() in on_disk(parlour.folder)


def planting(prompt):
    return Answer(prompt.id, (PLANTED,)) if prompt.text_limit else like_minded(prompt)


def at_the_recap(parlour, game="profiler"):
    """With an explanation or an answer planted, and stored."""
    links = gather(parlour, 4, keyed=True)
    if game == "profiler":
        answer(to_the_secret(links)[0], "rate")
        answer(links[0], "explain", PLANTED)
        play(parlour, links, lambda view: view.game.phase == "debrief")
    else:
        start(links, game, board="long")
        play(
            parlour,
            links,
            lambda _: PLANTED in repr(links[0].client.live.room.match.state.question),
            planting,
        )
    do(links[0], Verb.END)
    assert found(parlour)
    return links


ENDINGS = {
    "back to the lobby": lambda links: do(links[0], Verb.CLOSE),
    "rematch": lambda links: do(links[0], Verb.REMATCH),
    "everyone quits": lambda links: [link.close() for link in links],
    "everyone leaves": lambda links: [do(link, Verb.LEAVE) for link in links],
    "room deleted": lambda links: do(links[0], Verb.DELETE),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_answers_and_explanations_are_gone_once_the_recap_is_closed(parlour, game, ending):
    ENDINGS[ending](at_the_recap(parlour, game))
    assert not found(parlour)


def test_the_recap_stays_while_anyone_is_reading_it(parlour):
    *others, last = at_the_recap(parlour)
    for link in others:
        link.close()
    assert room(last).stage == "over"


def test_a_recap_survives_a_restart_but_goes_if_nobody_comes_back(open_hub):
    parlour = open_hub()
    at_the_recap(parlour)
    parlour.hub.stop()
    parlour = open_hub()
    parlour.hub.expiry.sweep()
    assert room(visit(parlour, key="key-Bo")).stage == "over"
    parlour = open_hub()
    parlour.hub.expiry.sweep()
    parlour.clock.advance(2 * 3600)
    assert not found(parlour)


def test_a_recap_left_while_the_disk_failed_goes_later(parlour):
    links = at_the_recap(parlour)
    parlour.hub.expiry.sweep()
    with failing_disk(parlour):
        ENDINGS["everyone quits"](links)
    parlour.clock.advance(2 * 3600)
    assert not found(parlour)


def test_an_unfinished_game_goes_when_its_last_player_leaves_for_good(parlour):
    links = to_the_secret(gather(parlour))
    answer(links[0], "rate")
    answer(links[0], "explain", PLANTED)
    ENDINGS["everyone leaves"](links)
    assert not found(parlour)


def test_a_backup_in_progress_only_puts_the_wiping_off_until_the_next_write(parlour):
    ana, *_ = at_the_recap(parlour)
    with closing(read_only(parlour.folder / SERVER_DATABASE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM rooms").fetchall()
        do(ana, Verb.CLOSE)
    do(ana, Verb.LOCK)
    assert not found(parlour)


def test_a_sweep_with_nobody_playing_clears_what_a_deletion_missed(parlour):
    parlour.store._db.execute("PRAGMA secure_delete = OFF")
    ENDINGS["room deleted"](at_the_recap(parlour))
    assert found(parlour)
    parlour.hub.expiry.sweep()
    assert not found(parlour)


def test_chat_the_password_and_addresses_are_never_stored(open_hub):
    parlour = open_hub(password=PLANTED)
    ana = visit(parlour, key="key", address=PLANTED)
    ana.give_password(PLANTED)
    ana.give_name("Ana")
    ana.new_room("en")
    ana.say(PLANTED)
    start([ana], bots=1)
    assert not found(parlour)


@pytest.mark.parametrize("keyed", [False, True])
def test_an_erased_name_key_and_cards_are_gone_even_in_the_middle_of_a_game(parlour, keyed):
    ana, bo, _ = links = gather(parlour, keyed=keyed)
    bo.give_name(PLANTED)
    bo.send(WriteCard("melo", f"Who is most {PLANTED}?"))
    to_the_secret(links)
    assert found(parlour)
    bo.go_home()
    bo.erase_profile()
    assert not found(parlour) and b"key-Bo" not in on_disk(parlour.folder)
    assert room(ana).stage == "playing"
