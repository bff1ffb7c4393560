"""Bringing people into a room, and starting its games."""

from engine.room.settings import STYLE
from tests.chaos import people


async def gather(evening):
    """Nearly everyone in one room, some of them sharing a device."""
    host, *guests = evening.people
    await let_in(evening, host, "")
    await ask(evening, host, "new_room")
    evening.code = host.connection.link.update().room.code
    if evening.local:
        await write(
            evening, host, *[name for name in people.EVERYONE if name != host.name][: evening.size - 1], ""
        )
    for guest in guests:
        if guest.television or evening.chance.random() < 0.9:
            await let_in(evening, guest, evening.code)
    for at, person in enumerate(evening.chance.sample(evening.people, min(2, len(guests)))):
        if person.connection and evening.chance.random() < 0.6:
            await ask(evening, person, "add_player")
            await write(evening, person, f"Partner {at}", "")


async def start_a_game(evening):
    """With any settings, if the room is between games and its host is about."""
    evening.disk.failing = False
    await evening.come_to_rest()
    evening.follow_the_crowd()
    for person in evening.inside(evening.code):
        await back_to_the_table(evening, person)
        await ask(
            evening,
            person,
            "lobby",
            f"game={evening.game or evening.chance.choice(('profiler', 'caractere'))}",
        )
        if person.connection and person.connection.page.find("start"):
            evening.look(person)
            await _choose_settings(evening, person)
            room = person.connection.link.update().room
            missing = room.min_seats - sum(member.role == "player" for member in room.members)
            await ask(
                evening, person, *["add_bot"] * max(missing, evening.chance.choice((0, 0, 1, 3))), "start"
            )


async def _choose_settings(evening, host):
    chance = evening.chance
    if chance.random() < 0.3:
        await ask(evening, host, f"style={chance.choice(STYLE.values)}")
        return
    await ask(evening, host, "more_settings")
    host.connection.glance()
    settings = [one for one in host.connection.page.choices if one.values and one.id != "game"]
    await ask(evening, host, *(chance.choice(one.values).id for one in settings))
    await back_to_the_table(evening, host)


async def back_to_the_table(evening, person):
    for _ in range(6):
        if person.connection:
            person.connection.glance()
        if person.connection and person.connection.flow.dialogs:
            await evening.help(person)


async def ask(evening, person, *choice_ids):
    """Each by its id, or else any of its kind. One that isn't on offer is skipped. Gives whether any was."""
    chosen = False
    for choice_id in choice_ids:
        if not person.connection:
            break
        person.connection.glance()
        page = person.connection.page
        of_kind = [one for one in page.offered() if one.id.startswith(f"{choice_id}:")]
        if choice := page.find(choice_id) or (of_kind and evening.chance.choice(of_kind)):
            evening.seen["choice", people.kind(choice)] += 1
            evening.start(person, person.connection.choose(choice))
            await evening.come_to_rest()
            chosen = True
    return chosen


async def write(evening, person, *texts):
    for text in texts:
        if person.connection:
            evening.look(person, closely=False)
        if person.connection and person.connection.page.entry:
            evening.start(person, person.connection.write(text))
            await evening.come_to_rest()


async def let_in(evening, person, wants):
    evening.connect(person, wants)
    await evening.come_to_rest()
    for _ in range(4):
        if person.connection and not person.connection.link.update().room:
            await evening.help(person)


async def go_home(evening, person):
    if person.connection:
        # Their seat may have moved to another device.
        evening.look(person, closely=False)
    if not person.connection:
        await come_back(evening, person, wants="")
    await back_to_the_table(evening, person)
    await ask(evening, person, "move_here", "menu", "home")


async def come_back(evening, *people, wants=None):
    for person in people:
        if person.connection:
            evening.drop(person)
        await let_in(evening, person, evening.code if wants is None else wants)
