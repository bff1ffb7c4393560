"""Every seat is removed, dropped and left idle in every phase, and the game still comes to an end."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from engine.caractere import state as caractere
from engine.profiler import state as profiler
from engine.room.commands import Verb
from tests.engine.room.driver import ANA, Table
from tests.engine.room.play import finish, quarrelsome, step, until

PROFILER = ("dealing", "rating", "voting", "verdict", "cleared", "debrief")
TURN = ("opening", "asking", "guessing", "showing", "judging", "appeal", "truth", "scored")
CHALLENGE = ("debate", "ballot", "ruling")
LAST_TEST = (
    *("last_answers", "last_guesses", "last_reveal", "last_chance", "last_failed"),
    *(f"last_{phase}" for phase in CHALLENGE),
)
MOMENTS = [("profiler", one) for one in PROFILER] + [
    ("caractere", one) for one in TURN + CHALLENGE + LAST_TEST
]
FEWEST = {"profiler": 2, "caractere": 4}


def moment(table):
    if table.phase in CHALLENGE and table.state.question.last_test:
        return f"last_{table.phase}"
    return "guessing" if table.phase == "asking" and table.state.question.answers else table.phase


@cache
def moments(game, people, guests=0, **settings):
    """The first time that a game comes to each phase. The first few people each have a guest."""
    table = Table(people - guests, game=game, **settings)
    for owner in table.room.members[:guests]:
        table.add_guest(owner.id, f"With {owner.name}")
    table.start()
    found = {}
    while table.phase != "over" and "last_failed" not in found:
        found.setdefault(moment(table), table.fork())
        step(table, quarrelsome)
    return found


def each_seat(table):
    return [(table.fork(), seat) for seat in table.state.ring.seats]


def remove(table, seat):
    """Nobody can remove the host, or themselves, so those two leave."""
    controller = table.view().controller
    if not table.view(controller).member(seat).removable or seat in (table.room.host, controller):
        table.do(seat, Verb.LEAVE)
    else:
        table.do(controller, Verb.REMOVE, seat)


def lose(table, seat, how):
    """The one who drops or idles is the host too, which is the harder case. Returns who is idle."""
    if how == "remove":
        remove(table, seat)
        return ()
    table.settle(replace(table.room, host=seat))
    if how == "drop":
        table.drop(seat)
        return ()
    return (seat,)


def check_result(table):
    record = table.room.memory.history[table.room.match.name]
    assert record.games == 1
    view = table.view(None).game
    if table.room.match.name == "profiler":
        assert (
            len(view.played) == len(table.told("profiler.lost") + table.told("profiler.won")) == view.rounds
        )
        assert table.room.settings.get("rounds", "5") in ("everyone", str(view.rounds))
        assert record.scores == {view.track.name: (len(table.told("profiler.cleared")),)}
        return
    if view.team:
        assert view.recap.ending == "questions"
        return
    (winner,) = table.told("caractere.won")
    assert record.wins == {winner["who"].seat: 1}
    moves = [(event, state) for event, state in table.log if event.code == "caractere.moved"]
    scored = Counter((state.questions, event.params["who"]) for event, state in moves)
    assert set(scored.values()) == {1}
    rulings = table.told("caractere.ruled") + table.told("caractere.no_ballot")
    assert len(rulings) == len(table.told("caractere.challenged"))


@pytest.mark.parametrize(("game", "phases"), [("profiler", profiler.Phase), ("caractere", caractere.Phase)])
def test_no_phase_is_left_out(game, phases):
    tags = {phase.__dataclass_fields__["tag"].default for phase in get_args(phases)}
    listed = {one for name, one in MOMENTS if name == game}
    assert listed == set(moments(game, FEWEST[game] + 1, pace="relaxed"))
    # The interval, a shared terminal's declines and the cooperative game have tests of their own below.
    assert tags - listed <= {"over", "interval", "last_declines", "team_asking"}


@pytest.mark.parametrize("pace", ["relaxed", "none"])
@pytest.mark.parametrize("how", ["remove", "drop", "idle"])
@pytest.mark.parametrize(("game", "phase"), MOMENTS)
def test_no_game_waits_for_ever_on_one_person(game, phase, how, pace):
    for table, seat in each_seat(moments(game, FEWEST[game] + 1, pace=pace)[phase]):
        check_result(finish(table, lose(table, seat, how)))


@pytest.mark.parametrize("pace", ["relaxed", "none"])
@pytest.mark.parametrize("how", ["remove", "drop", "idle"])
def test_guessing_in_turn_waits_for_ever_on_nobody(how, pace):
    for table, seat in each_seat(moments("caractere", 5, pace=pace, guessing="in_turn")["guessing"]):
        check_result(finish(table, lose(table, seat, how)))


OTHER_TABLES = [
    {"game": "profiler", "people": 4, "guests": 2, "rounds": "everyone"},
    {"game": "profiler", "people": 9, "rounds": "3"},
    {"game": "profiler", "people": 20, "guests": 5, "rounds": "3"},
    {"game": "caractere", "people": 2},
    {"game": "caractere", "people": 3, "guests": 1},
    {"game": "caractere", "people": 6, "guests": 2, "fair_play": "yes"},
    {"game": "caractere", "people": 11},
    {"game": "caractere", "people": 20, "guests": 5, "fair_play": "yes"},
]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["remove", "drop", "idle"])
@pytest.mark.parametrize("setup", OTHER_TABLES, ids=lambda setup: "-".join(map(str, setup.values())))
def test_no_size_option_or_shared_device_makes_a_game_wait_for_ever(setup, how):
    # Whoever is lost is the one who matters most: someone awaited, or else the first player.
    for turn, phase in enumerate(moments(**setup, pace="relaxed")):
        table = moments(**setup, pace=("relaxed", "none")[turn % 2])[phase].fork()
        idle = lose(table, (*table.room.match.awaited, ANA)[0], how)
        until(table, lambda table: table.room.too_few_players or table.phase == "over", idle=idle)
        if table.room.too_few_players:
            table.do(table.view(None).controller, Verb.FILL)
        check_result(finish(table, idle))


@pytest.mark.slow
@pytest.mark.parametrize("game", FEWEST)
def test_every_size_of_table_finishes_with_one_player_gone_one_dropped_and_one_idle(game):
    for people in range(7, 21):
        table = Table(people, game=game, rounds="3").start()
        lose(table, "s1", "remove")
        lose(table, "s2", "drop")
        check_result(finish(table, lose(table, "s3", "idle")))


@pytest.mark.parametrize(("game", "phase"), [*MOMENTS, ("caractere", "last_declines")])
def test_anyone_can_leave_a_shared_terminal_in_any_phase(game, phase):
    for table, seat in each_seat(moments(game, FEWEST[game] + 1, local=True)[phase]):
        remove(table, seat)
        check_result(finish(table))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "phase"), MOMENTS)
def test_with_too_few_the_room_may_wait_or_fill_up_or_end(game, phase):
    # Each seat is lost in one way, and the ways move round the table from phase to phase.
    turn = MOMENTS.index((game, phase))
    pace = ("relaxed", "none")[turn % 2]
    for at, (table, seat) in enumerate(each_seat(moments(game, FEWEST[game], pace=pace)[phase])):
        idle = lose(table, seat, ("remove", "drop", "idle")[(turn + at) % 3])
        until(table, lambda table: table.room.too_few_players or table.phase == "over", idle=idle)
        if table.phase == "over":
            check_result(table)
            continue
        before = table.state
        table.wait(3600)
        assert table.state == before
        host = table.room.host

        waits = table.fork()
        waits.connect(seat)
        if not waits.room.seated(seat):
            waits.do(seat, Verb.SIT)
        check_result(finish(waits))

        fills = table.fork()
        fills.do(host, Verb.FILL)
        check_result(finish(fills, idle))

        table.do(host, Verb.END)
        assert table.view(host).stage == "over"


@pytest.mark.parametrize(("game", "phase"), [("profiler", "rating"), ("caractere", "asking")])
def test_others_can_go_too_while_play_waits_between_turns(game, phase):
    stopped = moments(game, FEWEST[game], pace="relaxed")[phase].fork()
    remove(stopped, stopped.room.host)
    assert stopped.phase == "interval"
    for table, seat in each_seat(stopped):
        remove(table, seat)
        newcomer = table.arrive("Newcomer")
        table.do(newcomer, Verb.SIT)
        table.do(table.view(None).controller, Verb.FILL)
        check_result(finish(table))
