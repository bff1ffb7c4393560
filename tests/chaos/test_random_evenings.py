"""People press anything in all three media at once. Nothing may raise, leak a secret or leave a room stuck.

For more: EVENINGS=100-300 pytest tests/chaos -k any_evening. A seed replays its evening.
"""

import logging
import os

import pytest

from engine.room import clocks
from engine.room.view import Views
from server.rooms.bots import Bots
from server.sessions.device import Device
from server.sessions.updates import Updates
from tests.chaos.evening import Evening, Stuck
from tests.chaos.finishing import finish_every_game, hurry_on
from tests.chaos.gathering import ask, gather, start_a_game
from tests.chaos.leaks import Leak
from tests.chaos.media import Browser, Lines, Screen
from tests.chaos.running_wild import run_wild
from tui.pages import menu
from tui.plain import Plain

FIRST, _, LAST = os.environ.get("EVENINGS", "").partition("-")


async def play_through(evening, stretches, steps):
    await gather(evening)
    await run_wild(evening, steps * 2, evening.chance.choice((0.3, 1)))
    for _ in range(stretches):
        await start_a_game(evening)
        await hurry_on(evening)
        await run_wild(evening, steps, evening.chance.choice((0.2, 0.5, 0.9)))
    await finish_every_game(evening)


@pytest.fixture
def play(tmp_path, caplog):
    async def play(seed, stretches, steps, **setting):
        evening = Evening(tmp_path, seed, **setting)
        try:
            await play_through(evening, stretches, steps)
        finally:
            print(*evening.diary, sep="\n")
            await evening.close()
        # The hub keeps going after a fault of its own, and only logs it.
        faults = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
        assert not faults, f"logged: {faults[0]}"
        return evening.seen

    return play


@pytest.mark.parametrize(
    ("seed", "setting"),
    [
        (1, {"size": 2, "game": "caractere", "local": False}),
        (2, {"size": 5, "game": "caractere", "local": False}),
        (3, {"size": 9, "game": "profiler", "local": False}),
        (4, {"size": 4, "local": True}),
    ],
)
async def test_a_short_evening(play, seed, setting):
    seen = await play(seed, 4, 40, **setting)
    assert {"page", "choice", "secret", "mishap"} <= {group for group, *_ in seen}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1) if FIRST else range(8))
async def test_any_evening(play, seed):
    await play(seed, 12, 50)


# Each check must be able to fail.


async def test_a_page_that_raises_is_noticed(play, monkeypatch):
    monkeypatch.setattr(menu, "_ICONS", {})
    with pytest.raises(KeyError):
        await play(1, 4, 40, size=3, local=False)


async def test_a_fault_that_the_hub_only_logs_is_noticed(tmp_path, play, monkeypatch):
    def follow_and_fail(bots, room, play):
        follow(bots, room, play)
        raise ValueError

    follow = Bots.follow
    monkeypatch.setattr(Bots, "follow", follow_and_fail)
    with pytest.raises(AssertionError, match="logged: a room's timer or bot failed"):
        await play(1, 0, 0, size=2, local=False)


async def at_the_table(folder, medium, *, local=False):
    """The start of a game of Profiler, with no mishaps."""
    evening = Evening(folder, 1, size=3, local=local, game="profiler", medium=medium)
    try:
        await gather(evening)
        await start_a_game(evening)
        await run_wild(evening, 60, wildness=0)
    finally:
        await evening.close()


@pytest.mark.parametrize("medium", [Screen, Lines, Browser])
async def test_a_target_that_shows_at_another_seat_is_noticed(tmp_path, monkeypatch, medium):
    def profilers_view(seat, match, public):
        return match.game.view(match.state, match.state.profiler)

    monkeypatch.setattr("engine.room.view._game_of", profilers_view)
    with pytest.raises(Leak, match="the target shows"):
        await at_the_table(tmp_path, medium)


async def test_a_target_that_shows_on_the_shared_screen_is_noticed(tmp_path, monkeypatch):
    def of(views, seat, *arguments, **options):
        view, match = honest(views, seat, *arguments, **options), views.room.match
        return (
            view
            if seat or not match
            else view._replace(game=match.game.view(match.state, match.state.profiler))
        )

    honest = Views.of
    monkeypatch.setattr(Views, "of", of)
    with pytest.raises(Leak, match="the target shows"):
        await at_the_table(tmp_path, Browser)


async def test_a_curtain_that_lifts_by_itself_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(Device, "_is_lifted", lambda *_: True)
    with pytest.raises(Leak, match="the target shows"):
        await at_the_table(tmp_path, Screen, local=True)


async def test_a_shared_terminal_that_is_not_wiped_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(Plain, "_hide_secret", lambda _: False)
    with pytest.raises(Leak, match="still on the terminal"):
        await at_the_table(tmp_path, Lines, local=True)


@pytest.fixture
async def in_the_lobby(tmp_path):
    evening = Evening(tmp_path, 1, size=3, local=False, medium=Browser)
    await gather(evening)
    yield evening
    await evening.close()


async def test_a_rejoin_code_that_shows_at_another_seat_is_noticed(in_the_lobby):
    host, guest, *_ = in_the_lobby.inside(in_the_lobby.code)
    in_the_lobby.look(host)
    await host.connection.link.say(host.rejoin_code)
    with pytest.raises(Leak, match="rejoin code"):
        in_the_lobby.look(guest)


async def test_a_hidden_code_that_shows_on_the_shared_screen_is_noticed(in_the_lobby, monkeypatch):
    television = in_the_lobby.people[-1]
    await ask(in_the_lobby, television, "menu", "hide_code")
    in_the_lobby.look(television)
    monkeypatch.setattr(Updates, "_public_view", lambda _, views: views.of(None))
    television.connection.flow.stale()
    with pytest.raises(Leak, match="hidden code"):
        in_the_lobby.look(television)


async def test_a_half_typed_secret_left_for_the_next_person_is_noticed(in_the_lobby):
    host = in_the_lobby.people[0]
    await ask(in_the_lobby, host, "add_player")
    host.connection.glance()
    in_the_lobby.start(host, host.connection.write("zq123456"))
    await in_the_lobby.come_to_rest()
    host.drafts = {"zq123456": "s1"}
    with pytest.raises(Leak, match="half-typed"):
        in_the_lobby.look(host)


async def test_a_room_whose_clock_never_wakes_is_noticed(play, monkeypatch):
    monkeypatch.setattr(clocks, "next_wake", lambda *_: None)
    with pytest.raises(Stuck, match="waits for"):
        await play(1, 1, 0, size=4, local=False, game="profiler")
