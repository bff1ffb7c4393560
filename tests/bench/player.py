"""What a player presses, decided from the screen alone."""

import asyncio
import random
import re
from functools import cache

from tests.bench.client import Client
from tests.bench.screen import flat, phrase

ENTER, ESCAPE, BACKSPACE = "\r", "\x1b", "\x7f"
_ADJECTIVES = ("kind", "calm", "bold")
_ON_ENTER = ("confirm", "ready", "continue", "done", "believe", "return")


@cache
def _hint(keys, *labels):
    return re.compile(rf"(?:^| ){keys} (?:{'|'.join(phrase(f'key.{one}').pattern for one in labels)})(?: |$)")


def wanted(rows, adjective=_ADJECTIVES[0]):
    """What the game asks for and the keys that would do, or None. It changes once a key has been shown."""
    hints = flat(rows[-2:])
    if _hint(phrase("key.escape").pattern, "other_keys").search(hints):
        typed = next((row[3:].strip() for row in rows if row.startswith(" > ")), "")
        return f"word {typed}", adjective[len(typed) : len(typed) + 1] or ENTER
    if found := _hint(phrase("key.enter").pattern, *_ON_ENTER).search(hints):
        return found[0].strip(), ENTER
    if found := _hint(r"(\d)(?:-\d)?", "vote").search(hints):
        # Everyone takes the first card left, so that the table agrees.
        return ("vote", found[1]) if phrase("profiler.vote.how").search(flat(rows)) else None
    if found := _hint(r"1-(\d)", "choose").search(hints):
        return "choose", "123456789"[: int(found[1])]
    if _hint(r"\S+", "rate").search(hints):
        return "rate", "12345"
    if found := _hint(r"(\w)", "rest", "rematch").search(hints):
        return "command", found[1]
    return None


class Player(Client):
    def __init__(self, name):
        super().__init__()
        self.name = name
        self._adjective = random.choice(_ADJECTIVES)

    async def arrive(self, server, user="game", port=None):
        await self.connect(server, user, port)
        await self.expect("door.name")
        self.send(self.name + ENTER)
        await self.expect("home.new" if user == "game" else "invite.label")

    def wanted(self):
        return wanted(self.screen.rows, self._adjective)

    async def play_key(self):
        """The seconds until the screen showed the key's own effect, whatever else it showed meanwhile."""
        before = self.wanted()
        return await self.press(random.choice(before[1]), lambda: self.wanted() != before)

    def in_chat(self):
        return phrase("table.say").match(self.screen.rows[-1].lstrip())

    def may_chat(self):
        return not self.screen.shows("table.silent") and _hint("t", "chat").search(
            flat(self.screen.rows[-2:])
        )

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
