"""What the scrapbook keeps, who may read it, and what takes it out again."""

import pytest

from engine.daily.schedule import Schedule
from engine.room.commands import Verb, WriteCard
from engine.room.history import Record
from engine.scrapbook.keeping import with_book
from engine.scrapbook.standings import during
from server.rooms import scrapbook
from server.store.transactions import NotSaved
from tests.inprocess import finish
from tests.server.daily.days import daily, do_task, seen, wake_at
from tests.server.scrapbook.book import DAY, at_random, book, fill, kept, one_kept, to_a_reveal
from tests.server.sessions.evening import answer, code, do, gather, refused, room, seat, start, step, visit
from tui.languages.words import Words


def rows(parlour, table):
    return [text for (text,) in parlour.store.rows(f"SELECT {table[:-1]} FROM {table}")]


@pytest.mark.parametrize(("game", "players"), [("profiler", 3), ("caractere", 2), ("caractere", 4)])
def test_a_whole_game_leaves_its_result_and_only_what_spectators_saw_can_be_kept(parlour, game, players):
    ana, *_ = links = start(gather(parlour, players), game)
    screen = visit(parlour, "Telly")
    screen.show_room(code(ana))
    choose, shown = at_random(3), {}
    while room(ana).stage == "playing":
        if source := book(ana).on_show():
            shown.setdefault(source, room(screen).game)
        with refused("too_late"):
            book(ana).keep(f"game:1:{len(shown)}")
        step(parlour, links, choose)

    turns = [moment for moment, _ in book(ana).turns()]
    assert [moment.source for moment in turns] == list(shown)
    for moment, view in zip(turns, shown.values(), strict=True):
        if game == "profiler":
            assert moment.text == view.round.characters[view.round.target - 1].card.text
            assert tuple(value for _, value in moment.ratings) == view.round.values
            continue
        card, value = view.question.card, view.question.answers[moment.subject]
        said = card.choices[int(value) - 1].text if card.choices else {"": value} if card.adjective else {}
        assert (moment.text, moment.answer.text, moment.answer.player) == (
            card.text,
            said,
            "" if said else value,
        )
        if not view.question.last_test:
            assert (moment.hits, {*moment.hits, *moment.misses}) == (
                view.question.hits,
                {*view.question.guesses},
            )
    [(_, result)] = book(ana).results(0, 9)
    assert (result.kind, result.players, result.complete) == (game, tuple(map(seat, links)), True)
    assert (result.happened, bool(result.best)) == (parlour.clock.date(), not result.winners)
    assert result.awards == (room(ana).game if game == "profiler" else room(ana).game.recap).awards
    assert rows(parlour, "moments") == []


def test_a_kept_round_gains_its_later_explanation_and_reactions_and_outlasts_a_crash(parlour, open_hub):
    ana, bo, cy = links = start(gather(parlour, keyed=True))
    source = to_a_reveal(parlour, links)
    for link in (bo, cy):
        book(link).keep(source)
        link.react("laugh")
    answer(ana, "explain", "It has legs.")
    do(ana, Verb.END)
    parlour.crash()
    [moment] = kept(visit(open_hub(), code=code(ana), key="key-Cy"))
    assert (moment.subject, moment.explanation, moment.reactions) == (seat(ana), "It has legs.", 2)


def test_reactions_to_a_round_that_nobody_has_kept_yet_outlast_a_restart(parlour, open_hub):
    ana, bo, _ = links = start(gather(parlour, keyed=True))
    to_a_reveal(parlour, links)
    bo.react("laugh")
    do(ana, Verb.END)
    parlour.crash()
    [(moment, _)] = book(visit(open_hub(), code=code(ana), key="key-Cy")).turns()
    assert moment.reactions == 1


def test_whoever_it_is_about_is_told_and_can_remove_it_for_good(parlour):
    ana, bo, cy = links = gather(parlour)
    start(links, table_cards="no")
    to_a_reveal(parlour, links)
    source = to_a_reveal(parlour, links)
    book(cy).keep(source)
    assert [len(book(link).untold()) for link in links] == [0, 1, 0]
    [one] = book(bo).untold()
    book(bo).mark_told((one.number,))
    assert book(bo).untold() == []
    assert [book(link).moment(one.number).removable for link in links] == [True, True, False]
    with refused("not_allowed"):
        book(cy).remove_moment(one.number)
    book(bo).remove_moment(one.number)
    with refused("scrapbook.not_to_be_kept"):
        book(ana).keep(source)
    assert rows(parlour, "moments") == []


def test_someone_never_to_be_kept_is_in_no_moment_old_or_new(parlour):
    ana, bo, _, di = links = gather(parlour, 4)
    one_kept(parlour, links)
    assert seat(di) in kept(bo)[0].hits
    book(di).set_never_kept(seat(di), never=True)
    assert (seat(di) in rows(parlour, "moments")[0], kept(bo)[0].knew) == (False, 3)
    with refused("not_allowed"):
        book(bo).set_never_kept(seat(ana), never=True)
    book(ana).set_never_kept(seat(ana), never=True)
    assert (kept(bo), [fit for _, fit in book(bo).turns()]) == ([], [None])
    do(ana, Verb.CLOSE)
    with refused("scrapbook.not_to_be_kept"):
        book(bo).keep(to_a_reveal(parlour, start(links, "caractere")))


def test_an_erased_profile_leaves_nothing_in_the_rows_or_the_file(parlour):
    ana, bo, _, di = links = gather(parlour, 4, keyed=True)
    one_kept(parlour, links)
    do(ana, Verb.CLOSE)
    book(bo).keep(to_a_reveal(parlour, start(links)))
    answer(ana, "explain", "Zanzibar trolley")
    do(ana, Verb.END)
    for link, left in ((di, 2), (ana, 0)):
        gone = f'"{seat(link)}"'
        link.go_home()
        link.erase_profile()
        assert (len(kept(bo)), len(book(bo).results(0, 9))) == (left, 2)
        assert gone not in "".join(rows(parlour, "moments") + rows(parlour, "results"))
        if left:
            do(ana, Verb.CLOSE)
    parlour.store.rebuild()
    assert not any(b"Zanzibar" in file.read_bytes() for file in parlour.folder.iterdir() if file.is_file())


def test_a_moment_that_goes_with_its_cards_author_no_longer_counts_as_kept(parlour):
    ana, bo, _, di = links = gather(parlour, 4, keyed=True)
    for number in range(8):
        di.send(WriteCard("phrases", f"Hums tune {number}"))
    source = one_kept(parlour, links, "profiler")
    assert seat(di) in kept(bo)[0].authors.values()
    di.go_home()
    di.erase_profile()
    assert (kept(ana), book(ana).keeping(source)) == ([], "barred")


def test_newcomers_see_what_came_before_only_if_the_host_says_so_and_screens_never(parlour):
    ana, bo, _ = links = gather(parlour)
    one_kept(parlour, links, "profiler")
    [one], [(number, _)] = book(ana).moments(0, 9), book(ana).results(0, 9)
    new, screen = visit(parlour, "Eve", code(ana)), visit(parlour, "Telly")
    screen.show_room(code(ana))

    def seen_by(link):
        mine = book(link)
        in_file = "Ana" in mine.album(Words(names=room(link).names), "")
        found = (
            kept(link),
            mine.moment(one.number),
            mine.results(0, 9),
            mine.result(number),
            mine.months(""),
        )
        return {*map(bool, found), in_file, bool(mine.review(2027).best)}

    assert seen_by(new) == {False}
    with refused("not_allowed"):
        book(bo).set_open_to_newcomers(opened=True)
    book(ana).set_open_to_newcomers(opened=True)
    assert seen_by(new) == {True}
    for read in (kept, lambda link: book(link).months(""), lambda link: book(link).review(2027)):
        with refused("not_allowed"):
            read(screen)


def test_tallies_from_before_dates_stay_as_earlier_for_those_who_were_there(parlour):
    ana, *_ = links = gather(parlour, 4)
    one_kept(parlour, links)
    do(ana, Verb.CLOSE)
    history = room(ana).history
    migrated = {"earlier": history, "earlier_seats": len(links)}
    finish(parlour.hub.rooms.change(code(ana), lambda old, _: with_book(old, **migrated)))
    assert book(ana).cover().earlier == history != {}
    new = visit(parlour, "Eve", code(ana))
    one_kept(parlour, [*links, new])
    assert room(ana).history != history
    assert (book(ana).cover().earlier, book(new).cover().earlier) == (history, {})


@pytest.mark.parametrize("game", ["caractere", "profiler"])
def test_a_daily_answer_is_sealed_until_its_card_closes_and_the_week_is_kept(parlour, game):
    ana, bo, cy = links = gather(parlour)
    daily(ana).switch_on(Schedule(days=tuple(range(7)), zone="UTC", game=game))
    do_task(ana)
    source = f"daily:1:{seat(ana)}"
    with refused("too_late"):
        book(bo).keep(source)
    while do_task(bo):
        pass
    book(bo).keep(source)
    assert [len(kept(link)) for link in links] == [len(book(link).untold()) for link in links] == [1, 0, 0]
    assert (kept(ana)[0].guessed, book(cy).review(2027).moments) == (0, 0)
    assert "<article>" not in book(ana).album(Words(), "")
    for _ in range(10):
        wake_at(parlour, parlour.clock.date() + DAY)
    assert not any(closed.card.number == 1 for closed in seen(cy).closed)
    assert [(one.sealed, one.guessed) for one in kept(cy)] == [(False, 1)]
    [(_, week)] = book(cy).results(0, 9)
    assert (week.kind, week.first_day, week.players) == ("week", "2027-01-11", (seat(ana), seat(bo)))


def test_at_the_limits_nothing_old_is_dropped(parlour, monkeypatch):
    monkeypatch.setattr(scrapbook, "MAX_MOMENTS", 1)
    monkeypatch.setattr(scrapbook, "MAX_RESULTS", 1)
    ana, bo, _ = links = gather(parlour)
    one_kept(parlour, links, "profiler")
    before = rows(parlour, "moments"), rows(parlour, "results")
    do(ana, Verb.CLOSE)
    source = to_a_reveal(parlour, start(links))
    with refused("scrapbook.full"):
        book(bo).keep(source)
    do(ana, Verb.END)
    assert (rows(parlour, "moments"), rows(parlour, "results")) == before
    book(ana).remove_moment(book(ana).moments(0, 1)[0].number)
    book(bo).keep(source)
    assert [moment.source for moment in kept(bo)] == [source]


def test_a_result_is_committed_with_its_games_end_or_not_at_all(parlour, monkeypatch):
    ana, *_ = links = start(gather(parlour))
    to_a_reveal(parlour, links)

    def full_disk(*_):
        raise NotSaved

    async def commit(write, **_):
        with parlour.store.writing():
            write()

    monkeypatch.setattr(parlour.hub.writer, "commit", commit)
    with monkeypatch.context() as broken, refused("not_saved"):
        broken.setattr(parlour.store, "save", full_disk)
        do(ana, Verb.END)
    assert rows(parlour, "results") == []
    do(ana, Verb.END)
    assert len(rows(parlour, "results")) == 1


def test_standings_are_summed_again_only_when_results_change(parlour):
    ana, bo, _, di = links = gather(parlour, 4, keyed=True)
    assert book(bo).months("") == {}
    source = one_kept(parlour, links)
    [totals] = book(bo).months("").values()
    assert (len(totals.asked), kept(bo)[0].source) == (3, source)
    book(ana).remove_moment(book(ana).moments(0, 1)[0].number)
    assert book(bo).months("")["2027-01"] is totals
    di.go_home()
    di.erase_profile()
    assert len(book(bo).months("")["2027-01"].asked) == 2
    book(ana).remove_result(book(ana).results(0, 1)[0][0])
    assert book(bo).months("") == {}


def test_whoever_is_kept_out_is_in_no_standings_until_let_back_in(parlour):
    ana, bo, cy, _ = links = gather(parlour, 4, keyed=True)
    seats, pest = tuple(map(seat, links)), seat(cy)
    fill(parlour.store, code(ana), seats, 20, 0, parlour.clock.date())
    earlier = {"caractere": Record(games=3, wins={seats[0]: 1, pest: 2})}
    finish(
        parlour.hub.rooms.change(code(ana), lambda room, _: with_book(room, earlier=earlier, earlier_seats=4))
    )

    def ranked():
        totals = during(book(bo).months(""), "")
        return totals.games, totals.wins, totals.readings(), book(bo).cover().earlier

    before = ranked()
    assert before[1][pest] and before[3] == earlier
    do(ana, Verb.KEEP_OUT, pest)
    games, wins, readings, undated = ranked()
    assert (games, wins) == (20, {one: count for one, count in before[1].items() if one != pest})
    assert readings == [one for one in before[2] if pest not in (one.reader, one.subject)]
    assert undated["caractere"].wins == {seats[0]: 1}
    album = book(bo).album(Words(names=room(bo).names), "")
    standings, _, results = album.partition(f"<h2>{Words()('scrapbook.games')}")
    assert "Ana" in standings and "Cy" not in standings and "Cy" in results
    do(ana, Verb.LET_IN, pest)
    assert ranked() == before
