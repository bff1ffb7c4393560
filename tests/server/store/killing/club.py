"""A room with no game, whose members play the daily card, veto cards, keep moments and change devices."""

from contextlib import suppress

import aiohttp

from server.access.visitor import cookie_key, digest
from tests.server.store.killing.players import StampedPage
from tests.server.web.client import Closed

_MOST_ERRANDS, _MOST_STEPS = 200, 12


class Member:
    """In a browser. They wait for the answer to each request, and note what it said was done."""

    def __init__(self, room, seat, cookie, shown):
        self.room, self.seat, self.cookie = room, seat, cookie
        self.stamps, self.text = [], []
        self._shown, self._other_cookies = shown, []

    async def play(self, server, chance):
        self._chance, self._pages = chance, [StampedPage(self, server.url, self.cookie)]
        errands = (self._daily_card, self._daily_card, self._veto, self._scrapbook, self._new_device)
        try:
            with suppress(Closed, OSError, aiohttp.ClientError):
                await self._page.connect(f"/{self.room}")
                for _ in range(_MOST_ERRANDS):
                    await chance.choice(errands)()
                await self._page.until(lambda: False)
        finally:
            for page in self._pages:
                await page.close()

    @property
    def _page(self):
        return self._pages[-1]

    def _any(self, *kinds):
        offered = [one for one in self._page.choices() if one.partition(":")[0] in kinds]
        return self._chance.choice(offered) if offered else None

    async def _go(self, *steps):
        for step in steps:
            if not ((choice := self._any(step)) and await self._page.choose(choice)):
                return False
        return True

    async def _open(self, part):
        for _ in range(_MOST_STEPS):
            if await self._go(part):
                return True
            await self._page.back()
        return False

    async def _do(self, choice, *fact, there=True):
        """From when it is asked for until it is answered, a kill may leave it either way."""
        fact = (self.room, *fact)
        self._shown.ask(fact)
        if done := await self._page.choose(choice):
            self._shown.tell(fact, there=there)
        return done

    async def _daily_card(self):
        await self._open("today")
        for _ in range(_MOST_STEPS):
            page = self._page.stamp["page"].split(":")
            if len(page) < 5:
                break
            number, step, subject = int(page[1]), page[3], page[4]
            choice = self._any("answer", "rate", "vote")
            if step == "reveal":
                await self._keep()
                await self._go("continue")
            elif not choice:
                await self._go("done")
            elif step != "answer":
                await self._do(choice, "daily guess", number, self.seat, subject, choice.partition(":")[2])
            elif choice.startswith("rate") and page[5] == "0":
                await self._page.choose(choice)
            else:
                await self._do(choice, "daily answer", number, self.seat, choice.partition(":")[2])
        # The host turns a card early, and anyone wakes one that rests.
        if self._chance.random() < 0.1:
            await self._go("daily_settings", "daily_turn")
        await self._go("start")

    async def _keep(self):
        # Only its subject removes a moment, and then nobody can keep it again.
        if choice := self._any("keep_moment"):
            fact = (self.room, "moment", choice.removeprefix("keep_moment:"))
            if await self._page.choose(choice):
                self._shown.tell(fact, unless_asked=True)

    async def _veto(self):
        """Each member has cards of their own to leave out, so that no two requests cross."""
        await self._open("cards")
        cards = [one for one in self._page.choices() if one.startswith("card:")]
        if own := cards[int(self.seat.removeprefix("s")) - 1 :: 3]:
            choice = self._chance.choice(own)
            in_play = choice in self._page.stamp["ticked"]
            await self._do(choice, "veto", choice.removeprefix("card:"), there=in_play)

    async def _scrapbook(self):
        await self._open("scrapbook")
        if await self._go("own_page", "turns", "moment"):
            source = self._page.stamp["moment"]
            if source and await self._go("remove"):
                await self._do("yes", "moment", source, there=False)

    async def _new_device(self):
        """They move to a new browser, and sign an old one out."""
        if not (await self._open("play") and await self._go("menu", "you")):
            return
        if len(self._other_cookies) > self._chance.randrange(2):
            key = cookie_key(self._other_cookies[0])
            if await self._go("devices") and await self._page.choose(f"device:{digest(key, '')[:16]}"):
                await self._do("yes", "device", key, self.seat, there=False)
            del self._other_cookies[0]
        elif await self._go("link_device"):
            link = self._page.stamp["page"].removeprefix("linking:")
            self._pages.append(StampedPage(self, self._page.url, None))
            await self._page.connect(f"/{self.room}", fragment=link)
            self._other_cookies.append(self._page.cookie)
            assert await self._do("mine", "device", cookie_key(self._page.cookie), self.seat), (
                self._page.toast
            )
            self.cookie, self._other_cookies[-1] = self._page.cookie, self.cookie
