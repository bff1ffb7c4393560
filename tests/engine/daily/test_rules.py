"""One test for each rule in docs/daily.md. Those about clocks and calendars are with the scheduler's."""

from collections import Counter
from dataclasses import replace

import pytest

from engine.cards import FLIPPANT, OBSCURE, POINTED, SOLEMN, Deck
from engine.daily import turning
from engine.daily.news import news
from engine.daily.schedule import Period, Schedule
from engine.daily.state import Tally
from engine.daily.view import standing
from engine.room import daily, members, reducer, styles
from engine.room.commands import Verb, WriteCard
from tests.engine.daily.club import DAY, Club
from tests.engine.room.driver import ANA, BO, CY, DI, ED, cards, refused


def deck(*piles):
    return (Deck("test", {"en": "Test"}, tuple(card for pile in piles for card in pile), builtin=True),)


EVERY_KIND = deck(*(cards(kind, 60, adjective=False) for kind in ("ego", "melo", "duo")))


def questions(club, days, players=None):
    dealt = []
    for _ in range(days):
        dealt.append(club.today.deal)
        club.reply(*club.seats[:players])
        club.pass_days()
    return dealt


def until(club, kind):
    for _ in range(60):
        if club.today.deal.cards[0].kind == kind:
            return club.today.deal
        questions(club, 1)
    raise AssertionError(f"no {kind} card came")


# The schedule


def test_the_defaults_are_weekdays_at_nine_and_caractere():
    assert Schedule() == Schedule((0, 1, 2, 3, 4), 9 * 60, "", "caractere")


def test_only_the_host_switches_it_on_or_off_sets_the_schedule_or_turns_a_card_early():
    club = Club(on=False)
    with refused("not_allowed"):
        club.turn_now(BO)
    club.turn_now()
    with refused("not_allowed"):
        club.turn_now(BO)
    with refused("not_allowed"):
        daily.set_schedule(club.room, BO, Schedule(zone="UTC"), club.timing)
    with refused("not_allowed"):
        daily.switch_off(club.room, BO, club.date)


def test_the_first_card_turns_at_once_and_the_next_at_its_hour():
    club = Club()
    assert club.today.number == 1
    club.pass_days(0.99)
    assert club.today.number == 1
    club.pass_days(0.02)
    assert club.today.number == 2


def test_the_host_may_turn_the_next_card_early_and_asking_twice_turns_one():
    club = Club()
    club.turn_now()
    with refused("daily.just_turned"):
        daily.turn_now(club.room, ANA, 1, club.timing, club.world)
    assert [card.stage for card in club.daily.cards] == ["guessing", "answering"]


def test_turning_early_cannot_fill_the_disk():
    club = Club()
    for _ in range(turning.MOST_TURNED_BY_HAND - 1):
        club.turn_now()
    with refused("daily.too_many_cards"):
        club.turn_now()


def test_the_games_can_come_each_in_turn():
    assert [deal.game for deal in questions(Club(game="both"), 4)] == ["caractere", "profiler"] * 2


def test_after_downtime_there_is_one_turn_however_many_were_missed():
    club = Club()
    club.pass_days(6)
    club.pass_days(0)
    assert club.daily.turned == 2


def test_it_draws_on_the_rooms_memory_of_cards_seen_and_adds_to_it():
    club = Club(on=False)
    club.room = replace(club.room, memory=replace(club.room.memory, seen=("ego3", "ego1")))
    club.turn_now()
    dealt = [deal.cards[0].id for deal in questions(club, 8)]
    assert len(set(dealt)) == 8
    assert dealt[6:] == ["ego3", "ego1"]
    assert set(club.room.memory.seen) == set(dealt)


def test_a_live_game_goes_on_beside_it_and_its_cards_count_as_seen():
    club = Club(4, on=False, decks=deck(cards("ego", 8)))
    club.room = styles.choose(replace(club.room, settings={"game": "caractere"}), "work")
    club.do(ANA, Verb.START)
    state = club.room.match.state
    club.turn_now()
    dealt = {deal.cards[0].id for deal in questions(club, 7)}
    assert club.room.match.state is state
    assert state.drawn
    assert dealt.isdisjoint(state.drawn)


def test_a_card_that_is_left_out_or_too_pointed_never_comes_up():
    club = Club(on=False, decks=deck(cards("ego", 3), cards("ego", 3, "pointed", tags=(POINTED,))))
    club.do(BO, Verb.LEAVE_OUT, name="ego0")
    club.turn_now()
    assert {deal.cards[0].id for deal in questions(club, 6)} == {"ego1", "ego2"}


def test_with_no_card_left_it_refuses_to_start_and_rests_if_it_has():
    club = Club(decks=deck(cards("ego", 1)))
    club.do(BO, Verb.LEAVE_OUT, name="ego0")
    club.pass_days()
    assert (club.daily.rests, club.daily.next_turn) == ("no_cards", None)
    with refused("too_few_cards.ego"):
        club.turn_now()


def test_after_five_cards_running_with_no_answer_it_rests_until_any_member_wakes_it():
    club = Club()
    for _ in range(4):
        club.pass_days()
    before = club.daily
    assert (before.turned, before.rests) == (5, "")
    club.pass_days()
    assert (club.daily.turned, club.daily.rests) == (5, "unanswered")
    assert news(before, club.daily).turned is None
    club.pass_days(30)
    assert (club.daily.turned, club.daily.due) == (5, None)
    club.turn_now(BO)
    assert (club.today.number, club.daily.rests) == (6, "")


def test_one_answer_starts_the_count_of_five_again():
    club = Club()
    for day in range(9):
        club.reply(*[BO] * (day == 4))
        club.pass_days()
    assert not club.daily.rests


def test_a_turn_is_not_a_visit():
    club = Club()
    club.drop(ANA, BO, CY)
    visited = club.room.visited
    club.pass_days()
    assert (club.daily.turned, club.room.visited) == (2, visited)


# A card's life


def test_a_member_answers_once_and_for_good():
    club = Club()
    club.move(BO, "answer", "2")
    for move in (("answer", "1"), ("pass",)):
        with refused("daily.answered"):
            club.move(BO, *move)
    assert club.today.replies[BO].values == ("2",)


def test_an_answer_may_have_one_line_of_explanation():
    club = Club()
    club.reply(BO)
    with refused("too_long"):
        club.move(BO, "explain", "x" * 151)
    club.move(BO, "explain", " Why\x1b not ")
    with refused("daily.answered"):
        club.move(BO, "explain", "Again")
    assert club.today.replies[BO].line == "Why not"


def test_passing_is_free_and_unseen():
    club = Club()
    club.reply(ANA)
    before = [club.sees(seat) for seat in (ANA, CY, None)]
    club.move(BO, "pass")
    club.guess(BO, right=False)
    assert [club.sees(seat) for seat in (ANA, CY, None)] == before


def test_you_may_guess_those_who_have_answered_only_once_you_have_answered_or_passed():
    club = Club(4)
    club.reply(ANA)
    with refused("too_late"):
        club.move(BO, "guess", "1", subject=ANA)
    club.reply(BO)
    club.move(CY, "pass")
    for subject in (BO, CY, DI):
        with refused("too_late"):
            club.move(BO, "guess", "1", subject=subject)
    assert club.guess_all(BO) == [ANA]
    assert sorted(club.guess_all(CY)) == [ANA, BO]


def test_a_guess_shows_the_truth_at_once_to_you_alone():
    club = Club()
    club.move(ANA, "answer", "3")
    club.move(ANA, "explain", "Because")
    club.reply(BO, CY)
    club.move(BO, "guess", "1", subject=ANA)
    [outcome] = club.sees(BO).sheets[0].guesses
    assert (outcome.truth.values, outcome.truth.line, outcome.right) == (("3",), "Because", False)
    assert "Because" not in repr([club.sees(CY), club.sees(None)])
    with refused("too_late"):
        club.move(BO, "guess", "3", subject=ANA)


def test_once_the_next_card_turns_it_takes_no_answers_but_anyone_may_guess():
    club = Club()
    club.reply(ANA)
    club.pass_days()
    with refused("daily.turned"):
        club.move(BO, "answer", "1", number=1)
    assert club.guess_all(BO) == [ANA]


def test_it_closes_when_the_one_after_turns_and_members_see_every_answer_and_guess():
    club = Club()
    club.reply(ANA, BO)
    club.guess(BO)
    club.pass_days()
    assert club.sees(CY).closed == ()
    club.pass_days()
    [closed] = club.sees(CY).closed
    assert list(closed.replies) == [ANA, BO]
    assert [(guess.reader, guess.subject) for guess in closed.guesses] == [(BO, ANA)]
    assert club.sees(None).closed == ()
    with refused("daily.closed"):
        club.move(CY, "guess", "1", subject=ANA, number=1)


def test_its_answers_are_erased_a_week_after_it_closes_and_tallies_stay():
    club = Club()
    club.reply(ANA, BO)
    club.guess(BO)
    club.settle(daily.switch_off(club.room, ANA, club.date))
    assert club.daily.due == club.date + 7 * DAY
    club.pass_days(6.9)
    assert club.sees(CY).closed
    club.pass_days(0.1)
    assert (club.daily.cards, club.daily.due) == ((), None)
    assert club.sees(CY).last_standing.winners == (BO,)


def test_a_visit_offers_the_last_card_then_todays_then_the_results():
    club = Club()
    club.reply(ANA, BO)
    club.pass_days()
    club.reply(BO)
    steps = []
    while task := club.sees(ANA).task:
        steps.append((task.card.number, task.subject))
        club.guess(ANA) if task.subject else club.reply(ANA)
    assert steps == [(1, BO), (2, ""), (2, BO)]
    assert [member.id for member in daily.waiting(club.room)] == [BO, CY]


def test_bots_take_no_part():
    club = Club()
    club.do(ANA, Verb.ADD_BOT)
    with refused("not_allowed"):
        club.reply(club.room.members[-1].id)
    assert len(daily.waiting(club.room)) == 3


def test_answers_may_be_posted_only_for_cards_that_turn_after_the_host_says_so():
    club = Club()
    club.room = daily.with_daily(club.room, replace(club.daily, post_answers=True))
    club.pass_days()
    assert [card.answers_posted for card in club.daily.cards] == [False, True]


# Caractère


def test_cards_are_ego_mostly_and_melo_or_duo_once_four_have_played_lately():
    kinds = Counter(deal.cards[0].kind for deal in questions(Club(4, decks=EVERY_KIND), 40))
    assert kinds["ego"] > 24
    assert kinds["melo"] and kinds["duo"]
    assert {deal.cards[0].kind for deal in questions(Club(6, decks=EVERY_KIND), 30, players=3)} == {"ego"}


def test_the_work_style_has_only_ego_cards():
    club = Club(5, decks=EVERY_KIND)
    club.room = styles.choose(club.room, "work")
    assert {deal.cards[0].kind for deal in questions(club, 30)} == {"ego"}


def test_melo_and_duo_name_one_of_up_to_eight_recent_players_fixed_when_the_card_turns():
    club = Club(11, decks=EVERY_KIND)
    names = until(club, "duo").names
    late = club.arrive("Late")
    club.guess_all(late)
    assert len(names) == 8
    assert club.sees(late).task.choices == names
    for value in (late, names[0]):
        with refused("not_a_choice"):
            club.move(names[0], "answer", value)


def test_adjective_and_neighbour_cards_stay_out():
    neighbourly = [replace(card, text={"en": "And {left}?"}) for card in cards("ego", 9, "neighbour")]
    club = Club(4, decks=deck(cards("ego", 2), neighbourly, cards("duo", 9)))
    assert {deal.cards[0].id for deal in questions(club, 20)} == {"ego0", "ego1"}


def test_you_guess_up_to_five_people_for_a_card():
    club = Club(8)
    club.reply(*club.seats)
    assert len(set(club.guess_all(ANA))) == 5
    club.pass_days()
    assert club.guess_all(ANA) == []


def test_you_guess_those_guessed_least_so_far():
    club = Club(12)
    club.reply(*club.seats[2:])
    club.move(ANA, "pass")
    club.move(BO, "pass")
    assert set(club.guess_all(ANA)).isdisjoint(club.guess_all(BO))


def test_and_then_those_whom_you_have_guessed_least():
    club, guessed = Club(11), []
    for _ in range(2):
        club.reply(*club.seats)
        guessed += club.guess_all(ANA)
        club.pass_days()
    assert len(set(guessed)) == 10


def test_whoever_is_on_your_screen_stays_while_others_guess():
    club = Club(4)
    club.reply(*club.seats)
    subject = club.sees(ANA).task.subject
    club.move(next(seat for seat in (BO, CY) if seat != subject), "guess", "1", subject=subject)
    assert club.sees(ANA).task.subject != subject
    assert club.sees(ANA, (1, subject)).task.subject == subject


def test_a_right_guess_moves_your_pawn_by_the_cards_value():
    club = Club(decks=deck(cards("ego", 3, value=2)))
    club.reply(ANA, BO, CY)
    club.guess_all(ANA)
    club.guess(BO)
    club.guess_all(CY, right=False)
    assert club.sees(None).standing.steps == ((ANA, 4), (BO, 2))


def test_guesses_that_you_came_too_early_to_make_ride_on_your_next_ones_up_to_four():
    club = Club(7, decks=deck(cards("ego", 9, value=2)))
    club.reply(*club.seats)
    club.guess_all(BO, right=False)
    club.pass_days()
    club.reply(*club.seats[1:])
    club.pass_days()
    assert (club.sees(ANA).task.carried, club.sees(BO).task.carried) == (2, 0)
    club.guess(ANA, right=False)
    club.guess_all(ANA)
    assert [outcome.points for outcome in club.sees(ANA).sheets[0].guesses] == [0, 4, 4, 4, 2]
    assert club.sees(None).standing.steps == ((ANA, 14),)


def test_the_furthest_pawn_wins_the_week_and_level_pawns_share_it():
    club = Club()
    club.reply(ANA, BO, CY)
    club.guess_all(ANA)
    club.guess_all(BO)
    club.guess(CY)
    club.pass_days()
    assert club.sees(None).last_standing is None
    before, club.week = club.daily, 2
    club.pass_days()
    assert news(before, club.daily).ended.winners == club.sees(None).last_standing.winners == (ANA, BO)
    assert club.sees(None).standing.steps == ()


def test_a_closed_melo_card_shows_whom_the_room_named_most():
    club = Club(4, decks=EVERY_KIND)
    until(club, "melo")
    for seat, named in {ANA: CY, BO: CY, CY: ANA}.items():
        club.move(seat, "answer", named)
    club.pass_days()
    club.pass_days()
    assert club.sees(DI).closed[0].most_named == (CY,)


# Profiler


def test_everyone_sees_the_same_six_characters_and_two_phrases_with_a_target_of_their_own():
    tasks = [club.sees(seat).task for club in [Club(30, "profiler")] for seat in club.seats]
    assert all(task.card == tasks[0].card for task in tasks)
    assert (len(tasks[0].card.cards), len(tasks[0].card.phrases)) == (6, 2)
    assert {task.target for task in tasks} == {1, 2, 3, 4, 5, 6}


def test_a_deal_has_no_table_card_one_obscure_character_at_most_and_no_joke_on_a_solemn_one():
    characters = (
        *cards("characters", 5, tags=(SOLEMN,)),
        *cards("characters", 20, "obscure", tags=(OBSCURE,)),
        *cards("characters", 20, "table", player="fact"),
    )
    club = Club(
        game="profiler",
        decks=deck(characters, cards("phrases", 2), cards("phrases", 20, "j", tags=(FLIPPANT,))),
    )
    assert Counter(card.tags for card in club.today.deal.cards) == {(SOLEMN,): 5, (OBSCURE,): 1, (): 2}


@pytest.mark.parametrize("values", [(), ("1",), ("1", "6"), ("1", "1", "1")])
def test_a_target_is_rated_on_both_phrases_from_minus_five_to_five(values):
    with refused("not_a_choice"):
        Club(game="profiler").move(ANA, "answer", *values)


def test_you_work_out_up_to_two_peoples_targets():
    club = Club(5, "profiler")
    club.reply(*club.seats)
    assert len(club.guess_all(ANA)) == 2


def test_you_strike_out_one_character_at_a_time_until_the_target_goes():
    club = Club(game="profiler")
    club.move(BO, "answer", "-5", "4")
    club.reply(ANA)
    target = str(club.today.replies[BO].target)
    safe = next(number for number in "123456" if number != target)
    club.move(ANA, "guess", safe, subject=BO)
    task = club.sees(ANA).task
    assert (task.ratings, task.struck, club.sees(ANA).sheets[0].guesses) == (("-5", "4"), (safe,), ())
    with refused("not_a_choice"):
        club.move(ANA, "guess", safe, subject=BO)
    club.move(ANA, "guess", target, subject=BO)
    [outcome] = club.sees(ANA).sheets[0].guesses
    assert (outcome.right, outcome.points, club.sees(ANA).task) == (False, 1, None)
    assert club.sees(None).standing[3:5] == (1, 5)


def test_each_safe_strike_is_a_point_for_the_room_out_of_those_played_for():
    club = Club(game="profiler")
    club.reply(ANA, BO, CY)
    club.guess_all(ANA)
    club.guess(BO, right=False)
    score = club.sees(None).standing
    assert (score.points, score.played_for, score.steps) == (10, 15, ())


@pytest.mark.parametrize(("points", "rank"), [(0, 0), (19, 0), (20, 1), (30, 2), (38, 3), (49, 4), (50, 5)])
def test_the_week_earns_profilers_ranks_as_a_share(points, rank):
    assert standing(Tally(Period("week", ""), points=points, played_for=50)).rank == rank


# The room


def test_missing_a_day_costs_nothing_and_is_never_shown_against_a_person():
    club = Club(4)
    club.reply(ANA, BO, CY)
    club.guess_all(CY)
    club.pass_days()
    questions(club, 3, players=2)
    assert club.sees(ANA).standing.steps == ((CY, 2),)
    assert repr(DI) not in repr(club.sees(ANA))


def test_the_only_streak_is_the_rooms_cards_running_that_two_or_more_answered():
    club, streaks = Club(), []
    for answers in (2, 3, 1, 2):
        club.reply(*club.seats[:answers])
        streaks.append(club.sees(None).streak)
        club.pass_days()
    assert streaks == [1, 2, 2, 1]


def test_a_rooms_own_card_comes_up_first_and_its_author_shows_with_the_truth():
    club = Club()
    club.settle(reducer.apply(club.room, CY, WriteCard("ego", "Ours?", ("a", "b", "c")), club.world))
    club.pass_days()
    club.reply(ANA, BO)
    assert club.sees(BO).sheets[-1].authors == {}
    club.guess(BO)
    assert list(club.sees(BO).sheets[-1].authors.values()) == [CY]
    club.settle(members.erase(club.room, CY))
    assert "Ours?" not in repr(club.daily)


def test_erasing_a_profile_erases_the_persons_part():
    club = Club(5, decks=deck(cards("ego", 9)))
    for day in range(4):
        club.week = day
        for seat in club.seats:
            club.guess_all(seat)
            club.reply(seat)
            club.guess_all(seat)
        club.pass_days()
    steps = dict(club.daily.tally.steps)
    assert repr(ED) in repr(club.daily)
    club.settle(members.erase(club.room, ED))
    assert repr(ED) not in repr(club.daily)
    assert club.daily.tally.steps == {seat: far for seat, far in steps.items() if seat != ED}
    assert len(club.sees(ANA).closed[0].replies) == 4


def test_a_name_alone_does_not_open_a_seat_that_holds_a_secret_answer():
    club = Club()
    club.reply(BO)
    for seat in (BO, CY):
        club.do(seat, Verb.LEAVE)
    assert [members.can_rejoin_by_name(club.room, club.room.member(seat)) for seat in (BO, CY)] == [
        False,
        True,
    ]
