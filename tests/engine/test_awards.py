from engine.awards import Claim, give


def given(**merits):
    """For each award, each player's merit. Z is a bot."""
    claims = [
        Claim(code, (seat,), merit) for code, rivals in merits.items() for seat, merit in rivals.items()
    ]
    return {award.code: "".join(award.seats) for award in give(claims, lambda seat: seat != "z")}


def test_an_award_goes_to_the_most_deserving_and_is_never_passed_on():
    assert given(gold={"a": 2, "b": 1}, silver={"b": 1, "a": 3}) == {"gold": "a", "silver": "a"}


def test_those_who_tie_share_it():
    assert given(gold={"a": 2, "b": 1, "c": 2}) == {"gold": "ac"}


def test_what_four_did_equally_well_is_no_award():
    assert given(gold=dict.fromkeys("abcd", 1)) == {}


def test_of_too_many_someones_first_is_kept_before_anothers_second_and_that_before_a_bots():
    earned = {code: {seat: 1} for code, seat in zip("123456", "zaaaab", strict=True)}
    assert given(**earned) == {"2": "a", "3": "a", "4": "a", "6": "b"}
