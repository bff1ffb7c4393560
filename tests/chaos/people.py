"""What a person does next: anything at all, or whatever helps the game along."""

from dataclasses import dataclass, field

from tests.tui.tour import ADJECTIVES, MORE_NAMES, NAMES
from tui.model.link import REACTIONS
from tui.pages.game import GameContext

PASSWORD = "open sesame"
EVERYONE = (*NAMES, *MORE_NAMES, "<b>Bo</b>", "[red]Jo", "ليلى", "{who}", "Sam", "Kit")
_TEXTS = (
    *ADJECTIVES,
    "",
    " ",
    "<i>x</i> [b] {0} %s",
    "é" * 300,
    "Who snores?",
    "A tall ship",
    "1",
    "🎉",
    "\u202eabc",
)
_LISTS = (
    "Our caretaker\nThe neighbour's parrot\nour caretaker\n" + "long " * 90,
    "question\tA\tB\tC\nBest meal?\tSoup\tPie\tNone\nWorst day?\tMonday\tMonday\t",
    '- one\n- "two\n\n# three\n[4, {"text": 5}]',
    "\n\n,\n",
)
# So that most evenings get somewhere. Any other choice weighs 1.
_WEIGHTS = {
    **dict.fromkeys(("delete", "erase", "quit", "end", "abandon"), 0.15),
    **dict.fromkeys(("leave", "home", "new_room", "practise_profiler", "practise_caractere", "lock"), 0.4),
    **dict.fromkeys(("join", "let_in", "cards", "add_player", "knock", "players", "explain"), 3),
    **dict.fromkeys(
        ("challenge", "pass_to", "yes", "review", "edit", "write", "export", "kept_out", "keep_out"), 3
    ),
    **dict.fromkeys(("help", "topic", "preferences", "copy", "who_is_who", *REACTIONS), 0.3),
}
# What chance alone would seldom get to the end of. A dot is a line of text.
_ERRANDS = (
    "write_one . .",
    "cards write write . . . . . enough",
    "cards write write . .",
    "cards shelf=ours card edit . . . . .",
    "cards shelf=ours card remove undo",
    "cards shelf=ours review card leave_out",
    "cards export copy",
    "cards card card shelf=out card",
    "cards search . card",
    "cards paste write . . preview yes",
    "more_settings decks deck deck deck",
    "menu this_game leave_out card card",
    "menu this_room today player lift_curtain answer rate rate . done answer vote vote continue",
    "menu this_room today start . daily_settings daily_turn",
    "menu this_room today daily_past",
    "menu this_room scrapbook moments moment remove yes",
    "menu this_room scrapbook moments moment share_moment add_invitation copy",
    "menu this_room scrapbook games result remove yes",
    "menu this_room scrapbook privacy never_kept yes",
    "menu this_room scrapbook privacy newcomers",
    "menu this_room scrapbook standings period",
    "menu this_room scrapbook export",
    "scrapbook years year continue continue",
    "kept_of_you moment remove yes",
    "turns turn keep_moment share_moment",
    "keep_moment",
    "add_player . everyone_in",
    "explain .",
    "name replace_it",
    "menu players add_player .",
    "menu players add_bot",
    *(f"menu players member {verb} yes" for verb in ("hand_over", "remove", "keep_out", "leave")),
    "menu players member first member move_up",
    "menu players kept_out member",
    "menu you rejoin_code whose new_rejoin_code yes copy",
    "menu you link_device whose copy",
    "menu you way_back yes",
    "menu you devices device yes",
    "menu you sign_out yes",
    "menu you watch yes",
    "menu you rename . yes",
    "menu pause",
    "menu this_room screens hide_code close_screens",
    *(f"menu this_room {verb} yes" for verb in ("leave", "lock", "unlock", "take_over", "replace_code")),
    *(f"menu this_game {verb}" for verb in ("skip", "extend")),
    "profile devices device yes",
    "knock withdraw",
    "was_it_you no",
    "menu home profile erase yes",
    "menu home show_room .",
    "menu preferences language",
    "let_in yes",
    "decline yes",
)
_WAYS_ON = ("return", "resume", "fill", "lift_curtain", "move_here", "mine", "take", "rest")


@dataclass(eq=False)
class Person:
    name: str
    medium: type
    language: str
    key: str | None
    address: str
    television: bool = False
    connection: object = None
    doing: object = None
    """The task of their last act. A medium takes one at a time."""
    last_room: str = ""
    rejoin_code: str = ""
    way_back: str = ""
    errand: list = field(default_factory=list)
    typed_codes: list = field(default_factory=list)
    drafts: dict = field(default_factory=dict)
    """The words that they began behind the curtain and never sent, each with its seat."""

    @property
    def free(self):
        return self.connection is not None and (self.doing is None or self.doing.done())


def kind(choice):
    return choice.id.partition(":")[0].partition("=")[0]


def anything(person, evening):
    connection, chance = person.connection, evening.chance
    page, luck = connection.page, chance.random()
    offered = [choice for choice in page.offered() if not choice.values]
    if not person.errand and chance.random() < 0.25:
        kinds = {kind(choice) for choice in offered}
        errands = [errand.split() for errand in _ERRANDS if errand.split()[0] in kinds]
        person.errand = chance.choice(errands or [[]])
    while person.errand:
        step = person.errand.pop(0)
        if step == "." and page.entry:
            return connection.write(_text_for(person, page, evening))
        if fitting := [choice for choice in offered if step in (kind(choice), choice.id)]:
            evening.seen["choice", step] += 1
            return connection.choose(chance.choice(fitting))
    if luck < 0.15:
        return connection.fumble()
    if luck < 0.2 and page.table.shown:
        return connection.say(chance.choice(_TEXTS))
    if luck < 0.3 and page.back:
        return connection.back()
    if luck < 0.55 and page.entry and page.entry.paste:
        return connection.paste(chance.choice(_LISTS))
    if luck < 0.7 and page.entry and page.table.shown and (seat := connection.link.uncovered()):
        return _begin_a_secret(person, seat, f"zq{chance.randrange(10**6):06}")
    if page.entry and (luck < 0.9 or not offered):
        return connection.write(_text_for(person, page, evening))
    if not offered:
        return connection.back()
    choice = chance.choices(
        offered, [_WEIGHTS.get(kind(one), 0.3 if "=" in one.id else 1) for one in offered]
    )[0]
    evening.seen["choice", kind(choice)] += 1
    return connection.choose(choice)


async def _begin_a_secret(person, seat, word):
    person.drafts = {word: seat}
    await person.connection.write(word, finish=False)


def _text_for(person, page, evening):
    chance, field = evening.chance, page.entry.id
    if chance.random() < 0.1:
        return chance.choice(_TEXTS)
    if field in ("rejoin", "join", "name") and evening.rejoin_codes and chance.random() < 0.3:
        person.typed_codes.append(chance.choice(evening.codes_for(person)))
        return person.typed_codes[-1]
    if field in ("rename", "add_player") or (field == "name" and chance.random() < 0.1):
        return chance.choice((*EVERYONE, *[""] * 20))
    if field.startswith(("card:", "paste:")) and chance.random() < 0.7:
        return f"Card {chance.randrange(20)}"
    fitting = {"name": person.name, "password": PASSWORD, "join": evening.code, "show_room": evening.code}
    fitting |= {"daily_zone": "Europe/Lisbon", "daily_hour": "9:30", "search": "the"}
    return fitting.get(field) or chance.choice(_TEXTS)


def helpfully(person, evening, *, agreeing):
    """None if nothing is asked of them. People who are `agreeing` all take the first answer."""
    connection, chance = person.connection, evening.chance
    page, update = connection.page, connection.flow.update
    if update.stage == "linking" and (yes := page.find("yes")):
        return connection.choose(yes)
    if connection.flow.dialogs:
        return connection.back()
    if page.id in ("name", "password"):
        return connection.write(person.name if page.id == "name" else PASSWORD)
    room = update.room
    if room and room.too_few_players and (sit := page.find("sit")):
        return connection.choose(sit)
    if choice := next(filter(None, map(page.find, _WAYS_ON)), None):
        return connection.choose(choice)
    if (call := page.find("call")) and call.main:
        return connection.choose(call)
    if not (room and page.turn.urgent):
        # Whoever took a shared device out of turn hands it back.
        waits = room and room.stage == "playing" and (passing := page.find("pass_to"))
        awaited = connection.link.client.live.room.match.awaited if waits else ()
        return connection.choose(passing) if any(held.seat in awaited for held in update.held) else None
    if page.entry:
        return connection.write("calm" if agreeing else chance.choice(ADJECTIVES))
    if page.default and (agreeing or not page.choices or chance.random() < 0.8):
        return connection.choose(page.default)
    choices = page.choices or [choice for choice in page.commands if choice.main]
    assert choices, f"play waits for them, but {page.id} offers nothing"
    if agreeing and any(prompt.kind == "guess_all" for prompt in room.prompts):
        return connection.choose(_as_told_by_the_partner(connection, room))
    return connection.choose(choices[0] if agreeing else chance.choice(choices))


def _as_told_by_the_partner(connection, room):
    """Or the Last Test could be failed for ever."""
    (prompt,) = (prompt for prompt in room.prompts if prompt.kind == "guess_all")
    answers = connection.link.client.live.room.match.state.question.answers
    so_far = GameContext(connection.flow, room, room.game).so_far(prompt)
    return connection.page.choices[int(answers.get(prompt.parts[len(so_far)], 1)) - 1]
