"""The scrapbook's pages, as plain mode reads them out, and its exported file."""

from html.parser import HTMLParser

import pytest

from engine.game import Reading
from engine.room.commands import Verb
from engine.scrapbook.entries import Result
from engine.scrapbook.standings import Totals, ranked, summed
from server.cli.commands.export import export
from server.rooms import scrapbook
from server.sessions import scrapbook as requests
from server.settings.config import Config
from server.store.tables import PAGE_BYTES
from tests.inprocess import Blocking, finish
from tests.server.daily.days import LISBON, daily, do_task
from tests.server.scrapbook.book import at_random, book, fill, to_a_reveal
from tests.server.sessions import evening
from tests.tui.plain.listener import arrive, gather, t
from tui.model.figures import Notes
from tui.model.scrapbook import Review
from tui.pages.scrapbook import drawing, review


@pytest.fixture
def parlour(open_parlour):
    return open_parlour(max_requests_per_minute=10**6)


def links(people):
    return [Blocking(person.link) for person in people]


def filled(parlour, games, moments):
    people = gather(parlour, "Ana", "Ben", "Cy", "Di")
    seats = tuple(person.room.you for person in people)
    fill(parlour.store, people[0].room.code, seats, games, moments, parlour.clock.date())
    return people


def test_a_moment_is_kept_with_one_key_shared_without_the_code_and_removed_by_its_subject(parlour):
    ana, ben, cy = people = gather(parlour, "Ana", "Ben", "Cy")
    to_a_reveal(parlour, evening.start(links(people), table_cards="no"))
    assert t("scrapbook.kept_now") in ben.type("k")
    evening.answer(links(people)[0], "explain", "The trolley has legs now.")
    evening.do(links(people)[0], Verb.END)
    assert any("The trolley has legs now." in line for line in cy.choose("scrapbook.turns"))
    cy.type("1")
    shared = "\n".join(cy.choose("key.share"))
    assert "“The trolley has legs now.”" in shared
    assert ana.room.code not in shared
    assert ana.room.code in "\n".join(cy.choose("scrapbook.add_invitation"))

    ana.choose("a moment about you")
    ana.type("1")
    ana.choose("scrapbook.remove", "scrapbook.remove_yes")
    assert t("refusal.scrapbook.not_to_be_kept") in "\n".join(cy.news())
    assert not {"share", "keep"} & set(cy.offers().values())


def test_a_recap_lists_every_turn_with_the_three_best_first(parlour):
    ana, *_ = people = gather(parlour, "Ana", "Ben", "Cy", "Di")
    table, choose = evening.start(links(people), "caractere"), at_random(1)
    for turn in range(8):
        to_a_reveal(parlour, table, choose)
        for link in table * (turn == 4):
            link.react("laugh")
    evening.do(table[0], Verb.END)
    ana.choose("scrapbook.turns")
    listed = list(ana.flow.page().choices)
    ana.choose("scrapbook.next")
    listed += ana.flow.page().choices
    assert sorted(choice.id for choice in listed) == [f"turn:{number}" for number in range(1, 9)]
    assert (listed[0].id, ["★" in one.detail for one in listed]) == ("turn:5", [True] * 3 + [False] * 5)


def test_standings_follow_the_dates(parlour):
    # It is 15 January, and there has been a game each day.
    ana, *_ = filled(parlour, 400, 0)
    ana.choose("part.scrapbook")
    assert {"15 finished games", "Ana: 7"} <= set(ana.choose("scrapbook.standings"))
    assert {"400 finished games", "Ana: 200"} <= set(ana.choose("scrapbook.period.ever"))
    parlour.clock.set_forward = 20 * 86_400
    assert t("scrapbook.nothing") in ana.choose("scrapbook.period.month")
    ana.type("back")
    own = ana.choose("scrapbook.your_page")
    assert own[own.index(t("scrapbook.reads_you")) + 1].startswith("Di: ")
    assert t("scrapbook.your_guesses", first="Feb 2026", last="Jan 2027") in "\n".join(own)


def test_equal_counts_share_a_place():
    assert ranked({"a": 2, "b": 5, "c": 5, "d": 0}) == [(1, "b", 5), (1, "c", 5), (3, "a", 2)]


def test_a_long_scrapbook_is_read_a_page_at_a_time(parlour, monkeypatch):
    ana, *_ = filled(parlour, 500, 2000)
    read, rows = [], parlour.store.rows
    monkeypatch.setattr(parlour.store, "rows", lambda *query: read.append(rows(*query)) or read[-1])
    page = ana.choose("part.scrapbook", "scrapbook.moments", "scrapbook.next")
    assert next(line for line in page if "euros" in line).startswith("1. Who still owes everyone 1993 euros?")
    assert max(map(len, read)) == 7


def test_the_year_is_stepped_through_together_and_on_the_shared_screen(parlour):
    ana, ben, *_ = filled(parlour, 400, 2)
    screen = arrive(parlour, "Telly")
    screen.choose("key.show_room")
    screen.type(ana.room.code)
    ana.choose("part.scrapbook", "scrapbook.review.title", "2026")
    told = []
    ben.news()
    while ben.flow.page().id.startswith("review"):
        told += screen.news()
        assert screen.flow.page().figures == ben.flow.page().figures
        ben.type("")
    assert "Best at guessing: Di" in told
    assert any("365 finished games" in line for line in told)
    ana.news()
    assert ana.flow.page().id.startswith("lobby")


def test_only_a_year_that_can_be_shown_is_offered_and_the_page_says_why(parlour):
    ana, *_ = filled(parlour, 17, 0)
    ana.choose("part.scrapbook", "scrapbook.review.title")
    assert [choice.label for choice in ana.flow.page().choices] == ["2027"]
    arrive(parlour, "Eve", ana.room.code)
    ana.news()
    assert not ana.flow.page().choices
    assert ana.flow.page().text == [
        t("scrapbook.review.too_little", least=3),
        t("scrapbook.review.newcomers"),
    ]


def test_no_page_reads_every_row_itself_but_waits_for_a_thread(parlour, monkeypatch):
    ana, ben, *_ = filled(parlour, 10, 2)
    ana.choose("part.scrapbook", "scrapbook.review.title", "2027")
    ben.choose("scrapbook.review.stop", "part.scrapbook", "scrapbook.standings")
    book(ana.link).show_review((2027, 0))
    jobs = []
    monkeypatch.setattr(parlour.hub.jobs, "start", jobs.append)
    book(ana.link).remove_result(10)
    assert all(t("scrapbook.adding_up") in person.news() for person in (ana, ben))
    for job in jobs:
        finish(job)
    assert all("9 finished games" in " ".join(person.news()) for person in (ana, ben))


def test_a_year_leaves_out_whatever_has_too_little_behind_it(parlour):
    [ana] = gather(parlour, "Ana")
    totals, counts = Totals(), []
    for _ in range(3):
        totals.add(
            Result("caractere", ("s1", "s2"), readings=(Reading("s1", "s2", 1, 1), Reading("s2", "s1", 0, 1)))
        )
        counts.append(len(review.pages(ana.flow.presenter, Review(2027, {"2027-01": totals}, 0, ()), "")))
    assert counts == [0, 0, 1]


def test_a_full_scrapbook_asks_what_to_remove(parlour, monkeypatch):
    monkeypatch.setattr(scrapbook, "MAX_MOMENTS", 2)
    monkeypatch.setattr(requests, "MAX_RESULTS", 4)
    ana, *_ = people = filled(parlour, 3, 2)
    to_a_reveal(parlour, evening.start(links(people)))
    assert t("scrapbook.which_to_remove") in "\n".join(ana.type("k"))
    ana.type("1")
    ana.choose("scrapbook.remove", "scrapbook.remove_yes")
    ana.type("back")
    assert t("scrapbook.kept_now") in ana.type("k")
    evening.do(links(people)[0], Verb.END)
    ana.choose("scrapbook.full")
    ana.type("2")
    ana.choose("scrapbook.remove", "scrapbook.remove_yes")
    assert book(ana.link).results_left() == 1


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.text += text


def test_the_exported_file_stands_alone_and_players_text_stays_text(parlour, tmp_path):
    name, said = "<img src=x>", '</p><script>alert("{{ 7*7 }}")</script>'
    people = gather(parlour, name, "Ben", "Cy")
    table = evening.start(links(people))
    evening.do(table[0], Verb.NAME_ROOM, name="</title><a href=y>", value="</title><a href=y>")
    book(table[1]).keep(to_a_reveal(parlour, table))
    evening.answer(table[0], "explain", said)
    evening.do(table[0], Verb.END)
    code, file = people[0].room.code, tmp_path / "book.html"
    assert export(Config(data_dir=parlour.folder), code, file, scrapbook=True) == 0
    page = Parsed(html := file.read_text("utf-8"))
    assert all(text in page.text for text in (name, said, "</title><a href=y>"))
    assert not page.tags & {"script", "img", "a", "link"}
    assert page.attributes <= {"lang", "charset", "name", "content", "http-equiv", "class", "style"}
    assert not any(text in html for text in (code, "url(", "//"))


def test_a_scrapbook_that_cannot_be_read_says_so(parlour):
    ana, *_ = filled(parlour, 3, 3)
    with parlour.store.writing() as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moments'")
    parlour.store.scrub()
    with parlour.store.path.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(b"\xff" * PAGE_BYTES)
    assert t("scrapbook.damaged") in "\n".join(ana.choose("part.scrapbook"))


def test_a_daily_answer_is_kept_at_its_reveal(parlour):
    ana, ben = people = gather(parlour, "Ana", "Ben")
    daily(ana.link).switch_on(LISBON)
    for link in links(people):
        do_task(link)
    ben.type("today")
    while not ben.flow.page().table.reveal:
        ben.type("1")
    assert t("scrapbook.kept_for_later") in ben.choose("scrapbook.keep")
    do_task(links(people)[0])
    ana.type("today")
    assert ana.flow.page().id == "daily:results"
    ana.choose("a moment about you")
    assert t("scrapbook.sealed") in "\n".join(ana.type("1"))


def test_the_daily_card_is_counted_in_weeks_and_months():
    totals = Totals()
    for kind in ("week", "week", "week", "month"):
        totals.add(Result(kind, (), first_day="2027-02-01"))
    assert drawing.how_much(t, summed([totals])) == "3 weeks of the daily card · one month of the daily card"


def test_a_weeks_team_score_does_not_read_as_its_winners(parlour):
    [ana] = gather(parlour, "Ana")
    week = Result("week", (), first_day="2027-02-01", winners=(ana.room.you,), score=47, best=80)
    assert drawing.outcome(ana.flow.words, week) == "Ana won. As a team in Profiler: 47 out of 80."


def test_each_page_of_a_review_is_read_out_whole(parlour, monkeypatch):
    ana, *_ = filled(parlour, 400, 2)
    monkeypatch.setattr(review, "pages", lambda *_: [[Notes(who, ("Nobody knew!",))] for who in ("Cy", "Di")])
    assert "Nobody knew!" in ana.choose("part.scrapbook", "scrapbook.review.title", "2026")
    assert "Nobody knew!" in ana.type("")
