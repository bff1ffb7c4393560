"""Random play from the transcript alone, until each kind of prompt has been answered."""

import ast
from pathlib import Path
from random import Random

import pytest

import engine
from engine.games import GAMES
from tests.inprocess import finish
from tests.tui.plain.listener import asking, gather, own_decks, round_one_terminal, start, t

NAMES = ("Ana", "Ben", "Cy", "Dee")
# Only two, since a deal with one in it never goes on by itself, and so never offers to wait.
FACTS = [{"text": f"Whoever rose at {hour}", "player": "fact"} for hour in range(2)]
FOR_BOTS = {"remark", "bot_challenge"}
NOT_MOVES = {t(f"key.{one}") for one in ("help", "menu", "who_is_who", "extend", "skip")} | {
    t(f"reaction.{one}").rstrip("!") for one in ("laugh", "wow", "bravo", "ouch")
}


def kinds_in_the_source(game):
    """Each kind that is written out where a prompt is made. Any other is noticed when it is asked."""
    kinds = set()
    for file in (Path(engine.__file__).parent / game).glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("ask", "Prompt", "_prompt")):
                kinds |= {one.value for one in node.args if isinstance(one, ast.Constant)}
    return kinds - FOR_BOTS


def move(person, chance):
    offers, page = person.offers(), person.flow.page()
    # The cards on the table have numbers even while they can't be chosen.
    idle = {key for key in offers if key.isdigit()} - {str(choice.number) for choice in page.choices}
    keys = [key for key, label in offers.items() if label.rstrip("!") not in NOT_MOVES and key not in idle]
    if page.entry or page.scale:
        keys += ["calm", "serene", "loud"] if page.entry else ["-5", "0", "3"]
    assert keys, f"plain mode offers nothing for {person.room.prompts}"
    # Mostly the first choice, since pawns move on agreement.
    key = keys[0] if chance.random() < 0.4 else chance.choice(keys)
    reply = person.type(key)
    assert not {t("plain.nonsense"), t("refusal.not_a_choice")} & set(reply), (key, reply)


def play(parlour, people, asked, chance):
    for _ in range(5000):
        if people[0].room.stage == "over":
            return
        rooms = {person: person.room for person in people}
        asked |= {asking(room, prompt) for room in rooms.values() for prompt in room.prompts}
        ready = [person for person, room in rooms.items() if room.prompts]
        # A real conversation does this whenever there is news.
        for person in (one for one in ready if any(prompt.kind == "wait" for prompt in rooms[one].prompts)):
            person.flow.stale()
            finish(person.plain.ask_for_time())
        if people[0].room.awaited and ready:
            move(chance.choice(ready), chance)
        else:
            parlour.clock.next()
    raise AssertionError("the game never ended")


@pytest.mark.parametrize("game", GAMES)
def test_plain_mode_answers_every_kind_of_prompt_apart_and_round_one_terminal(open_parlour, tmp_path, game):
    decks, written = own_decks(tmp_path, *FACTS), kinds_in_the_source(game)
    assert len(written) > 5
    asked, used = set(), set()
    for seed in range(20):
        parlour = open_parlour(tmp_path / str(seed), seed=seed, decks=decks, max_requests_per_minute=100_000)
        apart = gather(parlour, *NAMES, used=used)
        start(apart[0], game)
        play(parlour, apart, asked, Random(seed))
        table = round_one_terminal(parlour, *NAMES, used=used)
        start(table, game)
        play(parlour, [table], asked, Random(seed))
        couple = gather(parlour, *NAMES[:2], used=used)
        start(couple[0], game)
        play(parlour, couple, asked, Random(seed))
        if asked <= used and written <= {kind for _, _, kind, _ in asked}:
            break

    assert asked - used == set()
    assert written - {kind for _, _, kind, _ in asked} == set()
    assert {one_table for _, one_table, _, _ in asked} == {False, True}


def test_plain_mode_gets_the_full_time_to_challenge_and_enter_lets_it_go(open_parlour, tmp_path):
    parlour = open_parlour(decks=own_decks(tmp_path))
    ana, ben, *others = gather(parlour, *NAMES)
    start(ana, "caractere")
    for person in (ana, *others):
        person.type("1")
    ben.type("2")
    while ana.room.game.phase != "scored":
        parlour.clock.next()
    ben.flow.stale()
    finish(ben.plain.ask_for_time())
    heard = "\n".join(ben.news())
    assert "Was Ana sincere?" in heard and "Enter alone: I believe it." in heard
    parlour.clock.advance(14)
    assert ana.room.game.phase == "scored"
    ben.type("")
    assert ana.room.game.questioned == ben.room.you
