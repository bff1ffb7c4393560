"""Plain mode: the same pages as sentences and numbered choices, a line at a time."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine.text import clean
from tui import chat
from tui.flow import Flow
from tui.page import Choice, Page
from tui.pages.help import help_command
from tui.standing import standing
from tui.words import catalogue, in_ascii

_WARNING_SECONDS = 15
# Between lines, so that a flood of them leaves the processor to the other players.
_PAUSE_SECONDS = 0.01
_VERBS = ("look", "say", "help", "back", "quit")


class Plain:
    def __init__(
        self, flow: Flow, write: Callable[[str], None], wipe: Callable[[], None] | None = None
    ) -> None:
        """`write` takes whole lines. `wipe` clears a shared terminal of a secret."""
        self.flow = flow
        flow.plain = True
        self._write = write
        self._wipe = wipe
        self._told: list[str] = []
        """What has been read out and still holds, so that only news is read out."""
        self._page_id = ""
        self._at_table = False
        self._question: list[str] = []
        self._status = ""
        self._chat = ("", 0)
        self._secret_shown = False
        self._warned = ""

    def start(self, how_to_get_the_full_screen: str) -> None:
        self.flow.page()
        self._say([self.flow.t("plain.welcome"), self.flow.t(how_to_get_the_full_screen)])
        self.show()

    @property
    def masked(self) -> bool:
        entry = self.flow.page().entry
        return entry is not None and entry.masked

    def show(self, *, everything: bool = False) -> None:
        flow, page = self.flow, self.flow.page()
        if flow.closed:
            return
        everything |= self._hide_secret()
        lines = self._new_chat()
        if flow.message:
            lines.append(flow.message)
            flow.message = ""
        turned = page.id != self._page_id
        # A game's table carries over from one page to the next. Anything else is read out afresh.
        if everything or (turned and not (page.at_table and self._at_table)):
            self._told = []
        facts = [
            page.title,
            *self._company(page),
            *page.text,
            *(page.picture.describe() if page.picture else ()),
        ]
        lines += [fact for fact in facts if fact and fact not in self._told]
        question = self._ask(page)
        if everything or turned or question != self._question:
            lines += [" ".join(filter(None, (question[0], page.status))), *question[1:]]
        elif page.status != self._status:
            lines.append(page.status)
        self._told, self._page_id, self._at_table = facts, page.id, page.at_table
        self._question, self._status = question, page.status
        self._say([*lines, *self._clock(page, everything)])

    def seconds_to_warning(self) -> float | None:
        room = self.flow.update.room
        if room is None or room.timer != "clock" or room.seconds_left is None or not self.flow.page().urgent:
            return None
        return room.seconds_left - _WARNING_SECONDS + 0.1 if room.seconds_left > _WARNING_SECONDS else None

    def _clock(self, page: Page, asked: bool) -> list[str]:
        room = self.flow.update.room
        if room is None or room.seconds_left is None or room.timer == "beat":
            return []
        late = page.urgent and room.seconds_left <= _WARNING_SECONDS and self._warned != page.id
        self._warned = page.id if late else self._warned
        return [self.flow.t("plain.seconds", count=round(room.seconds_left))] if asked or late else []

    def _hide_secret(self) -> bool:
        update = self.flow.update
        room = update.room
        secret = (
            room is not None
            and room.one_table
            and not update.curtain
            and any(one.secret for one in room.prompts)
        )
        over, self._secret_shown = self._secret_shown and not secret, secret
        if over and self._wipe:
            self._wipe()
        return over

    def finish(self) -> None:
        if self._secret_shown and self._wipe:
            self._wipe()
        self.flow.link.close()
        self._say(self.flow.farewell().splitlines())

    def _company(self, page: Page) -> list[str]:
        t, room = self.flow.t, self.flow.update.room
        if room is None or not page.at_table:
            return []
        names = [
            f"{member.name} ({', '.join(facts)})" if (facts := standing(t, room, member)) else member.name
            for member in room.members
        ]
        return [t("plain.company", names=", ".join(names))]

    def _new_chat(self) -> list[str]:
        t, update = self.flow.t, self.flow.update
        room = update.room
        if room is None:
            self._chat = ("", 0)
            return []
        code, last = self._chat
        new = [one for one in update.chat if one.number > last] if code == room.code else update.chat[-5:]
        self._chat = (room.code, update.chat[-1].number if update.chat else 0)
        return [
            t("plain.says", name=chat.speaker(t, room, one), text=chat.said(t, one))
            if one.seat
            else chat.said(t, one)
            for one in new
        ]

    def _ask(self, page: Page) -> list[str]:
        t = self.flow.t
        lines = [page.prompt]
        for choice in () if page.scale else page.choices:
            tick = (
                ""
                if choice.ticked is None
                else f" ({t('plain.ticked' if choice.ticked else 'plain.unticked')})"
            )
            lines.append(
                f"{choice.key}. {choice.label}{tick}" + (f" - {choice.detail}" if choice.detail else "")
            )
        if page.default:
            lines.append(t("plain.default", label=page.default.label))
        # While a line of text is wanted, a command needs a slash to tell it from that text.
        slash = "/" if page.entry else ""
        commands = [f"{slash}{one.key} {one.label}" for one in self._commands(page)]
        commands += [f"{slash}{t('plain.verb.back')}"] if page.back else []
        if commands and (page.urgent or not page.badge or not page.reveal):
            lines.append(t("plain.commands", commands=", ".join(commands)))
        return lines

    def _commands(self, page: Page) -> list[Choice]:
        return [*page.commands, *([page.entry.aside] if page.entry and page.entry.aside else [])]

    def hear(self, typed: str) -> None:
        """One line from the player."""
        flow, page = self.flow, self.flow.page()
        text = clean(typed)
        word, _, rest = text.removeprefix("/").partition(" ")
        word = word.lower().rstrip(".")
        verb = self._verb(word)
        command = next((one for one in self._commands(page) if one.key == word), None)
        if page.entry and not (text.startswith("/") and (verb or command)):
            if not flow.attempt(partial(page.entry.submit, text)):
                self._question = []
        elif verb == "look":
            self.show(everything=True)
        elif verb == "say" and flow.update.room:
            flow.attempt(partial(flow.link.say, rest))
        elif verb in ("help", "quit") or (verb == "back" and page.back):
            flow.attempt(
                help_command(flow).act
                if verb == "help"
                else flow.link.close
                if verb == "quit"
                else page.back or flow.close
            )
        elif choice := self._choice(page, word if text else "") if not rest else None:
            flow.attempt(choice.act)
        elif not text and page.back and not page.choices:
            flow.attempt(page.back)
        else:
            flow.message = flow.t("plain.nonsense")
            self._question = []
        self.show()

    def _verb(self, word: str) -> str | None:
        """English always works, beside the player's own language."""
        for verb in _VERBS:
            spellings = {
                catalogue(language)[f"plain.verb.{verb}"] for language in ("en", self.flow.t.language)
            }
            if word in spellings:
                return verb
        return {"t": "say", "?": "help"}.get(word)

    def _choice(self, page: Page, word: str) -> Choice | None:
        if word in ("", "ok"):
            return page.default
        keys = (word, f"+{word}") if page.scale else (word,)
        return next((one for one in (*page.choices, *page.commands) if one.key in keys), None)

    def _say(self, lines: list[str]) -> None:
        text = "".join(f"{one.replace(' · ', ', ')}\n" for one in lines if one)
        if self.flow.t.ascii_only:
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
    try:
        while not flow.closed:
            news = asyncio.ensure_future(changed.wait())
            await asyncio.wait(
                (typed, news), timeout=plain.seconds_to_warning(), return_when=asyncio.FIRST_COMPLETED
            )
            news.cancel()
            changed.clear()
            flow.stale()
            plain.show()
            if typed.done():
                if (text := typed.result()) is None:
                    break
                plain.hear(text)
                await asyncio.sleep(_PAUSE_SECONDS)
                typed = asyncio.ensure_future(lines.get())
    finally:
        typed.cancel()
        plain.finish()
