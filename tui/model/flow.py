"""One player's way through the pages, whichever interface shows them."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.actions import Event, Prompt, Refusal
from engine.room.commands import Command, Verb
from tui.languages.words import Words
from tui.model import preferences
from tui.model.link import Link, Update
from tui.model.page import Act, Choice, Page

Dialog = Callable[["Flow"], Page | None]
"""Built afresh from each update. One that no longer applies returns None, and closes."""


class Flow:
    def __init__(self, link: Link, guessed: Mapping[str, str], root: Callable[["Flow"], Page]) -> None:
        self.link = link
        self.plain = False
        self.message = ""
        """A refusal or other short news, shown until the next key."""
        self.good_news = ""
        """The message, if it is not a complaint."""
        self.clipboard = ""
        self.parts: dict[str, list[str]] = {}
        """The values so far for a prompt that takes several."""
        self.update: Update = link.update()
        self.preferences = preferences.in_force(guessed, {})
        self.t = Words()
        self.dialogs: list[Dialog] = []
        self._guessed = guessed
        self._root = root
        self._page: Page | None = None
        self._notice: Event | None = None
        self._way_back = ""

    def stale(self) -> None:
        self._page = None

    def page(self) -> Page:
        if self._page is None:
            self._pull()
            while self.dialogs and (page := self.dialogs[-1](self)) is None:
                self.dialogs.pop()
            self._page = page if self.dialogs and page else self._root(self)
            if self.dialogs and self._page.back is None:
                self._page.back = self.close
        return self._page

    def _pull(self) -> None:
        old, new = self.update, self.link.update()
        self.update = new
        self.preferences = preferences.in_force(self._guessed, new.preferences)
        names = new.room.names if new.room else {}
        self.t = Words(self.preferences["language"], self.preferences["characters"] == "ascii", names)
        if new.stage != old.stage:
            self.dialogs.clear()
        if new.room is None or new.room.stage != "playing":
            self.parts.clear()
        if new.notice is not self._notice and new.notice and new.stage != "closed":
            self.message = self.t.event(new.notice)
        self._notice = new.notice
        if new.stage != "closed":
            self._way_back = self._describe_way_back(new)

    def _describe_way_back(self, update: Update) -> str:
        if update.room is None:
            return ""
        if update.local:
            return self.t("closed.saved")
        code = (
            "" if update.keyed or not update.rejoin_code else self.t("closed.code", code=update.rejoin_code)
        )
        return f"{self.t('closed.way_back', invitation=update.invitation)}\n{code}".strip()

    @property
    def closed(self) -> bool:
        return self.update.stage == "closed"

    def farewell(self) -> str:
        """What stays on the terminal afterwards."""
        self._pull()
        why = self.update.notice
        moved = why is not None and why.code == "closed.moved"
        return "\n".join(
            [self.t.event(why) if why else self.t("closed.bye"), "" if moved else self._way_back]
        ).strip()

    def attempt(self, act: Act) -> bool:
        self.message = ""
        self.stale()
        try:
            act()
        except Refusal as refusal:
            self.message = self.t(f"refusal.{refusal.code}", **refusal.params)
            return False
        return True

    def open(self, dialog: Dialog) -> Act:
        return partial(self.dialogs.append, dialog)

    def close(self) -> None:
        del self.dialogs[-1:]

    def then_close(self, act: Act, *, every: bool = False) -> Act:
        """The dialog stays open if the act is refused."""

        def both() -> None:
            act()
            del self.dialogs[0 if every else -1 :]

        return both

    def command(self, verb: Verb, seat: str = "", name: str = "", value: str = "") -> Act:
        return partial(self.link.send, Command(verb, seat, name, value))

    def confirming(self, question: str, yes: str, act: Act, prompt: Prompt | None = None) -> Act:
        """The question lapses with the game that it was asked in, or with the prompt that it would answer."""
        stage = self.update.room and self.update.room.stage

        def dialog(flow: Flow) -> Page | None:
            room = flow.update.room
            if room and (room.stage != stage or (prompt and prompt not in room.prompts)):
                return None
            choices = [
                Choice("y", yes, flow.then_close(act, every=True)),
                Choice("n", flow.t("key.cancel").capitalize(), flow.close),
            ]
            return Page(f"confirm:{question}", flow.t("sure"), text=[question], choices=choices)

        return self.open(dialog)

    def copy(self, text: str) -> None:
        self.clipboard = text
        self.reassure(self.t("copied"))

    def reassure(self, text: str) -> None:
        self.message = self.good_news = text
