"""One player's conversation: a line comes in, and the news goes out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.actions import Refusal
from engine.text import clean
from tui.languages.words import in_ascii
from tui.model.flow import Flow, perform
from tui.model.medium import Medium
from tui.plain.meaning import meaning
from tui.plain.narrator import Narrator

PLAIN = Medium("plain", ("language", "characters", "bell"))

# Between lines, so that a flood of them leaves the processor to the other players.
_PAUSE_SECONDS = 0.01


class Plain:
    def __init__(
        self, flow: Flow, write: Callable[[str], None], wipe: Callable[[], None] | None = None
    ) -> None:
        """`write` takes whole lines. `wipe` clears a shared terminal of a secret."""
        self.flow = flow
        flow.can_erase = wipe is not None
        self.narrator = Narrator(flow)
        self._write = write
        self._wipe = wipe
        self._secret_shown = False

    def start(self, how_to_get_the_full_screen: str) -> None:
        self.flow.page()
        self._say([self.flow.words("plain.welcome"), self.flow.words(how_to_get_the_full_screen)])
        self.show()

    @property
    def masked(self) -> bool:
        entry = self.flow.page().entry
        return entry is not None and entry.masked

    def show(self, *, everything: bool = False) -> None:
        self.flow.page()
        if not self.flow.closed:
            self._say(self.narrator.news(everything=self._hide_secret() or everything))

    async def hear(self, typed: str) -> None:
        """One line from the player."""
        flow, page, text = self.flow, self.flow.page(), clean(typed)
        act = meaning(flow, page, text, look=partial(self.show, everything=True))
        if act is None:
            # Enter alone is a harmless way to hear the question again.
            chats = flow.update.room and not flow.update.local
            flow.message = flow.words("plain.nonsense" if chats else "refusal.not_a_choice") if text else ""
            self.narrator.ask_again()
        elif not await flow.attempt(act) and page.entry:
            self.narrator.ask_again()
        await self.ask_for_time()
        self.show()

    async def ask_for_time(self) -> None:
        """A pause that suits the eye is too short for speech, so plain mode always chooses to wait."""
        if wait := self.flow.page().find("wait"):
            with suppress(Refusal):
                await perform(wait.act)
            self.flow.stale()

    def finish(self) -> None:
        if self._secret_shown and self._wipe:
            self._wipe()
        self.flow.link.close()
        self._say(self.flow.farewell().splitlines())

    def _hide_secret(self) -> bool:
        """Whether the terminal has been wiped."""
        update = self.flow.update
        room = update.room
        secret = self.flow.page().turn.secret or (
            room is not None
            and update.shared_device
            and not update.curtain
            and any(one.secret for one in room.prompts)
        )
        over, self._secret_shown = self._secret_shown and not secret, secret
        if not over or self._wipe is None:
            return False
        self._wipe()
        return True

    def _say(self, lines: list[str]) -> None:
        text = "".join(f"{one.replace(' · ', ', ')}\n" for one in lines if one)
        if self.flow.words.ascii_only:
            text = in_ascii(text).encode("ascii", "replace").decode()
        if text:
            self._write(text)


async def converse(plain: Plain, lines: "asyncio.Queue[str | None]") -> None:
    """Until the player leaves, or None marks the end of their input."""
    flow = plain.flow
    changed = asyncio.Event()

    def on_change() -> None:
        flow.stale()
        changed.set()

    flow.link.listen(on_change)
    typed = asyncio.ensure_future(lines.get())
    news = asyncio.ensure_future(changed.wait())
    try:
        # They may have arrived in the middle of a pause.
        await plain.ask_for_time()
        while not flow.closed:
            patience = plain.narrator.seconds_to_warning()
            await asyncio.wait((typed, news), timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if news.done():
                changed.clear()
                news = asyncio.ensure_future(changed.wait())
            flow.stale()
            await plain.ask_for_time()
            plain.show()
            if typed.done() and not flow.closed:
                if (text := typed.result()) is None:
                    break
                await plain.hear(text)
                await asyncio.sleep(_PAUSE_SECONDS)
                typed = asyncio.ensure_future(lines.get())
    finally:
        typed.cancel()
        news.cancel()
        plain.finish()
