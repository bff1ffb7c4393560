"""Things that take two devices or several people, which chance alone would seldom get to the end of.

Any step may find that its choice is not on offer, and is then skipped.
"""

from tests.chaos import scrapbook_stories
from tests.chaos.gathering import ask, back_to_the_table, come_back, go_home, let_in

_TO_MY_DEVICES = ("menu", "you")


async def tell_a_story(evening, story=None):
    """About someone who is in the room. Now and then the disk fails part of the way through."""
    chance = evening.chance
    evening.disk.failing = False
    await evening.come_to_rest()
    evening.follow_the_crowd()
    if not (inside := evening.inside(evening.code)):
        return
    person = chance.choice(inside)
    may_fail = story is None and chance.random() < 0.25
    story = story or chance.choice(scrapbook_stories.AT_ONE_TERMINAL if evening.local else STORIES)
    evening.diary.append(f"story: {story.__name__}, {person.name}")
    evening.seen["story", story.__name__] += 1
    evening.disk.fails_after = chance.randrange(chance.choice((8, 40))) if may_fail else None
    await back_to_the_table(evening, person)
    await story(evening, person)
    evening.disk.fails_after = None
    for one in evening.people:
        if one.connection:
            evening.look(one, closely=False)
    evening.audit(exports=True)


async def link_a_device(evening, person, keeping=None):
    await ask(evening, person, *_TO_MY_DEVICES, "link_device", "whose")
    code = person.connection and person.connection.link.update().link_code
    return await _give_code(evening, person, code, keeping)


async def use_a_way_back(evening, person):
    await ask(evening, person, *_TO_MY_DEVICES, "way_back", "yes")
    if person.connection:
        evening.look(person)
    return await _give_code(evening, person, person.way_back)


async def _give_code(evening, person, code, keeping=None):
    """On a new device, or on one that is somebody else's."""
    chance = evening.chance
    others = [one for one in evening.people if one is not person and one.key and not one.television]
    device = chance.choice(others) if others and not keeping and chance.random() < 0.4 else None
    device = device or evening.another_device(person)
    if device.connection:
        evening.drop(device)
    device.typed_codes.append(code or "")
    evening.connect(device, code or "")
    await evening.come_to_rest()
    if device.connection and device.connection.page.id == "password":
        await evening.help(device)
    await ask(evening, device, keeping or chance.choice(("mine", "both_mine", "borrowed")), "mine")
    if device.connection and device.connection.link.client.stage == "linking":
        await ask(evening, device, "yes")
    return device


async def sign_a_device_out(evening, person):
    device = await link_a_device(evening, person, evening.chance.choice(("mine", "borrowed")))
    signer = evening.chance.choice((person, person, device))
    await go_home(evening, signer)
    await ask(evening, signer, "profile", "sign_out", "devices", "device", "yes")
    await come_back(evening, person, device)


async def erase_from_either_side(evening, person):
    device = await link_a_device(evening, person)
    eraser = evening.chance.choice((person, device))
    await go_home(evening, eraser)
    await ask(evening, eraser, "profile", "erase", "yes")
    await come_back(evening, person, device)


async def knock_and_be_shut_out(evening, person, undo=False):
    chance, stranger = evening.chance, evening.another_device(person)
    await let_in(evening, stranger, evening.code)
    await ask(evening, stranger, "knock")
    if chance.random() < 0.3:
        await evening.restart(crash=True)
        await come_back(evening, *(one for one in evening.people[:3] if not one.television), stranger)
    for friend in [one for one in evening.inside(evening.code) if one is not person][:1]:
        await back_to_the_table(evening, friend)
        await ask(evening, friend, "let_in", "yes")
    await back_to_the_table(evening, stranger)
    await ask(evening, stranger, *_TO_MY_DEVICES, "link_device")
    await come_back(evening, person)
    await back_to_the_table(evening, person)
    await ask(evening, person, "was_it_you", "no" if undo or chance.random() < 0.7 else "yes")
    await come_back(evening, stranger)


STORIES = (
    link_a_device,
    use_a_way_back,
    sign_a_device_out,
    erase_from_either_side,
    knock_and_be_shut_out,
    *scrapbook_stories.STORIES,
)
