"""Arbitrary commands, moves, connections and time, from fixed seeds."""

from contextlib import suppress
from random import Random

import pytest

from decks.library import load_library
from engine.actions import Answer, Refusal
from engine.bots import random_answer
from engine.cards import KINDS
from engine.games import GAMES
from engine.room import devices, hosting, members, rights, roles
from engine.room.commands import Command, Verb, WriteCard
from engine.room.view import Views
from tests.engine.room.driver import BOARDS, NAMES, Table

STEPS = 300
DRASTIC = {
    Verb.END,
    Verb.LEAVE,
    Verb.REMOVE,
    Verb.KEEP_OUT,
    Verb.WATCH,
    Verb.PAUSE,
    Verb.LOCK,
}


def command(table, chance, seat):
    room = table.room
    verbs = [verb for verb in Verb if verb in rights.allowed(room, seat, table.now) or chance.random() < 0.05]
    verbs = verbs or [Verb.LEAVE]
    verb = chance.choices(verbs, [1 if verb in DRASTIC else 4 for verb in verbs])[0]
    name, value = chance.choice((*NAMES[:9], "", table.decks[0].id)), ""
    if verb is Verb.SET and (options := hosting.settings_of(room)):
        option = chance.choice(options)
        name, value = option.name, chance.choice((*option.values, "nonsense"))
    cards = tuple(WriteCard(chance.choice(KINDS), f"card {number}") for number in range(chance.randrange(3)))
    if verb in (Verb.EDIT_CARD, Verb.REMOVE_CARD) and room.memory.own_cards:
        name = chance.choice(room.memory.own_cards).card.id
    if verb in (Verb.LEAVE_OUT, Verb.PUT_BACK):
        name = chance.choice(table.decks[0].cards).id
    whom = chance.choice([member.id for member in room.members] + ["", "s999"])
    table.send(seat, Command(verb, whom, name, value, cards))


def move_to_own_device(table, seat):
    table.settle(devices.connect(devices.move_out(table.room, seat), seat, table.date))


def move(table, chance):
    room = table.room
    seats = [one.id for one in room.current if one.online or one.bot] if room.playing else []
    asked = [(seat, prompt) for seat in seats for prompt in room.game.prompts(table.state, seat)]
    if asked:
        seat, prompt = chance.choices(asked, [8 if prompt.needed else 1 for _, prompt in asked])[0]
        table.send(seat, random_answer(prompt, chance) if chance.random() < 0.97 else Answer(prompt.id, ()))


def anything(table, chance):
    room = table.room
    anyone = chance.choice(room.members).id
    online = chance.choice([one.id for one in room.members if one.online] or [anyone])
    person = chance.choice([one.id for one in room.members if not one.bot])
    weighted = [
        (55 if room.playing and not room.stopped else 3, lambda: move(table, chance)),
        (10, lambda: command(table, chance, roles.controller(room))),
        (8, lambda: command(table, chance, online)),
        (8, lambda: table.connect(devices.owner_of(room, person))),
        (2, lambda: table.drop(online)),
        (1, lambda: table.arrive(chance.choice(NAMES))),
        (1, lambda: table.send(online, WriteCard(chance.choice(KINDS), f"Card {chance.randrange(9)}"))),
        (2, lambda: table.do(online, Verb.ADD_PLAYER, name=chance.choice(NAMES))),
        (0.5, lambda: move_to_own_device(table, person)),
        (0.2, lambda: table.settle(members.erase(room, person))),
        (0.2, lambda: table.restart(chance.uniform(0, 100))),
    ]
    weights, actions = zip(*weighted, strict=True)
    chance.choices(actions, weights)[0]()


def check_no_secret(view):
    game = view.game
    assert view.prompts == ()
    if view.game_name == "profiler":
        assert game.phase == "debrief" or not game.round or game.round.target is None
    elif game.phase == "team_asking":
        assert not (game.team.sheet or game.team.answers or game.team.guesses or game.question.answers)
    elif game.question and game.question.last_test:
        assert set(game.question.guesses) <= set(game.question.revealed)
        assert view.one_table or set(game.question.answers) <= set(game.question.revealed)
    elif game.question and game.phase in ("asking", "showing"):
        assert not game.question.answers
        assert game.in_turn or game.phase == "showing" or not game.question.guesses


def check(table, everyone):
    room = table.room
    if any(one.here for one in room.members):
        assert room.member(room.host) in room.current
        assert room.member(table.view(None).controller).here or room.host_back_by is not None
    for guest in (member for member in room.current if member.device):
        owner = room.member(guest.device)
        assert not (owner.device or owner.removed or guest.keys)
        assert len({room.member(seat).online for seat in devices.seats(room, guest.id)}) == 1
    if room.playing:
        check_no_secret(table.view(None))
        ring = table.state.ring
        assert ring.order == tuple(one.id for one in room.members if one.id in ring.order)
        assert set(ring.seats) - set(ring.available) == table.away & set(ring.seats)
        assert room.stopped or room.match.awaited or table.view(room.host).timer
    for member in room.members if everyone else ():
        view = table.view(member.id)
        assert view.you == member.id
        if room.playing and not room.seated(member.id):
            check_no_secret(view)


def check_short_cuts(table, before):
    """Views that build on earlier ones, and rights that skip some rules, come to the same."""
    room, views = table.room, Views(table.room, table.world, before)
    for member in (room.members[0], room.members[-1]):
        assert views.of(member.id) == table.view(member.id)
        asker = rights.Asker(room, member.id, table.now)
        assert member.gone or asker.allowed == {verb for verb in Verb if rights.RULES[verb].right(asker)}
    return views


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 18))]
)
def test_whatever_happens_a_room_only_ever_refuses(seed):
    chance = Random(seed)
    table = Table(
        (4, 5, 20, 9, 2, 6, 13, 3, 22)[seed % 9],
        decks=load_library(None).decks,
        boards={} if seed % 4 == 1 else BOARDS,
        local=seed % 6 >= 5 or seed == 0,
        seed=seed,
        game=("profiler", "caractere")[seed % 2],
        pace=("relaxed", "quick", "none")[seed % 3],
        stop_after=chance.choice(("never", "10")),
        **{option.name: chance.choice(option.values) for game in GAMES.values() for option in game.options},
    ).start()
    views = None
    for count in range(STEPS):
        with suppress(Refusal):
            anything(table, chance)
        # Time passing has nobody to refuse. It fails if the room keeps asking to be woken.
        table.wait(chance.choices((1, 20, 200), (30, 1, 1))[0] * chance.random())
        check(table, everyone=count % 7 == 0)
        views = check_short_cuts(table, views)
