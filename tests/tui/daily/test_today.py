"""The Today part, as players meet it on the full screen and in plain mode."""

import re

import pytest

from engine.actions import Refusal
from engine.daily.schedule import Schedule
from tests.inprocess import finish
from tests.server.daily.days import do_task, instant, seen, wake_at
from tests.tui.plain import listener
from tui.keys import bindings
from tui.languages.words import LANGUAGES
from tui.model.figures import Moment
from tui.pages.daily.times import find_zones, read_hour

FRIDAY, DAY = instant("2027-01-15 10:00"), 24 * 3600


def choose(player, *choice_ids):
    for choice_id in choice_ids:
        choice = player.page.find(choice_id)
        assert choice, player.text
        assert finish(player.flow.attempt(choice.act)), player.flow.message
    return player


@pytest.fixture
def ana(parlour):
    """The host, who has switched it on and answered with a line."""
    wake_at(parlour, FRIDAY)
    ana = parlour.arrive("Ana", key="Ana").type("nyslisbon\r1\rPickles\r")
    assert ana.page.id == "daily:results"
    return ana


def test_a_newcomer_gives_a_name_an_answer_and_a_guess_and_has_their_first_reveal(parlour, ana):
    ben = parlour.arrive("Ben", ana.room.code).type("2\r\r")
    assert "What did Ana answer?" in ben.text
    assert "Pickles" not in ben.text
    ben.type("1\r")
    assert "You know Ana!" in ben.text
    assert "Pickles" in ben.text
    assert ben.page.title == "Today's card · guess 1 of 1"
    assert "1 of 1 right" in ben.type("\r").text
    assert "Ben knew." in ana.text


def test_the_results_stay_while_others_answer_and_score_each_card_apart(parlour, ana):
    do_task(parlour.arrive("Ben", ana.room.code).link)
    assert (ana.page.id, ana.page.find("start").label) == ("daily:results", "next: Ben")
    choose(ana, "start", "answer:1", "continue", "daily_settings", "daily_turn")
    do_task(parlour.arrive("Cy", ana.room.code).link)
    choose(ana, "answer:1", "done")
    assert ana.page.figures[0] == Moment("1 of 1 right", "good", "The previous card: You read Ben right.")


def test_a_lost_target_still_shows_the_points_that_it_earned(parlour, ana):
    choose(ana, "daily_settings", "daily_game=profiler", "daily_turn")
    target = ana.link.daily.view(ana.room.you).task.target
    do_task(ana.link)
    ben = choose(parlour.arrive("Ben", ana.room.code), "answer:1", "continue", "decline")
    choose(ben, f"vote:{target % 6 + 1}", f"vote:{target}", "continue")
    assert ben.page.figures[0].headline == "1 of 5 points"


def test_the_host_of_a_shared_laptop_is_told_that_cards_turn_only_while_it_runs(parlour):
    parlour.hub.tunnelled = True
    assert "only while" in parlour.arrive("Ana").type("ny").page.status


def test_a_room_opens_on_the_card_only_if_it_waits_and_no_game_is_under_way(parlour, ana):
    code = ana.room.code
    ana.link.close()
    ana = parlour.arrive(code=code, key="Ana")
    assert ana.page.id.startswith("lobby")
    ben = parlour.arrive("Ben", code)
    assert ben.page.title == "Today's card"
    choose(ana, "start")
    assert ben.page.id.startswith("profiler")
    assert parlour.arrive("Cy", code).page.id.startswith("profiler")
    assert choose(ben, "menu", "this_room", "today").page.title == "Today's card"


def test_a_visit_can_be_dropped_and_resumed_even_between_two_ratings(parlour, ana):
    choose(ana, "daily_settings", "daily_game=profiler", "daily_turn", "rate:-3")
    code = ana.room.code
    ana.link.close()
    ana = choose(parlour.arrive(code=code, key="Ana"), "rate:4")
    assert seen(ana.link).sheets[-1].reply.values == ("-3", "4")


def test_a_reload_comes_back_to_a_reveal_or_to_saying_why_until_they_have_gone_on(parlour, ana):
    def reloaded(player):
        player.link.close()
        return parlour.arrive(code=ana.room.code, key="Ben")

    ben = reloaded(parlour.arrive("Ben", ana.room.code, key="Ben").type("2\r"))
    assert "Say why?" in ben.text
    ben = reloaded(ben.type("\r1\r"))
    assert "You know Ana!" in ben.text and "Pickles" in ben.text
    assert reloaded(ben.type("\r")).page.id.startswith("lobby")


def test_cards_that_turn_on_one_day_are_told_apart(parlour, ana):
    choose(ana, "daily_settings", "daily_turn")
    do_task(ana.link)
    ben = parlour.arrive("Ben", ana.room.code)
    assert ben.page.title == "The previous card · guess 1 of 1"
    choose(ben, "answer:1", "continue", "decline", "answer:1", "continue", "daily_past")
    assert [one.label for one in ben.page.choices] == ["Friday 15 January, card 2", "Friday 15 January"]


@pytest.mark.parametrize("game", ["caractere", "profiler"])
def test_a_shared_screen_shows_todays_card_and_how_many_have_answered_but_no_answer(parlour, ana, game):
    choose(ana, "daily_settings", f"daily_game={game}", "daily_turn")
    screen = choose(parlour.arrive("Telly"), "show_room").type(f"{ana.room.code}\r")
    assert screen.page.prompt == "Today's card is out. Come in and play it."
    card, before = seen(ana.link).today, screen.page.figures
    assert "Answers so far: 0" in screen.text and ana.room.code in screen.text
    assert (card.phrases or card.cards)[0].text["en"][:30] in screen.text
    do_task(ana.link)
    assert "Answers so far: 1" in screen.text
    assert repr(screen.page.figures) == repr(before).replace("far: 0", "far: 1")


def test_the_result_to_paste_has_ticks_and_crosses_and_no_answer_name_or_code(parlour, ana):
    do_task(parlour.arrive("Cy", ana.room.code).link)
    ben = parlour.arrive("Ben", ana.room.code).type("2\r\r1\r\r2\r\r")
    assert (
        choose(ben, "daily_share", "copy").flow.clipboard == "Parlour, the daily card\nFriday 15 January: ✓ ✗"
    )


def test_times_are_in_a_players_own_zone_where_it_is_known_and_otherwise_from_now(parlour, ana):
    assert "in 3 days" in ana.page.status
    for zone, expected in {"Asia/Tokyo": "Monday at 18:00, your time", "../nowhere": "in 3 days"}.items():
        guest = choose(parlour.arrive(zone[-5:], ana.room.code, TZ=zone), "decline")
        assert expected in guest.type("1\r\r").page.status


@pytest.mark.parametrize(
    ("typed", "minute"),
    [
        ("9", 540),
        ("09:05", 545),
        ("9h", 540),
        ("18 h 30", 1110),
        ("21.15", 1275),
        ("0930", 570),
        ("12 AM", 0),
        ("6:30 p.m.", 1110),
        ("9 Uhr", 540),
    ],
)
def test_an_hour_is_read_as_people_write_it(typed, minute):
    assert read_hour(typed) == minute


@pytest.mark.parametrize("typed", ["", "24", "9:60", "9:5", "13pm", "0am", "-1", "nine"])
def test_anything_else_is_no_hour(typed):
    with pytest.raises(Refusal, match="bad_hour"):
        read_hour(typed)


@pytest.mark.parametrize(
    ("language", "typed", "zone"),
    [
        ("en", "new york", "America/New_York"),
        ("en", "Sao Paulo", "America/Sao_Paulo"),
        ("en", "Japan", "Asia/Tokyo"),
        ("en", "Kolkata", "Asia/Kolkata"),
        ("en", "Europe/Paris", "Europe/Paris"),
        ("fr", "Londres", "Europe/London"),
        ("de", "wien", "Europe/Vienna"),
    ],
)
def test_a_terminal_finds_a_zone_by_city_or_country(parlour, language, typed, zone):
    assert find_zones(parlour.arrive("Ana", LANG=language).flow, typed) == [zone]


def test_a_bad_zone_or_hour_gets_a_clear_message_and_changes_nothing(ana):
    before = seen(ana.link).schedule
    assert "No time zone goes by that name" in ana.type("o4Atlantis\r").text
    assert "That isn't a time of day" in ana.type("\x1b325:00\r").text
    assert seen(ana.link).schedule == before


def test_on_a_shared_device_each_visit_is_behind_the_curtain(parlour, ana):
    wipes = []
    ben = listener.arrive(parlour, "Ben", ana.room.code, wipe=lambda: wipes.append(1))
    ben.type("back")
    ben.choose("key.add_companion")
    ben.type("Jo", "")
    assert "Everyone but Jo, look away!" in "\n".join(ben.choose("part.today", "Jo"))
    assert "Pickles" in "\n".join(ben.type("y", "2", "", "1"))
    ben.type("")
    assert not wipes
    said = "\n".join(ben.type(""))
    assert wipes
    assert "Whose go is it?" in said
    assert "Pickles" not in said


def test_the_curtain_stays_when_a_guest_moves_to_their_own_device(parlour, ana):
    ana.link.close()
    ana = parlour.arrive(key="Ana").type("aJo\r\r")
    assert "Whose go is it?" in choose(ana, "today").text
    parlour.arrive(ana.link.update().held[1].rejoin_code)
    assert len(ana.link.update().held) == 1
    assert "Pickles" not in ana.text and "Whose go is it?" in ana.text


def test_the_way_back_and_a_knocks_review_both_have_a_key_beside_the_tabs(parlour, ana):
    code = ana.room.code
    ben = parlour.arrive("Ben", code)
    finish(parlour.arrive("Ana", code).link.knock())
    finish(ben.link.answer_knock(1, let_in=True))
    page = parlour.arrive(key="Ana").page
    assert {"was_it_you", "way_back", "today"} <= bindings(page).keys()


def test_someone_who_only_plays_the_daily_card_meets_a_knock_and_the_offer_of_a_way_back(parlour, ana):
    ben = parlour.arrive("Ben", ana.room.code, key="Ben").type("2\r\r1\r\r")
    assert {"way_back", "daily_remind"} <= bindings(ben.page).keys()
    finish(parlour.arrive("Ana", ana.room.code).link.knock())
    choose(ben, "let_in", "yes")
    assert "was_it_you" in bindings(
        choose(parlour.arrive(code=ben.room.code, key="Ana"), "answer:1", "continue").page
    )


def test_a_card_that_turns_later_today_is_not_given_its_weekday(parlour, ana):
    finish(ana.link.daily.set_schedule(Schedule(minute=18 * 60, zone="UTC")))
    for zone, said in {"Europe/Paris": "today at 19:00", "Asia/Tokyo": "on Saturday at 03:00"}.items():
        guest = choose(parlour.arrive(zone[-5:], ana.room.code, TZ=zone), "decline")
        assert said in guest.type("1\r\r").page.status


def test_a_card_that_is_a_week_away_is_given_its_date(ana):
    finish(ana.link.daily.set_schedule(Schedule(days=(4,), zone="UTC")))
    assert "Friday 22 January" in ana.page.status


def test_plain_mode_plays_a_whole_visit(parlour, ana):
    ben = listener.arrive(parlour, "Ben", ana.room.code)
    assert "What did Ana answer?" in "\n".join(ben.type("2", "No idea"))
    said = "\n".join(ben.type("1"))
    assert "You know Ana!" in said
    assert "Pickles" in said
    said = "\n".join(ben.type(""))
    assert "Your answer to today's card is in." in said
    assert re.search(r"^Ben\xa0\d$", said, re.MULTILINE) and "is on square" not in said
    finish(ben.link.prefer("characters", "ascii"))
    assert re.search(r"^Ben \d$", "\n".join(ben.type("look")), re.MULTILINE)
    assert "last test" not in said.lower()


@pytest.mark.parametrize("game", ["caractere", "profiler"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_has_a_key_for_each_choice_and_fits_a_small_terminal(parlour, ana, game, language):
    choose(ana, "daily_settings", f"daily_game={game}")
    ben, moments = parlour.arrive("Ben", ana.room.code, size=(45, 20), LANG=language), 0

    def check(player):
        page, keys = player.page, bindings(player.page)
        assert all(choice.id in keys for choice in (*page.choices, *page.commands)), page.id
        assert len(player.rows) == player.size[1]
        return page

    for day in (3, 4, 5):
        wake_at(parlour, FRIDAY + day * DAY)
        while do_task(ana.link):
            pass
        while (page := check(ben)).id != "daily:results":
            moments += any(isinstance(figure, Moment) for figure in page.figures)
            choose(ben, (page.default or (page.entry and page.entry.finish) or page.choices[0]).id)
    assert moments >= 4
    for path in (["daily_share"], ["daily_past", "past:4"], ["daily_past", "past:2"], ["daily_remind"]):
        check(choose(ben, *path))
        del ben.flow.dialogs[1:]
        ben.flow.rebuild()
    check(choose(ana, "daily_days"))


def test_the_wait_for_the_next_card_runs_down_on_a_page_that_is_left_open(parlour, ana):
    parlour.hub.scheduler.start()
    next_turn = ana.link.daily.view(None).next_turn
    for seconds_left, said in ((3 * 3600, "in 3 hours"), (1200, "within the hour")):
        parlour.clock.advance(next_turn - seconds_left - parlour.clock.date())
        assert said in " ".join(ana.text.split())


def test_plain_mode_reads_each_persons_ratings_even_if_the_last_gave_the_same(parlour, ana):
    choose(ana, "daily_settings", "daily_game=profiler", "daily_turn")
    for person in (ana, choose(parlour.arrive("Cy", ana.room.code), "answer:1", "continue")):
        choose(person, "rate:2", "rate:3")
    ben = listener.arrive(parlour, "Ben", ana.room.code)
    said = ben.type("1", "", "2", "3", "")
    for _ in range(2):
        assert [line[:8] for line in said if line.startswith("Rated")] == ["Rated +2", "Rated +3"]
        while not (page := ben.flow.page()).default:
            ben.type(str(page.choices[0].number))
        said = ben.type("")
