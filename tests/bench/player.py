"""What a player at a terminal presses, decided from the screen alone."""

import asyncio
import random
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tests.bench.client import Client
from tests.bench.screen import flat, phrase

ENTER, ESCAPE, BACKSPACE = "\r", "\x1b", "\x7f"
ADJECTIVES = ("kind", "calm", "bold")
_ON_ENTER = (
    *(f"key.{name}" for name in ("ready", "lock", "next", "next_round", "final_score", "continue", "done")),
    *(f"key.{name}" for name in ("believe", "return", "confirm", "choose", "replace", "vote", "rest")),
    *("profiler.rate.lock", "profiler.rate.next"),
)
_FIELD = re.compile(r"^ +> (\w*)", re.MULTILINE)


class Wanted(NamedTuple):
    """It changes once a key has been shown."""

    what: str
    keys: Sequence[str]
    """Any of them would do."""
    last: bool = False
    """After this one, the player thinks again."""
    typing: bool = False


@cache
def _hint(keys, *labels):
    return re.compile(rf" {keys} {{1,2}}(?:{'|'.join(phrase(label).pattern for label in labels)})(?!\S| \w)")


def wanted(rows, adjective=ADJECTIVES[0]):
    """What the game asks for, or None."""
    text = "\n".join(rows)
    if _hint(phrase("key.escape").pattern, "key.other_keys").search(text) and (field := _FIELD.search(text)):
        letter = adjective[len(field[1]) : len(field[1]) + 1]
        return Wanted(f"word {field[1]}", letter or ENTER, last=not letter, typing=True)
    if found := _hint(phrase("key.enter").pattern, *_ON_ENTER).search(text):
        # With its question, since one "ready" can follow another.
        _, mark, question = text[: found.start()].rpartition("▶")
        return Wanted((mark and question) + found[0], ENTER, last=True)
    if found := _hint(r"(\d)(?:-\d)?", "key.vote").search(text):
        # Everyone takes the first card left, so that the table agrees.
        return Wanted("vote", found[1]) if phrase("profiler.vote.how").search(flat(rows)) else None
    if found := _hint(r"1-(\d+)(?:,0)?", "key.choose").search(text):
        # In a long list, a 1 or a 2 waits for a second digit, but is selected all the same.
        return Wanted("choose", "123456789"[: int(found[1])])
    if _hint("←→", "key.rate").search(text):
        return Wanted("rate", "12345")
    if found := _hint(r"(\w)", "key.rest", "key.rematch").search(text):
        return Wanted("command", found[1])
    return None


class Player(Client):
    def __init__(self, name):
        super().__init__()
        self.name = name
        self._adjective = random.choice(ADJECTIVES)
        self._read_at = self._wanted = None

    async def arrive(self, server, code="", port=None):
        await self.connect(server, code.lower() or "game", port)
        await self.expect("door.name")
        self.send(self.name + ENTER)
        await self.expect("lobby.title" if code else "home.new")

    async def open_room(self, server, game, port=None):
        """Its code."""
        await self.arrive(server, port=port)
        self.send("n")
        code = (await self.until(lambda: phrase("room_code").search(self.title())))[1]
        if game != "profiler":
            self.send("1")
        return code

    async def start_game(self):
        self.send("s")

    def title(self):
        return self.screen.rows[0]

    def wanted(self):
        if self._read_at != self.screen.writes:
            self._read_at, self._wanted = self.screen.writes, wanted(self.screen.rows, self._adjective)
        return self._wanted

    async def play_key(self):
        """The seconds until the screen showed the key's own effect, whatever else it showed meanwhile."""
        before = self.wanted()
        return await self.press(random.choice(before.keys), lambda: self.wanted() != before)

    def in_chat(self):
        return phrase("table.say").match(self.screen.rows[-1].lstrip())

    def may_chat(self):
        hints = " ".join(self.screen.rows[-2:])
        return not self.screen.shows("table.silent") and _hint("t", "key.chat").search(hints)

    def draft(self):
        found = self.in_chat()
        return found and found.string[found.end() :].split("   ")[0].strip()

    async def chat(self, text, pause, going=lambda: True):
        """The seconds from key to screen, for each letter and for Enter."""
        times = []
        self.send("t")
        # A question that arrives just then may take the t for the start of an adjective.
        await self.until(lambda: self.in_chat() or (self.wanted() or ("",))[0] == "word t")
        if not self.in_chat():
            await self.press(BACKSPACE, lambda: (self.wanted() or ("",))[0] != "word t")
            return times
        for at, letter in enumerate(text, 1):
            if at > 1 and not going():
                break
            await asyncio.sleep(pause)
            if letter == " ":
                # It only moves the cursor, which this screen can't see.
                self.send(letter)
            else:
                times.append(await self.press(letter, lambda at=at: self.draft() == text[:at]))
        await asyncio.sleep(pause)
        if self.screen.shows("table.silent"):
            self.send(BACKSPACE * len(text))
        else:
            times.append(
                await self.press(ENTER, lambda: not self.draft() or self.screen.shows("table.silent"))
            )
            self.send(BACKSPACE * len(self.draft()))
        await self.press(ESCAPE, lambda: not self.in_chat())
        return times
