"""What the recap says of a game: who would have spared the target, and the awards."""

from collections import Counter

from engine.actions import Signal
from tests.engine.packs import table_card
from tests.engine.profiler.table import Profiler


def decide(table, **votes):
    table.votes(**votes)
    table.time_out()
    table.wait()


def awards(table):
    table.apply(None, Signal.END)
    return {award.code: (award.seat, award.params) for award in table.view().awards}


def test_a_lost_round_names_those_whose_last_vote_was_to_spare_the_target():
    table = Profiler().voting()
    target, (first, second, *_) = table.target, table.decoys
    decide(table, bob=first, cat=first, dan=target)
    assert table.round.spared_by == ()
    decide(table, bob=target, cat=second, dan=target)
    assert (table.round.lost, table.round.points, table.round.spared_by) == (True, 1, ("cat",))
    given = awards(table)
    assert given["lone_voice"] == ("cat", {"round": 1, "card": {"en": f"character{target}"}})
    assert given["bodyguard"] == ("bob", {"count": 1})
    assert given["loose_cannon"] == ("dan", {"count": 2})


def test_nobody_is_a_loose_cannon_for_what_most_of_the_table_did_too():
    table = Profiler().voting()
    target, (first, second, *_) = table.target, table.decoys
    decide(table, bob=first, cat=first, dan=target)
    decide(table, bob=target, cat=second, dan=target)
    table.everyone("continue")
    table.voting()
    decide(table, ana=table.target, cat=table.target, dan=table.decoys[0])
    table.everyone("continue")
    table.voting()
    decide(table, ana=table.target, bob=table.target, dan=table.decoys[0])
    assert table.round.lost
    assert "loose_cannon" not in awards(table), "all but Cat voted for a target twice"


def test_a_won_round_honours_its_profiler_and_spreads_the_rest_among_the_guessers():
    table = Profiler()
    table.play_round()
    assert not table.view().awards
    given = awards(table)
    assert {code: seat for code, (seat, _) in given.items()} == {
        "open_book": "ana",
        "sharp_eye": "bob",
        "team_player": "cat",
    }
    assert given["sharp_eye"][1] == {"count": 5}


def test_a_profilers_awards_follow_from_their_own_round():
    table = Profiler(2, one_table=True)
    for values, points in (((5, -5), 4), ((0, 1), 0)):
        table.rating().do(table.profiler, "rate", *values)
        for number in (*table.decoys[:points], table.target):
            table.strike(number)
        table.everyone("continue")
    assert {code: seat for code, (seat, _) in awards(table).items()} == {
        "so_close": "ana",
        "all_or_nothing": "ana",
        "enigma": "bob",
        "on_the_fence": "bob",
    }


def test_a_player_who_was_the_target_is_in_the_frame():
    tables = (Profiler(4, table_card("left"), seed=seed).voting() for seed in range(99))
    table = next(table for table in tables if table.target == 1)
    table.strike(2)
    assert awards(table)["in_the_frame"][0] == "bob"


def test_a_game_in_which_nothing_happened_has_no_awards():
    assert awards(Profiler().voting()) == {}


def test_bots_and_those_who_left_get_none():
    table = Profiler(bots=("dan",))
    table.play_round()
    table.apply("ana", Signal.LEFT)
    assert Counter(seat for seat, _ in awards(table).values()) == {"bob": 1, "cat": 1}
