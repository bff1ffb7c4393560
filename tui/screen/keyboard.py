"""What each key does, and what the keyboard has chosen or half-typed so far."""

from functools import partial

from tui.editor import Editor
from tui.model.flow import Flow
from tui.model.page import Choice, Page
from tui.pages.way_out import way_out

REPEAT_SECONDS = 0.25
"""The same key again this soon, on a page that the first press brought up, is taken for a slip."""

_SENTENCE_SECONDS = 3
"""Keys this soon after the last are the rest of a sentence, even if its field has gone."""

_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_MOVES = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_DRAFTS_KEPT = 12


class Keyboard:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.cursor = ""
        """The key of the choice under the cursor."""
        self.scroll = 0
        self.follow_cursor = False
        self.window = 1
        """How many rows of the page were last in view, and below, how far they can scroll."""
        self.overflow = 0
        self.chatting = False
        self.chat = Editor(flow.update.chat_limit)
        self.chat_scroll = 0
        self._entry_left = False
        self._negative = False
        self._drafts: dict[str, Editor] = {}
        self._page_id = ""
        self._room = ""
        self._typed_at: float | None = None
        self._last = ("", "", 0.0)

    def page(self) -> Page:
        page = self.flow.page()
        if page.id != self._page_id:
            self._page_id, self.cursor, self.scroll = page.id, "", 0
            self._entry_left = self._negative = False
        code = self.flow.update.room.code if self.flow.update.room else ""
        if code != self._room:
            self._room, self.chatting, self.chat_scroll = code, False, 0
            self.chat.clear()
            self._drafts.clear()
        return page

    def chosen(self, page: Page) -> Choice | None:
        return next((choice for choice in page.choices if choice.key == self.cursor), None)

    def in_chat(self, page: Page) -> bool:
        return self.chatting and page.at_table

    def draft(self, page: Page) -> Editor | None:
        entry = page.entry
        if entry is None:
            return None
        if entry.id not in self._drafts:
            self._drafts[entry.id] = Editor(entry.limit, entry.initial)
            if len(self._drafts) > _DRAFTS_KEPT:
                del self._drafts[next(iter(self._drafts))]
        return self._drafts[entry.id]

    def typing_in(self, page: Page) -> Editor | None:
        """Chat keeps the keys until it is left, whatever the game asks meanwhile."""
        return self.chat if self.in_chat(page) else None if self._entry_left else self.draft(page)

    def paste(self, text: str) -> None:
        if editor := self.typing_in(self.page()):
            editor.insert(text)

    def press(self, key: str, character: str | None, now: float) -> None:
        """`character` is given for a printable key."""
        flow, page = self.flow, self.page()
        flow.message = ""
        editor = self.typing_in(page)
        mid_sentence = self._typed_at is not None and now - self._typed_at < _SENTENCE_SECONDS
        self._typed_at = (
            now if (editor or mid_sentence) and key not in ("enter", "escape", "ctrl+c") else None
        )
        if key == "ctrl+c":
            asked = bool(flow.dialogs) and flow.dialogs[-1] is way_out
            flow.attempt(flow.link.close if asked else flow.open(way_out))
        elif self.in_chat(page):
            self._in_chat(key, character)
        elif editor:
            self._in_entry(page, editor, key, character)
            self._last = (key, page.id, now)
        elif mid_sentence:
            # As commands, its letters could do anything, even end the game.
            flow.message = flow.t("refusal.too_late" if self._typed_at is None else "table.field_gone")
        elif not self._slip(page, key, now):
            self._on_page(page, key, character)

    def _slip(self, page: Page, key: str, now: float) -> bool:
        last_key, last_page, at = self._last
        if page.urgent and key == last_key and page.id != last_page and now - at < REPEAT_SECONDS:
            return True
        self._last = (key, page.id, now)
        return False

    def _in_chat(self, key: str, character: str | None) -> None:
        if character:
            self.chat.insert(character)
        elif key == "escape":
            self.chatting, self.chat_scroll = False, 0
        elif key == "enter":
            if not self.chat.text.strip() or self.flow.attempt(partial(self.flow.link.say, self.chat.text)):
                self.chat.clear()
                self.chat_scroll = 0
        elif key in ("up", "down", "pageup", "pagedown"):
            self.chat_scroll = max(
                0, self.chat_scroll + (1 if key.endswith("up") else -1) * (4 if "page" in key else 1)
            )
        else:
            self.chat.edit(key)

    def _in_entry(self, page: Page, editor: Editor, key: str, character: str | None) -> None:
        entry = page.entry
        assert entry is not None
        if character:
            editor.insert(character)
        elif key == "enter":
            if self.flow.attempt(partial(entry.submit, editor.text)) or entry.masked:
                del self._drafts[entry.id]
        elif key == "escape" and page.back:
            self.flow.attempt(page.back)
        elif key == "escape":
            self._entry_left = page.at_table
        elif key == "tab" and entry.aside:
            self.flow.attempt(entry.aside.act)
        elif key in ("up", "down", "pageup", "pagedown"):
            self._scroll(key)
        else:
            editor.edit(key)

    def _on_page(self, page: Page, key: str, character: str | None) -> None:
        chosen = self.chosen(page)
        if key == "enter":
            self._entry_left = False
            if act := chosen or page.default:
                self.flow.attempt(act.act)
            elif page.choices and not page.at_table:
                self.flow.message = self.flow.t("pick_first")
        elif key in ("escape", "backspace"):
            if chosen and chosen.confirm:
                self.cursor = ""
            elif page.back:
                self.flow.attempt(page.back)
            else:
                self.cursor = ""
        elif key in _MOVES and page.choices and not (page.scale and key in ("up", "down")):
            self._move(page, _MOVES[key])
        elif key in ("up", "down", "pageup", "pagedown", "space"):
            self._scroll(key)
        elif (
            character and page.scale and (character in "+-" or _AZERTY.get(character, character) in "012345")
        ):
            self._on_scale(character)
        elif character:
            digit = _AZERTY.get(character, character)
            self.pick("10" if digit == "0" else digit.lower())

    def pick(self, key: str) -> None:
        """A choice or command by its key, from the keyboard or the mouse."""
        page = self.page()
        choice = next((one for one in (*page.choices, *page.commands) if one.key == key), None)
        if choice and choice.confirm:
            self.cursor, self.follow_cursor = key, True
        elif choice:
            self.cursor = ""
            self.flow.attempt(choice.act)
        elif key == "t" and page.at_table and not self.flow.update.local:
            self.chatting = True
        elif key.isdigit() and page.choices:
            self.flow.message = self.flow.t("refusal.not_a_choice")

    def click(self, key: str, now: float) -> None:
        page = self.page()
        if key in ("enter", "escape", "tab", "space"):
            self.press(key, None, now)
        elif key and key == self.cursor and not self.in_chat(page):
            self.press("enter", None, now)
        elif key:
            self.chatting, self._typed_at = False, None
            self.pick(key)

    def _move(self, page: Page, step: int) -> None:
        keys = [choice.key for choice in page.choices]
        if page.scale:
            at = keys.index(self.cursor if self.cursor in keys else "0") + step
            self.cursor = keys[max(0, min(len(keys) - 1, at))]
        else:
            # One stop on no choice at all, where Enter does the page's own thing.
            stops = ["", *keys] if page.default or self.cursor not in keys else keys
            self.cursor = stops[
                (stops.index(self.cursor if self.cursor in stops else "") + step) % len(stops)
            ]
        self.follow_cursor = True

    def _on_scale(self, character: str) -> None:
        if character in "+-":
            self._negative = character == "-"
            size = self.cursor.lstrip("+-")
        else:
            size = _AZERTY.get(character, character)
        self.cursor = f"{'-' if self._negative else '+'}{size}" if size not in ("", "0") else size
        self._negative = self._negative and character in "+-"

    def _scroll(self, key: str) -> None:
        leap = max(1, self.window - 1)
        if key == "space" and self.scroll >= self.overflow:
            self.scroll = 0
            return
        step = {"up": -1, "down": 1, "pageup": -leap}.get(key, leap)
        self.scroll = max(0, min(self.overflow, self.scroll + step))
