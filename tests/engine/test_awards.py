from engine.awards import Award, spread


def given(limit=6, **earners):
    """Each letter is a player, the most deserving first."""
    earned = [Award(code, seat) for code, seats in earners.items() for seat in seats]
    return [(award.code, award.seat) for award in spread(earned, limit)]


def test_an_award_goes_to_the_most_deserving_who_has_none_yet():
    assert given(gold="ab", silver="abc") == [("gold", "a"), ("silver", "b")]


def test_an_award_is_passed_on_if_that_lets_one_more_player_have_one():
    assert given(gold="ab", silver="a") == [("gold", "b"), ("silver", "a")]


def test_nobody_gets_more_than_two_or_one_that_they_did_not_earn():
    assert given(gold="a", silver="a", bronze="a", tin="b") == [("gold", "a"), ("silver", "a"), ("tin", "b")]


def test_with_few_to_give_someones_first_comes_before_anothers_second():
    assert given(2, gold="a", silver="a", tin="b", lead="c") == [("gold", "a"), ("tin", "b")]
