"""Several people at one device, and the curtain over their secrets."""

from dataclasses import replace

import pytest

from engine.actions import Answer
from engine.room.commands import Command, Verb
from engine.state import GameState
from tests.server.sessions.evening import (
    answer,
    code,
    do,
    gather,
    local_table,
    notice,
    play,
    refused,
    room,
    seat,
    stage,
    start,
    step,
    visit,
)


def couple(parlour, others=1, keyed=True):
    """Ana's laptop, which she shares with Jo, and then the others' own."""
    links = gather(parlour, 1 + others, keyed=keyed)
    do(links[0], Verb.ADD_PLAYER, name="Jo")
    return links


def table(parlour):
    link = local_table(parlour)
    link.give_name("Ana")
    link.new_room("en")
    do(link, Verb.ADD_PLAYER, name="Jo")
    return [link]


DEVICES = {"remote": couple, "local": table}


def held(link):
    return [room(link).names[one.seat] for one in link.update().held]


def you(link):
    return room(link).names[seat(link)]


def online(link):
    return sorted(member.name for member in room(link).members if member.online)


def to_the_curtain(links):
    for link in start(links):
        answer(link, "ready")
    assert links[0].update().curtain
    return links


def to_the_vote(parlour):
    """Bo has profiled, so both Ana and Jo guess."""
    laptop, bo = couple(parlour)
    do(laptop, Verb.FIRST, seat(bo))
    do(laptop, Verb.START)
    for link in (laptop, bo):
        answer(link, "ready")
    answer(bo, "rate")
    return laptop, bo


@pytest.mark.parametrize("device", DEVICES)
def test_a_secret_shows_only_while_its_curtain_is_up(parlour, device):
    laptop, *_ = to_the_curtain(DEVICES[device](parlour))
    assert (laptop.update().curtain, room(laptop).game.round.target) == (seat(laptop), None)
    laptop.lift_curtain()
    assert laptop.update().curtain is None and room(laptop).game.round.target
    answer(laptop, "rate")
    assert (you(laptop), room(laptop).game.round.target) == ("Jo", None)
    with refused("too_late"):
        laptop.lift_curtain()


@pytest.mark.parametrize("device", DEVICES)
def test_an_answer_from_behind_the_curtain_is_refused(parlour, device):
    laptop, *_ = to_the_curtain(DEVICES[device](parlour))
    (prompt,) = room(laptop).prompts
    for whose in (None, seat(laptop)):
        with refused("too_late"):
            laptop.send(Answer(prompt.id, ("1", "2")), whose)
    laptop.lift_curtain()
    laptop.send(Answer(prompt.id, ("1", "2")))


@pytest.mark.parametrize("device", DEVICES)
def test_the_curtain_is_down_in_the_next_game_even_if_a_prompts_id_repeats(parlour, device, monkeypatch):
    ask = GameState.ask
    monkeypatch.setattr(GameState, "ask", lambda *given, **more: ask(*given, **more)._replace(id=given[1]))
    links = to_the_curtain(DEVICES[device](parlour))
    laptop, first = links[0], room(links[0]).prompts
    laptop.lift_curtain()
    do(next(link for link in links if Verb.END in room(link).may), Verb.END)
    do(laptop, Verb.CLOSE)
    to_the_curtain(links)
    assert [prompt.id for prompt in room(laptop).prompts] == [prompt.id for prompt in first]
    assert room(laptop).game.round.target is None


def test_the_curtain_is_down_again_after_a_dropped_connection(parlour):
    laptop, _ = to_the_curtain(couple(parlour))
    laptop.lift_curtain()
    laptop.close()
    back = visit(parlour, key="key-Ana")
    assert back.update().curtain and room(back).game.round.target is None


@pytest.mark.parametrize("game", ["profiler", "caractere"])
def test_a_whole_game_shows_the_public_view_but_for_one_hand_over_for_each_secret(parlour, game):
    links = start(couple(parlour, others=2), game)
    laptop, screen = links[0], visit(parlour, code=code(links[0]), screen=True)
    curtains, secrets = [], set()
    while room(laptop).stage == "playing":
        shown = laptop.update()
        secret = next((prompt.id for prompt in shown.room.prompts if prompt.secret), None)
        if shown.curtain:
            curtains.append((shown.curtain, secret))
        if secret and not shown.curtain:
            secrets.add((shown.room.you, secret))
        else:
            assert shown.room.game == room(screen).game
        step(parlour, links)
    assert sorted(curtains) == sorted(secrets) and len({seat for seat, _ in secrets}) == 2


def test_one_ready_and_one_continue_speak_for_the_whole_device(parlour):
    laptop, bo = links = start(couple(parlour))
    answer(laptop, "ready")
    assert room(bo).awaited == (seat(bo),)
    play(parlour, links, lambda view: any(prompt.kind == "continue" for prompt in view.prompts))
    answer(laptop, "continue")
    assert room(bo).awaited == (seat(bo),)


def test_each_votes_in_turn_with_no_curtain_and_can_change_their_own_vote(parlour):
    laptop, _ = to_the_vote(parlour)
    first = seat(laptop)
    answer(laptop, "vote", "1")
    second = seat(laptop)
    assert second != first and laptop.update().curtain is None
    assert [one.may_answer for one in laptop.update().held] == [True, True]
    laptop.pass_to(first)
    answer(laptop, "vote", "2")
    assert seat(laptop) == second
    answer(laptop, "vote", "3")
    assert laptop.client.live.room.match.state.phase.votes == {first: 2, second: 3}


def test_a_device_acts_for_nobody_else(parlour):
    laptop, bo = to_the_vote(parlour)
    theirs = laptop.update().held[1].seat
    requests = (
        lambda: bo.send(Answer(room(laptop).prompts[0].id, ("1",)), theirs),
        lambda: bo.send(Command(Verb.LEAVE), theirs),
        lambda: bo.say("it is 3", theirs),
        lambda: bo.new_rejoin_code(theirs),
    )
    for request in requests:
        with refused("not_allowed"):
            request()
    with refused("too_late"):
        bo.pass_to(theirs)


def test_the_hosts_controls_stay_at_hand_while_a_guest_is_answering(parlour):
    laptop, bo = to_the_vote(parlour)
    laptop.pass_to(laptop.update().held[1].seat)
    assert you(laptop) == "Jo" and Verb.PAUSE in room(laptop).may
    do(laptop, Verb.PAUSE)
    assert room(bo).paused


def test_a_silent_profiler_does_not_silence_their_partner(parlour):
    laptop, bo = to_the_curtain(couple(parlour))
    ana, jo = laptop.update().held
    assert (ana.may_speak, jo.may_speak) == (False, True)
    with refused("silenced.profiler"):
        laptop.say("it is 3", ana.seat)
    laptop.say("good luck")
    laptop.react("wow")
    assert (bo.update().chat[-1].seat, len(bo.update().bursts)) == (jo.seat, 1)


def test_a_silent_profiler_is_not_offered_to_type_in_front_of_their_partner(parlour):
    laptop, _ = to_the_curtain(couple(parlour))
    laptop.lift_curtain()
    answer(laptop, "rate")
    answer(laptop, "vote")
    assert you(laptop) == "Jo" and [one.may_answer for one in laptop.update().held] == [False, True]


async def silence():
    return False


@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize("old_line", ["closed", "half open"])
def test_they_drop_and_return_together(parlour, keyed, old_line):
    laptop, bo = couple(parlour, keyed=keyed)
    own_code = laptop.update().held[0].rejoin_code
    if old_line == "closed":
        laptop.close()
        assert online(bo) == ["Bo"]
    else:
        laptop.client.visitor = replace(laptop.client.visitor, answers=silence)
    back = visit(parlour, key="key-Ana") if keyed else visit(parlour, own_code)
    if stage(back) == "duplicate":
        back.resolve_duplicate(move_here=True)
    assert (held(back), online(bo), stage(laptop)) == (["Ana", "Jo"], ["Ana", "Bo", "Jo"], "closed")


@pytest.mark.parametrize(("moves", "stays"), [("Ana", "Jo"), ("Jo", "Ana")])
@pytest.mark.parametrize("by", ["code", "knock"])
def test_either_moves_to_a_device_of_their_own_and_each_key_then_leads_to_one_seat(
    open_hub, moves, stays, by
):
    parlour = open_hub()
    laptop, bo = start(couple(parlour))
    if by == "code":
        phone = visit(parlour, laptop.update().held[moves == "Jo"].rejoin_code, key="phone")
    else:
        phone = visit(parlour, moves, code(bo), key="phone")
        phone.knock()
        laptop.answer_knock(laptop.update().knocks[0].number, let_in=True)
    assert (held(phone), held(laptop), online(bo)) == ([moves], [stays], ["Ana", "Bo", "Jo"])
    parlour = open_hub()
    assert [held(visit(parlour, key=key)) for key in ("phone", "key-Ana")] == [[moves], [stays]]


def test_a_keyless_laptop_comes_back_to_its_own_seat_after_its_guest_has_moved(parlour):
    laptop, bo = couple(parlour, keyed=False)
    guests_code = laptop.update().held[1].rejoin_code
    laptop.go_home()
    phone = visit(parlour, guests_code, key="phone")
    laptop.join(code(bo))
    assert (held(laptop), held(phone)) == (["Ana"], ["Jo"])


def test_one_of_them_leaves_or_both_do(parlour):
    laptop, bo = couple(parlour)
    do(laptop, Verb.ADD_PLAYER, name="Kim")
    laptop.send(Command(Verb.LEAVE), laptop.update().held[0].seat)
    assert held(laptop) == ["Jo", "Kim"]
    do(laptop, Verb.LEAVE)
    assert (stage(laptop), notice(laptop), online(bo)) == ("home", None, ["Bo"])


def test_the_curtain_falls_when_play_stops_since_everyone_looks_up_to_see_why(parlour):
    laptop, bo = to_the_curtain(couple(parlour))
    laptop.lift_curtain()
    assert room(laptop).game.round.target
    do(bo, Verb.PAUSE)
    assert room(laptop).game.round.target is None
    do(bo, Verb.RESUME)
    assert room(laptop).game.round.target is None and laptop.update().curtain == seat(laptop)
