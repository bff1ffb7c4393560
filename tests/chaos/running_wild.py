"""People act at any moment, while connections drop, the disk lags and fails, and the server restarts."""

from tests.chaos import people

_SECONDS = (1, 1, 1, 3, 3, 3, 10, 10, 31, 70, 200, 700)
_MISHAPS = {"time": 10, "drop": 6, "second device": 3, "disk": 3, "restart": 1, "next day": 0.3}


async def run_wild(evening, steps, wildness):
    """`wildness` is the share of acts that are not meant to help."""
    chance, lag = evening.chance, evening.chance.choice((0, 0.3, 0.7))
    for step in range(steps):
        evening.clock.advance(0.2)
        if chance.random() < 0.12 * wildness:
            await _mishap(evening)
        outside = [
            one for one in evening.people if not one.connection and (not one.doing or one.doing.done())
        ]
        if outside and chance.random() < 0.08 * len(outside):
            _come(evening, chance.choice(outside))
        _someone_acts(evening, wildness)
        await evening.breathe()
        while evening.disk.busy and chance.random() >= lag:
            evening.disk.move_on(chance.choice((1, 2, None)))
            await evening.breathe()
        evening.disk.failing &= chance.random() < 0.8
        connected = [person for person in evening.people if person.connection]
        if connected:
            evening.look(chance.choice(connected), closely=chance.random() < 0.5)
        if step % 50 == 0:
            evening.follow_the_crowd()


def _someone_acts(evening, wildness):
    chance = evening.chance
    free = [person for person in evening.people if person.free]
    chance.shuffle(free)
    if chance.random() >= wildness:
        for person in free:
            if evening.is_wanted(person):
                person.connection.glance()
                if evening.act(person, people.helpfully(person, evening, agreeing=False)):
                    return
        evening.clock.advance(2)
    elif free:
        # Whoever is deep in the menus mostly goes on there.
        if chance.random() < 0.6:
            free.sort(key=lambda person: person.television or not person.connection.flow.dialogs)
        # Some act on what they saw a while ago.
        if chance.random() < 0.85:
            evening.look(free[0], closely=False)
        if free[0].connection:
            evening.act(free[0], people.anything(free[0], evening))


def _come(evening, person):
    """Back, late, or on another device."""
    chance, wants = evening.chance, evening.chance.choice((evening.code, evening.code, evening.code, ""))
    if not (evening.local or person.television) and chance.random() < 0.2:
        other = evening.new_person(chance.randrange(60), person.name)
        person.medium, person.key = other.medium, other.key
        wants = chance.choice(evening.codes_for(person)) or wants
        person.typed_codes.append(wants)
    evening.connect(person, evening.code if person.television else wants, resuming=chance.random() < 0.4)


async def _mishap(evening):
    chance, person = evening.chance, evening.chance.choice(evening.people)
    (mishap,) = chance.choices(list(_MISHAPS), list(_MISHAPS.values()))
    evening.seen["mishap", mishap] += 1
    evening.diary.append(f"{mishap}, {person.name}")
    if mishap == "time":
        evening.clock.advance(chance.choice(_SECONDS))
    elif mishap == "next day":
        evening.clock.set_forward += 86_400
    elif mishap == "disk":
        evening.disk.failing = True
    elif mishap == "restart":
        await evening.restart(crash=chance.random() < 0.5)
    elif mishap == "drop" and person.connection:
        evening.drop(person)
    elif person.free and not evening.local:
        # The old connection drops a little later, unless the new one has closed it.
        evening.clock.call_later(20, person.connection.link.close)
        _come(evening, person)
