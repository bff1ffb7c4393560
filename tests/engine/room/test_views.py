"""The public view, and many seats' views from one piece of work."""

from dataclasses import replace

from engine.games import GAMES
from engine.room.commands import Verb, WriteCard
from engine.room.view import Views
from tests.engine.room.driver import ANA, BO, Table
from tests.engine.room.play import profiler


def test_the_public_view_has_no_seat_right_prompt_or_secret():
    view = profiler("rating").view(None)
    assert (view.you, view.may, view.may_speak, view.prompts) == ("", frozenset(), False, ())
    assert (view.game.round.target, view.seconds_left) == (None, 180)
    assert not any(member.removable for member in view.members)


def test_the_public_view_counts_the_rooms_cards_but_shows_none():
    table = Table()
    table.send(ANA, WriteCard("phrases", "A surprise"))
    assert table.view(None).own_card_count == 1
    assert "A surprise" not in repr(table.view(None))


def test_a_games_public_part_is_worked_out_once_for_the_whole_table(monkeypatch):
    table, game, asked = profiler("voting", 20), GAMES["profiler"], []

    def counting(state, seat):
        asked.append(seat)
        return game.view(state, seat)

    monkeypatch.setitem(GAMES, "profiler", replace(game, view=counting))
    views = Views(table.room, table.world)
    seen = {seat: views.of(seat).game for seat in table.state.ring.seats}
    assert asked == [None]
    assert seen == {seat: game.view(table.state, seat) for seat in seen}


def test_views_read_later_have_the_time_and_rights_of_then():
    table = profiler()
    views = Views(table.room, table.world)
    table.wait(60)
    assert Verb.SKIP not in views.of(ANA).may
    for seat in (ANA, BO, None):
        assert views.of(seat, table.now) == table.view(seat)
    assert Verb.SKIP in table.may(ANA)
