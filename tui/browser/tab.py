"""One open page in a browser: what it has yet to be told, and what its messages mean."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from engine.actions import Event, Refusal
from engine.text import clean
from tui.browser.acts import dialog_opened
from tui.browser.drawing import draw
from tui.browser.layout import Regions, lay_out
from tui.browser.messages import MAX_SHORT, MAX_TRAIL, Back, Choose, Piece, Request, Talk, Write
from tui.browser.shapes import digest
from tui.browser.talk import talk_regions
from tui.browser.transfers import Upload, download_pieces
from tui.model.flow import NEARLY_UP, Dialog, Flow, perform
from tui.model.link import Update
from tui.model.page import Act, Entry, Page

HIDDEN_SCREEN = "/screen"
"""The address of a shared screen that hides its room's code."""

_DRIFT_SECONDS = 0.5
_SEAT_IS_LOST = ("notice.seat_signed_out", "notice.seat_erased")
_SEAT_IS_KEPT = ("closed.idle", "closed.fault", "closed.not_reading")

News = dict[str, Any]


class Tab:
    def __init__(self, flow: Flow, path: str = "/") -> None:
        self.flow = flow
        self._path = path
        """Where a reload should lead."""
        self._page: Page | None = None
        self._regions: Regions = {}
        self._state: dict[str, object] = {}
        self._clock: tuple[float, bool] | None = None
        """When it runs out, or while it is stopped, what is left."""
        self._opened: list[tuple[Dialog, str]] = []
        """Each open dialog, with the id of the choice that opened it."""
        self._upload = Upload()
        self._download: Iterator[dict[str, object]] = iter(())
        self._curtain = ""
        self._notice: Event | None = None
        self._arriving = path != "/"
        """It came by a room's link, and has got neither in nor home yet."""

    def reopen(self, trail: Iterable[str]) -> None:
        """Back to the dialog that was open before a reload or a lost connection, if it still applies."""
        flow = self.flow
        for choice_id in () if flow.dialogs else trail:
            if (dialog := dialog_opened(flow, flow.page().find(choice_id))) is None:
                return
            flow.dialogs.append(dialog)
            self._opened.append((dialog, choice_id))
            flow.rebuild()

    def _note_open_tab(self, page: Page) -> None:
        """Today opens by itself when a card waits, and a reload must come back to it all the same."""
        if len(self.flow.dialogs) == 1:
            for tab in (one for one in page.commands if one.look == "tab" and one.ticked):
                self._opened[:] = [(self.flow.dialogs[0], tab.id)]

    def _trail(self) -> list[str]:
        trail = []
        for dialog, (opened, choice_id) in zip(self.flow.dialogs, self._opened, strict=False):
            if dialog is not opened or len(choice_id) > MAX_SHORT:
                break
            trail.append(choice_id)
        return trail[:MAX_TRAIL]

    def news(self, now: float) -> News:
        """What has changed since the last call. Empty if nothing has."""
        flow, page = self.flow, self.flow.page()
        if flow.closed:
            return self._parting()
        news: News = {}
        regions = talk_regions(flow)
        if page is not self._page:
            self._page = page
            regions |= lay_out(
                page, flow.words.language, secret=page.turn.secret or _asks_a_secret(flow.update)
            )
            news["refused"] = self._refused_link()
            notice, self._notice = self._notice, flow.update.notice
            if self._notice and self._notice is not notice:
                news["forget"] = self._notice.code in _SEAT_IS_LOST
            state = self._state_of(page)
            if state != self._state:
                news["state"] = {name: new for name, new in state.items() if self._state.get(name) != new}
            self._state = state
        news |= self._changes(regions)
        news["clock"] = self._clock_change(now)
        if flow.message:
            news["toast"] = draw("toast", flow.words.language, flow.message, flow.message == flow.good_news)
        if flow.download:
            self._download = download_pieces(*flow.download)
        news["copy"], news["download"] = flow.clipboard, next(self._download, None)
        flow.message, flow.clipboard, flow.download = "", "", None
        return {name: value for name, value in news.items() if value}

    def _refused_link(self) -> dict[str, str] | None:
        """Why a link led home and not into its room. Unlike a toast, it stays."""
        flow, update = self.flow, self.flow.update
        if not self._arriving or update.stage not in ("home", "room"):
            return None
        self._arriving = False
        if update.stage != "home" or not update.notice or not update.notice.code.startswith("refusal."):
            return None
        flow.message = ""
        return {
            "path": self._path,
            "html": draw("refused", flow.words.language, flow.words.event(update.notice)),
        }

    def seconds_to_nearly_up(self) -> float | None:
        """The page then offers more time, though nothing in the room has changed."""
        clock = self.flow.clock()
        if clock and clock.running and clock.seconds_left > NEARLY_UP:
            return clock.seconds_left - NEARLY_UP + _DRIFT_SECONDS
        return None

    def _changes(self, regions: Regions) -> News:
        orders, parts = {}, {}
        for region, new in regions.items():
            old = self._regions.get(region)
            if old is new:
                continue
            if old is None or list(old) != list(new):
                orders[region] = list(new)
            if old == new:
                continue
            if changed := {name: html for name, html in new.items() if not old or old.get(name) != html}:
                parts[region] = changed
        self._regions |= regions
        return {"order": orders, "parts": parts}

    def _clock_change(self, now: float) -> dict[str, object] | None:
        """The time left, since the device's own clock may be wrong. The script counts it down."""
        clock, old = self.flow.clock(), self._clock
        if clock is None:
            self._clock = None
            return {"left": None} if old else None
        mark = clock.seconds_left + (now if clock.running else 0)
        if old and old[1] == clock.running and abs(old[0] - mark) < _DRIFT_SECONDS:
            return None
        self._clock = mark, clock.running
        return {"left": round(clock.seconds_left, 1), "running": clock.running}

    def _state_of(self, page: Page) -> dict[str, object]:
        flow, update, words = self.flow, self.flow.update, self.flow.words
        self._update_path()
        self._note_open_tab(page)
        urgent = page.turn.urgent or bool(page.turn.reminder)
        titles = dict.fromkeys((f"● {words('browser.your_turn')}" if urgent else page.title, words("title")))
        return {
            "page": digest(page.id),
            "title": " · ".join(titles),
            "language": words.language,
            "path": HIDDEN_SCREEN if update.shared_screen and update.code_hidden else self._path,
            "resume": self._path,
            "inside": update.stage in ("home", "room"),
            "keeps_code": update.stage in ("password", "linking"),
            "view": "screen" if update.shared_screen else "table" if page.table.shown else "page",
            "awake": update.room is not None,
            "back": page.back is not None,
            "trail": self._trail(),
            "urgent": urgent,
            # Drafts, the unread count and the screen reader's log belong to these.
            "seat": digest(f"{update.room.code} {update.held[0].seat}")
            if update.room and update.held
            else "",
            "curtain": self._behind_the_curtain(page),
            "covered": page.turn.curtain,
            # Until they are chosen, these two follow the device.
            "theme": flow.preferences["theme"] if "theme" in update.preferences else "",
            "motion": flow.preferences["motion"] if "motion" in update.preferences else "",
            "bell": flow.preferences["bell"] == "on",
            "sound": flow.preferences["sound"] == "on",
        }

    def _behind_the_curtain(self, page: Page) -> str:
        """On a shared device, whose secret is next or is showing."""
        update = self.flow.update
        if page.turn.curtain:
            # The one choice at a curtain is to lift it, and it names who may.
            self._curtain = digest(next((one.person.id for one in page.choices if one.person), page.id))
        elif update.room and update.shared_device and _asks_a_secret(update):
            self._curtain = digest(update.room.you)
        elif not page.turn.secret:
            self._curtain = ""
        return self._curtain

    def _update_path(self) -> None:
        update = self.flow.update
        if update.shared_screen:
            if update.room and update.room.code and not update.code_hidden:
                self._path = f"/{update.room.code}/screen"
        elif place := update.room or update.claim:
            self._path = f"/{place.code}"
        elif update.stage == "home":
            self._path = "/"

    def _parting(self) -> News:
        words, why = self.flow.words, self.flow.update.notice
        if why and why.code == "closed.shutdown":
            return {}
        last = parting(words.language, words.event(why) if why else words("closed.bye"), self._path)
        return last | {"forget": not (why and why.code in _SEAT_IS_KEPT)}

    async def hear(self, request: Request) -> bool:
        """Whether it happened."""
        flow = self.flow
        if isinstance(request, Talk):
            return await flow.attempt(partial(self._hear_talk, request), changes_page=False)
        page = flow.page()
        act = self._act_for(page, request) if request.page == digest(page.id) else None
        were_open = list(flow.dialogs)
        happened = await flow.attempt(act or _too_late)
        if isinstance(request, Choose) and flow.dialogs and flow.dialogs[-1] not in were_open:
            self._opened[len(flow.dialogs) - 1 :] = [(flow.dialogs[-1], request.id)]
        return happened

    def _act_for(self, page: Page, request: Choose | Write | Piece | Back) -> Act | None:
        if isinstance(request, Choose):
            choice = page.find(request.id)
            return choice.act if choice else None
        if isinstance(request, Back):
            return page.back
        if (entry := page.entry) is None:
            return None
        if isinstance(request, Piece):
            return partial(self._hear_piece, entry, request)
        if request.kind == "paste":
            return partial(entry.paste, request.text) if entry.paste else None
        # One over, so that a line that is too long is refused instead of cut short.
        text = clean(request.text[: 4 * entry.limit])[: entry.limit + 1]
        return entry.finish.act if entry.finish and not text else partial(entry.submit, text)

    async def _hear_piece(self, entry: Entry, piece: Piece) -> None:
        if (content := self._upload.add(piece)) is None:
            return
        if piece.name and entry.upload:
            await perform(partial(entry.upload, clean(piece.name), content))
        elif not piece.name and entry.paste:
            await perform(partial(entry.paste, content.decode(errors="replace")))
        else:
            _too_late()

    async def _hear_talk(self, talk: Talk) -> None:
        flow = self.flow
        if talk.kind == "say":
            await flow.say(talk.text)
        elif talk.kind == "sound":
            await flow.link.prefer("sound", talk.text)
        elif any(held.seat == talk.text for held in flow.update.held):
            flow.speaker = talk.text


def parting(language: str, why: str, path: str) -> News:
    """The last message. After it, the page no longer reconnects by itself."""
    return {"end": draw("parting", language, why, path)}


def _asks_a_secret(update: Update) -> bool:
    return update.room is not None and any(prompt.secret for prompt in update.room.prompts)


def _too_late() -> None:
    raise Refusal("too_late")
