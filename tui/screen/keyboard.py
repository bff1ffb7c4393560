"""What each key does, and what the keyboard has chosen or half-typed so far."""

from collections.abc import Mapping
from functools import partial

from tui.editor import Editor
from tui.keys import CHAT, bindings
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page
from tui.screen.keyboard_layouts import of_another_script, us_key
from tui.screen.scrolling import Scrolling

REPEAT_SECONDS = 0.25
"""The same key again this soon, on a page that the first press brought up, is ignored as an accident."""

_SENTENCE_SECONDS = 3
"""Keys this soon after the last are the rest of a sentence, even if its field has gone."""

_MOVES = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_SCROLLS = ("up", "down", "pageup", "pagedown")
_DRAFTS_KEPT = 12


class Keyboard:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.cursor = ""
        """The id of the choice under the cursor."""
        self.keys: Mapping[str, str] = {}
        """Each choice's key on this page, by its id."""
        self.scrolling = Scrolling()
        self.chatting = False
        self.chat = Editor(flow.update.chat_limit)
        self.chat_scroll = 0
        self._left_the_field = False
        """Esc has freed the letters for commands, on a page that has a field."""
        self._number_so_far = ""
        """The minus sign or the first digit of a number that may go on."""
        self._drafts: dict[str, Editor] = {}
        self._page: Page | None = None
        self._room = ""
        self._typed_at: float | None = None
        self._last_press = ("", "", 0.0)
        """Its key, the id of the page, and the time."""

    def page(self) -> Page:
        page = self.flow.page()
        if page is self._page:
            return page
        if self._page is None or page.id != self._page.id:
            self.cursor = self._number_so_far = ""
            self.scrolling = Scrolling()
            self._left_the_field = False
        self._page, self.keys = page, bindings(page)
        code = self.flow.update.room.code if self.flow.update.room else ""
        if code != self._room:
            self._room, self.chatting, self.chat_scroll = code, False, 0
            self.chat.clear()
            self._drafts.clear()
        return page

    def chosen(self, page: Page) -> Choice | None:
        return next((one for one in page.choices if one.id == self.cursor), None) if self.cursor else None

    def in_chat(self, page: Page) -> bool:
        return self.chatting and page.table.shown

    def draft(self, entry: Entry) -> Editor:
        if entry.id not in self._drafts:
            self._drafts[entry.id] = Editor(entry.limit, entry.initial)
            if len(self._drafts) > _DRAFTS_KEPT:
                del self._drafts[next(iter(self._drafts))]
        return self._drafts[entry.id]

    def typing_in(self, page: Page) -> Editor | None:
        """Chat keeps the keys until it is left, whatever the game asks meanwhile."""
        if self.in_chat(page):
            return self.chat
        return self.draft(page.entry) if page.entry and not self._left_the_field else None

    def takes_lists(self) -> bool:
        page = self.page()
        return bool(page.entry and page.entry.paste) and not self.in_chat(page)

    async def paste(self, text: str) -> None:
        page = self.page()
        if page.entry and page.entry.paste and self.takes_lists() and len(text.strip().splitlines()) > 1:
            await self.flow.attempt(partial(page.entry.paste, text.replace("\r\n", "\n").replace("\r", "\n")))
        elif editor := self.typing_in(page):
            editor.insert(text)
        else:
            self.flow.message = self.flow.words("paste_nowhere")

    def type_in_chat(self, character: str, now: float) -> bool:
        """Types it and returns True, if nothing but the line of chat would change."""
        if not self.in_chat(self.page()) or self.flow.message:
            return False
        self._typed_at = now
        self.chat.insert(character)
        return True

    async def press(self, key: str, character: str | None, now: float) -> None:
        """`character` is given for a printable key."""
        flow, page = self.flow, self.page()
        flow.message = ""
        editor = self.typing_in(page)
        mid_sentence = self._typed_at is not None and now - self._typed_at < _SENTENCE_SECONDS
        goes_on = (editor or mid_sentence) and key not in ("enter", "escape", "ctrl+c")
        self._typed_at = now if goes_on else None
        if key == "ctrl+c":
            await flow.attempt(flow.ask_to_quit())
        elif self.in_chat(page):
            await self._in_chat(key, character)
        elif editor and page.entry:
            self._last_press = (key, page.id, now)
            await self._in_entry(page, page.entry, key, character)
        elif mid_sentence:
            # As commands, its letters could do anything, even end the game.
            flow.message = flow.words("table.field_gone" if goes_on else "refusal.too_late")
        elif not self._is_accidental_repeat(page, key, now):
            await self._on_page(page, key, character)

    async def click(self, target: str, now: float) -> None:
        """`target` is that of the span under the pointer."""
        page = self.page()
        if target == f"<{CHAT}>":
            self._open_chat(page)
        elif target.startswith("<"):
            await self.press(target.strip("<>"), None, now)
        elif choice := page.find(target):
            self.chatting, self._typed_at, self.flow.message = False, None, ""
            if page.entry and choice is page.entry.aside:
                await self._take_aside(page.entry, choice)
            else:
                await (self._take(choice) if target == self.cursor else self._select_or_take(page, choice))

    def _is_accidental_repeat(self, page: Page, key: str, now: float) -> bool:
        last_key, last_page, at = self._last_press
        if page.turn.urgent and key == last_key and page.id != last_page and now - at < REPEAT_SECONDS:
            return True
        self._last_press = (key, page.id, now)
        return False

    def _open_chat(self, page: Page) -> None:
        self.chatting = page.table.shown and self.flow.has_chat

    async def _in_chat(self, key: str, character: str | None) -> None:
        flow, text = self.flow, self.chat.text
        if character:
            self.chat.insert(character)
        elif key == "escape":
            self.chatting, self.chat_scroll = False, 0
        elif key == "enter":
            if not text.strip() or await flow.attempt(partial(flow.say, text), changes_page=False):
                self.chat.clear()
                self.chat_scroll = 0
        elif key == "tab":
            if (voice := flow.voice()) and voice.others:
                flow.speaker = voice.others[0].id
        elif key in _SCROLLS:
            rows = 4 if key.startswith("page") else 1
            self.chat_scroll = max(0, self.chat_scroll + (rows if key.endswith("up") else -rows))
        else:
            self.chat.edit(key)

    async def _in_entry(self, page: Page, entry: Entry, key: str, character: str | None) -> None:
        editor = self.draft(entry)
        if character:
            editor.insert(character)
        elif key == "enter":
            finish = None if editor.text.strip() else entry.finish
            if (
                await self.flow.attempt(finish.act if finish else partial(entry.submit, editor.text))
                or entry.masked
            ):
                self._drafts.pop(entry.id, None)
        elif key == "escape" and page.back:
            await self.flow.attempt(page.back)
        elif key == "escape":
            self._left_the_field = page.table.shown
        elif key == "tab" and entry.aside:
            await self._take_aside(entry, entry.aside)
        elif key in _SCROLLS:
            self.scrolling.press(key)
        else:
            editor.edit(key)

    async def _take_aside(self, entry: Entry, aside: Choice) -> None:
        self._typed_at = None
        if entry.aside_adds_line and (text := self.draft(entry).text).strip():
            if not await self.flow.attempt(partial(entry.submit, text)):
                return
            self._drafts.pop(entry.id, None)
        await self.flow.attempt(aside.act)

    async def _on_page(self, page: Page, key: str, character: str | None) -> None:
        chosen = self.chosen(page)
        so_far, self._number_so_far = self._number_so_far, ""
        if key == "enter":
            self._left_the_field = False
            if choice := chosen or page.default:
                await self.flow.attempt(choice.act)
            elif page.choices and not page.table.shown:
                self.flow.message = self.flow.words("pick_first")
        elif key in ("escape", "backspace"):
            if page.back and not (chosen and (chosen.confirm or so_far)):
                await self.flow.attempt(page.back)
            else:
                self.cursor = ""
        elif key in ("left", "right") and chosen and chosen.values:
            at = next((at for at, value in enumerate(chosen.values) if value.ticked), 0)
            await self.flow.attempt(chosen.values[(at + _MOVES[key]) % len(chosen.values)].act)
        elif key in _MOVES and page.choices and not (page.scale and key in ("up", "down")):
            self._move(page, _MOVES[key])
        elif key in (*_SCROLLS, "space"):
            self.scrolling.press(key)
        elif character and page.scale and (character in "+-" or us_key(character) in "012345"):
            self._on_scale(page, character, negative=so_far == "-")
        elif character and us_key(character) in "0123456789":
            await self._on_digit(page, so_far, us_key(character))
        elif character:
            await self._on_letter(page, us_key(character))

    async def _on_letter(self, page: Page, letter: str) -> None:
        choice_id = next((choice_id for choice_id, key in self.keys.items() if key == letter), "")
        if choice := page.find(choice_id):
            await self._select_or_take(page, choice)
        elif letter == CHAT:
            self._open_chat(page)
        elif of_another_script(letter):
            self.flow.message = self.flow.words("other_script")

    async def _on_digit(self, page: Page, so_far: str, digit: str) -> None:
        """The tenth choice is on 0. In a longer list, a digit that can start a number waits for the next."""
        offered = (*page.commands, *page.choices)
        numbered = {str(choice.number): choice for choice in offered if choice.number is not None}
        number = so_far + digit if so_far + digit in numbered else "10" if digit == "0" else digit
        choice = numbered.get(number)
        if choice is None:
            if page.choices:
                self.flow.message = self.flow.words("refusal.not_a_choice")
        elif waits_for_digits(page) and (f"{number}1" in numbered or f"{number}0" in numbered):
            self._number_so_far = number
            self._point_at(choice.id)
        else:
            await self._select_or_take(page, choice)

    async def _select_or_take(self, page: Page, choice: Choice) -> None:
        if choice.confirm and choice in page.choices:
            self._point_at(choice.id)
        else:
            await self._take(choice)

    async def _take(self, choice: Choice) -> None:
        reaction = choice in self.page().table.reactions
        if not reaction and not choice.confirm:
            self.cursor = ""
            self.scrolling.follow = choice.id
        await self.flow.attempt(choice.act, changes_page=not reaction)

    def _point_at(self, choice_id: str) -> None:
        self.cursor = self.scrolling.follow = choice_id

    def _move(self, page: Page, step: int) -> None:
        ids = [choice.id for choice in page.choices]
        if page.scale:
            at = (ids.index(self.cursor) if self.cursor in ids else len(ids) // 2) + step
            self._point_at(ids[max(0, min(len(ids) - 1, at))])
        else:
            # One stop on no choice at all, where Enter does the page's own thing.
            stops = ["", *ids] if page.default or self.cursor not in ids else ids
            at = stops.index(self.cursor) if self.cursor in stops else 0
            self._point_at(stops[(at + step) % len(stops)])

    def _on_scale(self, page: Page, character: str, *, negative: bool) -> None:
        """The sign may come before the digit or after it."""
        if character in "+-":
            self._number_so_far, negative = character, character == "-"
            chosen = self.chosen(page)
            if chosen is None:
                return
            size = abs(chosen.number or 0)
        else:
            size = int(us_key(character))
        value = -size if negative else size
        self._point_at(next((choice.id for choice in page.choices if choice.number == value), ""))


def waits_for_digits(page: Page) -> bool:
    """A setting's number acts at once however many there are, since players know them by heart."""
    return any((choice.number or 0) > 10 for choice in page.choices) and not any(
        choice.values for choice in page.choices
    )
