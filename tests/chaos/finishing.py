"""Everyone helps the game along, on a sound disk."""

from tests.chaos.evening import Stuck
from tests.chaos.gathering import ask, let_in
from tests.chaos.media import Screen

_STANDSTILL_STEPS, _STANDSTILL_SECONDS = 200, 900
_LONGEST_GAME, _LONGEST_HURRY = 20_000, 300


async def hurry_on(evening):
    """To a phase that this evening has not yet run wild in."""
    evening.disk.failing = False
    await evening.come_to_rest()
    live, agreement = evening.hub.rooms.get(evening.code), evening.chance.choice((0.5, 0.9))
    for _ in range(_LONGEST_HURRY):
        if not (evening.inside(evening.code) and live.room.playing):
            return
        if (phase := live.room.match.state.phase.tag) not in evening.phases_met:
            evening.phases_met.add(phase)
            return
        await _move_on(evening, live, agreeing=evening.chance.random() < agreement)


async def play_until(evening, reached):
    live = evening.hub.rooms.get(evening.code)
    for _ in range(_LONGEST_HURRY):
        if not (evening.inside(evening.code) and live.room.playing) or reached(live.room):
            return
        await _move_on(evening, live)


async def finish_every_game(evening):
    """Whoever is there helps, and nobody ends a game early. If nobody is, those who were come back."""
    evening.disk.failing = False
    await evening.come_to_rest()
    evening.clock.advance(21)
    await evening.come_to_rest()
    for summary in evening.hub.store.summaries():
        if not summary.playing:
            continue
        for person in () if evening.inside(summary.code) else evening.people:
            if person.last_room == summary.code:
                await _bring_back(evening, person)
        if not evening.inside(summary.code) and not evening.local:
            await _come_back_by_key(evening, summary.code)
        if evening.inside(summary.code):
            await _finish(evening, evening.hub.rooms[summary.code])
        else:
            evening.seen["game", "deserted"] += 1


async def _bring_back(evening, person):
    if person.connection:
        evening.drop(person)
        await evening.come_to_rest()
    code = person.last_room
    await let_in(
        evening, person, person.rejoin_code if not person.key and code in person.rejoin_code else code
    )
    if evening.local:
        await ask(evening, person, f"room:{code}")


async def _come_back_by_key(evening, code):
    """Whatever has happened, a member's key still opens their room."""
    room = evening.hub.store.read(code)
    ways_in = [
        (member, device.key)
        for member in (room.current if room else ())
        for one in member.keys
        for device in evening.hub.store.devices_of(one)
    ]
    for keyed, key in ways_in[:1]:
        person = evening.new_person(len(evening.people) + 100, keyed.name)
        # Not in a browser, where their tab might still be lent to somebody else.
        person.key, person.medium = key, Screen
        evening.people.append(person)
        await let_in(evening, person, code)
        if not evening.inside(code):
            raise Stuck(f"{keyed.name} can't get back in: {person.connection.link.update().notice}")


async def _finish(evening, live):
    state, since_step, since = None, 0, 0
    for step in range(_LONGEST_GAME):
        room = live.room
        if not room.playing:
            evening.seen["game", "finished"] += 1
            return
        if room.match.state != state:
            state, since_step, since = room.match.state, step, evening.clock.now()
        elif step - since_step > _STANDSTILL_STEPS or evening.clock.now() - since > _STANDSTILL_SECONDS:
            break
        await _move_on(evening, live)
    pages = [(person.name, person.connection.page.id) for person in evening.inside(live.room.code)]
    raise Stuck(f"{live.room.match.state.phase.tag} waits for {live.room.match.awaited}, with {pages}")


async def _move_on(evening, live, *, agreeing=True):
    for person in filter(evening.is_wanted, evening.inside(live.room.code)):
        if await evening.help(person, agreeing=agreeing):
            return
    room = live.room
    awaited = room.playing.awaited if room.playing and not room.stopped else ()
    # A time-out would hide it.
    for person in evening.inside(room.code):
        if set(awaited) & set(person.connection.link.client.seats):
            raise Stuck(f"play waits for {person.name}, who is asked nothing on {person.connection.page.id}")
    if evening.clock.pending:
        evening.clock.next()
    await evening.come_to_rest()
