"""Saves as earlier releases wrote them. If one fails, change the code or add a migration, never the save."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from engine.games import GAMES
from engine.room.commands import Verb
from engine.room.settings import COMPANY, PACE, STOP_AFTER, TONE
from server.store import snapshot
from server.store.database import SERVER_DATABASE
from tests.saves import generate
from tests.saves.generate import Saves, of_the_present_format
from tests.saves.released import SAVES, checksum, released
from tests.server.daily.days import do_task
from tests.server.scrapbook.book import book, kept
from tests.server.sessions.evening import do, local_table, play, refused, room, start, visit

FILES = sorted(SAVES.glob("format-*/*.sql"))


QUICK = ("profiler-voting", "caractere-asking", "local-profiler-rating", "guest-caractere-asking", "lobby")


def label(path):
    return f"{path.parent.name}/{path.stem}"


def mostly_slow(paths):
    return [pytest.param(path, marks=() if path.stem in QUICK else pytest.mark.slow) for path in paths]


@pytest.fixture
def load(tmp_path, open_hub):
    def load(path):
        (tmp_path / "data").mkdir()
        with closing(sqlite3.connect(tmp_path / "data" / SERVER_DATABASE)) as db:
            db.execute("PRAGMA synchronous = OFF")
            db.executescript(path.read_text("utf-8"))
        parlour = open_hub()
        (summary,) = parlour.store.summaries()
        parlour.clock.time = summary.visited + 30
        return parlour, summary

    return load


def come_back(parlour, summary):
    keys = [parlour.store.devices_of(person)[0].key for person in summary.keys]
    if keys != ["local"]:
        return [visit(parlour, key=key) for key in keys]
    table = local_table(parlour)
    table.join(summary.code)
    return [table]


def within(old, new):
    """Fields may have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_the_present_format_has_a_save_from_every_phase_and_with_every_field_set():
    saves = Saves()
    assert not saves.missing | saves.unset, "add a scene if need be, and run python -m tests.saves.generate"


@pytest.mark.parametrize("folder", released())
def test_released_saves_are_as_they_were_and_are_never_written_again(folder):
    with pytest.raises(SystemExit, match=f"{folder} is released"):
        generate.main([folder])
    assert checksum(SAVES / folder) == released()[folder]


def test_every_option_has_a_save_for_each_value_but_its_default():
    saved = "".join(path.read_text("utf-8") for path in of_the_present_format() if path.suffix == ".sql")
    options = (
        PACE,
        TONE,
        COMPANY,
        STOP_AFTER,
        *(option for game in GAMES.values() for option in game.options),
    )
    pairs = (
        f'"{option.name}":"{value}"'
        for option in options
        for value in option.values
        if value != option.default
    )
    assert [pair for pair in pairs if pair not in saved] == [], "add a variant"


@pytest.mark.parametrize("path", mostly_slow(path for path in FILES if "-" in path.stem), ids=label)
def test_a_saved_game_resumes_where_it_was_and_plays_to_the_end(load, path):
    parlour, summary = load(path)
    links = come_back(parlour, summary)
    view = room(links[0])
    assert [view.game_name, view.game.phase] == path.stem.split("-")[-2:]
    if view.too_few_players:
        do(links[0], Verb.FILL)
    if view.paused:
        do(links[0], Verb.RESUME)
    play(parlour, links)
    games = {game: record.games for game, record in room(links[0]).history.items()}
    assert games == ({} if path.stem.startswith("practice") else {view.game_name: 1})


def test_a_first_release_game_of_profiler_gains_an_id_and_seats_and_keeps_its_length_and_track(load):
    parlour, summary = load(SAVES / "format-1" / "profiler-dealing.sql")
    links = come_back(parlour, summary)
    view = room(links[0])
    assert (view.max_seats, view.game.rounds, view.game_id) == (20, 5, f"{summary.code}0")
    play(parlour, links)
    assert list(room(links[0]).history["profiler"].scores) == ["classic"]


@pytest.mark.parametrize("path", mostly_slow(FILES), ids=label)
def test_nothing_in_a_save_is_dropped_on_loading(load, path):
    """Only a migration may drop a field."""
    parlour, summary = load(path)
    loaded = parlour.store.read(summary.code)
    for table, part in (("rooms", "room"), ("rooms", "game"), ("memories", "memory"), ("packs", "pack")):
        for (text,) in parlour.store._db.execute(f"SELECT {part} FROM {table} WHERE {part} NOT NULL"):
            assert within(json.loads(text), json.loads(getattr(snapshot, f"dump_{part}")(loaded)))


@pytest.mark.parametrize("path", [path for path in FILES if path.stem == "lobby"], ids=label)
def test_a_saved_lobby_keeps_its_people_history_and_cards_and_plays_again(load, path):
    parlour, summary = load(path)
    links = come_back(parlour, summary)
    ana = links[0].update()
    assert (ana.name, ana.preferences) == ("Ana", {"language": "fr"})
    assert [member.name for member in ana.room.members if not member.bot] == ["Ana", "Bo", "Di", "Zoë"]
    assert {game: one.games for game, one in ana.room.history.items()} == {"profiler": 1, "caractere": 1}
    assert [one.card.kind for one in ana.room.own_cards] == ["ego", "duo"]
    # Format 1 kept only totals, with no dates.
    earlier, results = (ana.room.history, 0) if path.parent.name == "format-1" else ({}, 2)
    with refused("kept_out"):
        visit(parlour, "Pest").join(summary.code)
    play(parlour, start(links))
    assert room(links[0]).history["profiler"].games == 2
    assert (book(links[0]).cover().earlier, len(book(links[0]).results(0, 9))) == (earlier, results + 1)


@pytest.mark.parametrize("path", [path for path in FILES if path.stem == "between_games"], ids=label)
def test_a_saved_room_keeps_its_scrapbook_veto_daily_cards_devices_and_knock(load, path):
    parlour, summary = load(path)
    ana, cy = visit(parlour, key="key-Ana"), visit(parlour, key="key-Cy")
    bo = visit(parlour, key="cookie:Bo", tab="2")
    assert ([moment.subject for moment in kept(cy)], len(book(cy).results(0, 9))) == ([room(ana).you], 1)
    assert list(room(cy).vetoes) == ["ego1"]
    assert sorted(device.kind for device in bo.devices()) == ["browser", "ssh"]
    # Both have answered the first card, but only Ana the second.
    for link, unanswered in ((ana, []), (bo, [2])):
        moves = list(iter(partial(do_task, link), None))
        assert [move.number for move in moves if move.kind == "answer"] == unanswered
    assert [move.subject for move in moves if move.kind == "guess" and move.number == 2] == [room(ana).you]
    (knock,) = ana.update().knocks
    ana.answer_knock(knock.number, let_in=True)
    assert room(visit(parlour, code=summary.code, key="key-new-laptop")).you == "s4"
