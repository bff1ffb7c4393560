"""A whole server's database file, as format 2 wrote it. If a test fails, change the code, never the save."""

import json
import shutil
from types import SimpleNamespace

import pytest
from pydantic_core import to_jsonable_python

from engine.room.commands import Verb
from server.rooms import album
from server.rooms.erasing import finish_erasures
from server.store import outbox, reports
from server.store.database import SERVER_DATABASE
from server.store.tables import TABLES
from tests.inprocess import HandClock, finish
from tests.saves.contents import contents, reading
from tests.saves.everything import CHAT, DAY, SETTINGS, arrive
from tests.saves.generate import of_the_present_format
from tests.saves.released import SAVES
from tests.server.daily.days import do_task, seat, seen, wake_at
from tests.server.scrapbook.book import book, kept
from tests.server.sessions.evening import code, do, notice, play, room, stage, start, visit

SAVE = SAVES / "format-2" / "everything.db"


@pytest.fixture
def open_save(tmp_path, open_hub):
    def open_save(path):
        record = json.loads(path.with_suffix(".json").read_text("utf-8"))
        (tmp_path / "data").mkdir()
        shutil.copyfile(path, tmp_path / "data" / SERVER_DATABASE)
        return SimpleNamespace(parlour=open_hub(clock=HandClock(record["date"] + 30), **SETTINGS), **record)

    return open_save


@pytest.fixture
def save(open_save):
    return open_save(SAVE)


def differences(recorded, found, path=""):
    """Fields may have been added since."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, value in recorded.items():
            yield from differences(value, found[key], f"{path}.{key}") if key in found else [f"{path}.{key}"]
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for at, pair in enumerate(zip(recorded, found, strict=True)):
            yield from differences(*pair, f"{path}[{at}]")
    elif recorded != found:
        yield path


def back(save, *names):
    """A key is enough, with no password."""
    return [visit(save.parlour, key=f"key-{name}") for name in names]


@pytest.mark.parametrize(
    "path", sorted(SAVES.glob("format-*/everything.db")), ids=lambda path: path.parent.name
)
def test_all_that_was_read_from_it_then_is_read_from_it_now(open_save, path):
    """The record spells out defaults too, so a changed default fails as a dropped field does."""
    save = open_save(path)
    assert list(differences(save.contents, to_jsonable_python(contents(save.parlour.store)))) == []
    assert not save.parlour.store.health.problems


def test_every_column_of_every_table_has_a_value_in_some_file():
    unfilled = {(table.name, column) for table in TABLES for column in table.columns}
    for path in (one for one in of_the_present_format() if one.suffix == ".db"):
        with reading(path) as reader:
            query = "SELECT 1 FROM {0} WHERE {1} NOT IN ('', 0, '{{}}')"
            unfilled = {one for one in unfilled if not reader.rows(query.format(*one))}
    # Saves of one room have these.
    assert unfilled == {("rooms", "over"), ("rooms", "practice")}


def test_both_games_play_on_to_their_end(save):
    profilers = back(save, "Uma", "Val", "Wes")
    racers = [*back(save, "Xan", "Yul", "Zed"), arrive(save.parlour, wants=save.codes["rejoin code"])]
    assert [room(links[0]).game.phase for links in (profilers, racers)] == ["voting", "asking"]
    assert list(profilers[0].client.live.room.match.state.phase.votes) == [seat(profilers[0])]
    for links, game in ((profilers, "profiler"), (racers, "caractere")):
        play(save.parlour, links)
        ((_, result),) = book(links[0]).results(0, 9)
        assert (result.kind, result.complete, len(result.players)) == (game, True, len(links))


def test_every_way_in_still_opens_its_seat(save):
    club, parlour = save.codes["book club"], save.parlour
    phone = visit(parlour, code=club, key="cookie:Jan", tab="9")
    assert (seat(phone), sorted(one.kind for one in phone.devices())) == ("s2", ["browser", "ssh"])
    library = visit(parlour, code=club, key="cookie:library", tab="2")
    assert (seat(library), library.update().borrowed) == ("s3", True)
    assert arrive(parlour, wants=save.codes["way back"], key="key-new").update().name == "Ivy"
    assert code(visit(parlour, code=save.codes["office's first code"], key="key-Ned")) == save.codes["office"]


def test_the_daily_card_goes_on_and_unseals_its_moment(save):
    ivy, kim = (visit(save.parlour, code=save.codes["book club"], key=f"key-{one}") for one in ("Ivy", "Kim"))
    sealed = [
        one.source for _, one in contents(save.parlour.store)["moments"][_at(save, "book club")] if one.sealed
    ]
    assert (seen(ivy).turned, len(sealed)) == (9, 1)
    assert sealed[0] not in [one.source for one in kept(ivy) + kept(kim) if not one.sealed]
    for number in (10, 11):
        wake_at(save.parlour, save.parlour.clock.date() + DAY)
        moves = list(iter(lambda: do_task(kim), None))
        assert [move.number for move in moves if move.kind == "answer"] == [number]
    assert sealed[0] in [one.source for one in kept(kim) if not one.sealed]


def _at(save, name):
    return sorted(save.parlour.store.codes()).index(save.codes[name])


def test_the_scrapbook_the_veto_and_the_draft_are_there_and_the_room_plays_again(save):
    club = save.codes["book club"]
    ivy, _, kim, _ = links = [
        visit(save.parlour, code=club, key=f"key-{one}") for one in ("Ivy", "Jan", "Kim", "Lou")
    ]
    assert [result.kind for _, result in book(ivy).results(0, 9)] == ["week", "profiler", "caractere"]
    assert book(visit(save.parlour, code=save.codes["office"], key="key-Ned")).cover().never_kept == ("s2",)
    assert "It&#39;s the hat" in album.album(save.parlour.store, ivy.client.live.room)
    assert room(kim).vetoes == {"ego1": True}
    assert kim.drafts()[1] == {"s3:card:ego": ["A book is lent to you. You", "read it"]}
    play(save.parlour, start(links, rounds="3"))
    assert len(book(ivy).results(0, 9)) == 4


def test_posts_still_wait_in_their_order(save):
    store, club, lines = save.parlour.store, save.codes["book club"], []
    assert [(code, post.trouble) for code, post in outbox.failures(store)] == [(club, "unreachable")]
    while due := outbox.next_due(store, club, save.date + 3600):
        number, _, post = due
        assert post.address == f"{CHAT}/book-club"
        lines.append(post.lines)
        outbox.delete(store, club, number)
    assert (len(lines), lines[-2:]) == (10, [("Come and play",), ("Jan won",)])


def test_reports_bans_and_knocks_still_hold(save):
    parlour, office = save.parlour, save.codes["office"]
    made = [
        (one.complaint.kind, one.complaint.text, bool(one.closed))
        for one in reports.kept(parlour.store, save.date)
    ]
    assert made == [
        ("name", "Rex", True),
        ("line", "You are all dull", False),
        ("card", "Who is the worst?", False),
    ]
    for banned in (visit(parlour, key="key-Rex"), visit(parlour, address="203.0.113.9")):
        assert stage(banned) == "closed" and notice(banned).startswith("closed.banned")
    host, oli = (visit(parlour, code=office, key=f"key-{name}") for name in ("Max", "Oli"))
    (knock,) = host.update().knocks
    do(host, Verb.UNLOCK)
    host.answer_knock(knock.number, let_in=True)
    assert "Tam" in [member.name for member in room(host).members]
    oli.review_knock(1, undo=True)
    assert len(host.client.live.room.member(seat(oli)).keys) == 1
    parlour.clock.set_forward += 31 * DAY
    finish(finish_erasures(parlour.hub.rooms, parlour.clock.date()))
    assert host.client.live.room.member("s4").name == ""
