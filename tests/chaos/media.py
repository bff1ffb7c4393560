"""A connection in each medium, worked only through its keys, lines or buttons."""

import json
import re
from html import unescape

from tui import keys
from tui.browser import BROWSER, messages
from tui.browser.tab import Tab
from tui.pages.root import new_flow
from tui.plain import PLAIN, Plain
from tui.plain.narrator import Narrator
from tui.screen import theme
from tui.screen.canvas import Canvas
from tui.screen.effects import Effects
from tui.screen.frame import frame, laid_out
from tui.screen.keyboard import Keyboard
from tui.screen.medium import SCREEN

SIZES = ((80, 24), (80, 24), (120, 36), (45, 20), (40, 16), (200, 60), (61, 17))
_NAMED_KEYS = (
    *("enter", "escape", "tab", "shift+tab", "backspace", "delete", "space", "home", "end"),
    *("up", "down", "left", "right", "pageup", "pagedown", "ctrl+u", "ctrl+w", "ctrl+c"),
)
_CHARACTERS = "0123456789" * 3 + "abcdefghijklmnopqrstuvwxyz?+-/éЖ"


class Connection:
    """`look` brings it up to date and gives what it shows. `redraw` gives all that it would, afresh."""

    written_earlier = ""
    """The start of what `look` last gave, if the medium wrote that before the look."""

    def __init__(self, link, language, clock, chance):
        self.link, self.clock, self.chance = link, clock, chance
        self.flow = new_flow(link, self.medium, {"language": language})
        link.listen(self.flow.stale)
        self.page = self.flow.page()
        """As they last saw it."""

    def glance(self):
        """Just enough of a look to make a move."""
        self.look()

    def hang_up(self):
        self.link.close()


class Screen(Connection):
    medium = SCREEN

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.keyboard, self.size = Keyboard(self.flow), self.chance.choice(SIZES)
        self._canvas, self._effects, self._time = Canvas(), Effects(), 0

    def look(self):
        self.page, chosen = self.keyboard.page(), self.flow.preferences
        if self.flow.closed:
            return self.flow.farewell()
        staged = self._effects.stage(self.page.figures, self.clock.now()) if self.page.table.shown else None
        rows = laid_out(self.keyboard, *self.size, staged)
        assert len(rows) == self.size[1]
        palette = theme.palette(chosen["theme"], chosen["colours"], chosen["characters"] == "ascii")
        self._canvas.show(rows, self.size[0], palette, whole=False)
        return "\n".join("".join(span.text for span in row) for row in rows)

    def glance(self):
        self.page = self.keyboard.page()

    def redraw(self):
        return frame(self.keyboard, *self.size)

    async def _press(self, *names, seconds=4):
        for name in names:
            self._time += seconds
            character = " " if name == "space" else name if len(name) == 1 else None
            await self.keyboard.press("space" if name == " " else name, character, self._time)

    async def _leave_chat(self):
        if self.keyboard.in_chat(self.keyboard.page()):
            await self._press("escape")

    async def choose(self, choice):
        await self._leave_chat()
        keyboard, page = self.keyboard, self.keyboard.page()
        if page.id != self.page.id:
            return
        if keyboard.typing_in(page):
            if page.entry.finish and choice.id == page.entry.finish.id:
                await self.write("")
                return
            await self._press("tab" if page.entry.aside else "escape")
            if not page.table.shown:
                return
        if key := keyboard.keys.get(choice.id):
            short_list = max((other.number or 0 for other in page.choices), default=0) <= 10
            await self._press(*("0" if key == "10" and short_list else key))
            if keyboard.cursor == choice.id:
                await self._press("enter")
        elif page.default and choice.id == page.default.id:
            await self._press(*["escape"] * bool(keyboard.cursor), "enter")
        else:
            await keyboard.click(choice.id, self._time)

    async def write(self, text, finish=True):
        await self._leave_chat()
        if not self.keyboard.page().entry:
            return
        if not self.keyboard.typing_in(self.keyboard.page()):
            await self._press("enter")
        await self._press("end", "ctrl+u", *text, *["enter"] * finish, seconds=0.1)

    async def paste(self, text):
        await self.keyboard.paste(text)

    async def back(self):
        await self._press("escape")

    async def say(self, text):
        await self.keyboard.click(f"<{keys.CHAT}>", self._time)
        if self.keyboard.in_chat(self.keyboard.page()):
            await self._press(*["tab"] * self.chance.randrange(2), *text, "enter", "escape", seconds=0.1)

    async def fumble(self):
        chance, luck = self.chance, self.chance.random()
        if luck < 0.08:
            self.size = chance.randint(36, 130), chance.randint(14, 45)
        elif luck < 0.25 and self._canvas.rows:
            target = self._canvas.target_at(*(chance.randrange(length) for length in self.size))
            await self.keyboard.click(target, self._time)
        else:
            key = chance.choice(chance.choice((_NAMED_KEYS, _CHARACTERS)))
            await self._press(*[key] * chance.choice((1, 1, 2)), seconds=chance.choice((0.1, 4)))


class Lines(Connection):
    medium = PLAIN

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.scrollback = []
        """What has been written since the terminal was last wiped, and whose curtain was up for it."""
        self._unread = ""
        self.plain = Plain(self.flow, self._hear, self.scrollback.clear)
        self.plain.start("plain.full_screen")

    def _hear(self, text):
        self._unread += text
        self.scrollback.append((self.link.uncovered(), text))

    def look(self):
        self.written_earlier = self._unread
        self.plain.show()
        self.page, news, self._unread = self.flow.page(), self._unread, ""
        return news

    def redraw(self):
        return Narrator(self.flow).news(everything=True)

    def hang_up(self):
        self.plain.finish()

    async def _type(self, line):
        self.plain.show()
        if not self.flow.closed:
            await self.plain.hear(line)

    async def choose(self, choice):
        page, bound = self.page, keys.bindings(self.page)
        setting = next((other for other in page.offered() if choice in other.values), None)
        line = f"{bound.get(setting.id)} {choice.label}" if setting else bound.get(choice.id, "")
        await self._type(f"/{line}" if line and page.entry else line)

    async def write(self, text, finish=True):
        if finish:
            await self._type(text)

    async def paste(self, text):
        for line in text.splitlines():
            await self._type(line)

    async def back(self):
        await self._type("/back")

    async def say(self, text):
        await self._type(f"/say {text}")

    async def fumble(self):
        words = ("", "", "ok", "look", "/look", "help", "back", "/", "say", "say Ana: hi", "1 1", "-0", "²")
        await self._type(self.chance.choice(self.chance.choice((words, _CHARACTERS))))


class Browser(Connection):
    """It keeps the document as the script does, so it may tap what is no longer there."""

    medium = BROWSER

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.tab = Tab(self.flow)
        self.state, self._regions = {}, {}

    def look(self):
        news = json.loads(json.dumps(self.tab.news(self.clock.now())))
        self.page = self.flow.page()
        self.state |= news.pop("state", {})
        parts = news.pop("parts", {})
        for region, names in news.pop("order", {}).items():
            self._regions[region] = {name: self._regions.get(region, {}).get(name) for name in names}
        for region, changed in parts.items():
            self._regions[region] |= changed
        if self.flow.closed:
            self._regions.clear()
        # The address to resume at is kept by the script, and never shown.
        return f"{self._html()} {self.state | {'resume': ''}} {news}"

    def redraw(self):
        return repr(Tab(self.flow).news(self.clock.now())).split("<")

    def _html(self):
        return "".join(html for region in self._regions.values() for html in region.values())

    def _buttons(self):
        html = self._html()
        ids = [unescape(found) for found in re.findall(r'(?:data-choice|<option value)="([^"]+)"', html)]
        for _, found in re.findall(r"""data-choices=(["'])(.*?)\1""", html):
            ids += json.loads(unescape(found))
        return ids

    async def _send(self, kind, **fields):
        page = {} if kind in ("say", "speaker", "sound") else {"page": self.state.get("page", "")}
        await self.tab.hear(messages.read(json.dumps({"kind": kind, **page, **fields})))

    async def choose(self, choice):
        assert choice.id in self._buttons(), f"{self.page.id} has no button for {choice.id}"
        await self._send("choose", id=choice.id)

    async def write(self, text, finish=True):
        assert 'data-send="submit"' in self._html(), f"{self.page.id} has no field"
        if finish:
            await self._send("submit", text=text)

    async def paste(self, text):
        await self._send("paste", text=text)

    async def back(self):
        await self._send("back")

    async def say(self, text):
        if speakers := re.findall(r'data-talk="speaker" value="([^"]+)"', self._html()):
            await self._send("speaker", text=self.chance.choice(speakers))
        await self._send("say", text=text)

    async def fumble(self):
        if self.chance.random() < 0.1 or not self._buttons():
            await self._send("sound", text=self.chance.choice(("on", "off")))
            return
        button = self.chance.choice(self._buttons())
        for _ in range(self.chance.choice((1, 2))):
            await self._send("choose", id=button)
