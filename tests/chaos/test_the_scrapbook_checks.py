"""Each check of the scrapbook must be able to fail: here the product is broken in one way after another."""

from dataclasses import replace

import pytest

from engine.scrapbook import daily, keeping, live
from engine.scrapbook.entries import Moment, Result
from server.rooms import album
from server.rooms.scrapbook import Scrapbook
from server.sessions.scrapbook import ScrapbookRequests
from server.store import store
from server.store.scrapbook import MOMENTS, RESULTS
from tests.chaos import scrapbook_stories as stories
from tests.chaos.evening import Evening
from tests.chaos.gathering import ask, gather, go_home, start_a_game
from tests.chaos.leaks import Leak
from tests.chaos.ledger import Lost, StillKept
from tests.chaos.media import Browser
from tests.chaos.running_wild import run_wild
from tests.chaos.stories import tell_a_story
from tui.model.flow import Flow

pytestmark = pytest.mark.slow

_FIT, _MOMENT, _MOMENTS, _WRITTEN = keeping.fit_to_keep, daily.moment, live.moments, album.written
_RENDER, _PULL = album.render, Flow._pull


def nothing(*_, **__):
    pass


def the_room_as_it_was(_, room, *__):
    return room


def unsealed(card, subject):
    return replace(_MOMENT(card, subject), sealed=False)


def with_the_guesses_so_far(card, subject):
    return replace(_MOMENT(replace(card, stage="closed"), subject), sealed=card.stage != "closed")


def with_the_present_target(room):
    phase = room.match.state.phase
    target = getattr(getattr(phase, "round", None), "target", 0)
    return [*_MOMENTS(room), Moment("next", "profiler", "", {}, points=target)]


def deleting_the_earlier_ones_too(database, code, number):
    with database.writing():
        database.erase("DELETE FROM results WHERE code = ? AND number <= ? + 9", code, number)


def deaf_to_never(room, moment):
    return _FIT(keeping.with_book(room, never_kept=()), moment)


def never_worked_out_again(honest):
    def without_the_revision(*arguments):
        key, work = honest(*arguments)
        return key[1:], work

    return without_the_revision


def with_the_sealed(rows, reader, code, since, **_):
    return [entry for _, entry in rows.read(reader, code, since, unsealed_for=("s1", "s2", "s3", "s4"))]


def from_the_beginning(reader, room, since, zone, words):
    return _WRITTEN(reader, room, 0, zone, words)


def named_by_its_code(reader, room, since, zone, words):
    return _WRITTEN(reader, replace(room, name=room.code), since, zone, words)


def without_moments(contents, words):
    return _RENDER(contents._replace(moments=[]), words)


def keeping_an_open_moment_up(flow):
    page = flow._page
    _PULL(flow)
    if page and page.id == "share:moment":
        flow._page = page


async def play_profiler(evening, _):
    evening.game = "profiler"
    await start_a_game(evening)
    for _ in range(30):
        await run_wild(evening, 2, wildness=0)
        evening.look(evening.people[-1])


async def end_a_game(evening, person):
    await stories.keep_a_moment(evening, person)
    await ask(evening, evening.people[0], "menu", "this_game", "end", "yes")


async def delete_the_room(evening, person):
    await stories.keep_a_moment(evening, person)
    await ask(evening, evening.people[0], "menu", "this_room", "delete", "yes")


async def erase_a_player(evening, person):
    await end_a_game(evening, person)
    await go_home(evening, person)
    await ask(evening, person, "profile", "erase", "yes")


async def take_back_from_the_recap(evening, person):
    await end_a_game(evening, person)
    evening.audit()
    await ask(evening, evening.people[0], "scrapbook", "moments", "moment", "remove", "yes")
    evening.look(evening.people[0])


_WITHOUT_MOMENTS = tuple(table for table in store._ROOM_TABLES if table.name != "moments")
FAULTS = {
    "a kept moment isn't stored": (MOMENTS, "put", nothing, stories.keep_a_moment, Lost, "said to be kept"),
    "a game's result isn't stored": (RESULTS, "put", nothing, end_a_game, Lost, "has no result"),
    "one removal takes others along": (
        RESULTS,
        "delete",
        deleting_the_earlier_ones_too,
        stories.look_back_on_the_year,
        Lost,
        "nobody took back",
    ),
    "a seal outlasts its card": (
        Scrapbook,
        "_card_closed",
        the_room_as_it_was,
        stories.keep_a_daily_answer,
        Lost,
        "still sealed",
    ),
    "a list leaves moments out": (
        ScrapbookRequests,
        "moments",
        lambda *_, **__: [],
        stories.keep_a_moment,
        Lost,
        "list of moments lacks",
    ),
    "the file leaves moments out": (
        album,
        "render",
        without_moments,
        stories.keep_a_moment,
        Lost,
        "file lacks",
    ),
    "a removed moment stays": (
        MOMENTS,
        "delete",
        nothing,
        stories.take_a_moment_back,
        StillKept,
        "taken back",
    ),
    "a removed moment can be shared": (
        keeping,
        "fit_to_keep",
        lambda _, moment: moment,
        take_back_from_the_recap,
        StillKept,
        "offers to share",
    ),
    "a removed moment stays on a screen": (
        Flow,
        "_pull",
        keeping_an_open_moment_up,
        stories.take_a_moment_back,
        StillKept,
        "still shows",
    ),
    "never keep me removes nothing": (
        MOMENTS,
        "take_out",
        nothing,
        stories.ask_never_to_be_kept,
        StillKept,
        "taken back|never to be kept",
    ),
    "never keep me refuses nothing": (
        keeping,
        "fit_to_keep",
        deaf_to_never,
        stories.ask_never_to_be_kept,
        StillKept,
        "never to be kept",
    ),
    "erasing misses moments": (
        MOMENTS,
        "take_out",
        nothing,
        stories.erase_someone_who_was_kept,
        StillKept,
        "was erased",
    ),
    "erasing misses results": (
        Result,
        "forgetting",
        lambda result, _: result,
        erase_a_player,
        StillKept,
        "was erased",
    ),
    "a pest's writings stay": (
        Scrapbook,
        "remove_moments_of",
        the_room_as_it_was,
        stories.keep_out_someone_who_was_kept,
        StillKept,
        "taken back",
    ),
    "moments outlast their room": (
        store,
        "_ROOM_TABLES",
        _WITHOUT_MOMENTS,
        delete_the_room,
        StillKept,
        "outlast",
    ),
    "an open card's answer isn't sealed": (
        daily,
        "moment",
        unsealed,
        stories.keep_a_daily_answer,
        Leak,
        "list of moments shows",
    ),
    "a sealed moment holds guesses": (
        daily,
        "moment",
        with_the_guesses_so_far,
        stories.keep_a_daily_answer,
        Leak,
        "holds guesses",
    ),
    "a target can be kept too soon": (
        live,
        "moments",
        with_the_present_target,
        play_profiler,
        Leak,
        "could be kept",
    ),
    "newcomers read everything": (
        keeping,
        "since",
        lambda *_: 0,
        stories.show_a_newcomer_the_scrapbook,
        Leak,
        "list of .* shows",
    ),
    "the standings are stale": (
        ScrapbookRequests,
        "_months",
        never_worked_out_again(ScrapbookRequests._months),
        stories.look_back_on_the_year,
        Lost,
        "standings lacks",
    ),
    "the review is stale": (
        ScrapbookRequests,
        "_moments_of",
        never_worked_out_again(ScrapbookRequests._moments_of),
        stories.look_back_on_the_year,
        Leak,
        "year in review",
    ),
    "the file holds sealed moments": (
        album,
        "every",
        with_the_sealed,
        stories.keep_a_daily_answer,
        Leak,
        "file shows",
    ),
    "a newcomer's file holds everything": (
        album,
        "written",
        from_the_beginning,
        stories.show_a_newcomer_the_scrapbook,
        Leak,
        "file shows",
    ),
    "the file holds the room's code": (
        album,
        "written",
        named_by_its_code,
        stories.keep_a_moment,
        Leak,
        "room's code",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_it_is_noticed_if(tmp_path, monkeypatch, fault):
    """A story takes turns by chance, so it is told several times."""
    owner, name, broken, story, error, message = FAULTS[fault]
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(error, match=message):
        for seed in range(12):
            evening = Evening(tmp_path / str(seed), seed, size=4, local=False, medium=Browser)
            try:
                await gather(evening)
                await tell_a_story(evening, story)
            finally:
                await evening.close()
