"""Each check of the random evenings must be able to fail."""

from dataclasses import replace

import pytest

from engine.daily import view as daily_view
from engine.room import claims, clocks
from engine.room.view import Views
from server.rooms.bots import Bots
from server.sessions import playing
from server.sessions.client import Client
from server.sessions.device import Device
from server.sessions.links import Links
from server.sessions.updates import Updates
from tests.chaos import scrapbook_stories, stories
from tests.chaos.cut_off import CutOff, StillIn
from tests.chaos.evening import Evening, Stuck
from tests.chaos.gathering import ask, gather, let_in, start_a_game, write
from tests.chaos.leaks import Leak
from tests.chaos.media import Browser, Lines, Screen
from tests.chaos.running_wild import run_wild
from tui.pages import menu
from tui.pages.cards import leaving_out
from tui.plain import Plain


async def test_a_page_that_raises_is_noticed(play, monkeypatch):
    monkeypatch.setattr(menu, "with_icons", lambda choices: {}["icon"])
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
        for _ in range(30):
            await run_wild(evening, 2, wildness=0)
            for person in [one for one in evening.people if one.connection]:
                evening.look(person)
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
    # What a test has broken would be noticed again on the way out.
    evening.cut_off = CutOff()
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


async def with_a_second_device(evening):
    """Their first device is at home."""
    owner = next(one for one in evening.inside(evening.code) if len(one.connection.link.client.seats) == 1)
    phone = await stories.link_a_device(evening, owner, "mine")
    await stories.go_home(evening, owner)
    return owner, phone


async def sign_out_the_other(evening, person):
    (other,) = (one for one in person.connection.link.devices() if not one.this)
    await ask(evening, person, "profile", "devices", f"device:{other.id}", "yes")


async def test_a_signed_out_device_that_stays_connected_is_noticed(in_the_lobby, monkeypatch):
    owner, phone = await with_a_second_device(in_the_lobby)
    await let_in(in_the_lobby, phone, in_the_lobby.code)
    with monkeypatch.context() as patch, pytest.raises(StillIn, match="still opens"):
        patch.setattr(Client, "close", lambda *_: None)
        await sign_out_the_other(in_the_lobby, owner)


async def test_a_signed_out_device_that_gets_back_in_after_a_restart_is_noticed(in_the_lobby, monkeypatch):
    owner, phone = await with_a_second_device(in_the_lobby)
    monkeypatch.setattr(in_the_lobby.hub.store, "delete_device", lambda _: None)
    await sign_out_the_other(in_the_lobby, owner)
    await in_the_lobby.restart(crash=False)
    with pytest.raises(StillIn, match="still opens"):
        await let_in(in_the_lobby, phone, in_the_lobby.code)


async def test_a_person_who_outlasts_being_erased_is_noticed(in_the_lobby, monkeypatch):
    owner, _ = await with_a_second_device(in_the_lobby)
    monkeypatch.setattr(in_the_lobby.hub.store, "delete_person", lambda _: None)
    with pytest.raises(StillIn, match="still stored"):
        await ask(in_the_lobby, owner, "profile", "erase", "yes")


@pytest.mark.parametrize(
    ("owner", "name", "broken", "noticed"),
    [(claims, "undo", claims.withdraw, "still opens"), (Links, "cancel_into", lambda *_: None, "outlasts")],
)
async def test_a_knock_that_is_not_wholly_undone_is_noticed(
    in_the_lobby, monkeypatch, owner, name, broken, noticed
):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(StillIn, match=noticed):
        await stories.knock_and_be_shut_out(in_the_lobby, in_the_lobby.people[0], undo=True)


async def test_a_daily_answer_that_shows_before_it_is_guessed_is_noticed(in_the_lobby, monkeypatch):
    def hinting(daily, seat, offered):
        task = honest(daily, seat, offered)
        if not (task and task.subject):
            return task
        reply = daily.today.replies[task.subject]
        return task._replace(choices=(str(reply.target),) if reply.target else reply.values)

    honest = daily_view._task
    monkeypatch.setattr(daily_view, "_task", hinting)
    with pytest.raises(Leak, match="the daily answer shows"):
        await scrapbook_stories.play_the_daily_card(in_the_lobby, None)


async def test_a_page_that_tells_who_left_a_card_out_is_noticed(in_the_lobby, monkeypatch):
    def telling(flow, room, card):
        vetoes = flow.link.client.live.room.memory.vetoes
        return replace(honest(flow, room, card), label=str([veto.by for veto in vetoes]))

    host, guest, *_ = in_the_lobby.inside(in_the_lobby.code)
    await ask(in_the_lobby, guest, "cards", "card")
    await ask(in_the_lobby, host, "cards")
    in_the_lobby.look(host)
    honest = leaving_out.toggle
    monkeypatch.setattr(leaving_out, "toggle", telling)
    with pytest.raises(Leak, match="the veto's author shows"):
        in_the_lobby.look(host)


async def test_a_draft_that_reaches_another_seat_is_noticed(in_the_lobby, monkeypatch):
    def everyones(client):
        kept = client.live.room.memory.drafts.values()
        return {}, {key: list(values) for parts in kept for key, values in parts.items()}

    host, guest, *_ = in_the_lobby.inside(in_the_lobby.code)
    await ask(in_the_lobby, host, "cards", "write", "write:ego")
    await write(in_the_lobby, host, "Tea or toast?")
    monkeypatch.setattr(playing, "drafts", everyones)
    with pytest.raises(Leak, match="another seat's draft"):
        await let_in(in_the_lobby, guest, in_the_lobby.code)
