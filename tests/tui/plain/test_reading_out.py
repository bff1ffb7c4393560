"""What a listener hears, and what they are spared."""

import re

import pytest

from tests.inprocess import Blocking
from tests.tui.plain.listener import Listener, arrive, gather, round_one_terminal, start, t
from tui.model.figures import Moment
from tui.plain.describe import describe


def numbered(lines):
    return [line for line in lines if re.match(r"\d+\. ", line)]


def said(text, lines):
    return sum(text in line for line in lines)


def voting(parlour):
    ana, ben, cy = people = gather(parlour, "Ana", "Ben", "Cy")
    start(ana)
    for person in people:
        person.type("")
    ana.type("3", "-2")
    return ana, ben, cy


def asking(parlour):
    people = gather(parlour, "Ana", "Ben", "Cy", "Dee")
    start(people[0], "caractere")
    return people


def wait_for(parlour, person):
    while not person.room.prompts:
        parlour.clock.next()
    return person.news()


def test_a_deal_is_listed_once_and_a_replacement_by_itself(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    assert len(numbered(start(ana))) == 6

    ben.type("4")

    assert [line[:2] for line in numbered(ana.news())] == ["4."]
    assert numbered(ana.type("")) == []


def test_a_vote_is_announced_without_the_question_or_the_list(parlour):
    _, ben, cy = voting(parlour)
    assert len(numbered(ben.news())) == 6

    cy.type("2")
    heard = ben.news() + ben.type("3")

    assert said("Baker", heard) == 2
    assert not said(t("profiler.vote.ask", who="Ana"), heard)
    assert said(t("plain.commands", commands=f"c: {t('key.call')}"), heard) == 1


def test_a_run_off_lists_the_tied_cards(parlour):
    _, ben, cy = voting(parlour)
    ben.type("2")
    cy.type("5", "c")

    assert [line[:2] for line in numbered(ben.type("c"))] == ["2.", "5."]


def test_a_changed_setting_is_announced_by_itself_to_host_and_guest(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    ben.news()

    for heard in (ana.choose("setting.style.label"), ben.news()):
        assert len(heard) == 1
        assert t("setting.style.work") in heard[0]


def test_an_arrival_is_told_with_the_new_estimate_and_a_change_of_seats_is_announced(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    ben.news()

    arrive(parlour, "Cy", ana.room.code)
    assert ben.news() == [t("room.joined", who="Cy"), t("lobby.minutes", count=ben.room.minutes)]

    ana.choose("lobby.more", "lobby.seats", "Cy", "players.move_up")
    assert re.search("Ana.*Cy.*Ben", ben.news()[0])


def test_after_a_menu_the_question_comes_again_but_not_the_table(parlour):
    _, ben, _ = voting(parlour)

    heard = ben.type("m", "back")

    assert said(t("profiler.vote.how"), heard) == 1
    assert len(numbered(heard)) == 6
    assert not said("Hums tune", heard)
    assert said("Hums tune", ben.type("look")) == 2


def test_a_player_in_a_menu_is_told_that_play_waits_for_them_and_the_bell_rings_if_asked_for(parlour):
    ana, ben, cy = gather(parlour, "Ana", "Ben", "Cy")
    ben.choose("key.menu", "menu.settings", "preference.bell.label")
    cy.news()

    start(ana)

    assert "\a" + t("plain.your_move") in ben.news()
    assert ben.news() == []
    assert not said("\a", cy.news())


def test_the_clock_warns_once_and_again_after_more_time(parlour):
    _, ben, _ = voting(parlour)
    for _ in range(2):
        ben.news()
        parlour.clock.advance(ben.plain.narrator.seconds_to_warning())
        assert t("plain.seconds", count=15) in ben.news()
        parlour.clock.advance(1)
        assert ben.news() == []
        ben.choose("key.extend")


def test_a_cards_choices_are_not_read_again_once_one_is_picked(parlour):
    ana, *_ = asking(parlour)

    assert numbered(ana.type("2")) == []


def test_a_cards_numbers_give_way_to_a_ballots(parlour):
    ana, ben, cy, dee = people = asking(parlour)
    for person, key in zip(people, "1121", strict=True):
        person.type(key)
    wait_for(parlour, cy)
    cy.type("c", "f")
    ana.type("f")

    heard = ben.type("look")

    assert numbered(heard) == [
        f"1. {t('caractere.ballot.yes', who='Ana')}",
        f"2. {t('caractere.ballot.no', who='Cy')}",
    ]
    assert "Cocoa" in heard
    assert numbered(dee.news()[-4:]) == numbered(heard)


def test_a_shared_terminal_is_wiped_after_each_secret_and_the_table_told_again(parlour):
    wipes = []
    table = round_one_terminal(parlour, "Ana", "Ben", wipe=lambda: wipes.append(True))
    start(table)
    table.type("", "y", "3")
    assert not wipes

    heard = table.type("-2")

    assert len(wipes) == 1
    assert len(numbered(heard)) == 6
    assert said("Hums tune", heard) == 2


def test_the_three_steps_are_told_once_and_take_no_line(parlour):
    ana = arrive(parlour, "Ana")
    steps = t.paragraphs("profiler.lesson.steps")

    assert set(steps) <= set(ana.type("n"))
    arrive(parlour, "Ben", ana.room.code)

    assert not set(steps) & set(ana.type("s"))
    assert ana.room.stage == "playing"


def test_a_burst_of_reactions_is_heard_once(parlour):
    ana, ben, cy = voting(parlour)
    for guesser in (ben, cy):
        guesser.type("2")
    parlour.clock.next()
    ana.news()

    ben.type("h")
    assert ana.news() == [t("plain.cheer", label=t("reaction.laugh"))]
    cy.type("h")
    assert ana.news() == []


def test_a_large_table_is_not_read_out_player_by_player(parlour):
    ana, *others = gather(parlour, "Ana", *(f"Guest {letter}" for letter in "BCDEFGHIJKL"))
    assert said("square 0", start(ana, "caractere")) == 1
    ana.type("1")

    for guest in others[:5]:
        guest.type("1")
        assert ana.news() == []
    assert len(ana.room.awaited) == 6


def test_a_new_code_does_not_bring_old_chat_again(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    ana.type("/say pancakes")
    assert said("pancakes", ben.news()) == 1

    ana.choose("key.menu", "menu.this_room", "moderation.replace_code", "moderation.replace_code")

    heard = ben.news()
    assert not said("pancakes", heard)
    assert said(t("room.code_replaced", who="Ana"), heard) == 1
    assert said(ana.room.code, heard)


def test_someone_who_erased_their_profile_opens_a_sentence_with_a_capital(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    Blocking(ben.link).go_home()
    Blocking(ben.link).erase_profile()

    assert "Someone left." in ana.news()


@pytest.mark.parametrize("playing", [False, True])
def test_a_hosts_reload_is_no_news_but_a_longer_absence_is(parlour, playing):
    ana = arrive(parlour, "Ana", key="ana")
    ana.choose("home.new")
    code = ana.room.code
    others = [arrive(parlour, name, code) for name in ("Ben", "Cy")]
    if playing:
        start(ana)
    for one in others:
        one.news()

    ana.link.close()
    parlour.clock.advance(3)
    assert [one.news() for one in others] == [[], []]
    ana = Listener(parlour.session("ana", code))
    assert [one.news() for one in others] == [[], []]

    ana.link.close()
    parlour.clock.advance(46)
    assert others[0].room.controller == others[0].room.you
    assert t("room.dropped", who="Ana") in others[1].news()


@pytest.mark.parametrize("seconds", [3, 46])
def test_an_absence_that_was_read_out_is_followed_by_one_word_of_the_return(parlour, seconds):
    ana = arrive(parlour, "Ana")
    ana.choose("home.new")
    arrive(parlour, "Ben", ana.room.code, key="ben").link.close()
    cy = arrive(parlour, "Cy", ana.room.code)
    cy.news()
    assert any(f"Ben ({t('standing.dropped')})" in line for line in cy.type("look"))
    parlour.clock.advance(seconds)
    cy.news()
    Listener(parlour.session("ben", ana.room.code))
    assert cy.news().count(t("room.back", who="Ben")) == 1


def test_a_host_who_is_the_profiler_does_not_have_the_room_read_out_again(parlour):
    _, ben, cy = voting(parlour)
    assert cy.room.controller == ben.room.you
    assert not said(t("standing.stands_in"), cy.news())
    assert said(t("standing.stands_in"), cy.type("look"))


def test_how_to_explain_is_not_repeated_with_each_vote(parlour):
    ana, ben, _ = voting(parlour)
    ben.type("2")
    assert ana.news()[1:] == [t("waiting.for", who="Cy")]


def test_a_challenge_does_not_read_the_cards_choices_again(parlour):
    _, ben, cy, _ = people = asking(parlour)
    for person, key in zip(people, "1121", strict=True):
        person.type(key)
    wait_for(parlour, cy)
    ben.news()
    cy.type("c")
    assert not said("Cocoa", ben.news())


def test_while_a_text_is_wanted_a_command_is_told_with_its_slash(parlour):
    ana, ben, *_ = people = asking(parlour)
    for person in people:
        person.type("1")
    while ana.flow.page().entry is None:
        parlour.clock.next()
        ana.news()
    Blocking(arrive(parlour, "Ben", ben.room.code).link).knock()

    assert said(t("plain.main", key="/l", label=t("key.let_in")), ana.news())
    assert t("knock.title") in ana.type("/l")


def test_a_winners_name_and_what_they_did_are_one_sentence(parlour):
    [ana] = gather(parlour, "Ana")
    won = Moment(
        "Ana", "good", t("caractere.over.by_last_test"), person=ana.flow.presenter.person(ana.room.you)
    )
    assert describe(t, won) == ["Ana passes the Last Test and wins!"]
