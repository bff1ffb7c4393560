"""Reactions, short absences, lessons learned, languages and a room's own cards."""

import pytest

from engine.room.commands import Verb, WriteCard
from server.rooms.chat import BURST_SECONDS, SHORT_ABSENCE
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    play,
    refused,
    rejoin_code,
    room,
    seat,
    start,
    to_the_secret,
    told,
    visit,
)


def bursts(link):
    return [(burst.reaction, burst.count) for burst in link.update().bursts]


def test_reactions_add_up_in_bursts_that_lapse_and_never_reach_the_chat(parlour):
    ana, bo = gather(parlour, 2)
    chat, view, news = bo.update().chat, room(bo), []
    ana.react("laugh")
    ana.react("wow")
    number = bo.update().bursts[0].number
    parlour.clock.advance(BURST_SECONDS - 1)
    bo.react("laugh")
    assert (bursts(bo), bo.update().bursts[0].number) == ([("laugh", 2), ("wow", 1)], number)
    bo.listen(lambda: news.append(bursts(bo)))
    parlour.clock.advance(BURST_SECONDS + 1)
    assert news == [[("laugh", 2)], []]
    assert bo.update().chat == chat and room(bo) is view


def test_reactions_work_at_the_end_and_have_a_limit_that_leaves_the_chat_alone(parlour):
    ana, bo = links = start(gather(parlour, 2))
    play(parlour, links)
    with refused("slow_down"):
        for _ in range(100):
            ana.react("bravo")
    ana.say("well played")
    assert bursts(bo) == [("bravo", 20)]


def test_the_view_is_the_same_object_while_only_time_passes(parlour):
    ana, *_ = to_the_secret(gather(parlour))
    before = ana.update()
    parlour.clock.advance(7)
    assert room(ana) is before.room and ana.update() == before
    assert ana.update().seconds_left == before.seconds_left - 7


@pytest.mark.parametrize(
    ("seconds", "lines"), [(SHORT_ABSENCE - 1, []), (SHORT_ABSENCE + 1, ["room.dropped", "room.back"])]
)
def test_only_an_absence_that_lasts_makes_lines_in_the_chat(parlour, seconds, lines):
    ana, bo = gather(parlour, 2, keyed=True)
    before, his = told(ana), seat(bo)
    bo.close()
    assert not room(ana).member(his).online
    parlour.clock.advance(seconds)
    visit(parlour, key="key-Bo")
    parlour.clock.advance(2 * SHORT_ABSENCE)
    assert told(ana) == before + lines


@pytest.mark.parametrize("friend_after", [5, 200])
def test_a_host_who_goes_off_to_send_the_link_keeps_the_room_and_the_role(parlour, friend_after):
    (ana,) = gather(parlour, 1, keyed=True)
    where, hers = code(ana), seat(ana)
    ana.close()
    parlour.clock.advance(friend_after)
    bo = visit(parlour, "Bo", where)
    parlour.clock.advance(240 - friend_after)
    back = visit(parlour, key="key-Ana")
    assert room(bo).host == room(bo).controller == seat(back) == hers


@pytest.mark.parametrize("keyed", [True, False])
def test_a_game_played_to_its_end_is_learned_for_good(open_hub, keyed):
    parlour = open_hub()
    *players, watcher = gather(parlour, keyed=keyed)
    do(watcher, Verb.WATCH)
    do(start(players)[0], Verb.END)
    assert not players[0].update().learned
    do(players[0], Verb.REMATCH)
    play(parlour, players)
    assert [link.update().learned for link in (*players, watcher)] == [{"profiler"}, {"profiler"}, set()]
    players[0].mark_learned("caractere")
    way_back = {"key": "key-Ana"} if keyed else {"name": rejoin_code(players[0])}
    back = visit(open_hub(), **way_back).update()
    assert (back.learned, back.preferences) == ({"profiler", "caractere"}, {})


@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_a_practice_leaves_the_lesson_on_for_the_real_game(parlour, game):
    ana = visit(parlour, "Ana")
    ana.practise("en", game)
    play(parlour, [ana])
    assert not ana.update().learned


def test_only_a_real_game_can_be_learned_or_practised(parlour):
    ana = visit(parlour, "Ana")
    for request in (lambda: ana.mark_learned("chess"), lambda: ana.practise("en", "chess")):
        with refused("not_a_choice"):
            request()


def test_languages_are_mixed_while_the_players_present_read_different_ones(parlour):
    (ana,) = gather(parlour, 1)
    visit(parlour, code=code(ana), screen=True, language="fr")
    assert not ana.update().mixed_languages
    bo = visit(parlour, "Bo", code(ana), language="fr")
    assert ana.update().mixed_languages
    bo.prefer("language", "en")
    assert not ana.update().mixed_languages


def test_a_paste_is_previewed_then_written_whole_and_only_the_host_takes_the_cards_away(parlour):
    ana, bo = gather(parlour, 2)
    bo.send(WriteCard("phrases", "Hums in lifts"))
    pasted = bo.read_cards("phrases", "Counts the stairs\nHUMS IN LIFTS\nWaves at trains", adjective=False)
    assert (pasted.left_out, room(ana).own_card_count) == ((("HUMS IN LIFTS", "repeat"),), 1)
    with refused("empty"):
        bo.write_cards((*pasted.cards, WriteCard("phrases", " ")))
    assert room(ana).own_card_count == 1
    bo.write_cards(pasted.cards)
    assert room(ana).own_card_count == 3 and "Waves at trains" in ana.export_cards(everyones=True)
    with refused("not_allowed"):
        bo.export_cards(everyones=True)
