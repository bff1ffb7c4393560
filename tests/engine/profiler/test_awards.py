"""What the recap says of a game: who would have spared the target, and the awards."""

from engine.actions import Signal
from tests.engine.profiler.table import Profiler


def decide(table, **votes):
    table.votes(**votes)
    table.time_out()
    table.wait()


def awards(table):
    table.apply(None, Signal.END)
    return {award.code: (" ".join(award.seats), award.claims[0].params) for award in table.view().awards}


def test_a_lost_round_names_those_whose_last_vote_was_to_spare_the_target():
    table = Profiler().voting()
    target, (first, second, *_) = table.target, table.decoys
    decide(table, bob=first, cat=first, dan=target)
    assert table.round.spared_by == ()
    decide(table, bob=target, cat=second, dan=target)
    assert (table.round.lost, table.round.points, table.round.spared_by) == (True, 1, ("cat",))
    given = awards(table)
    assert given["lone_voice"] == ("cat", {"card": {"en": f"character{target}"}})
    assert given["bodyguard"] == ("bob cat", {"count": 1})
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


def test_nobody_is_a_loose_cannon_for_mistakes_that_everyone_agreed_on():
    table = Profiler()
    for guessers in (("bob", "cat", "dan"), ("ana", "cat", "dan"), ("ana", "bob", "dan")):
        table.voting()
        decide(table, **dict.fromkeys(guessers, table.target))
        assert table.round.lost
        table.everyone("continue")
    assert "loose_cannon" not in awards(table)


def test_a_won_round_honours_its_profiler_and_all_the_guessers_who_tie():
    table = Profiler()
    table.play_round()
    assert not table.view().awards
    given = awards(table)
    assert (given.pop("open_book")[0], given) == ("ana", {"sharp_eye": ("bob cat dan", {"count": 5})})


def test_a_vote_for_the_target_in_a_tied_ballot_counts_against_a_sharp_eye():
    table = Profiler(3).voting()
    decide(table, bob=table.target, cat=table.decoys[0])
    for number in table.decoys:
        table.strike(number)
    given = awards(table)
    assert (given["sharp_eye"], given["bodyguard"][0]) == (("cat", {"count": 6}), "cat")


def test_a_profilers_awards_follow_from_their_own_round():
    table = Profiler(2, one_table=True)
    for values, points in (((5, -5), 4), ((0, 1), 0)):
        table.rating().do(table.profiler, "rate", *values)
        for number in (*table.decoys[:points], table.target):
            table.strike(number)
        table.everyone("continue")
    assert {code: seat for code, (seat, _) in awards(table).items()} == {
        "so_close": "ana",
        "enigma": "bob",
    }


def test_a_game_in_which_nothing_happened_has_no_awards():
    assert awards(Profiler().voting()) == {}


def test_bots_and_those_who_left_get_none():
    table = Profiler(bots=("dan",))
    table.play_round()
    table.apply("ana", Signal.LEFT)
    assert [seats for seats, _ in awards(table).values()] == ["bob cat"]
